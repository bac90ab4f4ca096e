//! Marking the common options of many consecutive heaps at once.
//!
//! Each recent common heap is one bit: in the plane for its code's high bits, at its own column,
//! and at the position of its code's three low bits. Splitting off a fixed rare heap from
//! consecutive heaps leaves consecutive heaps, so a run of a plane is ORed in as it stands.

use crate::heap::methods::blocks::BLOCK;
use crate::heap::methods::mask::Mask;

/// How many recent heaps are kept.
pub(super) const HISTORY: usize = 1 << 15;
/// Room for as many again before sliding, and an odd number of cache lines so that the planes do
/// not compete for cache sets.
pub(super) const COLUMNS: usize = 2 * HISTORY + 9 * 64;

/// An option that any heap has: the XOR of `code` and the code of the heap `distance` below.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub(super) distance: usize,
    pub(super) code: usize,
}

/// Pairs by the three low bits of their codes, each as the other bits and its distance.
#[derive(Default)]
pub(super) struct Groups([Vec<(u32, u32)>; 8]);

impl Groups {
    pub(super) fn new(pairs: &[Pair]) -> Self {
        let mut groups = Self::default();
        for pair in pairs {
            groups.0[pair.code % 8].push((pair.code as u32 / 8, pair.distance as u32));
        }
        groups.0.iter_mut().for_each(|group| group.sort_by_key(|pair| pair.0));
        groups
    }
}

/// Rows of bytes whose columns slide along the heaps.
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
            let (width, step) = (COLUMNS / self.heaps_per_byte, HISTORY / self.heaps_per_byte);
            for row in self.bytes.chunks_exact_mut(width) {
                row.copy_within(step.., 0);
                row[width - step..].fill(0);
            }
        }
    }

    /// Sets or clears the bit of a heap in the planes, if it is common.
    #[inline(always)]
    pub(super) fn toggle(&mut self, mask: Mask, heap: usize, value: usize) {
        let (code, column) = (mask.code(value), self.column(heap));
        self.bytes[code / 8 * COLUMNS + column] ^=
            u8::from(mask.is_common(heap, value)) << (code % 8);
    }

    /// ORs the options that `groups` give the `N` heaps from `heap` on into each plane of
    /// `marks`, from lane `lane` on. Distances are below `HISTORY`; heaps not yet entered add nothing.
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
            // The low bits of a code permute the bits of each byte. Instead of the sources, the
            // sum is permuted: one swap from group to group, in a Gray code that ends at zero.
            for (low, swap) in [(0, 1), (1, 2), (3, 1), (2, 4), (6, 1), (7, 2), (5, 1), (4, 4)] {
                for &(high, distance) in &groups.0[low] {
                    let start = ((plane as u32 ^ high) * COLUMNS as u32 + column as u32 - distance)
                        as usize;
                    let source = &self.bytes[start..start + N];
                    for index in 0..N {
                        sum[index] |= source[index];
                    }
                }
                let keep = [0, 0x55, 0x33, 0, 0x0F][swap];
                for byte in &mut sum {
                    *byte = (*byte & keep) << swap | *byte >> swap & keep;
                }
            }
            for (mark, byte) in marks[lane..lane + N].iter_mut().zip(sum) {
                *mark |= byte;
            }
        }
    }
}
