//! The Walsh-Hadamard transform modulo an odd number, for counts that the other tools do not cover.

use crate::counting::ring::Ring;
use crate::error::Error;
use crate::nimber::heap_size::HeapSize;

/// The transform, with each entry then halved once for each bit of its index if `is_inverse`.
fn transformed<C: HeapSize>(
    entries: &[C],
    modulus: u64,
    is_inverse: bool,
) -> Result<Vec<u64>, Error> {
    if modulus % 2 == 0 {
        return Err(Error::invalid("the transform can be undone only modulo an odd number"));
    }
    let ring = Ring::Odd(modulus.into());
    let mut entries: Vec<u128> = entries.iter().map(|entry| ring.reduce(entry.widen())).collect();
    entries.resize(entries.len().next_power_of_two(), 0);
    ring.hadamard(&mut entries);
    let halvings = if is_inverse { entries.len().ilog2() } else { 0 };
    let scale = ring.power(u128::from(modulus).div_ceil(2), halvings.into());
    Ok(entries.into_iter().map(|entry| ring.product(entry, scale) as u64).collect())
}

/// The Walsh-Hadamard transform of a histogram, modulo an odd number, in O(n log n).
///
/// The histogram is first padded with zeros to a power of two. The transform of a sum of games is
/// the product of their transforms, entry by entry, if all were padded to one length.
///
/// # Examples
///
/// ```
/// use impartial::counting::{inverse_walsh_hadamard_mod, walsh_hadamard_mod};
///
/// // One, two or three Nim heaps, each of 1 to 3 counters.
/// let spectrum = walsh_hadamard_mod(&[0u8, 1, 1, 1], 101)?;
/// let any_number: Vec<u64> = spectrum.iter().map(|x| x + x * x + x * x * x).collect();
/// assert_eq!(inverse_walsh_hadamard_mod(&any_number, 101)?[0], 0 + 3 + 6);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`] if the modulus is even.
pub fn walsh_hadamard_mod<C: HeapSize>(counts: &[C], modulus: u64) -> Result<Vec<u64>, Error> {
    transformed(counts, modulus, false)
}

/// Undoes [`walsh_hadamard_mod`], at its cost.
///
/// # Errors
///
/// [`Error::Invalid`] if the modulus is even.
pub fn inverse_walsh_hadamard_mod<C: HeapSize>(
    spectrum: &[C],
    modulus: u64,
) -> Result<Vec<u64>, Error> {
    transformed(spectrum, modulus, true)
}
