//! Periods of a user's own recurrence.
//!
//! If each term depends only on a fixed number of terms before it, then once such a window repeats,
//! so does everything after it. That is the Guy-Smith proof for a game whose moves leave one heap.

use std::hash::{BuildHasher, Hash};
use std::mem::size_of;

use crate::error::Error;
use crate::heap::period::{prove, Period, PeriodSearch};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Seed;
use crate::support::room::reserve;

/// A sequence with a proved period, which answers for any heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic<T> {
    /// The preperiod and one period.
    terms: Vec<T>,
    period: Period,
}

impl<T> Periodic<T> {
    pub(crate) fn new(mut terms: Vec<T>, period: Period) -> Self {
        terms.truncate(period.preperiod() + period.period());
        Self { terms, period }
    }

    /// The term of a heap, in O(1).
    #[must_use]
    pub fn get(&self, heap: u128) -> &T {
        &self.terms[self.period.reduce(heap)]
    }

    /// The least preperiod and period.
    #[must_use]
    pub fn period(&self) -> Period {
        self.period
    }
}

/// Runs a recurrence with finite memory from heap 0, until its period is proved or heap `last`.
///
/// `next` gets the terms of the `memory` heaps before the current one, oldest first, or of all
/// earlier heaps while there are fewer. It must depend on nothing else; then a window that
/// repeats proves the period. A term can hold more than one value, such as one for each state
/// that a heap can be in. Takes O(heaps) time besides `next`.
///
/// # Examples
///
/// ```
/// use impartial::{heap::recurrence, mex, Nimber};
///
/// // Take 1, 3 or 4.
/// let values = recurrence(4, 1000, |earlier: &[Nimber]| {
///     mex([1, 3, 4].into_iter().filter_map(|take| earlier.iter().rev().nth(take - 1).copied()))
/// })?;
/// let values = values.proved().expect("a finite subtraction game is periodic");
/// assert_eq!(values.period().period(), 7);
/// assert_eq!(*values.get(10u128.pow(30)), Nimber::new(1));
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::MemoryLimit`] if the terms outgrow the default [`Limits`].
pub fn recurrence<T: Eq + Hash>(
    memory: usize,
    last: usize,
    next: impl Fn(&[T]) -> T,
) -> Result<PeriodSearch<Periodic<T>>, Error> {
    let limits = Limits::new();
    let seed = Seed::default();
    let mut terms = Vec::new();
    let mut bytes = 0;
    while terms.len() <= last {
        // Growing by half between attempts at a proof keeps their total time linear.
        for _ in 0..=(terms.len() / 2 + 15).min(last - terms.len()) {
            let term = next(&terms[terms.len().saturating_sub(memory)..]);
            bytes += size_of::<T>().max(1) + owned_bytes(&term);
            limits.allow(bytes)?;
            reserve(&mut terms, 1)?;
            terms.push(term);
        }
        if let Some(period) = prove(&terms, (1, memory), |term| seed.hash_one(term)) {
            return Ok(PeriodSearch::Proved(Periodic::new(terms, period)));
        }
    }
    Ok(PeriodSearch::NotFound { last })
}

/// Tests your own table of Grundy values, from heap 0, by the theorem of Guy and Smith. Takes O(n).
///
/// A move must take at most `most_taken` counters and leave at most `most_parts` heaps. Whether it
/// is allowed may depend on how many counters it takes and how many heaps it leaves, and on nothing
/// else. The result is a proof only for such a game, in normal play.
///
/// # Examples
///
/// ```
/// use impartial::{grundy_table, heap::prove_period};
///
/// // Kayles takes at most two pins, and leaves at most two rows.
/// let values = grundy_table(200, |row, values, options| {
///     for rest in row.saturating_sub(2)..row {
///         (0..=rest).for_each(|left| options.push(values[left] ^ values[rest - left]));
///     }
/// })?;
/// let kayles = prove_period(&values, 2, 2).proved().expect("200 rows are enough");
/// assert_eq!(kayles.period().period(), 12);
/// assert_eq!(*kayles.get(10u128.pow(18)), 1);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// Outcomes do not decide who wins a sum, so the theorem is false for them, and they are refused.
/// Where no move splits a heap, [`recurrence`] proves their period.
///
/// ```compile_fail,E0277
/// let outcomes = impartial::outcome_table(9, |heap, won| heap > 0 && won[heap - 1].is_loss());
/// impartial::heap::prove_period(&outcomes.unwrap(), 1, 2);
/// ```
///
/// ```compile_fail,E0277
/// impartial::heap::prove_period(&[false, true, false, true], 1, 2);
/// ```
pub fn prove_period<T: Copy + Eq + Hash + Into<Nimber>>(
    values: &[T],
    most_taken: usize,
    most_parts: usize,
) -> PeriodSearch<Periodic<T>> {
    let seed = Seed::default();
    match prove(values, (most_parts.max(1), most_taken), |value| seed.hash_one(value)) {
        Some(period) => {
            let terms = values[..period.preperiod() + period.period()].to_vec();
            PeriodSearch::Proved(Periodic::new(terms, period))
        }
        None => PeriodSearch::NotFound { last: values.len().saturating_sub(1) },
    }
}
