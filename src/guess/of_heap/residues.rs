//! Guessing one short formula for each residue: g(kn + r) = a n + b + c g(jn + s), with j < k.
//!
//! Second differences along n remove a n + b. What is left of the two sides must then be in the
//! ratio c, which a few samples settle for each j and s.

use crate::guess::of_heap::evidence::LEAST_CONFIRMED;
use crate::guess::of_heap::formula::{Formula, Progression};
use crate::guess::of_heap::formulas::{Formulas, Gathered};
use crate::guess::of_heap::observed::Observed;

/// The largest k.
const MOST_RESIDUES: usize = 64;
/// How far s may lie outside 0 to k.
const OFFSET_SLACK: isize = 3;
/// On how many second differences a candidate is tried first.
const SAMPLES: usize = 12;
/// On how many heaps it is tried next, spread over the part of the table that has no exceptions.
const PROBES: usize = 61;
/// How many candidates for one class are checked in full. In a table that ends with a period,
/// thousands pass both trials.
const MOST_CHECKED: usize = 4;

fn second_difference(table: Observed<'_>, heaps: Progression, n: usize) -> Option<i128> {
    let value = |n: usize| table.term(heaps, n).map(i128::from);
    Some(value(n)? - 2 * value(n + 1)? + value(n + 2)?)
}

/// The formula with this term that is right for n and n + 1.
fn formula_through(
    table: Observed<'_>,
    heaps: Progression,
    term: Option<(i64, Progression)>,
    n: usize,
) -> Option<Formula> {
    let rest = |n: usize| {
        let share = match term {
            Some((factor, term)) => i128::from(factor) * i128::from(table.term(term, n)?),
            None => 0,
        };
        Some(i128::from(table.term(heaps, n)?) - share)
    };
    let slope = i64::try_from(rest(n + 1)?.checked_sub(rest(n)?)?).ok()?;
    let constant = i64::try_from(rest(n)?.checked_sub(i128::from(slope) * n as i128)?).ok()?;
    Some(Formula { heaps, slope, constant, terms: Vec::from_iter(term), divisor: 1 })
}

/// Adds a formula for one residue class, if there is one.
fn fit_residue(table: Observed<'_>, heaps: Progression, gathered: &mut Gathered) -> Option<()> {
    // The first heaps may be exceptions, and the second half is kept for confirming.
    let start = heaps.count_below(table.fraction(8));
    let end = heaps.count_below(table.fraction(2));
    let bend = |n: usize| Some((n, second_difference(table, heaps, n).filter(|&bend| bend != 0)?));
    let bends: Vec<(usize, i128)> = (start..end).rev().filter_map(bend).take(SAMPLES).collect();
    let Some(&(n, bend)) = bends.first() else {
        return gathered
            .try_formula(table, formula_through(table, heaps, None, start)?)
            .then_some(());
    };
    let candidate = |term: Progression| {
        let other_bend = second_difference(table, term, n).filter(|&bend| bend != 0)?;
        let factor = i32::try_from(bend / other_bend).ok()?;
        let fits = |&(n, bend): &(usize, i128)| {
            second_difference(table, term, n).map(|other| other * i128::from(factor)) == Some(bend)
        };
        bends
            .iter()
            .all(fits)
            .then(|| formula_through(table, heaps, Some((factor.into(), term)), n))?
    };
    let offsets = || (0..=heaps.modulus as isize + OFFSET_SLACK).chain(-OFFSET_SLACK..0);
    let terms = (1..heaps.modulus)
        .flat_map(|modulus| offsets().map(move |offset| Progression { modulus, offset }));
    let late = heaps.within(table.fraction(3) + 1..table.end());
    let probes = late.clone().step_by(late.len() / PROBES + 1);
    let likely = terms
        .filter_map(candidate)
        .filter(|formula| probes.clone().all(|heap| formula.gives(table, heap)));
    likely.take(MOST_CHECKED).any(|formula| gathered.try_formula(table, formula)).then_some(())
}

/// The formulas for the least k that has them all.
pub(crate) fn fit_residues(table: Observed<'_>) -> Option<(Formulas, Vec<usize>)> {
    (2..=MOST_RESIDUES.min(table.values.len() / LEAST_CONFIRMED)).find_map(|modulus| {
        let mut gathered = Gathered::default();
        for offset in 0..modulus as isize {
            fit_residue(table, Progression { modulus, offset }, &mut gathered)?;
        }
        gathered.if_earned(table)
    })
}
