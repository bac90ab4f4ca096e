//! Kayles.

use std::fmt;
use std::marker::PhantomData;
use std::sync::OnceLock;

use crate::game::heap_game::HeapGame;
use crate::game::HeapView;
use crate::game::{ImpartialGame, KnownMoves};
use crate::heap::period::prove;
use crate::heap::stride::splits;
use crate::heap::Periodic;
use crate::nimber::heap_size::{between, less, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::tables::bottom_up::grundy_table;

/// Knock down the pins `first..=last` of a row, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: serde::Deserialize<'de>")))]
pub struct Pins<T: HeapSize> {
    /// The first pin to fall.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub first: T,
    /// The last pin to fall: the same one, or its neighbour.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub last: T,
}

impl<T: HeapSize> fmt::Display for Pins<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "knock down pin {}", self.first)
        } else {
            write!(f, "knock down pins {} and {}", self.first, self.last)
        }
    }
}

/// Kayles: knock down one pin of a row, or two neighbours.
///
/// From row 71 on the values have period 12, by the Guy-Smith theorem. So the value of any row,
/// and each winning move, take O(1).
///
/// It is the octal game 0.77.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, Solver};
///
/// let mut solver = Solver::new(Kayles::<u64>::new());
/// let row = 10u64.pow(18);
/// assert_eq!(solver.grundy(&row)?.get(), 1);
/// assert_eq!(solver.winning_move(&row)?.unwrap().to_string(), "knock down pins 2 and 3");
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Kayles<T = u64>(PhantomData<T>);

/// The values, with the period that the first 200 prove. A `HeapTable` would give the same, but
/// would bring all its kernels into a bundle.
fn values() -> &'static Periodic<u32> {
    static VALUES: OnceLock<Periodic<u32>> = OnceLock::new();
    VALUES.get_or_init(|| {
        let values = grundy_table(200, |row, values, options| {
            for rest in row.saturating_sub(2)..row {
                (0..=rest).for_each(|left| options.push(values[left] ^ values[rest - left]));
            }
        });
        let values = values.unwrap_or_default();
        let period = prove(&values, (2, 2), |&value| value.into());
        Periodic::new(values, period.expect("168 rows prove the period"))
    })
}

fn value(row: u128) -> u128 {
    (*values().get(row)).into()
}

/// The move that leaves `left` pins standing before `count` that fall.
fn pins<T: HeapSize>(left: u128, count: u128) -> Pins<T> {
    Pins { first: T::narrow(left + 1), last: T::narrow(left + count) }
}

impl<T: HeapSize> Kayles<T> {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// The Grundy value of one row, in O(1).
    pub fn grundy(row: T) -> Nimber {
        Nimber::new(value(row.widen()))
    }

    /// Whether the player to move wins, in O(1).
    pub fn outcome(row: T) -> Outcome {
        Self::grundy(row).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the row is lost.
    pub fn winning_move(row: T) -> Option<Pins<T>> {
        Self::winning_moves(row).next()
    }

    /// Every winning move, lazily and in O(1) each.
    pub fn winning_moves(row: T) -> impl Iterator<Item = Pins<T>> {
        Self::changing(row, Self::grundy(row))
    }

    /// The moves that change the value by XOR with `change`, in order.
    fn changing(row: T, change: Nimber) -> impl Iterator<Item = Pins<T>> {
        let wanted = (Self::grundy(row) ^ change).get();
        let row = row.widen();
        let leaves_wanted = move |left, right| value(left) ^ value(right) == wanted;
        (1..=row.min(2)).flat_map(move |count| {
            let lefts = splits(row - count, 0, Some(values().period()), leaves_wanted);
            lefts.flatten().map(move |left| pins(left, count))
        })
    }
}

impl<T: HeapSize> ImpartialGame for Kayles<T> {
    type Position = T;
    type Move = Pins<T>;

    fn moves(&self, &row: &T) -> impl Iterator<Item = Pins<T>> {
        between(T::zero(), T::one()).flat_map(move |extra| {
            let firsts = between(T::one(), less(row, extra));
            firsts.map(move |first| Pins { first, last: first + extra })
        })
    }

    fn play(&self, &row: &T, mv: &Pins<T>) -> impl IntoIterator<Item = T> {
        let sides = [less(mv.first, T::one()), less(row, mv.last)];
        sides.into_iter().filter(|&side| side != T::zero())
    }

    fn is_legal(&self, &row: &T, &Pins { first, last }: &Pins<T>) -> bool {
        T::one() <= first && first <= last && last <= row && last - first <= T::one()
    }

    fn known_value(&self, &row: &T) -> Option<Nimber> {
        Some(Self::grundy(row))
    }

    fn known_moves(&self, &row: &T, _: Nimber) -> KnownMoves<'_, Pins<T>> {
        KnownMoves::candidates(move |change| Self::changing(row, change))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn heap_view(&self) -> Option<HeapView<T, Pins<T>>> {
        let view = HeapView::new(HeapGame::take_adjacent(1..=2).ok()?, |row: &T| row.widen());
        Some(view.with_moves(|taken, parts| match *parts {
            [] => vec![pins(0, taken)],
            // One row is left by a move at either end.
            [rest] => vec![pins(0, taken), pins(rest, taken)],
            [left, ..] => vec![pins(left, taken)],
        }))
    }
}
