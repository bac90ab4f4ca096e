//! Nim, bounded Nim and Kayles.

use impartial::games::{BoundedNim, Kayles, Nim, Pins, Take};
use impartial::heap::HeapGame;
use impartial::Error;

use crate::failure::Failure;
use crate::games::Game;
use crate::input::number::number;
use crate::input::span::Span;
use crate::position::notation::{displayed, exactly, tally, Notation};
use crate::position::sum::Ruleset;

/// A game of heaps whose values are all known.
fn with_formula<G: Ruleset<Summand = u128>>(
    name: &str,
    rules: G,
    notation: Notation<G>,
    code: impl Fn() -> Result<HeapGame, Error> + 'static,
) -> Game {
    let mut game = Game::solved(name, rules.clone(), notation, |inside| inside.heaps());
    game.rules = Some(Box::new(code));
    if rules.known_value(&0).is_some() {
        let formula = move |heap| rules.known_value(&heap).expect("the game has a formula");
        game.formula = Some(Box::new(formula));
    }
    game
}

/// The notation of a game whose move is an amount to take.
pub fn taking<G: Ruleset<Choice = Take<u128>>>() -> Notation<G> {
    Notation {
        describe: displayed,
        ..Notation::typed_as("AMOUNT", |_, numbers| exactly(numbers).map(|[amount]| Take(amount)))
    }
}

fn taking_from_a_heap<G: Ruleset<Summand = u128, Choice = Take<u128>>>() -> Notation<G> {
    Notation { draw: |_, &heap| tally(heap, 'o'), ..taking() }
}

pub fn nim(name: &str) -> Game {
    let game = with_formula(name, Nim::<u128>::new(), taking_from_a_heap(), || "0.[3]".parse());
    Game { is_nim: true, ..game }
}

pub fn kayles(name: &str) -> Game {
    let notation = Notation::<Kayles<u128>> {
        noun: "row",
        describe: displayed,
        draw: |_, &row| tally(row, '|'),
        ..Notation::typed_as("PIN [NEXT-PIN]", |_, numbers| match *numbers {
            [pin] => Some(Pins { first: pin, last: pin }),
            [one, other] => Some(Pins { first: one.min(other), last: one.max(other) }),
            _ => None,
        })
    };
    with_formula(name, Kayles::new(), notation, || "0.77".parse())
}

pub fn take(name: &str, bounds: Span<'_>) -> Result<Game, Failure> {
    let (least, most) = match bounds.text().find("..") {
        Some(dots) => (number(bounds.slice(0, dots))?, number(bounds.from(dots + 2))?),
        None if bounds.text().contains(',') => {
            return Err(
                bounds.error("take has one bound, as in take[3], or a range, as in take[2..5]")
            )
        }
        None => (1, number(bounds)?),
    };
    let rules =
        BoundedNim::from_amounts(least..=most).map_err(|error| bounds.library_error(error))?;
    let name = match least {
        1 => format!("{name}[{most}]"),
        _ => format!("{name}[{least}..{most}]"),
    };
    let code = move || HeapGame::subtraction(small_amount(least)?..=small_amount(most)?);
    Ok(with_formula(&name, rules, taking_from_a_heap(), code))
}

fn small_amount(amount: u128) -> Result<u64, Error> {
    let too_large = Error::TooLarge { what: "an amount", size: amount, most: u64::MAX.into() };
    amount.try_into().map_err(|_| too_large)
}
