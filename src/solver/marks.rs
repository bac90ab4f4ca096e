//! The set of values that the options of one position have.

use crate::nimber::mex::first_unmarked;

/// While every value is below 64, one word holds the set. After that it is a row of marks.
pub(super) struct Marks<'a> {
    pub(super) word: u64,
    /// Empty, or at least as long as the word.
    pub(super) row: &'a mut [bool],
}

impl<'a> Marks<'a> {
    /// The set whose row is the last `width` of all the `rows`.
    #[inline]
    pub(super) fn new(word: u64, rows: &'a mut [bool], width: usize) -> Self {
        let start = rows.len() - width;
        Self { word, row: &mut rows[start..] }
    }

    #[inline]
    pub(super) fn can_hold(&self, value: usize) -> bool {
        value < self.row.len() || value < 64
    }

    /// Adds a value, unless it is too large. It can matter only if the set becomes full.
    #[inline]
    pub(super) fn add(&mut self, value: usize) {
        if let Some(mark) = self.row.get_mut(value) {
            *mark = true;
        } else if value < 64 {
            self.word |= 1 << value;
        }
    }

    /// The least value that the set lacks. If it cannot hold that value, the set is full.
    #[inline]
    pub(super) fn mex(&self) -> usize {
        match self.row {
            [] => self.word.trailing_ones() as usize,
            _ => first_unmarked(self.row),
        }
    }
}
