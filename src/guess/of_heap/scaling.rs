//! Guessing that the table is a stretched copy of itself, as it is in games that divide the heap.
//!
//! Such a table has a few long runs of equal values, and all that it says is where they start. The
//! last two starts are matched with each earlier pair, which settles the stretch. The other starts
//! must then bear it out.

use crate::guess::of_heap::observed::Observed;

/// How many starts of runs the rule must give, counting the two that it was fitted to.
const LEAST_STARTS: usize = 3;
/// The most starts that are matched.
const MOST_STARTS: usize = 1 << 12;
/// How far the heap that is referred to may lie from the quotient.
const MOST_NUDGE: isize = 3;

/// g(n) = g((n - `less`) / `divisor` + `nudge`) + `increment`, with the quotient rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scaling {
    pub(crate) less: usize,
    pub(crate) divisor: usize,
    pub(crate) nudge: isize,
    pub(crate) increment: i64,
}

impl Scaling {
    /// The heap that this one refers to, if that is smaller.
    pub(crate) fn smaller(self, heap: u128) -> Option<u128> {
        let quotient = heap.checked_sub(self.less as u128)? / self.divisor as u128;
        quotient.checked_add_signed(self.nudge as i128).filter(|&smaller| smaller < heap)
    }

    pub(crate) fn gives(self, table: Observed<'_>, heap: usize) -> bool {
        let value = self.smaller(heap as u128).and_then(|smaller| table.at(smaller as usize));
        value.and_then(|value| value.checked_add(self.increment)) == table.at(heap)
    }

    /// The rule by which the runs that start at the heaps `late` copy those that start at `early`.
    fn matching(table: Observed<'_>, early: &[usize], late: &[usize]) -> Option<Self> {
        let short = early[1] - early[0];
        let long = late[1] - late[0];
        let divisor = Some(long / short).filter(|&divisor| divisor > 1 && long % short == 0)?;
        let nudge = early[1] as isize - (late[1] / divisor) as isize;
        let increment = table.at(late[1])? - table.at(early[1])?;
        let rule = Self { less: late[1] % divisor, divisor, nudge, increment };
        (nudge.abs() <= MOST_NUDGE && increment >= 0).then_some(rule)
    }
}

/// The least stretch that the table confirms, with its exceptions.
pub(crate) fn fit_scaling(table: Observed<'_>) -> Option<(Scaling, Vec<usize>)> {
    let is_start = |&heap: &usize| table.at(heap) != table.at(heap - 1);
    let starts = (table.first + 1..table.end()).filter(is_start).take(MOST_STARTS + 1);
    let starts = Some(starts.collect::<Vec<_>>()).filter(|starts| starts.len() <= MOST_STARTS)?;
    let late = starts.windows(2).next_back()?;
    starts.windows(2).rev().find_map(|early| {
        let rule = Scaling::matching(table, early, late)?;
        let heaps = table.first..table.end();
        let exceptions = table.exceptions(heaps, usize::MAX, |heap| rule.gives(table, heap))?;
        let regular_from = table.after(&exceptions).first;
        let (free, given) = starts.split_at(starts.partition_point(|&start| start <= regular_from));
        // The table must show one whole stretch that has no exception.
        let is_long = table.end() / rule.divisor >= regular_from;
        (is_long && given.len() >= LEAST_STARTS.max(free.len())).then_some((rule, exceptions))
    })
}
