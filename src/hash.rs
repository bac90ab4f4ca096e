//! A fast, randomly seeded hasher, and a scale for positions.

use std::collections::hash_map::RandomState;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::{needs_drop, size_of};

use crate::error::Error;
use crate::limits::Limits;

/// No result may depend on the order in which such a map iterates.
pub(crate) type Map<K, V> = HashMap<K, V, Seed>;

/// Differs from map to map, so that no fixed input makes keys collide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u64);

impl Default for Seed {
    fn default() -> Self {
        Self(RandomState::new().hash_one(0u8))
    }
}

impl BuildHasher for Seed {
    type Hasher = Folding;

    #[inline]
    fn build_hasher(&self) -> Folding {
        Folding { state: self.0, word: 0, bits: 0 }
    }
}

/// Packs small fields into words, and mixes each word in by folding the halves of a 128-bit
/// product together. For keys of a fixed shape the packing is resolved when compiling.
pub(crate) struct Folding {
    state: u64,
    word: u64,
    bits: u32,
}

impl Folding {
    #[inline(always)]
    fn pack(&mut self, field: u64, bits: u32) {
        if self.bits + bits > 64 {
            *self = Self { state: self.finish(), word: 0, bits: 0 };
        }
        self.word |= field << self.bits;
        self.bits += bits;
    }
}

impl Hasher for Folding {
    #[inline(always)]
    fn finish(&self) -> u64 {
        let product = u128::from(self.state ^ self.word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let mut words = bytes.chunks_exact(8);
        for word in &mut words {
            self.write_u64(u64::from_le_bytes(word.try_into().unwrap_or_default()));
        }
        if !words.remainder().is_empty() {
            let tail = words.remainder().iter();
            self.write_u64(tail.fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_u8(&mut self, field: u8) {
        self.pack(field.into(), 8);
    }

    #[inline(always)]
    fn write_u16(&mut self, field: u16) {
        self.pack(field.into(), 16);
    }

    #[inline(always)]
    fn write_u32(&mut self, field: u32) {
        self.pack(field.into(), 32);
    }

    #[inline(always)]
    fn write_u64(&mut self, field: u64) {
        self.pack(field, 64);
    }

    #[inline(always)]
    fn write_usize(&mut self, field: usize) {
        self.pack(field as u64, 64);
    }
}

struct Scale(usize);

impl Hasher for Scale {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }
}

/// An estimate of the heap memory that `value` owns: what it hashes, and an allocator's header.
#[inline]
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let mut scale = Scale(24);
    value.hash(&mut scale);
    scale.0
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
    map.try_reserve(1).map_err(|_| limits.out_of_memory())
}
