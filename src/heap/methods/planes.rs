//! Marking the common options of many consecutive heaps at once, by bit planes.
//!
//! Each recent common heap is one bit. Its code (see `Mask::code`) says which: the high bits
//! choose a row of the window, called a plane, and the three low bits choose a bit of the byte in
//! the heap's column. Splitting a fixed rare heap off consecutive heaps leaves consecutive heaps,
//! so one OR of a run of bytes marks an option of each.
//!
//! Invariant: a heap's column has one bit set if the heap is common and has been entered, and
//! otherwise none.

use crate::heap::methods::mask::Mask;
use crate::heap::methods::window::{Window, BLOCK, COLUMNS};

/// The common options of a block's heaps. Bit `code % 8` of `marks[code / 8][lane]` says that the
/// heap at that lane, or place in the block, has an option with that code.
pub(super) type Marks = Vec<[u8; BLOCK]>;

/// A rare part together with an amount taken. It gives any heap an option, whose code is the XOR
/// of `code` and the code of the heap `distance` below.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub(super) distance: usize,
    pub(super) code: usize,
}

/// A pair in a group, which implies the low bits of its code.
struct Member {
    /// The code without its three low bits.
    high: u32,
    distance: u32,
}

/// Pairs, grouped by the three low bits of their codes.
#[derive(Default)]
pub(super) struct Groups {
    by_low: [Vec<Member>; 8],
}

impl Groups {
    pub(super) fn new(pairs: &[Pair]) -> Self {
        let mut by_low = Self::default().by_low;
        for pair in pairs {
            let member = Member { high: pair.code as u32 / 8, distance: pair.distance as u32 };
            by_low[pair.code % 8].push(member);
        }
        // Members that read the same plane come together.
        by_low.iter_mut().for_each(|group| group.sort_by_key(|member| member.high));
        Self { by_low }
    }
}

/// The recent common heaps, with a byte for each heap in each plane.
pub(super) struct Planes {
    pub(super) window: Window,
}

impl Planes {
    /// Empty planes for the values below `bound`, and a first block from heap `start` on.
    pub(super) fn new(bound: usize, start: usize) -> Self {
        // Half of the values are common, and a plane holds eight of them.
        Self { window: Window::new(bound.div_ceil(16), 1, start) }
    }

    /// Enters a heap, or removes one that was entered. A rare heap leaves no trace.
    #[inline(always)]
    pub(super) fn toggle(&mut self, mask: Mask, heap: usize, value: usize) {
        let code = mask.code(value);
        let column = self.window.column(heap);
        self.window.bytes[code / 8 * COLUMNS + column] ^=
            u8::from(mask.is_common(heap, value)) << (code % 8);
    }

    /// Enters a heap that is known to be common.
    #[inline(always)]
    pub(super) fn enter(&mut self, heap: usize, code: usize) {
        let column = self.window.column(heap);
        self.window.bytes[code / 8 * COLUMNS + column] = 1 << (code % 8);
    }

    /// Adds to `marks`, from `lane` on, the options that `groups` give the `N` heaps from `heap`
    /// on. Distances must be below `HISTORY`. Heaps that are not yet entered add nothing.
    #[inline(always)]
    pub(super) fn mark<const N: usize>(
        &self,
        groups: &Groups,
        heap: usize,
        marks: &mut [[u8; BLOCK]],
        lane: usize,
    ) {
        let column = self.window.column(heap);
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
                    let source = &self.window.bytes[start..start + N];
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
