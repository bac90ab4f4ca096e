//! Counting sums in which the order of the heaps does not matter.
//!
//! Each entry of the transform gives every position a sign. If P are positive and N negative, the
//! same entry for k unordered choices is the coefficient of t^k in 1 / ((1 - t)^P (1 + t)^N).

use std::collections::BTreeMap;

use crate::counting::ring::{from_spectrum, Ring, TOO_MANY_POSITIONS};
use crate::error::Error;
use crate::nimber::heap_size::HeapSize;

/// The most choices.
const MOST_CHOICES: u128 = 1 << 16;

fn greatest_common_divisor(mut a: u128, mut b: u128) -> u128 {
    while b > 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The number of multisets of each size up to `largest`, from so many things. `None` on overflow.
fn multiset_counts(things: u128, largest: usize) -> Option<Vec<u128>> {
    let mut counts = vec![1];
    for size in 1..=largest {
        let earlier = counts[size - 1];
        let common = greatest_common_divisor(earlier, size as u128);
        let factor = things.checked_add(size as u128 - 1)? / (size as u128 / common);
        counts.push((earlier / common).checked_mul(factor)?);
    }
    Some(counts)
}

/// The exact histogram of the sums of that many positions of one game, in any order and with
/// repeats: the heaps a <= b <= c, where [`checked_xor_power`](crate::counting::checked_xor_power)
/// counts every (a, b, c).
///
/// # Examples
///
/// ```
/// use impartial::counting::{checked_xor_multisets, histogram};
///
/// // Take a square. Of the sums of three heaps of at most 29, there are 1160 lost ones.
/// let values = impartial::grundy_table(29, |heap, values, options| {
///     let squares = (1..).map(|root| root * root).take_while(|&square| square <= heap);
///     squares.for_each(|square| options.push(values[heap - square]));
/// })?;
/// assert_eq!(checked_xor_multisets(&histogram(values)?, 3)?[0], 1160);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLarge`] if there are 2^127 positions or more, 2^128 sums or more, or more than 2^16
/// choices.
///
/// # Complexity
///
/// O(n log n + n choices), for a histogram of length n.
pub fn checked_xor_multisets<C: HeapSize>(counts: &[C], choices: u64) -> Result<Vec<u128>, Error> {
    Error::check_size("the number of choices", choices.into(), MOST_CHOICES)?;
    let choices = choices as usize;
    let mut balances: Vec<u128> = counts.iter().map(|count| count.widen()).collect();
    let total = balances.iter().try_fold(0u128, |total, &count| total.checked_add(count));
    let total = total.filter(|&total| total < 1 << 127).ok_or(TOO_MANY_POSITIONS)?;
    multiset_counts(total, choices).ok_or(TOO_MANY_POSITIONS)?;
    balances.resize(counts.len().next_power_of_two(), 0);
    Ring::Wrapping.hadamard(&mut balances);

    // For each P - N, the choices with an even and with an odd number of negative positions. By
    // Vandermonde's identity the two add up to the number of all choices, so neither overflows.
    let mut by_parity: BTreeMap<u128, [u128; 2]> = BTreeMap::new();
    for &balance in &balances {
        by_parity.entry(balance).or_insert_with(|| {
            let positive = total.wrapping_add(balance) / 2;
            let [positives, negatives] = [positive, total - positive]
                .map(|things| multiset_counts(things, choices).unwrap_or_default());
            let mut sums = [0; 2];
            for (taken, (ways, other_ways)) in
                negatives.iter().zip(positives.iter().rev()).enumerate()
            {
                sums[taken % 2] += ways * other_ways;
            }
            sums
        });
    }
    let spectrum = |ring: Ring| {
        let entry = |balance: &u128| {
            let [even, odd] = by_parity[balance].map(|ways| ring.reduce(ways));
            let (_, difference) = ring.sum_and_difference(even, odd);
            difference
        };
        balances.iter().map(entry).collect()
    };
    Ok(from_spectrum(spectrum, u64::MAX, u128::BITS))
}
