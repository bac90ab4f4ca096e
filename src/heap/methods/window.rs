//! A sliding window over the most recent heaps.
//!
//! Each row has a column for each heap. Columns fill from left to right, and when they run out,
//! every row moves `HISTORY` columns to the left. Unlike in a ring buffer, consecutive heaps are
//! always consecutive in memory, so a block of them can be read by vector loads.
//!
//! Invariant: after `slide_to(heap)`, the `HISTORY` heaps before `heap` and the block from it on
//! all have columns.

/// How many heaps are computed together.
pub(super) const BLOCK: usize = 256;
/// How many recent heaps are kept.
pub(super) const HISTORY: usize = 1 << 15;
/// Room for as many again before sliding, and an odd number of cache lines so that the rows do
/// not compete for cache sets.
pub(super) const COLUMNS: usize = 2 * HISTORY + 9 * 64;

/// The first heap that a window needs for a block from `start` on. Heap 0 is never a part.
#[inline]
pub(super) fn oldest_heap(start: usize) -> usize {
    start.saturating_sub(HISTORY).max(1)
}

/// Rows of `COLUMNS` columns, one after another. A column is a byte or a bit.
pub(super) struct Window {
    pub(super) bytes: Vec<u8>,
    /// The heap in column `HISTORY`.
    origin: usize,
    heaps_per_byte: usize,
}

impl Window {
    pub(super) fn new(rows: usize, heaps_per_byte: usize, origin: usize) -> Self {
        Self { bytes: vec![0; rows * COLUMNS / heaps_per_byte], origin, heaps_per_byte }
    }

    #[inline(always)]
    pub(super) fn column(&self, heap: usize) -> usize {
        heap + HISTORY - self.origin
    }

    /// Makes room for a block from `heap` on, which is at most one block past the last such call.
    #[inline]
    pub(super) fn slide_to(&mut self, heap: usize) {
        if heap >= self.origin + HISTORY {
            self.origin += HISTORY;
            let width = COLUMNS / self.heaps_per_byte;
            let step = HISTORY / self.heaps_per_byte;
            for row in self.bytes.chunks_exact_mut(width) {
                row.copy_within(step.., 0);
                row[width - step..].fill(0);
            }
        }
        debug_assert!(self.column(heap) + BLOCK <= COLUMNS);
    }
}
