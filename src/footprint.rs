//! Estimates of the memory that positions and maps take.
//!
//! A position need only be `Clone + Eq + Hash`, so what it owns on the heap is worked out from what
//! it hashes. The standard containers hash their length and then their items, and a string or a
//! slice of integers hashes its items as one run of bytes. Each estimate errs on the high side.

use std::any::type_name;
use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, size_of};

use crate::error::Error;
use crate::hash::Map;
use crate::limits::Limits;

/// The size of a vector or a string that lies inside another container.
const HEADER: usize = 24;
/// The size of the smallest allocation, with the allocator's own record.
const BLOCK: usize = 32;

/// Counts what a value feeds to its hasher.
#[derive(Default)]
struct Scale {
    /// The memory of the strings and slices, and of the headers of all containers.
    bytes: usize,
    /// The number and the total size of the items that were hashed one at a time.
    items: usize,
    item_bytes: usize,
    /// The number and the total length of the containers that hold those items.
    containers: usize,
    lengths: usize,
    /// The last thing hashed, if it may be the length of a container.
    length: Option<usize>,
}

impl Scale {
    fn item(&mut self, size: usize) {
        if let Some(length) = self.length.take() {
            self.containers += 1;
            self.lengths = self.lengths.saturating_add(length);
        }
        self.items += 1;
        self.item_bytes += size;
    }
}

impl Hasher for Scale {
    fn finish(&self) -> u64 {
        0
    }

    fn write(&mut self, run: &[u8]) {
        self.length = None;
        self.bytes += HEADER + (run.len() + 8).next_multiple_of(16).max(BLOCK);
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
        self.length = None;
        self.item(if length == 0 { HEADER / 2 } else { 8 });
        self.length = Some(length).filter(|&length| length > 0);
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
    // One string or one slice, whose header is not on the heap.
    if scale.items <= 1 && scale.bytes > 0 && size_of::<T>() > size_of::<usize>() {
        return scale.bytes - HEADER;
    }
    scale.bytes + item_memory(&scale, type_name::<T>())
}

/// The memory of the items that were hashed one at a time. All containers hash alike, so only the
/// name of the type tells how they are laid out.
fn item_memory(scale: &Scale, name: &str) -> usize {
    let containers = scale.containers.max(1);
    // Doubling allows for padding.
    let mut bytes = 2 * scale.item_bytes + containers * BLOCK;
    // The name of a user's own type says nothing, and it may hold a B-tree.
    if name.contains("BTree") || !name.contains("alloc::") {
        // A node has room for 11 items and holds at least 5, unless it is the only one.
        let item_size =
            (scale.item_bytes + scale.bytes / 2) / scale.lengths.clamp(1, scale.items.max(1));
        let first_nodes = containers * (2 * BLOCK + 11 * item_size.min(6 * HEADER));
        bytes = first_nodes.max(bytes + scale.item_bytes + scale.bytes + 7 * scale.items);
    }
    if ["Linked", "Box<", "Rc<", "Arc<"].iter().any(|pointer| name.contains(pointer)) {
        bytes += scale.items * (BLOCK + 8);
    }
    if name.contains("Option<") {
        bytes += scale.items * HEADER;
    }
    bytes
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
