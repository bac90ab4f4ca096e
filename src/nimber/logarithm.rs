//! The discrete logarithm, by Pohlig-Hellman.
//!
//! The non-zero nimbers below 2^64 form a cyclic group of order 2^64 - 1, a product of seven
//! distinct primes. Raising both sides to the power (2^64 - 1) / p leaves a logarithm in a group of
//! order p, which gives the exponent modulo p. The Chinese remainder theorem joins these residues.

use crate::error::Error;
use crate::nimber::field::multiply;
use crate::nimber::Nimber;
use crate::support::hash::Map;

/// The prime factors of 2^64 - 1, largest first.
const PRIMES: [u64; 7] = [6_700_417, 65_537, 641, 257, 17, 5, 3];

/// By baby steps and giant steps, for a base whose order is `prime`.
fn small_log(value: Nimber, base: Nimber, prime: u64) -> Option<u64> {
    let stride = (prime as f64).sqrt() as u64 + 1;
    let powers = |start: Nimber, ratio: Nimber| {
        std::iter::successors(Some(start), move |&power| Some(multiply(power, ratio)))
            .zip(0..stride)
    };
    let babies: Map<Nimber, u64> = powers(Nimber(1), base).collect();
    // A giant step divides by `base` to the power `stride`.
    powers(value, base.pow((prime - stride).into()))
        .find_map(|(giant, steps)| Some((steps * stride + babies.get(&giant)?) % prime))
}

impl Nimber {
    /// The least exponent that raises `base` to this nimber, or `None` if none does.
    /// Takes about 7,000 products.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] unless both nimbers are below 2^64.
    pub fn log(self, base: Self) -> Result<Option<u64>, Error> {
        Error::check_size("a nimber in a logarithm", self.0.max(base.0), u64::MAX.into())?;
        let checked = |exponent: u64| Ok((base.pow(exponent.into()) == self).then_some(exponent));
        if self.0 <= 1 || base.0 <= 1 {
            // Only the exponent 1 can be the least to give zero, and otherwise only 0 can work.
            return checked(u64::from(self.0 == 0));
        }
        // Invariant: if there is a logarithm, `exponent` is its least residue modulo `modulus`.
        let mut exponent = 0;
        let mut modulus = 1;
        for prime in PRIMES {
            let project = |nimber: Self| nimber.pow((u64::MAX / prime).into());
            let small_base = project(base);
            // A prime that does not divide the order of `base` says nothing about the exponent.
            if small_base.0 == 1 {
                continue;
            }
            if let Some(residue) = small_log(project(self), small_base, prime) {
                // Stepping to the residue would be slow only for the largest prime, which is first.
                if modulus == 1 {
                    exponent = residue;
                }
                while exponent % prime != residue {
                    exponent += modulus;
                }
                modulus *= prime;
            }
        }
        checked(exponent)
    }
}
