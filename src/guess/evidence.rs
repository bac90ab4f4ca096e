//! When a table is reason enough to believe a rule.
//!
//! Any finite table fits some rule, so a rule must earn its place. It is fitted to the first half of
//! the table and must then hold to the end, on many more heaps than it has numbers. Its exceptions
//! must have stopped long ago. And if the table keeps showing new values, then several of those must
//! have borne the rule out after its numbers were fixed.

use std::collections::BTreeSet;

use crate::guess::formula::{Formula, Progression};

/// The fewest heaps that must bear out a period, or each formula.
pub(super) const LEAST_CONFIRMED: usize = 24;
/// The most exceptions that a formula may have.
const MOST_EXCEPTIONS: usize = 32;
/// After the last exception, the rule must hold for this many times the longest gap between two.
/// Exceptions at the powers of any base up to this are then not taken to have stopped.
const QUIET_GAPS: usize = 10;
/// How many different cases a formula needs beyond its number of unknowns, while new ones appear.
const SPARE_CASES: usize = 2;

/// The values of the heaps from `first` on. Each is below 2^63.
pub(super) struct Observed {
    pub(super) first: usize,
    pub(super) values: Vec<i64>,
}

impl Observed {
    /// One past the last heap.
    pub(super) fn end(&self) -> usize {
        self.first + self.values.len()
    }

    pub(super) fn at(&self, heap: usize) -> Option<i64> {
        self.values.get(heap.checked_sub(self.first)?).copied()
    }

    pub(super) fn term(&self, heaps: Progression, n: usize) -> Option<i64> {
        self.at((heaps.modulus * n).checked_add_signed(heaps.offset)?)
    }

    /// Whether exceptions at these heaps, in increasing order, seem to have stopped for good.
    pub(super) fn has_settled(&self, exceptions: &[usize]) -> bool {
        let Some(&last) = exceptions.last() else {
            return true;
        };
        let earlier = [self.first].into_iter().chain(exceptions.iter().copied());
        let longest_gap =
            exceptions.iter().zip(earlier).map(|(heap, earlier)| heap - earlier).max();
        last <= self.end() / 3 && self.end() - last > QUIET_GAPS * longest_gap.unwrap_or(0)
    }

    /// Whether a formula gives the value for n, from smaller heaps of the table.
    fn bears_out(&self, formula: &Formula, n: usize) -> Option<bool> {
        let heap = formula.heaps.at(n as u128)?;
        let mut total = i128::from(formula.slope) * n as i128 + i128::from(formula.constant);
        for &(factor, term) in &formula.terms {
            let value = self.term(term, n).filter(|_| term.at(n as u128) < Some(heap))?;
            total = total.checked_add(i128::from(factor) * i128::from(value))?;
        }
        Some(total == i128::from(formula.divisor) * i128::from(self.term(formula.heaps, n)?))
    }

    /// The heaps that are exceptions to a formula, if the table confirms it on all the others.
    pub(super) fn exceptions_to(&self, formula: &Formula) -> Option<Vec<usize>> {
        let start = formula.heaps.count_below(self.first);
        let end = formula.heaps.count_below(self.end());
        let heap = |n: usize| formula.heaps.modulus * n + formula.heaps.offset as usize;
        let mut exceptions = Vec::new();
        // A wrong formula is soonest found out from the far end.
        for n in (start..end).rev().filter(|&n| self.bears_out(formula, n) != Some(true)) {
            if heap(n) > self.end() / 3 || exceptions.len() == MOST_EXCEPTIONS {
                return None;
            }
            exceptions.push(heap(n));
        }
        let quiet_from =
            exceptions.first().map_or(start, |&last| formula.heaps.count_below(last + 1));
        let unknowns = 1 + usize::from(formula.slope != 0) + formula.terms.len();
        if end.saturating_sub(quiet_from) < LEAST_CONFIRMED + formula.terms.len() {
            return None;
        }
        // A formula with a slope has a new case for each n.
        let mut cases = BTreeSet::new();
        let mut newest = 0;
        for n in (quiet_from..end).filter(|_| formula.slope == 0 && !formula.terms.is_empty()) {
            let case: Vec<_> = formula.terms.iter().map(|&(_, term)| self.term(term, n)).collect();
            if cases.insert(case) {
                newest = heap(n);
            }
            if cases.len() >= unknowns + SPARE_CASES {
                return Some(exceptions);
            }
        }
        (newest < self.end() / 4).then_some(exceptions)
    }
}

/// A formula for each residue class, with the heaps where they do not hold.
#[derive(Default)]
pub(super) struct Fitted {
    pub(super) formulas: Vec<Formula>,
    pub(super) exceptions: Vec<usize>,
}

impl Fitted {
    /// Adds a formula if the table confirms it, and says whether it does.
    pub(super) fn try_formula(&mut self, table: &Observed, formula: Formula) -> bool {
        let Some(exceptions) = table.exceptions_to(&formula) else {
            return false;
        };
        self.formulas.push(formula);
        self.exceptions.extend(exceptions);
        true
    }

    pub(super) fn if_settled(mut self, table: &Observed) -> Option<Self> {
        self.exceptions.sort_unstable();
        table.has_settled(&self.exceptions).then_some(self)
    }
}
