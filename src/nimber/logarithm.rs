//! The discrete logarithm, by Pohlig-Hellman.

use crate::error::Error;
use crate::hash::Map;
use crate::nimber::field::multiply;
use crate::nimber::Nimber;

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
        let (mut exponent, mut modulus) = (u64::from(self.0 == 0), 1);
        for prime in PRIMES.into_iter().filter(|_| self.0 > 1 && base.0 > 1) {
            let [value, base] = [self, base].map(|nimber| nimber.pow((u64::MAX / prime).into()));
            if let Some(residue) = (base.0 > 1).then(|| small_log(value, base, prime)).flatten() {
                // The Chinese remainder, by stepping; only the first prime is too large for that.
                exponent += if modulus == 1 { residue } else { 0 };
                while exponent % prime != residue {
                    exponent += modulus;
                }
                modulus *= prime;
            }
        }
        Ok((base.pow(exponent.into()) == self).then_some(exponent))
    }
}
