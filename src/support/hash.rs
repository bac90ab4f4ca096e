//! A fast, randomly seeded hasher for maps.

use std::collections::hash_map::RandomState;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher};

/// No result may depend on the order in which such a map iterates.
pub(crate) type Map<K, V> = HashMap<K, V, Seed>;

/// Differs from map to map, so that no fixed input makes keys collide.
#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    /// For an order that must be the same in every run.
    #[cfg(feature = "serde")]
    pub(crate) const FIXED: Self = Self(0x243F_6A88_85A3_08D3);
}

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
#[derive(Debug)]
pub struct Folding {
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
    #[inline]
    fn finish(&self) -> u64 {
        let product = (self.state ^ self.word) as u128 * 0x9E37_79B9_7F4A_7C15;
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

    #[inline]
    fn write_u8(&mut self, field: u8) {
        self.pack(field.into(), 8);
    }

    #[inline]
    fn write_u16(&mut self, field: u16) {
        self.pack(field.into(), 16);
    }

    #[inline]
    fn write_u32(&mut self, field: u32) {
        self.pack(field.into(), 32);
    }

    #[inline]
    fn write_u64(&mut self, field: u64) {
        self.pack(field, 64);
    }

    #[inline]
    fn write_usize(&mut self, field: usize) {
        self.pack(field as u64, 64);
    }
}
