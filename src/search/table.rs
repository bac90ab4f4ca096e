//! The transposition table. It keeps whole positions, so a hash collision changes no answer.

use std::hash::{BuildHasher, Hash};
use std::mem::size_of;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::hash::{owned_bytes, Seed};
use crate::search::knowledge::Knowledge;

/// Four entries: one cache line, for a position of eight bytes.
#[repr(align(64))]
struct Bucket<P>([Option<(P, NonZeroU64)>; 4]);

struct Entries<P> {
    buckets: Vec<Bucket<P>>,
    count: usize,
}

#[repr(align(64))]
struct Shard<P>(Mutex<Entries<P>>);

pub(super) struct Table<P> {
    shards: Vec<Shard<P>>,
    /// The address and number of each shard's buckets, for prefetching without its lock.
    places: Vec<(AtomicUsize, AtomicUsize)>,
    seed: Seed,
    memory: usize,
    /// The most bytes that the table may take now.
    budget: usize,
    bytes: AtomicUsize,
}

#[inline]
fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash << 8) * buckets as u128) >> 64) as usize
}

impl<P: Clone + Eq + Hash> Table<P> {
    pub(super) fn new(memory: usize) -> Self {
        let shards = 1 << (memory >> 18).clamp(1, 256).ilog2();
        Self {
            shards: (0..shards)
                .map(|_| Shard(Mutex::new(Entries { buckets: Vec::new(), count: 0 })))
                .collect(),
            places: (0..shards).map(|_| Default::default()).collect(),
            seed: Seed::default(),
            memory,
            budget: 0,
            bytes: AtomicUsize::new(0),
        }
    }

    /// Keeps clear of that many bytes, and of an eighth of the limit for the line of play.
    pub(super) fn leave_room(&mut self, bytes: usize) {
        self.budget = (self.memory / 8 * 7).saturating_sub(bytes);
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    #[inline]
    pub(super) fn hash(&self, position: &P) -> u64 {
        self.seed.hash_one(position).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }

    #[inline]
    fn shard(&self, hash: u64) -> usize {
        (hash >> 56) as usize & (self.shards.len() - 1)
    }

    #[inline]
    fn lock(&self, hash: u64) -> MutexGuard<'_, Entries<P>> {
        self.shards[self.shard(hash)].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts loading a bucket, so that the look-ups of a position's options overlap.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let (address, buckets) = &self.places[self.shard(hash)];
        let _address = address
            .load(Relaxed)
            .wrapping_add(bucket_of(hash, buckets.load(Relaxed)) * size_of::<Bucket<P>>());
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is only a hint and never faults, so a stale address does no harm.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                _address as *const i8,
            );
        }
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, position: &P) -> Knowledge {
        let entries = self.lock(hash);
        let bucket = entries.buckets.get(bucket_of(hash, entries.buckets.len()));
        let entry =
            bucket.and_then(|bucket| bucket.0.iter().flatten().find(|entry| entry.0 == *position));
        entry.map_or_else(Knowledge::default, |entry| Knowledge::unpack(entry.1).0)
    }

    /// Adds to what is known. In a full bucket, the entry that took the least effort gives way.
    pub(super) fn put(&self, hash: u64, position: &P, mut known: Knowledge, steps: u64) {
        let (mut entries, effort) = (self.lock(hash), steps.max(1).ilog2());
        if entries.count >= entries.buckets.len() * 3 / 2 {
            self.grow(hash, &mut entries, owned_bytes(position));
        }
        let Entries { buckets, count } = &mut *entries;
        let index = bucket_of(hash, buckets.len());
        let Some(Bucket(slots)) = buckets.get_mut(index) else {
            return;
        };
        if let Some(entry) = slots.iter_mut().flatten().find(|entry| entry.0 == *position) {
            let (earlier, earlier_effort) = Knowledge::unpack(entry.1);
            known.merge(earlier);
            entry.1 = known.pack(effort.max(earlier_effort));
            return;
        }
        let owned = owned_bytes(position);
        let is_full = owned > 0 && self.bytes() + owned > self.budget;
        let usable = slots.iter_mut().filter(|slot| {
            !is_full || slot.as_ref().is_some_and(|entry| owned_bytes(&entry.0) >= owned)
        });
        if let Some(slot) = usable.min_by_key(|slot| slot.as_ref().map(|entry| entry.1)) {
            let old = slot.replace((position.clone(), known.pack(effort)));
            *count += usize::from(old.is_none());
            if owned > 0 {
                self.bytes.fetch_add(
                    owned.wrapping_sub(old.map_or(0, |old| owned_bytes(&old.0))),
                    Relaxed,
                );
            }
        }
    }

    /// Quadruples a shard, up to its share of the budget. `owned` is a typical position's heap memory.
    fn grow(&self, hash: u64, entries: &mut Entries<P>, owned: usize) {
        let (old, bucket) = (entries.buckets.len(), size_of::<Bucket<P>>());
        let mut size = self.budget / self.shards.len() / (bucket + 4 * owned);
        while size / 4 > 2 * old + 1 {
            size /= 4;
        }
        let mut buckets: Vec<Bucket<P>> = Vec::new();
        if size < 2 * old
            || self.bytes() + (size - old) * bucket > self.budget
            || buckets.try_reserve_exact(size).is_err()
        {
            return;
        }
        buckets.resize_with(size, || Bucket([None, None, None, None]));
        for entry in
            std::mem::take(&mut entries.buckets).into_iter().flat_map(|bucket| bucket.0).flatten()
        {
            match buckets[bucket_of(self.hash(&entry.0), size)]
                .0
                .iter_mut()
                .find(|slot| slot.is_none())
            {
                Some(slot) => *slot = Some(entry),
                None => {
                    self.bytes.fetch_sub(owned_bytes(&entry.0), Relaxed);
                }
            }
        }
        self.bytes.fetch_add((size - old) * bucket, Relaxed);
        let place = &self.places[self.shard(hash)];
        place.0.store(buckets.as_ptr() as usize, Relaxed);
        place.1.store(size, Relaxed);
        entries.buckets = buckets;
    }
}
