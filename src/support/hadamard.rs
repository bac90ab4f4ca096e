//! The Walsh-Hadamard transform, which turns XOR convolution into a product entry by entry.

/// Transforms `entries`, whose length is a power of two, in O(n log n).
///
/// Afterwards entry m is the sum of all the entries, each negated if its index shares an odd
/// number of bits with m. Transforming twice multiplies every entry by the length.
/// `sum_and_difference` gives `a + b` and `a - b` in the caller's arithmetic.
pub(crate) fn transform<T>(entries: &mut [T], sum_and_difference: impl Fn(&T, &T) -> (T, T)) {
    debug_assert!(entries.len().is_power_of_two());
    for bit in 0..entries.len().ilog2() {
        for block in entries.chunks_exact_mut(2 << bit) {
            let (lows, highs) = block.split_at_mut(1 << bit);
            for (low, high) in lows.iter_mut().zip(highs) {
                (*low, *high) = sum_and_difference(low, high);
            }
        }
    }
}
