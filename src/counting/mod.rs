//! Tools for "how many of these positions are lost?".
//!
//! A *histogram* of a game has at index v the number of its positions of value v. The functions
//! here give the histogram of a sum. Its length is a power of two, and its entry 0 counts the lost
//! sums.
//!
//! | Counts | Two games | Many games with one histogram |
//! |---|---|---|
//! | Exact, or an error if they overflow | [`checked_xor_convolution`] | [`checked_xor_power`] |
//! | Modulo any number | [`xor_convolution_mod`] | [`xor_power_mod`] |
//! | In a type of your own, such as a big integer | [`xor_convolution`] | [`xor_power`] |
//!
//! [`histogram`] makes one from a table. [`checked_xor_multisets`] counts sums whose order does not
//! matter, and [`walsh_hadamard_mod`] is the transform that all these rest on.
//!
//! ```
//! use impartial::counting::{checked_xor_power, xor_power_mod};
//!
//! // Nim heaps of 1 to 5 counters: one heap of each value but zero.
//! let heaps = [0u64, 1, 1, 1, 1, 1];
//! assert_eq!(checked_xor_power(&heaps, 3)?[0], 12);
//! assert!(checked_xor_power(&heaps, 200).is_err());
//! assert!(xor_power_mod(&heaps, 200, 1_000_000_000).is_ok());
//! # Ok::<(), impartial::Error>(())
//! ```

mod checked;
mod ring;
mod spectrum;
mod unordered;

use std::ops::{Add, Div, Mul, Neg, RangeInclusive, Sub};

pub use checked::{checked_xor_convolution, checked_xor_power, xor_convolution_mod, xor_power_mod};
pub use spectrum::{inverse_walsh_hadamard_mod, walsh_hadamard_mod};
pub use unordered::checked_xor_multisets;

use crate::error::Error;
use crate::footprint::reserve;
use crate::hadamard;
use crate::heap_size::HeapSize;
use crate::nimber::Nimber;

/// How often each value occurs, from zero to the largest. Takes O(values + the largest).
///
/// # Examples
///
/// ```
/// assert_eq!(impartial::counting::histogram([0u32, 3, 0, 1])?, [2, 1, 0, 1]);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLarge`] for a value of 2^26 or more.
pub fn histogram(values: impl IntoIterator<Item = impl Into<Nimber>>) -> Result<Vec<u64>, Error> {
    let mut counts = Vec::new();
    for value in values {
        let value = value.into().get();
        Error::check_size("a value of a histogram", value, (1 << 26) - 1)?;
        let more = (value as usize + 1).saturating_sub(counts.len());
        reserve(&mut counts, more)?;
        counts.resize(counts.len() + more, 0);
        counts[value as usize] += 1;
    }
    Ok(counts)
}

/// The value of one Nim heap of each size in the range, in O(1).
pub fn xor_range<T: HeapSize>(heaps: RangeInclusive<T>) -> Nimber {
    // Each aligned run of four cancels.
    let up_to = |last: u128| [last, 1, last | 1, 0][(last % 4) as usize];
    let first = heaps.start().widen();
    let last = heaps.end().widen();
    Nimber::new(if heaps.is_empty() { 0 } else { up_to(last) ^ up_to(first) ^ first })
}

/// The values that some subset of a list of nimbers adds up to.
///
/// Of the 2^n subsets of n nimbers, 2^(n - rank) are lost, the empty one included. Each
/// operation takes O(rank), and the rank is at most 128.
///
/// # Examples
///
/// ```
/// use impartial::{counting::XorBasis, Nimber};
///
/// let basis: XorBasis = [1, 2, 3].map(Nimber::new).into_iter().collect();
/// assert_eq!((basis.rank(), basis.largest().get()), (2, 3));
/// ```
#[derive(Clone, Debug, Default)]
pub struct XorBasis {
    /// Each lacks the top bits of those before it.
    vectors: Vec<Nimber>,
}

impl XorBasis {
    /// The basis of no nimbers.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// What Gaussian elimination leaves of `value`: it lacks the top bit of every vector.
    fn reduce(&self, value: Nimber) -> Nimber {
        self.vectors.iter().fold(value, |value, &vector| value.min(value ^ vector))
    }

