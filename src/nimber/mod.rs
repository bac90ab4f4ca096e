//! Nimbers and their addition.
//!
//! By the Sprague-Grundy theorem, every short impartial game plays like one nim-heap, and a sum of
//! games like the XOR of their heaps. Multiplication is in `field`, so that a bundle can omit it.

pub(crate) mod field;
pub(crate) mod heap_size;
mod logarithm;
pub(crate) mod mex;
mod numeric;

use std::fmt;
use std::ops::{Add, AddAssign, BitXor, BitXorAssign};
use std::str::FromStr;

use crate::error::Error;
use crate::outcome::Outcome;

/// The value of an impartial game: `*n` plays like a nim-heap of `n` counters.
///
/// The value of a sum of games is the XOR of their values, written `+` or `^`. Nimbers are
/// ordered as integers, and range over `u128`. With the nim product `*` they form a field. Every
/// operator takes O(1).
///
/// # Examples
///
/// ```
/// use impartial::Nimber;
///
/// let total: Nimber = [15, 5, 8].map(Nimber::new).into_iter().sum();
/// assert_eq!(total.to_string(), "*2");
/// assert_eq!(total + "*3".parse()?, Nimber::new(1));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u128);

impl Nimber {
    /// The value of a game that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The nimber `*value`.
    #[must_use]
    #[inline]
    pub const fn new(value: u128) -> Self {
        Self(value)
    }

    /// The size of the nim-heap that has this value.
    #[must_use]
    #[inline]
    pub const fn get(self) -> u128 {
        self.0
    }

    /// Whether this is [`ZERO`](Self::ZERO), the value of a game that the player to move loses.
    #[must_use]
    #[inline]
    pub const fn is_zero(&self) -> bool {
        self.0 == 0
    }

    /// The value as an index. One that `usize` cannot hold gives `usize::MAX`, which lies outside
    /// every slice, so it never wraps around to a wrong element.
    #[must_use]
    #[inline]
    pub fn as_index(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    /// Who wins a game of this value in normal play: the player to move, unless it is zero.
    #[must_use]
    #[inline]
    pub const fn outcome(self) -> Outcome {
        Outcome::win_if(self.0 != 0)
    }

    /// The sum of that many copies: pairs cancel.
    #[inline]
    pub(crate) const fn times(self, copies: u64) -> Self {
        Self(if copies % 2 == 1 { self.0 } else { 0 })
    }
}

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Add for Nimber {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.bitxor(other)
    }
}

impl AddAssign for Nimber {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.bitxor_assign(other);
    }
}

impl std::iter::Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Self::bitxor)
    }
}

impl<'a> std::iter::Sum<&'a Self> for Nimber {
    fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
        values.copied().sum()
    }
}

impl From<Nimber> for u128 {
    fn from(value: Nimber) -> Self {
        value.0
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}

impl fmt::Debug for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `*5`, a bare `5`, or `*` for `*1`, with any space around it.
/// Anything else is an [`Error::Parse`].
impl FromStr for Nimber {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        if word == "*" {
            return Ok(Self(1));
        }
        let digits = word.strip_prefix('*').unwrap_or(word);
        // The offset of `digits` in `text`.
        let start = text.trim_end().len() - digits.len();
        let stray = digits.find(|c: char| !c.is_ascii_digit());
        if stray.is_some() || digits.is_empty() {
            let place = start + stray.unwrap_or(0);
            return Err(Error::at(text, place, "expected a digit, as in *5"));
        }
        let value = digits.parse().map(Self);
        value.map_err(|_| Error::at(text, start, "a nimber must be below 2^128"))
    }
}
