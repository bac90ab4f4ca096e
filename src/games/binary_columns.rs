//! Nim heaps written in binary, one above the other.

use std::fmt;

use crate::games::nim::Nim;
use crate::nimber::heap_size::{AsHeap, HeapSize};

/// Nim heaps in binary, with the columns that hold an odd number of ones. See [`Nim::columns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct BinaryColumns {
    heaps: Vec<u128>,
}

impl<T: HeapSize> Nim<T> {
    /// The heaps in binary, to show why they are balanced or not. Takes O(heaps) time and space.
    ///
    /// # Examples
    ///
    /// ```
    /// let columns = impartial::games::Nim::<u8>::columns([15, 5, 8]);
    /// assert!(!columns.is_balanced());
    /// assert_eq!(columns.to_string(), " 15 = 1111
    ///   5 = 0101
    ///   8 = 1000
    /// odd = 0010
    /// ");
    /// ```
    pub fn columns(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> BinaryColumns {
        let heaps = heaps.into_iter().map(|heap| heap.heap().widen()).collect();
        BinaryColumns { heaps }
    }
}

impl BinaryColumns {
    fn width(&self) -> usize {
        let all = self.heaps.iter().fold(1, |all, heap| all | heap);
        all.ilog2() as usize + 1
    }

    /// Whether every column has an even number of ones, so that the player to move loses.
    #[must_use]
    pub fn is_balanced(&self) -> bool {
        Nim::<u128>::outcome(&self.heaps).is_loss()
    }
}

impl fmt::Display for BinaryColumns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width();
        let margin = self.heaps.iter().max().map_or(0, |most| most.to_string().len()).max(3);
        for heap in &self.heaps {
            writeln!(f, "{heap:>margin$} = {heap:0width$b}")?;
        }
        let odd = Nim::<u128>::grundy(&self.heaps).get();
        writeln!(f, "{:>margin$} = {odd:0width$b}", "odd")
    }
}
