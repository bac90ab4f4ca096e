//! The minimum excluded value.

use crate::nimber::Nimber;

/// The least nimber that `values` lacks. They may be nimbers or plain integers, of which negative
/// ones do not count.
///
/// Takes O(n) time and space, however large the values are.
///
/// # Examples
///
/// ```
/// # use impartial::{mex, Nimber};
/// assert_eq!(mex([0, 1, 3, -2]), Nimber::new(2));
/// assert_eq!(mex([Nimber::ZERO, Nimber::new(u128::MAX)]), Nimber::new(1));
/// ```
pub fn mex(values: impl IntoIterator<Item = impl TryInto<u128>>) -> Nimber {
    let indices: Vec<usize> =
        values.into_iter().flat_map(TryInto::try_into).flat_map(usize::try_from).collect();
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
