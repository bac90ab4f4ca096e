//! Estimates of the memory that positions and maps take.
//!
//! A position need only be `Clone + Eq + Hash`, so what it owns on the heap is worked out from what
//! it hashes. A container hashes its length and then its items, and a string or a slice of integers
//! hashes its items as one run of bytes. Every container is taken to be a vector, since all hash
//! alike.

use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, size_of};

use crate::error::Error;
use crate::hash::Map;
use crate::limits::Limits;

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

/// The size of the map's own table, which is at most 7/8 full and has a control byte a slot.
#[inline]
pub(crate) fn table_bytes<K, V>(map: &Map<K, V>) -> usize {
    map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1)
}

/// Makes room for one more entry. `used` is all memory in use, this map included.
#[inline]
pub(crate) fn make_room<K: Eq + Hash, V>(
    map: &mut Map<K, V>,
    used: usize,
    limits: &Limits,
) -> Result<(), Error> {
    if map.len() < map.capacity() {
        return limits.allow(used);
    }
    // The old table lives until the new one, twice its size, is filled.
    limits.allow(used + 2 * table_bytes(map))?;
    map.try_reserve(1).map_err(|_| Error::SYSTEM_REFUSED)
}

/// Gives a map room for so many entries if they fit, so that it need not double to get there.
#[cfg(feature = "serde")]
pub(crate) fn expect_entries<K: Eq + Hash, V>(
    map: &mut Map<K, V>,
    entries: usize,
    used: usize,
    limits: &Limits,
) {
    let slots = (entries as u128 * 8 / 7).next_power_of_two();
    if used as u128 + slots * (size_of::<(K, V)>() as u128 + 1) <= limits.memory as u128 {
        // If the system refuses, so it will when the entries come.
        let _ = map.try_reserve(entries.saturating_sub(map.len()));
    }
}

/// Makes room in `items`, with an error where the allocator would abort.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if more <= items.capacity() - items.len() {
        return Ok(());
    }
    grow(items, more)
}

/// A small vector doubles. A large one grows by a sixteenth, since engines count only its length.
#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    let doubled = items.len().clamp(16, 16 + (1 << 18) / size_of::<T>().max(1));
    let more = more.max(doubled).max(items.len() / 16);
    items.try_reserve_exact(more).map_err(|_| Error::SYSTEM_REFUSED)
}
