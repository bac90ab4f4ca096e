//! Take-and-break codes, subtraction games and Grundy's game.

use impartial::heap::{HeapGame, HeapMove};

use crate::failure::Failure;
use crate::games::counters::one_heap;
use crate::games::Game;
use crate::input::span::Span;
use crate::input::terms::heaps;
use crate::term::{Notation, Solved};

pub fn named(name: &str, rules: HeapGame) -> Result<Game, Failure> {
    let game = rules.clone();
    let game = Game::new(name, move |inside, effort| {
        let heaps = heaps(inside)?;
        let largest = heaps.iter().max().copied().filter(|_| !effort.misere).unwrap_or(0);
        let table = effort.grow(effort.reach(effort.table(&game, None)?, largest)?, largest)?;
        Ok(Solved::boxed(game.clone(), table, heaps))
    });
    Ok(Game { rules: Some(Box::new(move || Ok(rules.clone()))), ..game })
}

pub fn code(span: Span<'_>) -> Result<Game, Failure> {
    let rules: HeapGame = span.text().parse().map_err(|error| span.library_error(error))?;
    named(&rules.to_string(), rules)
}

fn from_set(
    name: &str,
    span: Span<'_>,
    build: fn(Vec<u64>) -> Result<HeapGame, impartial::Error>,
) -> Result<Game, Failure> {
    let amounts = heaps(span)?.into_iter().map(u64::try_from).collect::<Result<Vec<u64>, _>>();
    let mut amounts = amounts.map_err(|_| span.error("an amount must be below 2^64"))?;
    amounts.sort_unstable();
    amounts.dedup();
    let mut shown: Vec<String> = amounts.iter().take(13).map(u64::to_string).collect();
    if let Some(more) = shown.get_mut(12) {
        *more = "...".to_owned();
    }
    named(
        &format!("{name}[{}]", shown.join(",")),
        build(amounts).map_err(|error| span.library_error(error))?,
    )
}

pub fn subtract(amounts: Span<'_>) -> Result<Game, Failure> {
    from_set("subtract", amounts, HeapGame::subtraction)
}

pub fn all_but(amounts: Span<'_>) -> Result<Game, Failure> {
    from_set("all-but", amounts, HeapGame::all_but)
}

impl Notation for HeapGame {
    const TYPED: &'static str = "AMOUNT [SPLIT-OFF ...]";

    one_heap!('o');

    fn describe(&self, _: &u128, mv: &HeapMove) -> String {
        match (mv.taken(), mv.parts().len()) {
            (0, _) => "split it".to_owned(),
            (taken, 0 | 1) => format!("take {taken}"),
            (taken, _) => format!("take {taken} and split the rest"),
        }
    }

    fn heap_move(&self, mv: &HeapMove) -> Option<HeapMove> {
        Some(*mv)
    }

    /// The last part is whatever remains.
    fn write_move(&self, mv: &HeapMove) -> Vec<u128> {
        [&[mv.taken()][..], mv.parts().split_last().map_or(&[][..], |parts| parts.1)].concat()
    }

    fn read_move(&self, &heap: &u128, numbers: &[u128]) -> Option<HeapMove> {
        let rest = numbers.iter().try_fold(heap, |rest, &number| rest.checked_sub(number))?;
        let (&taken, parts) = numbers.split_first()?;
        HeapMove::new(taken, &[parts, &[rest]].concat())
    }
}
