//! Periods of a user's own recurrence.

use std::hash::{BuildHasher, Hash};
use std::mem::size_of;

use crate::error::Error;
use crate::hash::{owned_bytes, Seed};
use crate::heap::period::{prove, Period, PeriodSearch};
use crate::limits::Limits;

/// A sequence with a proved period, which answers for any heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic<T> {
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
    let (mut terms, limits, seed, mut bytes) = (Vec::new(), Limits::new(), Seed::default(), 0);
    while terms.len() <= last {
        for _ in 0..=(terms.len() / 2 + 15).min(last - terms.len()) {
            let term = next(&terms[terms.len().saturating_sub(memory)..]);
            bytes += size_of::<T>().max(1) + owned_bytes(&term);
            limits.allow(bytes)?;
            limits.reserve(&mut terms, 1)?;
            terms.push(term);
        }
        if let Some(period) = prove(&terms, (1, memory), |term| seed.hash_one(term)) {
            return Ok(PeriodSearch::Proved(Periodic::new(terms, period)));
        }
    }
    Ok(PeriodSearch::NotFound { last })
}
