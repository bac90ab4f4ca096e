//! The classic games that the plain solver serves.

use impartial::games::{
    Cut, Descent, Drawing, Euclid, FibonacciNim, Hackenbush, LaskersMove, LaskersNim, MooresNim,
    NimMove, Staircase, StaircaseNim, TakeBoth, Wythoff,
};
use impartial::Nimber;

use crate::failure::Failure;
use crate::games::counters::taking;
use crate::games::Game;
use crate::input::number::{number, saturated};
use crate::input::span::Span;
use crate::input::table::pieces;
use crate::input::terms::Inside;
use crate::output::grid::{valuer, Pairs};
use crate::position::notation::{displayed, exactly, index, joined, tally, Notation};

fn pair<T: Copy>(inside: Inside<'_>, numbers: &[T]) -> Result<Vec<(T, T)>, Failure> {
    match *numbers {
        [first, second] => Ok(vec![(first, second)]),
        _ => Err(inside.error("expected two numbers")),
    }
}

fn show_pair<G, T: ToString + Copy>(_: &G, &(first, second): &(T, T)) -> String {
    joined([first, second])
}

pub fn lasker(name: &str) -> Game {
    let notation = Notation::<LaskersNim> {
        describe: displayed,
        draw: |_, &heap| tally(heap.into(), 'o'),
        ..Notation::typed_as("AMOUNT, or 0 SPLIT-OFF", |_, numbers| match *numbers {
            [count] => count.try_into().ok().map(LaskersMove::Take),
            [0, count] => count.try_into().ok().map(LaskersMove::Split),
            _ => None,
        })
    };
    Game {
        formula: Some(Box::new(|heap| {
            // The library's heaps have 64 bits, and a value exceeds that of the heap 4 below by 4.
            let excess = heap.saturating_sub(1) / 4 * 4;
            Nimber::new(LaskersNim::grundy((heap - excess) as u64).get().saturating_add(excess))
        })),
        rules: Some(Box::new(|| "4.[3]".parse())),
        ..Game::solved(name, LaskersNim::new(), notation, |inside| inside.small_heaps())
    }
}

pub fn wythoff(name: &str) -> Game {
    let notation = Notation::<Wythoff> {
        noun: "pair",
        show: show_pair,
        describe: displayed,
        ..Notation::typed_as("FROM-FIRST FROM-SECOND", |_, numbers| {
            exactly(numbers).map(|[first, second]| TakeBoth(first, second))
        })
    };
    let pairs = Pairs { least: 0, valuer: |misere, limits| valuer(Wythoff::new(), misere, limits) };
    Game {
        pairs: Some(pairs),
        ..Game::solved(name, Wythoff::new(), notation, |inside| {
            pair(inside, &inside.small_heaps()?)
        })
    }
}

pub fn euclid(name: &str) -> Game {
    let notation = Notation::<Euclid<u128>> { noun: "pair", show: show_pair, ..taking() };
    let pairs =
        Pairs { least: 1, valuer: |misere, limits| valuer(Euclid::<u128>::new(), misere, limits) };
    Game {
        pairs: Some(pairs),
        ..Game::solved(name, Euclid::new(), notation, |inside| pair(inside, &inside.heaps()?))
    }
}

pub fn fibonacci(name: &str) -> Game {
    let notation = Notation::<FibonacciNim<u128>> { show: show_pair, ..taking() };
    Game::solved(name, FibonacciNim::new(), notation, |inside| match inside.heaps()?[..] {
        [heap] => Ok(vec![(heap, heap.saturating_sub(1))]),
        [heap, most] => Ok(vec![(heap, most)]),
        _ => {
            Err(inside.error("expected the heap, and perhaps the most that the next move may take"))
        }
    })
}

pub fn staircase(name: &str) -> Game {
    let notation = Notation::<StaircaseNim> {
        noun: "stairs",
        show: |_, stairs| joined(stairs.steps()),
        describe: displayed,
        ..Notation::typed_as("STEP AMOUNT", |_, numbers| {
            let [step, count]: [u128; 2] = exactly(numbers)?;
            Some(Descent { step: step.try_into().ok()?, count })
        })
    };
    Game::solved(name, StaircaseNim::new(), notation, |inside| {
        Ok(vec![Staircase::new::<u128>(inside.heaps()?)?])
    })
}

pub fn moore(name: &str, most: Span<'_>) -> Result<Game, Failure> {
    let count = saturated(number(most)?);
    let rules = MooresNim::new(count).map_err(|error| most.library_error(error))?;
    let notation = Notation::<MooresNim<u128>> {
        noun: "position",
        show: |_, heaps| joined(heaps),
        describe: |_, changes| {
            joined(changes.iter().map(|mv| format!("heap {} to {}", mv.heap + 1, mv.to)))
        },
        ..Notation::<MooresNim<u128>>::typed_as("HEAP NEW-SIZE ...", |heaps, numbers| {
            read_changes(heaps, numbers)
        })
    };
    Ok(Game::solved(&format!("{name}[{count}]"), rules, notation, |inside| {
        Ok(vec![inside.heaps()?])
    }))
}

fn read_changes(heaps: &[u128], numbers: &[u128]) -> Option<Vec<NimMove<u128>>> {
    let change = |pair: &[u128]| {
        let [place, to] = exactly(pair)?;
        let heap = index(place)?;
        Some(NimMove { heap, from: *heaps.get(heap)?, to })
    };
    let mut changes: Vec<_> = numbers.chunks(2).map(change).collect::<Option<_>>()?;
    changes.sort_by_key(|change| change.heap);
    Some(changes)
}

pub fn hackenbush(name: &str) -> Game {
    let notation = Notation::<Hackenbush> {
        noun: "drawing",
        show: |_, drawing| joined(drawing.edges().iter().map(show_edge)),
        describe: |drawing, &Cut(edge)| format!("cut {}", show_edge(&drawing.edges()[edge])),
        ..Notation::typed_as("EDGE, counted from 1", |_, numbers| {
            let [edge] = exactly(numbers)?;
            index(edge).map(Cut)
        })
    };
    Game::solved(name, Hackenbush::new(), notation, |inside| Ok(vec![inside.text(read_drawing)?]))
}

fn show_edge((one, other): &(usize, usize)) -> String {
    format!("{one}-{other}")
}

fn read_edge(span: Span<'_>) -> Result<(usize, usize), Failure> {
    let Some(dash) = span.text().find('-') else {
        return Err(span.error("expected an edge such as 0-1; the ground is 0"));
    };
    let one = number(span.slice(0, dash))?;
    let other = number(span.from(dash + 1))?;
    Ok((saturated(one), saturated(other)))
}

fn read_drawing(span: Span<'_>) -> Result<Drawing, Failure> {
    let pieces = pieces(span, |c| c == ',' || c == ';' || c.is_whitespace());
    let edges: Vec<_> = pieces.map(read_edge).collect::<Result<_, _>>()?;
    Drawing::new(0, edges).map_err(|error| span.library_error(error))
}
