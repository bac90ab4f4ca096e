//! Numbers as sums of Fibonacci numbers, no two of them neighbours.

/// One term: its index among 1, 2, 3, 5, ..., itself, and the Fibonacci number before it.
pub(super) struct Term {
    pub(super) index: u32,
    pub(super) size: u128,
    pub(super) before: u128,
}

/// The terms of `number`, largest first, in O(log n).
pub(super) fn terms(mut number: u128) -> impl Iterator<Item = Term> {
    let (mut index, mut size, mut before) = (0, 1, 1);
    while size <= number && before <= number - size {
        (index, size, before) = (index + 1, size + before, size);
    }
    std::iter::from_fn(move || {
        while 0 < number && number < size {
            (index, size, before) = (index - 1, before, size - before);
        }
        number = number.checked_sub(size)?;
        Some(Term { index, size, before })
    })
}
