//! An estimate of the memory that a position owns.
//!
//! A position need only be `Clone + Eq + Hash`, so what it owns on the heap is worked out from what
//! it hashes. A container hashes its length and then its items, and a string or a slice of integers
//! hashes its items as one run of bytes. Every container is taken to be a vector, since all hash
//! alike.

use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, size_of};

/// The size of a vector or a string that lies inside another container.
const HEADER: usize = 24;
/// The size of the smallest allocation, with the allocator's own record.
const BLOCK: usize = 32;
/// What a container takes besides its length and its items: the rest of its header, and a block.
const CONTAINER: usize = HEADER - 8 + BLOCK;

/// Counts what a value feeds to its hasher.
#[derive(Default)]
struct Scale {
    bytes: usize,
    /// Whether the last thing hashed may be the length of a container.
    follows_length: bool,
}

impl Scale {
    /// Doubling allows for padding.
    fn item(&mut self, size: usize) {
        self.bytes += 2 * size + usize::from(self.follows_length) * CONTAINER;
        self.follows_length = false;
    }
}

impl Hasher for Scale {
    fn finish(&self) -> u64 {
        0
    }

    fn write(&mut self, run: &[u8]) {
        self.bytes += run.len() + CONTAINER;
        self.follows_length = false;
    }

    fn write_u8(&mut self, _: u8) {
        self.item(1);
    }

    fn write_u16(&mut self, _: u16) {
        self.item(2);
    }

    fn write_u32(&mut self, _: u32) {
        self.item(4);
    }

    fn write_u64(&mut self, _: u64) {
        self.item(8);
    }

    fn write_u128(&mut self, _: u128) {
        self.item(16);
    }

    /// An enum hashes its discriminant thus. Most take a byte, but `None` is as large as `Some`.
    fn write_isize(&mut self, _: isize) {
        self.item(4);
    }

    fn write_usize(&mut self, length: usize) {
        self.bytes += if length == 0 { HEADER } else { 8 };
        self.follows_length = length > 0;
    }
}

/// An estimate of the heap memory that a clone of `value` owns.
#[inline]
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let mut scale = Scale::default();
    value.hash(&mut scale);
    scale.bytes.saturating_sub(size_of::<T>()).max(BLOCK)
}
