//! Guessing a k-regular sequence, after Allouche and Shallit.
//!
//! The subsequences g(k^e n + r) form a tree, in which each has k children. A sequence is k-regular
//! if they span a space of finite dimension. So the tree is searched breadth first. A subsequence
//! that is a combination of 1, n and the earlier ones gets that formula. Any other joins the basis,
//! and its children are searched in turn.

use std::collections::VecDeque;

use crate::guess::of_heap::elimination::combination;
use crate::guess::of_heap::evidence::LEAST_CONFIRMED;
use crate::guess::of_heap::formula::{Formula, Progression};
use crate::guess::of_heap::formulas::{Formulas, Gathered};
use crate::guess::of_heap::observed::Observed;

/// The largest dimension, besides 1 and n.
const MOST_DIMENSIONS: usize = 24;
/// The values of n that are fitted lie about one part in this many apart.
const SPACING: usize = 48;

/// The formula that fits the first half of the table, from the heap `from` on.
fn proposal(
    table: Observed<'_>,
    basis: &[Progression],
    heaps: Progression,
    from: usize,
) -> Option<Formula> {
    let start = heaps.count_below(from).max(1);
    let end = heaps.count_below(table.fraction(2));
    let samples = std::iter::successors(Some(start), |n| Some(n + 1 + (n - start) / SPACING));
    let row = |n: usize| {
        let values = basis.iter().chain([&heaps]).map(|&term| table.term(term, n));
        [Some(1), Some(n as i64)].into_iter().chain(values).collect()
    };
    let rows: Vec<Vec<i64>> = samples.take_while(|&n| n < end).filter_map(row).collect();
    let (factors, divisor) = combination(&rows)?;
    let terms = factors[2..].iter().copied().zip(basis.iter().copied());
    let terms = terms.filter(|&(factor, _)| factor != 0).collect();
    Some(Formula { heaps, constant: factors[0], slope: factors[1], terms, divisor })
}

/// The formulas of a sequence that is regular in this base.
pub(crate) fn fit_regular(table: Observed<'_>, base: usize) -> Option<(Formulas, Vec<usize>)> {
    let mut gathered = Gathered::default();
    let mut basis = Vec::new();
    let mut queue = VecDeque::from([Progression { modulus: 1, offset: 0 }]);
    while let Some(heaps) = queue.pop_front() {
        if basis.len() > MOST_DIMENSIONS || heaps.count_below(table.end()) < LEAST_CONFIRMED {
            return None;
        }
        // The second try passes over the first heaps, which may be exceptions.
        let starts = [table.first, table.fraction(16)];
        let mut proposals =
            starts.into_iter().filter_map(|from| proposal(table, &basis, heaps, from));
        if !proposals.any(|formula| gathered.try_formula(table, formula)) {
            basis.push(heaps);
            queue.extend((0..base).map(|digit| Progression {
                modulus: base * heaps.modulus,
                offset: heaps.offset + (digit * heaps.modulus) as isize,
            }));
        }
    }
    gathered.if_earned(table)
}
