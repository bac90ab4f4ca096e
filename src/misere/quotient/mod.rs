//! Misère quotients, after Plambeck and Siegel.
//!
//! The quotient grows one heap at a time. A candidate for the next heap is checked exactly by
//! `verify`; if some position breaks it, `enlarge` makes a candidate that is right on that position
//! too, and it is checked again. Between queries, `monoid` is always a verified quotient.

mod enlarge;
pub(super) mod growth;
mod monoid;
pub(super) mod of_game;
mod presentation;
mod product;
mod refine;
#[cfg(feature = "serde")]
mod saving;
#[cfg(test)]
mod tests;
mod verify;

use std::fmt;

use crate::engine::listing::{count, until_error};
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::heap::period::{prove, Period};
use crate::heap::{HeapGame, HeapMove};
use crate::limits::Limits;
use crate::misere::census::Census;
use crate::misere::quotient::growth::{Growth, ORDER};
use crate::outcome::Outcome;
use crate::sum::SumMove;
use crate::support::budget::Budget;

/// What the moves of a heap leave, without mirror images.
fn options_of(game: &HeapGame, heap: u32) -> Vec<Vec<u32>> {
    let heap = heap.into();
    let is_ordered = |mv: &HeapMove| mv.parts().windows(2).all(|pair| pair[0] <= pair[1]);
    let parts = |mv: HeapMove| mv.parts().iter().map(|&part| part as u32).collect();
    game.moves(&heap).filter(is_ordered).map(parts).collect()
}

/// An element of a [`Quotient`]. Extending the quotient may number its elements anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u16);

impl Element {
    /// Its number, below the order. The identity is 0.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The misère quotient of a heap game: a small commutative monoid that does for misère sums what
/// nimbers do for normal ones.
///
/// Each heap maps to an element, and a sum is lost exactly when the product of its heaps'
/// elements is a P-element. A quotient is always verified, exactly, up to its
/// [`last_heap`](Self::last_heap), and refuses larger heaps with [`Error::TooLarge`]. A listing of
/// moves obeys its [`Limits`].
///
/// # Examples
///
/// ```
/// use impartial::misere::Quotient;
///
/// let mut kayles = Quotient::new("0.77".parse()?);
/// kayles.extend_to(200)?;
/// assert_eq!((kayles.order(), kayles.last_heap()), (40, u128::MAX));
/// assert!(kayles.winning_move(&[10u128.pow(18), 27])?.is_some());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct Quotient {
    game: HeapGame,
    growth: Growth,
    period: Option<Period>,
}

impl Quotient {
    /// The quotient for heap 0 alone, with the default [`Limits`] and an order limit of 2048.
    #[must_use]
    pub fn new(game: HeapGame) -> Self {
        Self { game, growth: Growth::new(), period: None }
    }