    /// Adds a nimber. Returns whether it raised the rank, that is, was no sum of earlier ones.
    pub fn insert(&mut self, value: Nimber) -> bool {
        let rest = self.reduce(value);
        let is_independent = rest != Nimber::ZERO;
        if is_independent {
            self.vectors.push(rest);
        }
        is_independent
    }

    /// Whether some subset adds up to `value`.
    #[must_use]
    pub fn contains(&self, value: Nimber) -> bool {
        self.reduce(value) == Nimber::ZERO
    }

    /// The number of independent nimbers.
    #[must_use]
    pub fn rank(&self) -> u32 {
        self.vectors.len() as u32
    }

    /// The largest sum of a subset.
    #[must_use]
    pub fn largest(&self) -> Nimber {
        self.vectors.iter().fold(Nimber::ZERO, |value, &vector| value.max(value ^ vector))
    }
}

impl Extend<Nimber> for XorBasis {
    fn extend<I: IntoIterator<Item = Nimber>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl FromIterator<Nimber> for XorBasis {
    fn from_iter<I: IntoIterator<Item = Nimber>>(values: I) -> Self {
        let mut basis = Self::new();
        basis.extend(values);
        basis
    }
}

/// A type to count in: a big integer, or your own integer modulo an odd number.
///
/// The Walsh-Hadamard transform passes through negative numbers and divides exactly by a power
/// of two. A signed primitive works while it has room for the total count times the histogram's
/// length, and beyond that it overflows as its own operators do: silently, in a release build.
/// [`checked_xor_power`] and [`xor_power_mod`] never do.
pub trait Count:
    Clone
    + From<u32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
}

impl<C> Count for C where
    C: Clone
        + From<u32>
        + Add<Output = C>
        + Sub<Output = C>
        + Mul<Output = C>
        + Div<Output = C>
        + Neg<Output = C>
{
}

/// The Walsh-Hadamard transform, which turns XOR convolution into a product entry by entry. The
/// counts are padded to a power of two that is at least `length`.
fn spectrum_of<C: Count>(mut counts: Vec<C>, length: usize) -> Vec<C> {
    counts.resize(length.next_power_of_two(), C::from(0));
    hadamard::transform(&mut counts, |a, b| (a.clone() + b.clone(), a.clone() - b.clone()));
    counts
}

/// The transform is its own inverse, but for a factor of its length.
fn transform_back<C: Count>(spectrum: Vec<C>) -> Vec<C> {
    let length = spectrum.len();
    let divisor = power(C::from(2), length.ilog2().into());
    spectrum_of(spectrum, length).into_iter().map(|count| count / divisor.clone()).collect()
}

fn power<C: Count>(base: C, exponent: u64) -> C {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(C::from(1), |power, bit| {
        let square = power.clone() * power;
        if exponent >> bit & 1 == 1 {
            square * base.clone()
        } else {
            square
        }
    })
}

/// The histogram of the sum of two games, from theirs, in a [`Count`] type of your own.
///
/// For primitive integers use [`checked_xor_convolution`], since this one cannot notice an
/// overflow. Takes O(n log n) operations and n divisions.
pub fn xor_convolution<C: Count>(left: &[C], right: &[C]) -> Vec<C> {
    let length = left.len().max(right.len());
    let left = spectrum_of(left.to_vec(), length);
    let right = spectrum_of(right.to_vec(), length);
    transform_back(left.into_iter().zip(right).map(|(left, right)| left * right).collect())
}

/// The histogram of the sum of that many games with the same histogram, as in
/// [`xor_convolution`]. Takes O(n log n + n log games) operations.
///
/// For primitive integers use [`checked_xor_power`] or [`xor_power_mod`], since this one cannot
/// notice an overflow.
pub fn xor_power<C: Count>(counts: &[C], games: u64) -> Vec<C> {
    let spectrum = spectrum_of(counts.to_vec(), counts.len());
    transform_back(spectrum.into_iter().map(|entry| power(entry, games)).collect())
}
