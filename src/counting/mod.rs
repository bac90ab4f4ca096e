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

use std::ops::RangeInclusive;

pub use checked::{checked_xor_convolution, checked_xor_power, xor_convolution_mod, xor_power_mod};
pub use spectrum::{inverse_walsh_hadamard_mod, walsh_hadamard_mod};
pub use unordered::checked_xor_multisets;

use crate::error::Error;
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::support::room::reserve;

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
