//! The rule of misère Nim: the value is the XOR of the heaps, with its last bit flipped if no heap
//! exceeds one.

/// All that the misère value of some nim-heaps depends on. The count wraps, so that heaps may be
/// taken out before they are put in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    xor: u128,
    above_one: u128,
}

impl Tally {
    #[inline]
    pub(crate) fn of(heaps: impl IntoIterator<Item = u128>) -> Self {
        let mut tally = Self::default();
        for heap in heaps {
            tally.add(heap, 1);
        }
        tally
    }

    #[inline]
    pub(crate) fn add(&mut self, heap: u128, copies: u64) {
        self.xor ^= if copies % 2 == 1 { heap } else { 0 };
        self.above_one = self.above_one.wrapping_add(if heap > 1 { copies.into() } else { 0 });
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self { xor: self.xor ^ other.xor, above_one: self.above_one.wrapping_add(other.above_one) }
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self { xor: self.xor ^ other.xor, above_one: self.above_one.wrapping_sub(other.above_one) }
    }

    pub(crate) fn value(self) -> u128 {
        self.xor ^ u128::from(self.above_one == 0)
    }

    /// What a heap beside these must be lowered to, to leave the value `wanted`. There is at most one
    /// such move.
    pub(crate) fn lowered(self, heap: u128, wanted: u128) -> Option<u128> {
        let to = self.xor ^ wanted;
        let to = to ^ u128::from(self.above_one == 0 && to <= 1);
        (to < heap).then_some(to)
    }
}
