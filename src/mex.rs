//! The minimum excluded value.

use crate::nimber::Nimber;

/// The least nimber that `values` lacks.
///
/// Takes O(n) time and space, however large the values are.
///
/// # Examples
///
/// ```
/// # use impartial::{mex, Nimber};
/// assert_eq!(mex([0, 1, 3, u128::MAX].map(Nimber::new)), Nimber::new(2));
/// ```
pub fn mex(values: impl IntoIterator<Item = Nimber>) -> Nimber {
    Nimber::new(mex_of(values.into_iter().map(Nimber::get)) as u128)
}

/// The least of 0, 1, 2, ... that some plain integers lack. Negative ones do not count.
///
/// Takes O(n) time and space, however large the integers are.
///
/// # Examples
///
/// ```
/// assert_eq!(impartial::mex_of([0, 1, 3, -2]), 2);
/// ```
pub fn mex_of(values: impl IntoIterator<Item = impl TryInto<usize>>) -> usize {
    let indices: Vec<usize> = values.into_iter().flat_map(TryInto::try_into).collect();
    // By the pigeonhole principle the mex of n values is at most n.
    let mut seen = vec![false; indices.len()];
    for index in indices {
        mark(&mut seen, index);
    }
    first_unmarked(&seen)
}

/// Notes a value, unless it is too large to matter.
#[inline]
pub(crate) fn mark(seen: &mut [bool], value: usize) {
    if let Some(slot) = seen.get_mut(value) {
        *slot = true;
    }
}

#[inline]
pub(crate) fn first_unmarked(seen: &[bool]) -> usize {
    let full = |chunk: &&[bool]| chunk.iter().fold(true, |all, &one| all & one);
    let skipped = 16 * seen.chunks_exact(16).take_while(full).count();
    skipped + seen[skipped..].iter().take_while(|&&one| one).count()
}
