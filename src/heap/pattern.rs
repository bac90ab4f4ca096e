//! Patterns that a table shows but does not prove.
//!
//! In an arithmetic period, each period adds a constant, the saltus, to the values. The differences
//! of consecutive values are then plainly periodic, so the search for a plain period finds it.

use crate::heap::period::repeat;
use crate::heap::table::HeapTable;
use crate::support::room::reserve;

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
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::heap::HeapTable;
    ///
    /// let mut table = HeapTable::new("0.3F".parse()?);
    /// table.extend_to(200)?;
    /// assert_eq!(table.observe_pattern().map(|seen| (seen.period, seen.saltus)), Some((6, 3)));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn observe_pattern(&self) -> Option<Pattern> {
        let values = &self.values;
        let last = self.len().checked_sub(1)?;
        let third = last / 3;
        let mut steps: Vec<u32> = Vec::new();
        self.limits.allow(values.bytes() + 4 * last).ok()?;
        reserve(&mut steps, last).ok()?;
        steps.extend((0..last).map(|heap| values.get(heap + 1).wrapping_sub(values.get(heap))));
        let (preperiod, period) = repeat(&steps, third, third, |&step| step.into())?;
        let saltus = values.get(last).checked_sub(values.get(last - period))?;
        (preperiod <= third).then_some(Pattern { preperiod, period, saltus, last })
    }
}
