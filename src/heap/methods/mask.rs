//! The sparse space: dividing values into common and rare ones.
//!
//! A value is common if it has an odd number of bits in the mask. Two common values, or two rare
//! ones, add up to a rare one. So every common option comes from a split with a rare part.
//!
//! In most octal games some mask leaves very few heaps rare, so few splits decide which common
//! values are options. Any mask gives the right values; a poor one only costs time.

use crate::heap::values::{each_width, wide, Values};
use crate::support::hadamard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask {
    /// Never zero. Being narrow lets a loop over values vectorise, and any mask is exact.
    bits: u16,
    /// If the parity of the heap counts as one more bit: the parity that all splitting amounts
    /// share, which is added to the heap's so that the classes still add up.
    pub(super) parity: Option<usize>,
}

impl Mask {
    #[inline]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        let is_odd = (value as u16 & self.bits).count_ones() as u8 % 2 == 1;
        is_odd != self.parity.is_some_and(|offset| (heap + offset) as u8 % 2 == 1)
    }

    /// Numbers the values of one class in order, by dropping the mask's lowest bit, which the
    /// other bits determine. The code of an XOR is the XOR of the codes.
    #[inline]
    pub(super) fn code(self, value: usize) -> usize {
        let below = self.bit() - 1;
        value & below | value >> 1 & !below
    }

    /// The mask's lowest bit, in which the common and the rare value of one code differ.
    #[inline]
    fn bit(self) -> usize {
        1 << self.bits.trailing_zeros()
    }

    #[inline]
    pub(super) fn common_value(self, heap: usize, code: usize) -> usize {
        let below = self.bit() - 1;
        let value = code & below | (code & !below) << 1;
        value | (usize::from(!self.is_common(heap, value)) * self.bit())
    }

    #[inline]
    pub(super) fn rare_value(self, heap: usize, code: usize) -> usize {
        self.common_value(heap, code) ^ self.bit()
    }
}

/// How often each value has occurred, in even and in odd heaps.
#[derive(Default)]
pub(super) struct Census {
    /// Indexed by `2 * value + heap % 2`, so that the heap's parity is one more bit of the value.
    counts: Vec<i64>,
    /// The number of heaps in `counts`.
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
        each_width!(&values.cells, cells => {
            for (heap, &cell) in cells.iter().enumerate().skip(self.counted) {
                self.counts[2 * wide(cell) + heap % 2] += 1;
            }
        });
        self.counted = values.len();
        let mut sums = self.counts.clone();
        hadamard::transform(&mut sums, |a, b| (a + b, a - b));
        let shared_parity = amounts
            .first()
            .map(|first| first % 2)
            .filter(|&first| amounts.iter().all(|amount| amount % 2 == first));
        // An index is a mask's bits, and below them whether the heap's parity counts.
        let indices = 2..sums.len().min(2 << u16::BITS);
        let usable = indices.filter(|index| index % 2 == 0 || shared_parity.is_some());
        let masks = usable.map(|index| {
            let parity = shared_parity.filter(|_| index % 2 == 1);
            // Rare heaps less common ones. `sums[0]` is both together.
            let excess = if parity == Some(1) { -sums[index] } else { sums[index] };
            (Mask { bits: (index / 2) as u16, parity }, (sums[0] + excess) as usize / 2)
        });
        masks.min_by_key(|&(_, rare_heaps)| rare_heaps)
    }
}

/// A heap that can be split off larger ones.
pub(super) struct Part {
    pub(super) heap: usize,
    pub(super) value: usize,
}

/// A mask, and every heap from 1 on that it makes rare, in order.
pub(super) struct Sparse {
    pub(super) mask: Mask,
    pub(super) rare: Vec<Part>,
}

impl Sparse {
    pub(super) fn new(mask: Mask, values: &Values) -> Self {
        let mut sparse = Self { mask, rare: Vec::new() };
        (1..values.len()).for_each(|heap| sparse.note(heap, values.get(heap) as usize));
        sparse
    }

    /// Lists the next heap, if it is rare.
    #[inline]
    pub(super) fn note(&mut self, heap: usize, value: usize) {
        if !self.mask.is_common(heap, value) {
            self.rare.push(Part { heap, value });
        }
    }

    pub(super) fn last_rare(&self) -> usize {
        self.rare.last().map_or(0, |rare| rare.heap)
    }
}
