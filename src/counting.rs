//! Tools for "how many of these positions are lost?".
//!
//! ```
//! use impartial::counting::xor_power;
//!
//! // Three Nim heaps, each of 1 to 5 counters: one heap of each value but zero.
//! let sums = xor_power(&[0i64, 1, 1, 1, 1, 1], 3);
//! assert_eq!(sums[0], 12);
//! ```

use std::ops::{Add, Div, Mul, Neg, RangeInclusive, Sub};

use crate::heap_size::HeapSize;
use crate::nimber::Nimber;

/// The value of one Nim heap of each size in the range, in O(1).
pub fn xor_range<T: HeapSize>(heaps: RangeInclusive<T>) -> Nimber {
    // Each aligned run of four cancels.
    let up_to = |last: u128| [last, 1, last | 1, 0][(last % 4) as usize];
    let (first, last) = (heaps.start().widen(), heaps.end().widen());
    Nimber::new(if heaps.is_empty() { 0 } else { up_to(last) ^ up_to(first) ^ first })
}

/// The values that some subset of a list of nimbers adds up to.
///
/// Of the 2^n subsets of n nimbers, 2^(n - rank) are lost, the empty one included. Each
/// operation takes O(rank), and the rank is at most 128.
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

    fn reduce(&self, value: Nimber) -> Nimber {
        self.vectors.iter().fold(value, |value, &vector| value.min(value ^ vector))
    }

    /// Adds a nimber. Returns whether it raised the rank, that is, was no sum of earlier ones.
    pub fn insert(&mut self, value: Nimber) -> bool {
        let rest = self.reduce(value);
        self.vectors.extend((rest != Nimber::ZERO).then_some(rest));
        rest != Nimber::ZERO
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

/// A type to count in: `i64`, `i128`, a big integer, or your own integer modulo an odd number.
///
/// The Walsh-Hadamard transform passes through negative numbers and divides exactly by a power
/// of two. A primitive must have room for the total count times the histogram's length.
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

fn transform<C: Count>(mut counts: Vec<C>, length: usize) -> Vec<C> {
    counts.resize(length.next_power_of_two(), C::from(0));
    for stride in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * stride) {
            let (lows, highs) = block.split_at_mut(stride);
            for (low, high) in lows.iter_mut().zip(highs) {
                (*low, *high) = (low.clone() + high.clone(), low.clone() - high.clone());
            }
        }
    }
    counts
}

fn transform_back<C: Count>(spectrum: Vec<C>) -> Vec<C> {
    let length = spectrum.len();
    let divisor = power(C::from(2), length.ilog2().into());
    transform(spectrum, length).into_iter().map(|count| count / divisor.clone()).collect()
}

fn power<C: Count>(base: C, exponent: u64) -> C {
    (0..64 - exponent.leading_zeros()).rev().fold(C::from(1), |power, bit| {
        let square = power.clone() * power;
        if exponent >> bit & 1 == 1 {
            square * base.clone()
        } else {
            square
        }
    })
}

/// The histogram of the sum of two games, from theirs.
///
/// Entry v of a histogram counts the positions of value v. The result's length is a power of
/// two, and its entry 0 counts the lost sums. Takes O(n log n) operations and n divisions.
pub fn xor_convolution<C: Count>(left: &[C], right: &[C]) -> Vec<C> {
    let [left, right] =
        [left, right].map(|counts| transform(counts.to_vec(), left.len().max(right.len())));
    transform_back(left.into_iter().zip(right).map(|(left, right)| left * right).collect())
}

/// The histogram of the sum of that many games with the same histogram, as in
/// [`xor_convolution`]. Takes O(n log n + n log games) operations.
pub fn xor_power<C: Count>(counts: &[C], games: u64) -> Vec<C> {
    transform_back(
        transform(counts.to_vec(), counts.len())
            .into_iter()
            .map(|count| power(count, games))
            .collect(),
    )
}
