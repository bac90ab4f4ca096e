//! Nimber multiplication, which makes the nimbers below each 2^(2^k) a field.
//!
//! Conway's rule builds a product from products of half the size, which is simple but slow. So it
//! only fills tables for a change of basis: the nimbers below 2^64 are also the polynomials over
//! GF(2) in one of them, and polynomials are multiplied by one carry-less product. Larger nimbers
//! take a single step of Conway's rule on top of that.
//!
//! Invariant: `to_nimber` undoes `to_polynomial`, and both are linear over XOR.

use std::iter::Product;
use std::ops::{Div, DivAssign, Mul, MulAssign};
use std::sync::OnceLock;

use crate::nimber::Nimber;
use crate::support::cpu::Cpu;

/// A nimber that lies in no smaller field than that of 2^64, so its first 64 powers are a basis.
const GENERATOR: u64 = 1 << 32;

/// The product of nimbers below 2^(2 * half), from products of half that size, by Conway's rule:
/// a Fermat power F times a smaller nimber is the ordinary product, and F * F = F + F / 2.
/// Karatsuba's trick gets the high half from one more product.
#[inline(always)]
fn by_halves(a: u128, b: u128, half: u32, times: impl Fn(u64, u64) -> u64) -> u128 {
    let split = |x: u128| ((x >> half) as u64, x as u64 & u64::MAX >> (64 - half));
    let (a_high, a_low) = split(a);
    let (b_high, b_low) = split(b);
    let low = times(a_low, b_low);
    let high = times(a_low ^ a_high, b_low ^ b_high) ^ low;
    let from_square = times(times(a_high, b_high), 1 << (half - 1));
    u128::from(high) << half | u128::from(low ^ from_square)
}

/// Half the bits of the smallest field that holds a nimber, which must be at least 2.
#[inline]
fn half_width(nimber: u128) -> u32 {
    1 << nimber.ilog2().ilog2()
}

/// The product by Conway's rule alone.
fn by_recursion(a: u64, b: u64) -> u64 {
    if a.min(b) <= 1 {
        return a * b;
    }
    by_halves(a.into(), b.into(), half_width((a | b).into()), by_recursion) as u64
}

/// The nimbers below 2^64 as polynomials in `GENERATOR`, with a bit for each coefficient. Both
/// changes of basis are linear, so they go byte by byte.
struct Tables {
    to_polynomial: [[u64; 256]; 8],
    /// Covers degrees up to 127, so that the product need not be reduced.
    to_nimber: [[u64; 256]; 16],
    cpu: Cpu,
}

/// The tables of a linear map, one for each byte of its argument, from the image of each bit.
fn by_bytes<const N: usize>(images: &[u64]) -> [[u64; 256]; N] {
    let mut tables = [[0; 256]; N];
    for (table, images) in tables.iter_mut().zip(images.chunks(8)) {
        for byte in 1..256usize {
            table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
        }
    }
    tables
}

/// The image of `bytes` under a map from [`by_bytes`].
#[inline(always)]
fn apply<const N: usize>(tables: &[[u64; 256]; N], bytes: [u8; N]) -> u64 {
    (0..N).fold(0, |sum, index| sum ^ tables[index][usize::from(bytes[index])])
}

/// The product of two polynomials over GF(2), by long multiplication in base 16.
fn carryless(a: u64, b: u64) -> u128 {
    let mut multiples = [0u128; 16];
    for digit in 1..16 {
        multiples[digit] = multiples[digit / 2] << 1 ^ u128::from(a * (digit as u64 % 2));
    }
    (0..16).fold(0, |sum, digit| sum ^ multiples[(b >> (4 * digit)) as usize % 16] << (4 * digit))
}

/// The same as `carryless`, in one instruction.
///
/// # Safety
///
/// The processor must support PCLMULQDQ.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
unsafe fn carryless_instruction(a: u64, b: u64) -> u128 {
    use std::arch::x86_64::*;
    // SAFETY: the caller has checked the feature, and any vector is a valid `u128`.
    unsafe {
        std::mem::transmute::<__m128i, u128>(_mm_clmulepi64_si128::<0>(
            _mm_cvtsi64_si128(a as i64),
            _mm_cvtsi64_si128(b as i64),
        ))
    }
}

/// One number in both bases.
#[derive(Clone, Copy)]
struct Row {
    nimber: u64,
    polynomial: u64,
}

