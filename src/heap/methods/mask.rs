//! The sparse space: dividing values into common and rare ones.
//!
//! A value is common if it has an odd number of bits in the mask. Two common values, or two rare
//! ones, add up to a rare one. So every common option comes from a split with a rare part.

use crate::heap::values::{each_width, wide, Values};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask {
    bits: usize,
    /// If the parity of the heap counts as one more bit: the parity that all splitting amounts
    /// share, which is added to the heap's so that the classes still add up.
    pub(super) parity: Option<usize>,
}

impl Mask {
    #[inline]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        ((value & self.bits).count_ones() as usize + self.parity.map_or(0, |offset| heap + offset))
            % 2
            == 1
    }

    /// Numbers the values of one class in order, by dropping the mask's lowest bit, which the
    /// other bits determine. The code of an XOR is the XOR of the codes.
    #[inline]
    pub(super) fn code(self, value: usize) -> usize {
        let below = (1 << self.bits.trailing_zeros()) - 1;
        value & below | value >> 1 & !below
    }

    /// The common value with that code.
    pub(super) fn decode(self, heap: usize, code: usize) -> usize {
        let bit = 1 << self.bits.trailing_zeros();
        let value = code & (bit - 1) | (code & !(bit - 1)) << 1;
        if self.is_common(heap, value) {
            value
        } else {
            value | bit
        }
    }
}

/// How often each value has occurred, in even and in odd heaps.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<i64>,
    counted: usize,
}

impl Census {
    /// The mask with the fewest rare heaps, and their number.
    ///
    /// The Walsh-Hadamard transform of the counts has, for every mask at once, the number of
    /// heaps with an even number of its bits less the number with an odd number.
    pub(super) fn best_mask(
        &mut self,
        values: &Values,
        amounts: &[usize],
    ) -> Option<(Mask, usize)> {
        self.counts.resize(2 * values.bound, 0);
        each_width!(&values.cells, cells => for (heap, &cell) in cells.iter().enumerate().skip(self.counted) {
            self.counts[2 * wide(cell) + heap % 2] += 1;
        });
        self.counted = values.len();
        let mut sums = self.counts.clone();
        for stride in (0..sums.len().ilog2()).map(|bit| 1 << bit) {
            for index in (0..sums.len()).filter(|index| index & stride == 0) {
                let (low, high) = (sums[index], sums[index + stride]);
                (sums[index], sums[index + stride]) = (low + high, low - high);
            }
        }
        let shared = amounts
            .first()
            .map(|first| first % 2)
            .filter(|&first| amounts.iter().all(|amount| amount % 2 == first));
        let masks =
            (2..sums.len()).filter(|index| index % 2 == 0 || shared.is_some()).map(|index| {
                let parity = shared.filter(|_| index % 2 == 1);
                let excess = if parity == Some(1) { -sums[index] } else { sums[index] };
                (Mask { bits: index / 2, parity }, (sums[0] + excess) as usize / 2)
            });
        masks.min_by_key(|mask| mask.1)
    }
}

/// A mask, and the heaps from 1 on that it makes rare, with their values.
pub(super) struct Sparse {
    pub(super) mask: Mask,
    pub(super) rare: Vec<(usize, usize)>,
}

impl Sparse {
    pub(super) fn new(mask: Mask, values: &Values) -> Self {
        let heaps = (1..values.len()).map(|heap| (heap, values.get(heap) as usize));
        Self { mask, rare: heaps.filter(|&(heap, value)| !mask.is_common(heap, value)).collect() }
    }

    pub(super) fn last_rare(&self) -> usize {
        self.rare.last().map_or(0, |rare| rare.0)
    }
}
