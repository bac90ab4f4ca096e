//! XOR convolution that is exact, or modulo any number.

use crate::counting::ring::{from_spectrum, Ring, TOO_MANY_POSITIONS};
use crate::error::Error;
use crate::nimber::heap_size::HeapSize;

/// Some games of a sum that all have the same histogram.
struct Term<'a, C> {
    counts: &'a [C],
    games: u64,
}

/// The histogram of a sum modulo `odd` times 2^`twos`, as [`from_spectrum`] gives it.
fn sum_histogram<C: HeapSize>(terms: &[Term<'_, C>], odd: u64, twos: u32) -> Vec<u128> {
    let longest = terms.iter().map(|term| term.counts.len()).max().unwrap_or(0);
    let length = longest.next_power_of_two();
    let spectrum_of_sum = |ring: Ring| {
        let mut products = vec![ring.reduce(1); length];
        for term in terms {
            let mut spectrum: Vec<u128> =
                term.counts.iter().map(|count| ring.reduce(count.widen())).collect();
            spectrum.resize(length, 0);
            ring.hadamard(&mut spectrum);
            for (product, entry) in products.iter_mut().zip(spectrum) {
                *product = ring.product(*product, ring.power(entry, term.games));
            }
        }
        products
    };
    from_spectrum(spectrum_of_sum, odd, twos)
}

fn exact<C: HeapSize>(terms: &[Term<'_, C>]) -> Result<Vec<u128>, Error> {
    let positions_of = |term: &Term<'_, C>| {
        let mut counts = term.counts.iter();
        let one_game = counts.try_fold(0u128, |total, count| total.checked_add(count.widen()))?;
        // Beyond 128 the exponent makes no difference: the power is 0, 1 or too large.
        one_game.checked_pow(term.games.min(128) as u32)
    };
    match terms.iter().try_fold(1u128, |total, term| total.checked_mul(positions_of(term)?)) {
        // The modulus then exceeds 2^128, and so every count.
        Some(_) => Ok(sum_histogram(terms, u64::MAX, u128::BITS)),
        None => Err(TOO_MANY_POSITIONS),
    }
}

fn modular<C: HeapSize>(terms: &[Term<'_, C>], modulus: u64) -> Result<Vec<u64>, Error> {
    if modulus == 0 {
        return Err(Error::invalid("the modulus must be positive"));
    }
    let twos = modulus.trailing_zeros();
    let counts = sum_histogram(terms, modulus >> twos, twos);
    Ok(counts.into_iter().map(|count| count as u64).collect())
}

/// The exact histogram of the sum of two games, from theirs, in O(n log n).
///
/// # Errors
///
/// [`Error::TooLarge`] if the sum has 2^128 positions or more.
pub fn checked_xor_convolution<C: HeapSize>(left: &[C], right: &[C]) -> Result<Vec<u128>, Error> {
    exact(&[left, right].map(|counts| Term { counts, games: 1 }))
}

/// The exact histogram of the sum of that many games with the same histogram, in
/// O(n log n + n log games).
///
/// # Errors
///
/// [`Error::TooLarge`] if the sum has 2^128 positions or more.
pub fn checked_xor_power<C: HeapSize>(counts: &[C], games: u64) -> Result<Vec<u128>, Error> {
    exact(&[Term { counts, games }])
}

/// As [`checked_xor_convolution`], with each count modulo any number, even or odd.
///
/// # Errors
///
/// [`Error::Invalid`] if the modulus is zero.
pub fn xor_convolution_mod<C: HeapSize>(
    left: &[C],
    right: &[C],
    modulus: u64,
) -> Result<Vec<u64>, Error> {
    modular(&[left, right].map(|counts| Term { counts, games: 1 }), modulus)
}

/// As [`checked_xor_power`], with each count modulo any number, even or odd.
///
/// # Errors
///
/// [`Error::Invalid`] if the modulus is zero.
pub fn xor_power_mod<C: HeapSize>(
    counts: &[C],
    games: u64,
    modulus: u64,
) -> Result<Vec<u64>, Error> {
    modular(&[Term { counts, games }], modulus)
}
