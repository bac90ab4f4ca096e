//! Nim with bounds on the amount taken.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::game::HeapView;
use crate::game::{ImpartialGame, KnownMoves};
use crate::games::nim::Take;
use crate::nimber::heap_size::{between, less, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Take between l and r counters from a heap.
///
/// A heap of n has the value (n mod (l + r)) / l, rounded down. The value and each winning move
/// take O(1), for any heap.
///
/// It is also known as the subtraction game, or Bachet's game.
///
/// # Examples
///
/// ```
/// use impartial::{games::{BoundedNim, Take}, Solver};
///
/// let mut solver = Solver::new(BoundedNim::<u64>::new(3)?);
/// assert_eq!(solver.winning_move(&1_000_000_002)?, Some(Take(2)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoundedNim<T = u64> {
    least: T,
    most: T,
}

impl<T: HeapSize> BoundedNim<T> {
    /// Take 1 to `most` counters.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `most` is zero.
    pub fn new(most: T) -> Result<Self, Error> {
        Self::from_amounts(T::one()..=most)
    }

    /// Take any of these amounts.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the range is empty or includes zero.
    pub fn from_amounts(amounts: RangeInclusive<T>) -> Result<Self, Error> {
        let least = *amounts.start();
        let most = *amounts.end();
        if least == T::zero() || amounts.is_empty() {
            let reason = format!(
                "cannot take {least} to {most} counters: the bounds need 1 <= least <= most"
            );
            return Err(Error::invalid(reason));
        }
        Ok(Self { least, most })
    }

    /// The amounts that a move may take.
    pub fn amounts(&self) -> RangeInclusive<T> {
        self.least..=self.most
    }

    /// `heap` mod (l + r), where l + r may exceed the type.
    fn phase(&self, heap: T) -> T {
        if heap >= self.most && heap - self.most >= self.least {
            heap % (self.least + self.most)
        } else {
            heap
        }
    }

    /// The Grundy value of one heap, in O(1).
    pub fn grundy(&self, heap: T) -> Nimber {
        Nimber::new((self.phase(heap) / self.least).widen())
    }

    /// Whether the player to move wins, in O(1).
    pub fn outcome(&self, heap: T) -> Outcome {
        self.grundy(heap).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the heap is lost.
    pub fn winning_move(&self, heap: T) -> Option<Take<T>> {
        self.winning_moves(heap).next()
    }

    /// Every winning move, lazily and in O(1) each.
    pub fn winning_moves(&self, heap: T) -> impl Iterator<Item = Take<T>> {
        self.changing(heap, self.grundy(heap))
    }

    /// The moves that change the value by XOR with `change`, in order.
    fn changing(self, heap: T, change: Nimber) -> impl Iterator<Item = Take<T>> {
        let wanted = (self.grundy(heap) ^ change).get();
        let least = self.least.widen();
        let most = self.most.widen();
        let start = (heap - self.phase(heap)).widen();
        let heap = heap.widen();
        // Each period has one run of heaps with the wanted value, and a move reaches this
        // period or the one before.
        let before = start.checked_sub(most).and_then(|rest| rest.checked_sub(least));
        let amounts = move |(start, end): (u128, u128)| {
            let first = start.checked_add(wanted.checked_mul(least)?)?;
            let last = first.saturating_add(least - 1).min(end);
            Some((heap - last).max(least)..=heap.checked_sub(first)?.min(most))
        };
        let periods = [Some((start, heap)), before.map(|before| (before, start - 1))];
        let amounts = periods.into_iter().flatten().filter_map(amounts).flatten();
        amounts.map(|amount| Take(T::narrow(amount)))
    }
}

impl<T: HeapSize> ImpartialGame for BoundedNim<T> {
    type Position = T;
    type Move = Take<T>;

    fn moves(&self, &heap: &T) -> impl Iterator<Item = Take<T>> {
        between(self.least, self.most.min(heap)).map(Take)
    }

    fn play(&self, &heap: &T, mv: &Take<T>) -> impl IntoIterator<Item = T> {
        [less(heap, mv.0)]
    }

    fn is_legal(&self, &heap: &T, mv: &Take<T>) -> bool {
        self.amounts().contains(&mv.0) && mv.0 <= heap
    }

    fn known_value(&self, &heap: &T) -> Option<Nimber> {
        Some(self.grundy(heap))
    }

    fn known_moves(&self, &heap: &T, _: Nimber) -> KnownMoves<'_, Take<T>> {
        KnownMoves::candidates(move |change| self.changing(heap, change))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn heap_view(&self) -> Option<HeapView<T, Take<T>>> {
        let amounts =
            u64::try_from(self.least.widen()).ok()?..=u64::try_from(self.most.widen()).ok()?;
        // A code lists every amount, so long ranges have none.
        if amounts.end() - amounts.start() >= 1 << 16 {
            return None;
        }
        let view = HeapView::new(HeapGame::subtraction(amounts).ok()?, |heap: &T| heap.widen());
        Some(view.with_moves(|taken, _| vec![Take(T::narrow(taken))]))
    }
}
