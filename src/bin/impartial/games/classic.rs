//! The classic games whose whole position is one term.

use std::collections::BTreeSet;

use impartial::games::coins::{CoinRule, CoinTurning, Turn};
use impartial::games::{
    Cut, Descent, Drawing, Euclid, FibonacciNim, Hackenbush, LaskersMove, LaskersNim, MooresNim,
    NimMove, Staircase, StaircaseNim, Take, TakeBoth, Wythoff,
};
use impartial::Solver;

use crate::failure::Failure;
use crate::games::counters::tally;
use crate::games::Game;
use crate::input::number::number;
use crate::input::span::Span;
use crate::input::terms::{contents, heaps};
use crate::term::{joined, Notation, Solved};

/// A game that the plain solver serves, with a reader for its positions.
fn game<G: Notation>(
    name: &str,
    rules: G,
    read: fn(Span<'_>) -> Result<Vec<G::Position>, Failure>,
) -> Result<Game, Failure>
where
    G::Move: PartialEq,
{
    Ok(Game::new(name, move |inside, effort| {
        Ok(Solved::boxed(
            rules.clone(),
            Solver::new(rules.clone()).with_limits(effort.steps()),
            read(inside)?,
        ))
    }))
}

fn small_heaps(inside: Span<'_>) -> Result<Vec<u64>, Failure> {
    heaps(inside)?
        .into_iter()
        .map(|heap| {
            heap.try_into().map_err(|_| inside.error("the numbers of this game must be below 2^64"))
        })
        .collect()
}

fn pair<T: Copy>(inside: Span<'_>, numbers: Vec<T>) -> Result<Vec<(T, T)>, Failure> {
    <[T; 2]>::try_from(numbers)
        .map(|[a, b]| vec![(a, b)])
        .map_err(|_| inside.error("expected two numbers"))
}

pub fn lasker() -> Result<Game, Failure> {
    let formula = Box::new(|heap| LaskersNim::grundy(heap as u64));
    Ok(Game {
        formula: Some(formula),
        rules: Some(Box::new(|| "4.[3]".parse())),
        ..game("lasker", LaskersNim::new(), small_heaps)?
    })
}

pub fn wythoff() -> Result<Game, Failure> {
    game("wythoff", Wythoff::new(), |inside| pair(inside, small_heaps(inside)?))
}

pub fn euclid() -> Result<Game, Failure> {
    game("euclid", Euclid::<u128>::new(), |inside| pair(inside, heaps(inside)?))
}

pub fn fibonacci() -> Result<Game, Failure> {
    game("fibonacci", FibonacciNim::<u128>::new(), |inside| match heaps(inside)?[..] {
        [heap] => Ok(vec![(heap, heap.saturating_sub(1))]),
        [heap, most] => Ok(vec![(heap, most)]),
        _ => {
            Err(inside.error("expected the heap, and perhaps the most that the next move may take"))
        }
    })
}

pub fn staircase() -> Result<Game, Failure> {
    game("staircase", StaircaseNim::new(), |inside| {
        Ok(vec![Staircase::new::<u128>(heaps(inside)?)?])
    })
}

pub fn moore(most: Span<'_>) -> Result<Game, Failure> {
    let count = usize::try_from(number(most)?).unwrap_or(usize::MAX);
    let rules = MooresNim::<u128>::new(count).map_err(|error| most.library_error(error))?;
    game(&format!("moore[{count}]"), rules, |inside| Ok(vec![heaps(inside)?]))
}

pub fn coins<R: CoinRule + Clone + 'static>(name: &str, rule: R) -> Result<Game, Failure> {
    game(name, CoinTurning::new(rule), |inside| {
        let heads = small_heaps(inside)?;
        let set: BTreeSet<u64> = heads.iter().copied().collect();
        if set.len() < heads.len() || !set.iter().all(|coin| (1..=1000).contains(coin)) {
            return Err(
                inside.error("expected the places of the heads: different numbers from 1 to 1000")
            );
        }
        Ok(vec![set])
    })
}

pub fn hackenbush() -> Result<Game, Failure> {
    game("hackenbush", Hackenbush::new(), |inside| {
        contents(inside, |span| {
            let edge = |piece: Span<'_>| {
                let dash = piece
                    .text()
                    .find('-')
                    .ok_or_else(|| piece.error("expected an edge such as 0-1; the ground is 0"))?;
                let vertex =
                    |end| number(end).map(|vertex| usize::try_from(vertex).unwrap_or(usize::MAX));
                Ok((vertex(piece.slice(0, dash))?, vertex(piece.from(dash + 1))?))
            };
            let edges: Result<Vec<_>, Failure> =
                span.pieces(|c| c == ',' || c == ';' || c.is_whitespace()).map(edge).collect();
            Ok(vec![Drawing::new(0, edges?).map_err(|error| span.library_error(error))?])
        })
    })
}

/// The methods of [`Notation`] for a move that prints itself and is typed as a fixed list.
macro_rules! typed_as {
    ($typed:literal, |$mv:ident| $write:expr, $($numbers:pat => $read:expr),*) => {
        const TYPED: &'static str = $typed;

        fn describe(&self, _: &Self::Position, mv: &Self::Move) -> String {
            mv.to_string()
        }

        fn write_move(&self, $mv: &Self::Move) -> Vec<u128> {
            $write.into_iter().collect()
        }

        fn read_move(&self, _: &Self::Position, numbers: &[u128]) -> Option<Self::Move> {
            match numbers {
                $($numbers => $read,)*
                #[allow(unreachable_patterns)]
                _ => None,
            }
        }
    };
}

