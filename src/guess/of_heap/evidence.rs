//! When a table is reason enough to believe a rule.
//!
//! Any finite table fits some rule, so a rule must earn its place. A long run of equal values says
//! no more than a short one, so evidence is counted in runs and repetitions, and not in heaps. It
//! must outweigh the rule's numbers and its exceptions, and those must have stopped long ago.

use crate::guess::of_heap::observed::Observed;

/// The fewest heaps that must bear out a period, or each formula.
pub(crate) const LEAST_CONFIRMED: usize = 24;
/// How often a period must have been seen.
pub(crate) const LEAST_REPEATS: usize = 6;
/// After the last exception, the rule must hold for this many times the longest gap between two.
/// Exceptions at the powers of any base up to this are then not taken to have stopped.
pub(crate) const QUIET_GAPS: usize = 10;
/// How many surprises a rule must predict for each of its numbers and exceptions.
const SURPRISES_PER_NUMBER: usize = 2;
/// What a period up to this explains is no evidence for another kind of rule.
const SHORT_PERIOD: usize = 16;

/// The longest step from `start` through these heaps, which are in increasing order.
pub(crate) fn longest_gap(start: usize, heaps: impl Iterator<Item = usize>) -> usize {
    let mut earlier = start;
    heaps.map(|heap| heap - std::mem::replace(&mut earlier, heap)).max().unwrap_or(0)
}

impl Observed<'_> {
    /// The part of the table after the last of these exceptions.
    pub(crate) fn after(self, exceptions: &[usize]) -> Self {
        self.tail(exceptions.last().map_or(self.first, |last| last + 1))
    }

    /// Whether exceptions at these heaps, in increasing order, seem to have stopped for good.
    pub(crate) fn has_settled(self, exceptions: &[usize]) -> bool {
        let gap = longest_gap(self.first, exceptions.iter().copied());
        self.after(exceptions).values.len() >= QUIET_GAPS * gap
    }

    /// Whether the table after the last exception pays for the exceptions and for so many numbers.
    ///
    /// It pays with its *surprises*: the steps from one value to the next that differ from the step
    /// `lag` heaps before. With a lag of 1 those are its turns, and with a period there are none.
    pub(crate) fn pays_for(self, numbers: usize, exceptions: &[usize], lag: usize) -> bool {
        let price = SURPRISES_PER_NUMBER * (numbers + exceptions.len());
        let steps = self.after(exceptions).values.windows(2).map(|pair| pair[1] - pair[0]);
        let surprises =
            steps.clone().zip(steps.skip(lag)).filter(|(earlier, step)| earlier != step);
        surprises.take(price).count() == price
    }

    /// Whether it pays for a rule that is no period, with what no period up to `longest` explains.
    pub(crate) fn pays_beyond_periods(
        self,
        numbers: usize,
        exceptions: &[usize],
        longest: usize,
    ) -> bool {
        let longest = longest.max(SHORT_PERIOD.min(self.values.len() / LEAST_REPEATS));
        (1..=longest).all(|lag| self.pays_for(numbers, exceptions, lag))
    }
}
