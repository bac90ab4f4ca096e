//! The minimum excluded value.

use crate::nimber::Nimber;

/// The least nimber that `values` lacks.
///
/// Takes O(n) time and space, however large the values are.
///
/// ```
/// # use impartial::{mex, Nimber};
/// assert_eq!(mex([0, 1, 3, u128::MAX].map(Nimber::new)), Nimber::new(2));
/// ```
pub fn mex(values: impl IntoIterator<Item = Nimber>) -> Nimber {
    let indices = values.into_iter().map(|value| usize::try_from(value.get()));
    let indices: Vec<usize> = indices.flatten().collect();
    // By the pigeonhole principle the mex of n values is at most n.
    let mut seen = vec![false; indices.len()];
    for index in indices {
        mark(&mut seen, index);
    }
    Nimber::new(first_unmarked(&seen) as u128)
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
