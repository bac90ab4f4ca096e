//! Patterns that a table shows but does not prove.

use crate::heap::period::repeat;
use crate::heap::table::HeapTable;

/// An observation: from the preperiod to the end of a table, adding the period to a heap adds the
/// saltus to its value.
///
/// Nothing proves that it goes on, so it answers for no heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Pattern {
    /// The first heap from which it holds.
    pub preperiod: usize,
    /// The length of the period.
    pub period: usize,
    /// What a period adds to a value: zero for a plain period.
    pub saltus: u32,
    /// The last heap on which it was seen.
    pub last: usize,
}

impl HeapTable {
    /// The shortest pattern that the values so far show over at least their last two thirds, and
    /// at least twice. Takes O(heaps) time, and four bytes a heap; `None` if those are refused.
    #[must_use]
    pub fn observe_pattern(&self) -> Option<Pattern> {
        let (values, last) = (&self.values, self.len().checked_sub(1)?);
        // The differences of an arithmetic period are plainly periodic.
        let mut steps: Vec<u32> = Vec::new();
        self.limits
            .allow(values.bytes() + 4 * last)
            .and_then(|()| self.limits.reserve(&mut steps, last))
            .ok()?;
        steps.extend((0..last).map(|heap| values.get(heap + 1).wrapping_sub(values.get(heap))));
        let (preperiod, period) = repeat(&steps, last / 3, last / 3, |&step| step.into())?;
        let saltus = values.get(last).checked_sub(values.get(last - period))?;
        (preperiod <= last / 3).then_some(Pattern { preperiod, period, saltus, last })
    }
}
