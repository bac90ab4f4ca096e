//! A formula for each residue class: gathering those that a table confirms, and applying them.

use std::collections::{BTreeMap, BTreeSet};

use crate::guess::of_heap::evidence::LEAST_CONFIRMED;
use crate::guess::of_heap::formula::Formula;
use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::wide::Wide;
use crate::guess::of_heap::Failed;

/// The most exceptions that one formula may have.
const MOST_EXCEPTIONS: usize = 32;
/// How many different cases a formula needs beyond its number of unknowns, while new ones appear.
const SPARE_CASES: usize = 2;

/// Each heap lies in the class of exactly one of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formulas(pub(crate) Vec<Formula>);

impl Formulas {
    fn covering(&self, heap: u128) -> Option<&Formula> {
        let mut formulas = self.0.iter();
        formulas.find(|one| heap % one.heaps.modulus as u128 == one.heaps.offset as u128)
    }

    pub(crate) fn gives(&self, table: Observed<'_>, heap: usize) -> bool {
        self.covering(heap as u128).is_some_and(|formula| formula.gives(table, heap))
    }

    /// About how many numbers they take to write down.
    pub(crate) fn length(&self) -> usize {
        self.0.iter().map(Formula::length).sum()
    }

    /// Works down to the exceptions on an explicit stack. Each formula refers to smaller heaps, and
    /// the memo holds a few for each digit of the heap.
    pub(crate) fn at(&self, heap: u128, exceptions: &BTreeMap<u128, i64>) -> Result<Wide, Failed> {
        let mut memo: BTreeMap<u128, Wide> = BTreeMap::new();
        let mut waiting = Vec::new();
        let mut top = heap;
        loop {
            let formula = self.covering(top).ok_or(Failed::Impossible)?;
            let n = top / formula.heaps.modulus as u128;
            let constant = Wide::of_signed(formula.constant.into());
            let mut total = constant.plus_multiple(formula.slope, Wide::of_unsigned(n));
            let mut unknown = None;
            for &(factor, term) in &formula.terms {
                let smaller = term.at(n).filter(|&smaller| smaller < top);
                let smaller = smaller.ok_or(Failed::Impossible)?;
                let exception =
                    exceptions.get(&smaller).map(|&value| Wide::of_signed(value.into()));
                match exception.or_else(|| memo.get(&smaller).copied()) {
                    Some(value) => total = total.and_then(|sum| sum.plus_multiple(factor, value)),
                    None => unknown = Some(smaller),
                }
            }
            if let Some(smaller) = unknown {
                waiting.push(top);
                top = smaller;
                continue;
            }
            let value = total.ok_or(Failed::Overflow)?.divided_exactly(formula.divisor);
            let value = value.ok_or(Failed::Impossible)?;
            let Some(larger) = waiting.pop() else {
                return Ok(value);
            };
            memo.insert(top, value);
            top = larger;
        }
    }
}

/// Whether a formula was tried in enough different cases on this part of the table. If the table
/// keeps showing new ones, then several must have borne it out after its numbers were fixed.
fn has_enough_cases(formula: &Formula, table: Observed<'_>, start: usize) -> bool {
    // A formula with a slope has a new case for each n.
    if formula.slope != 0 || formula.terms.is_empty() {
        return true;
    }
    let mut cases = BTreeSet::new();
    let mut newest = 0;
    for heap in formula.heaps.within(start..table.end()) {
        let n = heap / formula.heaps.modulus;
        let case: Vec<_> = formula.terms.iter().map(|&(_, term)| table.term(term, n)).collect();
        if cases.insert(case) {
            newest = heap;
        }
        if cases.len() > formula.terms.len() + SPARE_CASES {
            return true;
        }
    }
    newest < table.fraction(4)
}

/// The formulas that a table has confirmed so far, with the heaps where they do not hold.
#[derive(Default)]
pub(crate) struct Gathered {
    formulas: Formulas,
    exceptions: Vec<usize>,
}

impl Gathered {
    /// Adds a formula if the table confirms it, and says whether it does.
    pub(crate) fn try_formula(&mut self, table: Observed<'_>, formula: Formula) -> bool {
        let heaps = formula.heaps.within(table.first..table.end());
        let holds = |heap: usize| formula.gives(table, heap);
        let Some(exceptions) = table.exceptions(heaps, MOST_EXCEPTIONS, holds) else {
            return false;
        };
        let start = table.after(&exceptions).first;
        let confirmed = formula.heaps.within(start..table.end()).len();
        let is_confirmed = confirmed >= LEAST_CONFIRMED + formula.terms.len()
            && has_enough_cases(&formula, table, start);
        if is_confirmed {
            self.formulas.0.push(formula);
            self.exceptions.extend(exceptions);
        }
        is_confirmed
    }

    /// The formulas and their exceptions, if the table is evidence enough for all of them together.
    pub(crate) fn if_earned(self, table: Observed<'_>) -> Option<(Formulas, Vec<usize>)> {
        let Self { mut formulas, mut exceptions } = self;
        formulas.0.sort_by_key(|formula| (formula.heaps.modulus, formula.heaps.offset));
        exceptions.sort_unstable();
        let largest_modulus = formulas.0.last()?.heaps.modulus;
        // There are ever more long rules to choose from, so each of their numbers costs more.
        let length = formulas.length();
        let is_earned = table.values.len() >= length * length
            && table.pays_beyond_periods(length, &exceptions, largest_modulus)
            && table.has_settled(&exceptions);
        is_earned.then_some((formulas, exceptions))
    }
}
