//! Marking the options of many consecutive heaps at once, by bit planes.
//!
//! Each recent common heap is one bit. Its code (see `Mask::code`) says which: the high bits
//! choose a row, called a plane, and the three low bits choose a bit of the byte in the heap's
//! column. Splitting a fixed part off consecutive heaps leaves consecutive heaps, so one OR of a
//! run of bytes marks an option of each. A heap is entered once for each shift of the splits, so
//! that the same OR serves every amount.
//!
//! Columns fill from left to right, and when they run out, every row moves to the left. Unlike in a
//! ring buffer, consecutive heaps are always consecutive in memory.
//!
//! Invariant: after `slide_to(heap)`, the `HISTORY` heaps before `heap` and the block from it on
//! all have columns.

use std::ops::Range;

use crate::heap::methods::mask::{Mask, Part};
use crate::heap::methods::scan::{Splits, SPREAD};

/// How many heaps are computed together.
pub(super) const BLOCK: usize = 256;
/// How many recent heaps are kept.
const HISTORY: usize = 1 << 15;
/// The planes serve the pairs nearer than this, whatever the shifts.
pub(super) const REACH: usize = HISTORY - SPREAD;
/// Room for as many again before sliding, and an odd number of cache lines so that the rows do
/// not compete for cache sets.
const COLUMNS: usize = 2 * HISTORY + 9 * 64;

/// The first heap that the planes need for a block from `start` on. Heap 0 is never a part.
#[inline]
pub(super) fn oldest_heap(start: usize) -> usize {
    start.saturating_sub(HISTORY).max(1)
}

/// The options of a block's heaps, in one class. Bit `code % 8` of `marks[code / 8][lane]` says
/// that the heap at that lane, or place in the block, has an option with that code.
pub(super) type Marks = Vec<[u8; BLOCK]>;

/// A part together with a base of the splits. It gives any heap an option, whose code is the XOR
/// of `code` and the code of the heap `distance` below, and likewise for each shift further down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub(super) distance: usize,
    pub(super) code: usize,
}

/// The pairs of one part.
#[inline]
pub(super) fn pairs_of<'a>(
    part: &'a Part,
    splits: &'a Splits,
    mask: Mask,
) -> impl Iterator<Item = Pair> + 'a {
    let code = mask.code(part.value);
    splits.bases.iter().map(move |base| Pair { distance: part.heap + base, code })
}

/// A pair in a group, which implies the low bits of its code.
struct Member {
    /// The code without its three low bits.
    high: u32,
    distance: u32,
}

/// Pairs nearer than `REACH`, grouped by the three low bits of their codes.
#[derive(Default)]
pub(super) struct Groups {
    by_low: [Vec<Member>; 8],
}

impl Groups {
    pub(super) fn new(pairs: &[Pair]) -> Self {
        let mut groups = Self::default();
        pairs.iter().for_each(|&pair| groups.add(pair));
        groups
    }

    #[inline]
    pub(super) fn add(&mut self, pair: Pair) {
        debug_assert!(pair.distance < REACH);
        let member = Member { high: pair.code as u32 / 8, distance: pair.distance as u32 };
        self.by_low[pair.code % 8].push(member);
    }

    pub(super) fn clear(&mut self) {
        self.by_low.iter_mut().for_each(Vec::clear);
    }
}

/// The recent common heaps, with a byte for each heap in each plane.
pub(super) struct Planes {
    /// Rows of `COLUMNS` columns, one after another.
    bytes: Vec<u8>,
    /// The heap in column `HISTORY`.
    origin: usize,
    /// Those of the splits.
    shifts: Vec<usize>,
}

impl Planes {
    /// Empty planes for the values below `bound`, and a first block from heap `start` on.
    pub(super) fn new(splits: &Splits, bound: usize, start: usize) -> Self {
        // Half of the values are common, and a plane holds eight of them.
        let bytes = vec![0; bound.div_ceil(16) * COLUMNS];
        Self { bytes, origin: start, shifts: splits.shifts.clone() }
    }

    #[inline(always)]
    fn column(&self, heap: usize) -> usize {
        heap + HISTORY - self.origin
    }

    /// Makes room for a block from `heap` on, which is at most one block past the last such call.
    #[inline]
    pub(super) fn slide_to(&mut self, heap: usize) {
        if heap >= self.origin + HISTORY {
            self.origin += HISTORY;
            for row in self.bytes.chunks_exact_mut(COLUMNS) {
                row.copy_within(HISTORY.., 0);
                row[COLUMNS - HISTORY..].fill(0);
            }
        }
        debug_assert!(self.column(heap) + BLOCK + SPREAD <= COLUMNS);
    }

    /// Enters a heap, perhaps not for the first time. A rare one leaves no trace.
    #[inline(always)]
    pub(super) fn enter(&mut self, mask: Mask, heap: usize, value: usize) {
        if mask.is_common(heap, value) {
            self.enter_common(heap, mask.code(value));
        }
    }

    #[inline(always)]
    pub(super) fn enter_common(&mut self, heap: usize, code: usize) {
        let own = code / 8 * COLUMNS + self.column(heap);
        for shift in &self.shifts {
            self.bytes[own + shift] |= 1 << (code % 8);
        }
    }

    /// Removes the last `heaps` that were entered. Some earlier ones share their columns, so this
    /// returns the first heap that has to be entered again.
    pub(super) fn withdraw(&mut self, heaps: Range<usize>) -> usize {
        let columns = self.column(heaps.start)..self.column(heaps.end) + SPREAD;
        self.bytes.chunks_exact_mut(COLUMNS).for_each(|row| row[columns.clone()].fill(0));
        heaps.start - SPREAD
    }

    /// Adds to `marks`, from `lane` on, the options that `groups` give the `N` heaps from `heap`
    /// on. Heaps that are not yet entered add nothing.
    #[inline(always)]
    pub(super) fn mark<const N: usize>(
        &self,
        groups: &Groups,
        heap: usize,
        marks: &mut [[u8; BLOCK]],
        lane: usize,
    ) {
        let column = self.column(heap);
        for (plane, marks) in marks.iter_mut().enumerate() {
            let mut sum = [0u8; N];
            // XOR with a pair's low bits moves bit i of each byte to bit i ^ low. It is cheaper to
            // permute the sum than every source. The groups come in a Gray code, where `swap` is
            // the bit in which `low` differs from the next, and the last swap leads back to zero.
            // So the swaps that follow a group add up to its `low`.
            for (low, swap) in [(0, 1), (1, 2), (3, 1), (2, 4), (6, 1), (7, 2), (5, 1), (4, 4)] {
                for &Member { high, distance } in &groups.by_low[low] {
                    let row = (plane as u32 ^ high) * COLUMNS as u32;
                    let start = (row + column as u32 - distance) as usize;
                    let source = &self.bytes[start..start + N];
                    for index in 0..N {
                        sum[index] |= source[index];
                    }
                }
                // Bits i and i ^ swap trade places. `lower` has the lower bit of each such couple.
                let lower = [0, 0x55, 0x33, 0, 0x0F][swap];
                for byte in &mut sum {
                    *byte = (*byte & lower) << swap | *byte >> swap & lower;
                }
            }
            for (mark, byte) in marks[lane..lane + N].iter_mut().zip(sum) {
                *mark |= byte;
            }
        }
    }
}
