//! Undoing the Walsh-Hadamard transform exactly, or modulo any number.
//!
//! That divides by a power of two, which an even modulus does not allow. So each count is found
//! twice: modulo an odd number, where halving is possible, and in wrapping 128-bit arithmetic, whose
//! spare bits absorb the division. The Chinese remainder theorem joins the two.

use crate::error::Error;
use crate::support::hadamard::transform;

pub(super) const TOO_MANY_POSITIONS: Error = Error::TooLarge {
    what: "the number of bits in the count of positions, at least,",
    size: 129,
    most: 128,
};

/// Arithmetic modulo an odd number below 2^64, or modulo 2^128.
#[derive(Clone, Copy)]
pub(super) enum Ring {
    Odd(u128),
    Wrapping,
}

impl Ring {
    pub(super) fn reduce(self, number: u128) -> u128 {
        match self {
            Self::Odd(modulus) => number % modulus,
            Self::Wrapping => number,
        }
    }

    pub(super) fn sum_and_difference(self, a: u128, b: u128) -> (u128, u128) {
        let Self::Odd(modulus) = self else {
            return (a.wrapping_add(b), a.wrapping_sub(b));
        };
        let below_modulus = |number| if number < modulus { number } else { number - modulus };
        (below_modulus(a + b), below_modulus(a + modulus - b))
    }

    pub(super) fn product(self, a: u128, b: u128) -> u128 {
        self.reduce(a.wrapping_mul(b))
    }

    pub(super) fn power(self, base: u128, exponent: u64) -> u128 {
        let mut power = self.reduce(1);
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = self.product(power, power);
            if exponent >> bit & 1 == 1 {
                power = self.product(power, base);
            }
        }
        power
    }

    pub(super) fn hadamard(self, entries: &mut [u128]) {
        transform(entries, |&a, &b| self.sum_and_difference(a, b));
    }
}

/// The histogram whose transform `spectrum` gives in any ring, modulo `odd` times 2^`twos`, or
/// modulo as many twos as can be known. Each result must fit in a `u128`.
pub(super) fn from_spectrum(
    spectrum: impl Fn(Ring) -> Vec<u128>,
    odd: u64,
    twos: u32,
) -> Vec<u128> {
    debug_assert!(odd % 2 == 1);
    // The histogram with each count multiplied by its length.
    let scaled = |ring: Ring| {
        let mut entries = spectrum(ring);
        ring.hadamard(&mut entries);
        entries
    };
    let wrapped = scaled(Ring::Wrapping);
    let scale_bits = wrapped.len().ilog2();
    let twos = twos.min(u128::BITS - scale_bits);

    let ring = Ring::Odd(odd.into());
    // The inverses of 2, of `length` and of 2^`twos`, modulo `odd`.
    let half = ring.reduce(u128::from(odd).div_ceil(2));
    let over_length = ring.power(half, scale_bits.into());
    let over_twos = ring.power(half, twos.into());
    let low_mask = u128::MAX.checked_shr(u128::BITS - twos).unwrap_or(0);

    // Garner's form of the theorem: the low bits, plus the multiple of 2^`twos` that makes the
    // residue right.
    let join = |(wrapped, scaled): (u128, u128)| {
        let low = wrapped >> scale_bits & low_mask;
        let residue = ring.product(scaled, over_length);
        let (_, excess) = ring.sum_and_difference(residue, ring.reduce(low));
        low | ring.product(excess, over_twos).checked_shl(twos).unwrap_or(0)
    };
    wrapped.into_iter().zip(scaled(ring)).map(join).collect()
}
