//! Numbers as sums of Fibonacci numbers, no two of them neighbours.
//!
//! By Zeckendorf's theorem there is just one such sum, and taking the largest term that fits, again
//! and again, finds it.

/// One of the Fibonacci numbers 1, 2, 3, 5, ...
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// Its place in that list, from 0.
    pub(super) index: u32,
    pub(super) size: u128,
    /// The Fibonacci number before it.
    pub(super) before: u128,
}

impl Term {
    const FIRST: Self = Self { index: 0, size: 1, before: 1 };

    fn larger(self) -> Self {
        Self { index: self.index + 1, size: self.size + self.before, before: self.size }
    }

    fn smaller(self) -> Self {
        Self { index: self.index - 1, size: self.before, before: self.size - self.before }
    }
}

/// The terms of `number`, largest first, in O(log n).
pub(super) fn terms(number: u128) -> impl Iterator<Item = Term> {
    let mut term = Term::FIRST;
    // Tests whether the next one fits without computing it, which could overflow.
    while term.size <= number && term.before <= number - term.size {
        term = term.larger();
    }
    let mut rest = number;
    std::iter::from_fn(move || {
        while 0 < rest && rest < term.size {
            term = term.smaller();
        }
        rest = rest.checked_sub(term.size)?;
        Some(term)
    })
}
