//! The value of every heap in one residue class, in terms of smaller heaps.

use std::iter::StepBy;
use std::ops::Range;

use crate::guess::of_heap::observed::Observed;

/// The heaps `modulus` times n, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progression {
    pub(crate) modulus: usize,
    pub(crate) offset: isize,
}

impl Progression {
    /// Its heap for n, unless that is negative or too large.
    pub(crate) fn at(self, n: u128) -> Option<u128> {
        n.checked_mul(self.modulus as u128)?.checked_add_signed(self.offset as i128)
    }

    /// The number of its heaps below `end`, for an offset that is not negative.
    pub(crate) fn count_below(self, end: usize) -> usize {
        end.saturating_sub(self.offset as usize).div_ceil(self.modulus)
    }

    /// Its heaps in a range, for an offset that is not negative.
    pub(crate) fn within(self, heaps: Range<usize>) -> StepBy<Range<usize>> {
        let start = self.modulus * self.count_below(heaps.start) + self.offset as usize;
        (start..heaps.end).step_by(self.modulus)
    }
}

/// g(`heaps`) = (`slope` n + `constant` + the sum of factor times g(term)) / `divisor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    pub(crate) heaps: Progression,
    pub(crate) slope: i64,
    pub(crate) constant: i64,
    pub(crate) terms: Vec<(i64, Progression)>,
    pub(crate) divisor: i64,
}

impl Formula {
    /// About how many numbers it takes to write down.
    pub(crate) fn length(&self) -> usize {
        1 + usize::from(self.slope != 0) + 2 * self.terms.len()
    }

    /// Whether it gives the table's value for a heap of its class, from smaller heaps of the table.
    pub(crate) fn gives(&self, table: Observed<'_>, heap: usize) -> bool {
        let n = heap / self.heaps.modulus;
        let own = i128::from(self.slope) * n as i128 + i128::from(self.constant);
        let total = self.terms.iter().try_fold(own, |total, &(factor, term)| {
            let value = table.term(term, n).filter(|_| term.at(n as u128) < Some(heap as u128))?;
            total.checked_add(i128::from(factor) * i128::from(value))
        });
        total == table.at(heap).map(|value| i128::from(self.divisor) * i128::from(value))
    }
}
