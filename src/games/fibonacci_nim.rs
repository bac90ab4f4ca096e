//! Fibonacci Nim.

use std::marker::PhantomData;

use crate::game::closed_forms::KnownMoves;
use crate::game::ImpartialGame;
use crate::games::nim::Take;
use crate::games::zeckendorf::terms;
use crate::nimber::heap_size::{between, less, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Fibonacci Nim: take at most twice what the opponent has just taken.
///
/// A position is `(heap, most)`, where `most` bounds the next move; a game on n counters opens at
/// `(n, n - 1)`. It is won exactly when the smallest term of the heap's Zeckendorf sum may be
/// taken. Only the outcome has this closed form; a Grundy value takes a
/// [`Solver`](crate::Solver) and a small heap.
///
/// The winning rule is Whinihan's, by the Zeckendorf representation.
///
/// # Examples
///
/// ```
/// use impartial::games::{FibonacciNim, Take};
///
/// assert!(FibonacciNim::<u32>::outcome((89, 88)).is_loss());
/// assert_eq!(FibonacciNim::<u32>::winning_move((100, 99)), Some(Take(3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FibonacciNim<T = u64>(PhantomData<T>);

fn after<T: HeapSize>(heap: T, mv: &Take<T>) -> (T, T) {
    let rest = less(heap, mv.0);
    (rest, T::narrow(mv.0.widen().saturating_mul(2).min(rest.widen())))
}

impl<T: HeapSize> FibonacciNim<T> {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// Whether the player to move wins, in O(log heap).
    pub fn outcome(position: (T, T)) -> Outcome {
        Outcome::win_if(Self::winning_move(position).is_some())
    }

    /// The smallest winning move, or `None` if the position is lost. Takes O(log heap).
    pub fn winning_move((heap, most): (T, T)) -> Option<Take<T>> {
        terms(heap.widen())
            .last()
            .map(|term| Take(T::narrow(term.size)))
            .filter(|take| take.0 <= most)
    }
}

impl<T: HeapSize> ImpartialGame for FibonacciNim<T> {
    type Position = (T, T);
    type Move = Take<T>;

    fn moves(&self, &(heap, most): &(T, T)) -> impl Iterator<Item = Take<T>> {
        between(T::one(), heap.min(most)).map(Take)
    }

    fn play(&self, &(heap, _): &(T, T), mv: &Take<T>) -> impl IntoIterator<Item = (T, T)> {
        [after(heap, mv)]
    }

    fn is_legal(&self, &(heap, most): &(T, T), mv: &Take<T>) -> bool {
        (T::one()..=heap.min(most)).contains(&mv.0)
    }

    fn known_outcome(&self, &position: &(T, T)) -> Option<Outcome> {
        Some(Self::outcome(position))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn known_moves(&self, &position: &(T, T), value: Nimber) -> KnownMoves<'_, Take<T>> {
        KnownMoves::from_outcome(Self::outcome(position), value, || {
            // A winning move takes the last few terms of the heap's Zeckendorf sum.
            let (heap, most) = position;
            let mut amounts: Vec<u128> = terms(heap.widen()).map(|term| term.size).collect();
            amounts.reverse();
            for index in 1..amounts.len() {
                amounts[index] += amounts[index - 1];
            }
            let legal = amounts
                .into_iter()
                .map(|amount| Take(T::narrow(amount)))
                .filter(|take| take.0 <= most);
            KnownMoves::All(
                legal.filter(|take| Self::outcome(after(heap, take)).is_loss()).collect(),
            )
        })
    }

    fn difficulty(&self, &(heap, _): &(T, T)) -> u64 {
        heap.widen().try_into().unwrap_or(u64::MAX)
    }
}
