//! Nim, bounded Nim and Kayles.

use impartial::games::{BoundedNim, Kayles, Nim, Pins, Take};
use impartial::heap::{HeapGame, HeapMove};
use impartial::{Error, Solver};

use crate::failure::Failure;
use crate::games::Game;
use crate::input::number::number;
use crate::input::span::Span;
use crate::input::terms::heaps;
use crate::term::{Notation, Solved};

/// A game of heaps whose values are all known.
pub fn with_formula<G: Notation<Position = u128>>(
    name: String,
    rules: G,
    code: impl Fn() -> Result<HeapGame, Error> + 'static,
) -> Game
where
    G::Move: PartialEq,
{
    let game = rules.clone();
    Game {
        name,
        rules: Some(Box::new(code)),
        term: Box::new(move |inside, _| {
            Ok(Solved::boxed(game.clone(), Solver::new(game.clone()), heaps(inside)?))
        }),
        formula: rules.known_value(&0).map(|_| -> Box<dyn Fn(u128) -> _> {
            Box::new(move |heap| rules.known_value(&heap).expect("the game has a formula"))
        }),
    }
}

pub fn nim() -> Result<Game, Failure> {
    Ok(with_formula("nim".to_owned(), Nim::new(), || "0.[3]".parse()))
}

pub fn kayles() -> Result<Game, Failure> {
    Ok(with_formula("kayles".to_owned(), Kayles::new(), || "0.77".parse()))
}

pub fn take(bounds: Span<'_>) -> Result<Game, Failure> {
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
    let name = if least == 1 { format!("take[{most}]") } else { format!("take[{least}..{most}]") };
    Ok(with_formula(name, rules, move || {
        let bound = |amount: u128| {
            u64::try_from(amount).map_err(|_| Error::TooLarge {
                what: "an amount",
                size: amount,
                most: u64::MAX.into(),
            })
        };
        HeapGame::subtraction(bound(least)?..=bound(most)?)
    }))
}

/// Counters in groups of five.
pub fn tally(count: u128, mark: char) -> Option<String> {
    let gap = |index| (index > 0 && index % 5 == 0).then_some(' ');
    (count <= 50)
        .then(|| (0..count).flat_map(|index| gap(index).into_iter().chain([mark])).collect())
}

/// The methods of [`Notation`] for a position that is one heap.
macro_rules! one_heap {
    ($mark:literal) => {
        fn show(&self, heap: &u128) -> String {
            heap.to_string()
        }

        fn draw(&self, heap: &u128) -> Option<String> {
            $crate::games::counters::tally(*heap, $mark)
        }

        fn heaps(positions: &[u128]) -> Option<&[u128]> {
            Some(positions)
        }
    };
}

pub(crate) use one_heap;

/// The notation of games whose move is an amount to take.
macro_rules! taking {
    ($($game:ty),*) => {$(
        impl Notation for $game {
            const TYPED: &'static str = "AMOUNT";

            one_heap!('o');

            fn describe(&self, _: &u128, mv: &Take<u128>) -> String {
                mv.to_string()
            }

            fn heap_move(&self, mv: &HeapMove) -> Option<Take<u128>> {
                Some(Take(mv.taken()))
            }

            fn write_move(&self, mv: &Take<u128>) -> Vec<u128> {
                vec![mv.0]
            }

            fn read_move(&self, _: &u128, numbers: &[u128]) -> Option<Take<u128>> {
                <[u128; 1]>::try_from(numbers).ok().map(|[amount]| Take(amount))
            }
        }
    )*};
}

taking!(Nim<u128>, BoundedNim<u128>);

impl Notation for Kayles<u128> {
    const NOUN: &'static str = "row";
    const TYPED: &'static str = "PIN [NEXT-PIN]";

    one_heap!('|');

    fn describe(&self, _: &u128, mv: &Pins<u128>) -> String {
        mv.to_string()
    }

    fn heap_move(&self, mv: &HeapMove) -> Option<Pins<u128>> {
        let before = if let [left, _] = mv.parts() { *left } else { 0 };
        Some(Pins { first: before + 1, last: before + mv.taken() })
    }

    fn write_move(&self, mv: &Pins<u128>) -> Vec<u128> {
        (mv.first..=mv.last).collect()
    }

    fn read_move(&self, _: &u128, numbers: &[u128]) -> Option<Pins<u128>> {
        match *numbers {
            [pin] => Some(Pins { first: pin, last: pin }),
            [one, other] => Some(Pins { first: one.min(other), last: one.max(other) }),
            _ => None,
        }
    }
}
