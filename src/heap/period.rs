//! Proving that a sequence is periodic for ever.
//!
//! A heap's value depends only on smaller heaps, so a period that has held for long enough must go
//! on. The Guy-Smith theorem says how long (see [`prove`]). The proof then comes down to finding an
//! earlier copy of the table's last terms, by Karp-Rabin string search.
//!
//! Invariant: a [`Period`] is made only by that proof. A hash proposes a match, but never decides.

/// A proved period: every heap from the preperiod on has the value of the heap one period
/// larger. Both numbers are the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Period {
    preperiod: usize,
    period: usize,
}

impl Period {
    /// The first heap from which the period holds.
    #[must_use]
    pub fn preperiod(self) -> usize {
        self.preperiod
    }

    /// The length of the period.
    #[must_use]
    pub fn period(self) -> usize {
        self.period
    }

    /// The least heap that the period gives the same value as `heap`.
    #[inline]
    pub(crate) fn reduce(self, heap: u128) -> usize {
        match heap.checked_sub(self.preperiod as u128) {
            Some(past) => self.preperiod + (past % self.period as u128) as usize,
            None => heap as usize,
        }
    }
}

/// How a search for a period ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[must_use]
pub enum PeriodSearch<T = Period> {
    /// The period holds for every heap.
    Proved(T),
    /// The heaps up to `last` prove no period. There may still be one.
    NotFound {
        /// The last heap that was computed.
        last: usize,
    },
}

impl<T> PeriodSearch<T> {
    /// What was proved, if anything.
    pub fn proved(self) -> Option<T> {
        match self {
            Self::Proved(proved) => Some(proved),
            Self::NotFound { .. } => None,
        }
    }
}

/// Finds the least shift up to `most` at which the last `length` terms occur again. Returns the
/// first index from which that shift holds, and then the shift.
///
/// By Karp-Rabin in O(n) time and O(1) space. Equal terms must have equal keys.
pub(crate) fn repeat<T: Eq>(
    terms: &[T],
    length: usize,
    most: usize,
    key: impl Fn(&T) -> u64,
) -> Option<(usize, usize)> {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
    let start = terms.len().checked_sub(length)?;
    // A window's hash is the polynomial in `BASE` whose constant term is its first key.
    let mut hash = 0u64;
    // `BASE` to the power `length`: the weight of a key that has just left the window.
    let mut weight = 1u64;
    for term in terms[start..].iter().rev() {
        hash = hash.wrapping_mul(BASE).wrapping_add(key(term));
        weight = weight.wrapping_mul(BASE);
    }
    let wanted = hash;
    let shift = (1..=most.min(start)).find(|&shift| {
        let first = start - shift;
        let entering = key(&terms[first]);
        let leaving = key(&terms[first + length]).wrapping_mul(weight);
        hash = hash.wrapping_mul(BASE).wrapping_add(entering.wrapping_sub(leaving));
        hash == wanted && terms[first..first + length] == terms[start..]
    })?;
    let last_mismatch = (0..start - shift).rfind(|&index| terms[index] != terms[index + shift]);
    Some((last_mismatch.map_or(0, |index| index + 1), shift))
}

/// The period that `terms` prove, for a game whose moves take at most `most_taken` and leave at
/// most `parts` heaps.
///
/// Guy-Smith: let a period p hold from heap s >= 1 to the end of a table of at least
/// parts * (s + p) + most_taken terms. Every option of the next heap then has a part of at least
/// s + p. Shortening it by p, which leaves a heap since s >= 1, gives an option of the heap p
/// below with the same value, and conversely. So the period goes on. With one part, this is the
/// repetition of a window of `most_taken` terms.
pub(crate) fn prove<T: Eq>(
    terms: &[T],
    (parts, most_taken): (usize, usize),
    key: impl Fn(&T) -> u64,
) -> Option<Period> {
    // The largest s + p that this many terms can prove.
    let span = terms.len().checked_sub(most_taken)? / parts;
    let (preperiod, period) = repeat(terms, terms.len() - span, span.checked_sub(1)?, key)?;
    Some(Period { preperiod, period })
}