impl Notation for LaskersNim {
    typed_as!("AMOUNT, or 0 SPLIT-OFF", |mv| match *mv {
        LaskersMove::Take(count) => vec![count.into()],
        LaskersMove::Split(count) => vec![0, count.into()],
    }, &[count] => count.try_into().ok().map(LaskersMove::Take),
       &[0, count] => count.try_into().ok().map(LaskersMove::Split));

    fn show(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn draw(&self, &heap: &u64) -> Option<String> {
        tally(heap.into(), 'o')
    }
}

impl Notation for Wythoff {
    const NOUN: &'static str = "pair";
    typed_as!("FROM-FIRST FROM-SECOND", |mv| [mv.0.into(), mv.1.into()], &[a, b] => Some(TakeBoth(a.try_into().ok()?, b.try_into().ok()?)));

    fn show(&self, &(a, b): &(u64, u64)) -> String {
        joined([a, b])
    }

    fn alone(&self, &(a, b): &(u64, u64)) -> Option<Option<TakeBoth>> {
        (a.max(b) > 200).then(|| Self::winning_move((a, b)))
    }
}

impl Notation for Euclid<u128> {
    const NOUN: &'static str = "pair";
    typed_as!("AMOUNT", |mv| [mv.0], &[amount] => Some(Take(amount)));

    fn show(&self, &(a, b): &(u128, u128)) -> String {
        joined([a, b])
    }
}

impl Notation for FibonacciNim<u128> {
    typed_as!("AMOUNT", |mv| [mv.0], &[amount] => Some(Take(amount)));

    fn show(&self, &(heap, most): &(u128, u128)) -> String {
        joined([heap, most])
    }

    fn alone(&self, &position: &(u128, u128)) -> Option<Option<Take<u128>>> {
        (position.0 > 300).then(|| Self::winning_move(position))
    }
}

impl Notation for StaircaseNim {
    const NOUN: &'static str = "stairs";
    typed_as!("STEP AMOUNT", |mv| [mv.step as u128, mv.count], &[step, count] => Some(Descent { step: step.try_into().ok()?, count }));

    fn show(&self, stairs: &Staircase) -> String {
        joined(stairs.steps())
    }
}

impl Notation for Hackenbush {
    const NOUN: &'static str = "drawing";
    const TYPED: &'static str = "EDGE, counted from 1";

    fn show(&self, drawing: &Drawing) -> String {
        joined(drawing.edges().iter().map(|(a, b)| format!("{a}-{b}")))
    }

    fn describe(&self, drawing: &Drawing, cut: &Cut) -> String {
        format!("cut {}-{}", drawing.edges()[cut.0].0, drawing.edges()[cut.0].1)
    }

    fn write_move(&self, cut: &Cut) -> Vec<u128> {
        vec![cut.0 as u128 + 1]
    }

    fn read_move(&self, _: &Drawing, numbers: &[u128]) -> Option<Cut> {
        let [edge] = numbers.try_into().ok()?;
        usize::try_from(edge).ok()?.checked_sub(1).map(Cut)
    }
}

impl<R: CoinRule + Clone + 'static> Notation for CoinTurning<R> {
    const NOUN: &'static str = "row";
    typed_as!("COIN ...", |turn| turn.coins().map(u128::from), coins => {
        let coins: Option<Vec<u64>> = coins.iter().map(|&coin| coin.try_into().ok()).collect();
        coins.map(Turn::new)
    });

    fn show(&self, heads: &BTreeSet<u64>) -> String {
        joined(heads)
    }

    fn draw(&self, heads: &BTreeSet<u64>) -> Option<String> {
        let last = heads.last().filter(|&&last| last <= 60)?;
        Some((1..=*last).map(|coin| if heads.contains(&coin) { 'H' } else { 't' }).collect())
    }
}

impl Notation for MooresNim<u128> {
    const NOUN: &'static str = "position";
    const TYPED: &'static str = "HEAP NEW-SIZE ...";

    fn show(&self, heaps: &Vec<u128>) -> String {
        joined(heaps)
    }

    fn describe(&self, _: &Vec<u128>, mv: &Self::Move) -> String {
        joined(mv.iter().map(|change| format!("heap {} to {}", change.heap + 1, change.to)))
    }

    fn write_move(&self, mv: &Self::Move) -> Vec<u128> {
        mv.iter().flat_map(|change| [change.heap as u128 + 1, change.to]).collect()
    }

    fn read_move(&self, heaps: &Vec<u128>, numbers: &[u128]) -> Option<Self::Move> {
        let change = |pair: &[u128]| {
            let heap = usize::try_from(pair[0]).ok()?.checked_sub(1)?;
            Some(NimMove { heap, from: *heaps.get(heap)?, to: *pair.get(1)? })
        };
        let mut changes: Self::Move = numbers.chunks(2).map(change).collect::<Option<_>>()?;
        changes.sort_by_key(|change| change.heap);
        Some(changes)
    }

    fn alone(&self, heaps: &Vec<u128>) -> Option<Option<Self::Move>> {
        let positions =
            heaps.iter().fold(1u128, |count, heap| count.saturating_mul(heap.saturating_add(1)));
        (positions > 2000).then(|| self.winning_move(heaps))
    }
}
