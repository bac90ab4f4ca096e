//! The set of values that the options of one position have.

use crate::nimber::Nimber;
use crate::solver::slot::VALUES;

/// While every value is below 64, one word holds the set. After that each value has a stamp, and
/// is in the set if its stamp is the current one. So the set is never cleared.
pub(super) struct Marks<'a> {
    word: u64,
    stamps: &'a mut [u64],
    stamp: u64,
    /// The set holds only values below this power of two.
    pub(super) bound: usize,
}

impl<'a> Marks<'a> {
    /// An empty set. `stamp` must never have been used, and `stamps` are none or more than 64.
    #[inline]
    pub(super) fn new(stamps: &'a mut [u64], stamp: u64) -> Self {
        Self { word: 0, bound: stamps.len().max(64), stamps, stamp }
    }

    /// Adds a value, and says whether it was small enough.
    #[inline(always)]
    pub(super) fn add(&mut self, value: Nimber) -> bool {
        if value.get() >= self.bound as u128 {
            return false;
        }
        let value = value.get() as usize;
        self.word |= 1 << (value % 64);
        if let Some(stamp) = self.stamps.get_mut(value) {
            *stamp = self.stamp;
        }
        true
    }

    /// The least value that the set lacks, unless it has every value that it can hold.
    #[inline]
    pub(super) fn mex(&self) -> Option<u32> {
        if self.stamps.is_empty() {
            return Some(self.word.trailing_ones()).filter(|&mex| mex < 64);
        }
        self.stamps.iter().position(|&stamp| stamp != self.stamp).map(|mex| mex as u32)
    }

    /// Appends at most `count` numbers, among them every value in the set that is below `count`.
    #[inline(always)]
    pub(super) fn list(&self, count: usize, values: &mut Vec<u32>) {
        let mut word = if self.stamps.is_empty() { self.word } else { 0 };
        while word != 0 {
            values.push(word.trailing_zeros());
            word &= word - 1;
        }
        let value = |(&stamp, value)| if stamp == self.stamp { value } else { VALUES };
        values.extend(self.stamps.iter().zip(0..count as u32).map(value));
    }
}