    /// Replaces the limits, and keeps what is verified.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a quotient that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.growth.budget.limits = limits;
    }

    /// The steps of all queries: one for each position that the verifier examined, and for each
    /// heap that needed no verification.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.growth.all_steps()
    }

    /// Sets the largest order, at most 16,384. Candidates on the way may be four times as large,
    /// within that bound.
    #[must_use]
    pub fn with_order_limit(mut self, order: usize) -> Self {
        self.set_order_limit(order);
        self
    }

    pub(super) fn set_order_limit(&mut self, order: usize) {
        self.growth.order_limit = order.min(ORDER);
    }

    /// Extends the quotient heap by heap up to `last`, or until it is proved for all heaps by the
    /// misère form of the Guy-Smith theorem. Time grows steeply with the order.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] at the order limit, since a quotient may be infinite, and the errors of
    /// its [`Limits`]. The quotient is then the last one that was verified.
    pub fn extend_to(&mut self, last: usize) -> Result<(), Error> {
        self.growth.begin_query();
        while self.period.is_none() && self.growth.moves.len() <= last {
            let options = options_of(&self.game, self.growth.moves.len() as u32);
            self.growth.add_heap(options)?;
            self.look_for_period();
        }
        Ok(())
    }

    fn look_for_period(&mut self) {
        let heaps = &self.growth.monoid.heaps;
        self.period =
            self.game.reach().and_then(|reach| prove(heaps, reach, |&element| element.into()));
    }

    /// The rules.
    #[must_use]
    pub fn game(&self) -> &HeapGame {
        &self.game
    }

    /// The largest heap that the quotient is verified for: `u128::MAX` if it is proved for all.
    #[must_use]
    pub fn last_heap(&self) -> u128 {
        self.period.map_or(self.growth.monoid.heaps.len() as u128 - 1, |_| u128::MAX)
    }

    /// The period of the map from heaps to elements, if it is proved.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The number of elements.
    #[must_use]
    pub fn order(&self) -> usize {
        self.growth.monoid.order()
    }

    /// Every element, the identity first.
    pub fn elements(&self) -> impl Iterator<Item = Element> {
        (0..self.order() as u16).map(Element)
    }

    /// The elements of the lost positions.
    pub fn p_elements(&self) -> impl Iterator<Item = Element> + '_ {
        self.elements().filter(|element| self.growth.monoid.lost[element.index()])
    }

    /// The product, in O(1). `None` if a factor is no element of this quotient.
    #[must_use]
    pub fn product(&self, left: Element, right: Element) -> Option<Element> {
        (left.max(right).index() < self.order())
            .then(|| Element(self.growth.monoid.times(left.0, right.0)))
    }

    /// The element of a heap that is in range.
    pub(super) fn of_heap(&self, heap: u128) -> Element {
        Element(
            self.growth.monoid.heaps
                [self.period.map_or(heap as usize, |period| period.reduce(heap))],
        )
    }

    fn times_heap(&self, element: u16, heap: u128) -> u16 {
        self.growth.monoid.times(element, self.of_heap(heap).0)
    }

    pub(super) fn of_census(&self, census: &Census) -> Element {
        Element(self.growth.monoid.of_census(census))
    }

    pub(super) fn element_outcome(&self, element: Element) -> Outcome {
        Outcome::win_if(!self.growth.monoid.lost[element.index()])
    }

    /// The moves in a heap that leave a lost sum, when the other heaps have the element `rest`.
    /// Between them comes a `None` for each try that failed.
    pub(super) fn winning_moves_in(
        &self,
        heap: u128,
        rest: Element,
    ) -> impl Iterator<Item = Option<HeapMove>> + '_ {
        self.game.moves_where(heap, self.period, move |parts| {
            let after = parts.iter().fold(rest.0, |element, &part| self.times_heap(element, part));
            self.growth.monoid.lost[usize::from(after)]
        })
    }

    /// The element of a sum of heaps, in O(heaps).
    pub fn element(&self, heaps: &[u128]) -> Result<Element, Error> {
        Error::check_size(
            "the size of a heap for this quotient",
            heaps.iter().copied().max().unwrap_or(0),
            self.last_heap(),
        )?;
        Ok(Element(heaps.iter().fold(0, |element, &heap| self.times_heap(element, heap))))
    }

    /// Whether the player to move wins a sum of heaps, in O(heaps).
    pub fn outcome(&self, heaps: &[u128]) -> Result<Outcome, Error> {
        self.element(heaps).map(|element| self.element_outcome(element))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    pub fn winning_move(&self, heaps: &[u128]) -> Result<Option<SumMove<HeapMove>>, Error> {
        self.winning_moves(heaps).next().transpose()
    }

    /// Every winning move, lazily and heap by heap. Each takes at most about a preperiod and a
    /// period of look-ups for each heap passed over. An error is the last item.
    pub fn winning_moves<'a>(
        &'a self,
        heaps: &'a [u128],
    ) -> impl Iterator<Item = Result<SumMove<HeapMove>, Error>> + 'a {
        let movable = self.outcome(heaps).map(|outcome| if outcome.is_win() { heaps } else { &[] });
        let heaps = *movable.as_ref().unwrap_or(&&[][..]);
        // A monoid has no division, so the other heaps are those before times those after.
        let mut after = vec![0; heaps.len()];
        for summand in (1..heaps.len()).rev() {
            after[summand - 1] = self.times_heap(after[summand], heaps[summand]);
        }
        let mut before = 0;
        let in_summand = move |summand: usize| {
            let rest = Element(self.growth.monoid.times(before, after[summand]));
            before = self.times_heap(before, heaps[summand]);
            self.winning_moves_in(heaps[summand], rest)
                .map(move |found| Some(SumMove { summand, mv: found? }))
        };
        let mut tries = (0..heaps.len()).flat_map(in_summand);
        let mut budget = Budget::new(self.growth.budget.limits.clone());
        until_error(move || {
            movable.clone()?;
            for found in &mut tries {
                budget.trial()?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            Ok(None)
        })
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&self, heaps: &[u128]) -> Result<u64, Error> {
        count(self.winning_moves(heaps))
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("order", &self.order())
            .field("last_heap", &self.last_heap())
            .finish_non_exhaustive()
    }
}
