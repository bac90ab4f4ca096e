//! Take-and-break codes, subtraction games and Grundy's game.

use impartial::heap::{HeapGame, HeapMove};
use impartial::{Error, Solver};

use crate::failure::Failure;
use crate::games::heap_values::{proved_all_but, HeapValues};
use crate::games::Game;
use crate::input::layout::Layout;
use crate::input::span::Span;
use crate::input::terms::Inside;
use crate::position::notation::{joined, tally, Notation};
use crate::position::sum::Ruleset;

/// How many of a game's amounts its name lists.
const NAMED_AMOUNTS: usize = 12;

fn notation<G: Ruleset<Summand = u128, Choice = HeapMove>>() -> Notation<G> {
    Notation {
        describe,
        draw: |_, &heap| tally(heap, 'o'),
        ..Notation::typed_as("AMOUNT [SPLIT-OFF ...]", read_move)
    }
}

fn describe(_: &u128, mv: &HeapMove) -> String {
    match (mv.taken(), mv.parts().len()) {
        (0, _) => "split it".to_owned(),
        (taken, 0 | 1) => format!("take {taken}"),
        (taken, _) => format!("take {taken} and split the rest"),
    }
}

/// The last part is whatever remains.
fn read_move(&heap: &u128, numbers: &[u128]) -> Option<HeapMove> {
    let rest = numbers.iter().try_fold(heap, |rest, &number| rest.checked_sub(number))?;
    let (&taken, parts) = numbers.split_first()?;
    HeapMove::new(taken, &[parts, &[rest]].concat())
}

fn with_notation(name: &str, rules: HeapGame, notation: Notation<HeapGame>) -> Game {
    let code = rules.clone();
    let game = Game::new(name, move |sum, inside, effort| {
        let heaps = inside.heaps()?;
        let largest = heaps.iter().max().copied().unwrap_or(0);
        if !sum.is_misere() {
            if let Some(all_but) = proved_all_but(&rules, largest, effort)? {
                return self::notation().push(sum, all_but, heaps, |game, _| Ok(Solver::new(game)));
            }
        }
        notation.push(sum, rules.clone(), heaps, |rules, _| {
            let mut values = HeapValues::new(rules, effort, None)?;
            values.reach(largest)?;
            values.grow(largest)?;
            Ok(values.table)
        })
    });
    Game { rules: Some(Box::new(move || Ok(code.clone()))), ..game }
}

pub fn game(name: &str, rules: HeapGame) -> Game {
    with_notation(name, rules, notation())
}

pub fn treblecross(name: &str) -> Game {
    let explain = |_: &HeapGame, heaps: &[u128]| {
        let cells = joined(heaps.iter().map(|heap| heap.saturating_sub(2)));
        Some(match heaps {
            [heap] => format!("heap {heap} is a strip of {cells} cells"),
            _ => format!("these heaps are strips of {cells} cells"),
        })
    };
    with_notation(name, HeapGame::treblecross(), Notation { explain, ..notation() })
}

pub fn code(span: Span<'_>) -> Result<Game, Failure> {
    let rules: HeapGame = span.text().parse().map_err(|error| span.library_error(error))?;
    Ok(game(&rules.to_string(), rules))
}

fn from_set(
    name: &str,
    span: Span<'_>,
    build: fn(Vec<u64>) -> Result<HeapGame, Error>,
) -> Result<Game, Failure> {
    let amounts = Inside { span, layout: &Layout::default(), row: None }.heaps()?;
    let amounts = amounts.into_iter().map(u64::try_from).collect::<Result<Vec<u64>, _>>();
    let mut amounts = amounts.map_err(|_| span.error("an amount must be below 2^64"))?;
    amounts.sort_unstable();
    amounts.dedup();
    let mut shown: Vec<String> = amounts.iter().take(NAMED_AMOUNTS).map(u64::to_string).collect();
    if amounts.len() > NAMED_AMOUNTS {
        shown.push("...".to_owned());
    }
    let rules = build(amounts).map_err(|error| span.library_error(error))?;
    Ok(game(&format!("{name}[{}]", shown.join(",")), rules))
}

pub fn subtract(name: &str, amounts: Span<'_>) -> Result<Game, Failure> {
    from_set(name, amounts, HeapGame::subtraction)
}

pub fn all_but(name: &str, amounts: Span<'_>) -> Result<Game, Failure> {
    from_set(name, amounts, HeapGame::all_but)
}