impl Tables {
    fn new(cpu: Cpu) -> Box<Self> {
        let powers: Vec<u64> =
            std::iter::successors(Some(1), |&power| Some(by_recursion(power, GENERATOR)))
                .take(128)
                .collect();
        // Gauss-Jordan elimination, after which row k has the nimber 2^k and its polynomial.
        let mut rows: Vec<_> =
            (0..64).map(|degree| Row { nimber: powers[degree], polynomial: 1 << degree }).collect();
        for bit in 0..64 {
            let has_bit = |row: &Row| row.nimber >> bit & 1 == 1;
            let found = (bit..64).find(|&index| has_bit(&rows[index])).unwrap_or(bit);
            rows.swap(bit, found);
            let pivot = rows[bit];
            debug_assert!(has_bit(&pivot), "the powers are a basis");
            for (index, row) in rows.iter_mut().enumerate() {
                if index != bit && has_bit(row) {
                    row.nimber ^= pivot.nimber;
                    row.polynomial ^= pivot.polynomial;
                }
            }
        }
        let polynomials: Vec<u64> = rows.iter().map(|row| row.polynomial).collect();
        Box::new(Self { to_polynomial: by_bytes(&polynomials), to_nimber: by_bytes(&powers), cpu })
    }

    #[inline]
    fn times(&self, a: u64, b: u64) -> u64 {
        let a = apply(&self.to_polynomial, a.to_le_bytes());
        let b = apply(&self.to_polynomial, b.to_le_bytes());
        if self.cpu.has_vectors() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `has_vectors` includes PCLMULQDQ.
            return apply(&self.to_nimber, unsafe { carryless_instruction(a, b) }.to_le_bytes());
        }
        apply(&self.to_nimber, carryless(a, b).to_le_bytes())
    }
}

/// Library code calls this and not `*`, which the bundler could not tell from an integer's.
#[inline]
pub(crate) fn multiply(Nimber(a): Nimber, Nimber(b): Nimber) -> Nimber {
    static TABLES: OnceLock<Box<Tables>> = OnceLock::new();
    let tables = TABLES.get_or_init(|| Tables::new(Cpu::detect()));
    Nimber(match u64::try_from(a | b) {
        Ok(_) => tables.times(a as u64, b as u64).into(),
        Err(_) => by_halves(a, b, 64, |a, b| tables.times(a, b)),
    })
}

impl Nimber {
    /// The nimber whose product with this one is `*1`, or `None` for zero. Takes 14 products at most.
    #[must_use]
    pub fn inverse(self) -> Option<Self> {
        if self.0 <= 1 {
            return (self.0 == 1).then_some(self);
        }
        // A nimber times its conjugate lies in the field of half the size.
        let conjugate = Self(self.0 ^ self.0 >> half_width(self.0));
        Some(multiply(conjugate, multiply(self, conjugate).inverse()?))
    }

    /// The quotient, or `None` if `divisor` is zero. Costs an [`inverse`](Self::inverse).
    #[must_use]
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        Some(multiply(self, divisor.inverse()?))
    }

    /// The power, in O(log exponent) products. Anything to the power 0 is `*1`.
    #[must_use]
    pub fn pow(self, exponent: u128) -> Self {
        (0..128 - exponent.leading_zeros()).rev().fold(Self(1), |power, bit| {
            let square = multiply(power, power);
            if exponent >> bit & 1 == 1 {
                multiply(square, self)
            } else {
                square
            }
        })
    }

    /// The one nimber whose square this is. Takes 127 products at most.
    #[must_use]
    pub fn sqrt(self) -> Self {
        // Squaring has order k in the field of 2^k elements.
        let bits = (128 - self.0.leading_zeros()).next_power_of_two();
        (1..bits).fold(self, |root, _| multiply(root, root))
    }
}

/// The nim product, in O(1). The first builds 48 KB of tables.
impl Mul for Nimber {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        multiply(self, other)
    }
}

impl MulAssign for Nimber {
    fn mul_assign(&mut self, other: Self) {
        *self = multiply(*self, other);
    }
}

/// Panics on a zero divisor, as integers do. [`Nimber::checked_div`] does not.
impl Div for Nimber {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        self.checked_div(divisor).expect("attempt to divide by zero")
    }
}

impl DivAssign for Nimber {
    fn div_assign(&mut self, divisor: Self) {
        *self = self.div(divisor);
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self(1), multiply)
    }
}

impl<'a> Product<&'a Self> for Nimber {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().fold(Self(1), multiply)
    }
}

#[cfg(test)]
#[test]
fn the_portable_product_equals_the_vector_one() {
    let portable = Tables::new(Cpu::PORTABLE);
    let detected = Tables::new(Cpu::detect());
    let mut a = u64::MAX;
    let mut b = u64::MAX;
    for _ in 0..10_000 {
        assert_eq!(portable.times(a, b), detected.times(a, b));
        let next = a.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
        a = b;
        b = next;
    }
}
