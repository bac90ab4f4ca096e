//! The game of Euclid.

use std::marker::PhantomData;

use crate::game::{ImpartialGame, KnownMoves};
use crate::games::nim::Take;
use crate::nimber::heap_size::{less, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Euclid: take a multiple of the smaller number from the larger, leaving it positive.
///
/// Play ends at two equal numbers, and a pair with a zero has no moves. By Nivasch's theorem the
/// value of (a, b) is floor(|b/a - a/b|). The value and each winning move take O(log n).
///
/// This is Grossman's version of the game of Euclid.
///
/// # Examples
///
/// ```
/// use impartial::{games::{Euclid, Take}, Solver};
///
/// assert_eq!(Solver::new(Euclid::<u64>::new()).winning_move(&(7, 25))?, Some(Take(14)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Euclid<T = u64>(PhantomData<T>);

/// Whether a/b < c/d, by continued fractions, since the products could overflow.
fn is_less((a, b): (u128, u128), (c, d): (u128, u128)) -> bool {
    if a / b != c / d || a % b == 0 || c % d == 0 {
        return (a / b, a % b > 0) < (c / d, c % d > 0);
    }
    is_less((d, c % d), (b, a % b))
}

/// The moves of a pair: take `small` from 1 to `most` times.
struct Multiples {
    small: u128,
    most: u128,
}

fn multiples<T: HeapSize>((a, b): (T, T)) -> Multiples {
    let small = a.min(b).widen();
    let large = a.max(b).widen();
    Multiples { small, most: large.saturating_sub(1).checked_div(small).unwrap_or(0) }
}

fn after_taking<T: HeapSize>((a, b): (T, T), mv: &Take<T>) -> (T, T) {
    if a < b {
        (a, less(b, mv.0))
    } else {
        (less(a, mv.0), b)
    }
}

impl<T: HeapSize> Euclid<T> {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// The Grundy value of a pair.
    pub fn grundy((a, b): (T, T)) -> Nimber {
        let small = a.min(b).widen();
        let large = a.max(b).widen();
        let value = large
            .checked_div(small)
            .map(|times| times - u128::from(is_less((large % small, small), (small, large))));
        Nimber::new(value.unwrap_or(0))
    }

    /// Whether the player to move wins, in O(log n).
    pub fn outcome(pair: (T, T)) -> Outcome {
        Self::grundy(pair).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the pair is lost.
    pub fn winning_move(pair: (T, T)) -> Option<Take<T>> {
        Self::winning_moves(pair).next()
    }

    /// Every winning move, lazily and in O(log n) each.
    pub fn winning_moves(pair: (T, T)) -> impl Iterator<Item = Take<T>> {
        let wins = move |mv: &Take<T>| Self::outcome(after_taking(pair, mv)).is_loss();
        Self::near_change(pair, Self::grundy(pair)).filter(wins)
    }

    /// A few moves, among them all that change the value by XOR with `change`.
    fn near_change(pair: (T, T), change: Nimber) -> impl Iterator<Item = Take<T>> {
        let Multiples { small, most } = multiples(pair);
        // Until the last move turns the pair round, the value is within one of the moves left.
        let near = most.saturating_sub((Self::grundy(pair) ^ change).get());
        let times = (near.saturating_sub(1).max(1)..near.saturating_add(2).min(most))
            .chain((most > 0).then_some(most));
        times.map(move |times| Take(T::narrow(times * small)))
    }
}

impl<T: HeapSize> ImpartialGame for Euclid<T> {
    type Position = (T, T);
    type Move = Take<T>;

    fn moves(&self, &pair: &(T, T)) -> impl Iterator<Item = Take<T>> {
        let Multiples { small, most } = multiples(pair);
        (1..=most).map(move |times| Take(T::narrow(times * small)))
    }

    fn play(&self, &(a, b): &(T, T), mv: &Take<T>) -> impl IntoIterator<Item = (T, T)> {
        [after_taking((a, b), mv)]
    }

    fn is_legal(&self, &pair: &(T, T), mv: &Take<T>) -> bool {
        let Multiples { small, most } = multiples(pair);
        (1..=most * small).contains(&mv.0.widen()) && mv.0.widen() % small == 0
    }

    fn known_value(&self, &pair: &(T, T)) -> Option<Nimber> {
        Some(Self::grundy(pair))
    }

    fn known_moves(&self, &pair: &(T, T), _: Nimber) -> KnownMoves<'_, Take<T>> {
        KnownMoves::candidates(move |change| Self::near_change(pair, change))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }
}
