//! A rule for one heap or for two.

use crate::guess::heaps::Sizes;
use crate::guess::of_heap::{Failed, HeapRule};
use crate::guess::of_pair::PairRule;

/// A table starts below this heap.
pub(crate) const FIRST_BOUND: usize = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    OfHeap(HeapRule),
    OfPair(Box<PairRule>),
}

impl Rule {
    pub(crate) fn number_at(&self, sizes: Sizes) -> Result<u128, Failed> {
        match self {
            Self::OfHeap(rule) => rule.number_at(sizes[0]),
            Self::OfPair(rule) => rule.number_at(sizes),
        }
    }
}

/// What the numbers of a table or of a rule stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Values,
    /// 1 is a win for the player to move, and 0 is a loss.
    Outcomes,
}
