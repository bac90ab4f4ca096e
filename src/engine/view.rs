//! The summands that a query is about, and a move in one of them.

use std::fmt;

/// A move in one summand of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SumMove<M> {
    /// The index of the summand, from 0.
    pub summand: usize,
    /// The move made there.
    pub mv: M,
}

impl<M: fmt::Display> fmt::Display for SumMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in summand {}", self.mv, self.summand)
    }
}

/// Positions, each with its number of copies.
pub struct View<'a, P> {
    pub(crate) positions: &'a [P],
    pub(crate) copies: &'a [u64],
    /// How many summands at the start are known to have no move.
    pub(crate) finished: usize,
}

impl<P> Clone for View<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for View<'_, P> {}

impl<'a, P: Clone> View<'a, P> {
    pub(crate) fn new(positions: &'a [P], copies: &'a [u64]) -> Self {
        Self { positions, copies, finished: 0 }
    }

    /// One position on its own.
    pub(crate) fn lone(position: &'a P) -> Self {
        Self::new(std::slice::from_ref(position), &[1])
    }

    /// The summand, if there is just one copy of just one.
    pub(crate) fn only(self) -> Option<&'a P> {
        self.positions.first().filter(|_| self.copies == [1])
    }

    /// Each summand with its number of copies.
    pub(crate) fn counted(self) -> impl Iterator<Item = (P, u64)> + 'a {
        self.positions.iter().cloned().zip(self.copies.iter().copied())
    }
}
