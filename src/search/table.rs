//! The transposition table. It keeps whole positions, so a hash collision changes no answer.
//!
//! A position has three slots to choose from, in one bucket. The table doubles while it can, and
//! after that a new entry replaces the one in its bucket that took the least effort to find.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;
use std::mem::size_of;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::search::knowledge::Knowledge;
use crate::search::memory::{prefer_huge_pages, prefetch};
use crate::support::footprint::owned_bytes;
use crate::support::hash::Seed;

type Slots<P> = [Option<(P, NonZeroU64)>; 3];

/// One cache line with its lock, for a position of eight bytes.
#[repr(align(64))]
struct Bucket<P>(Mutex<Slots<P>>);

impl<P> Bucket<P> {
    #[inline(always)]
    fn slots(&mut self) -> &mut Slots<P> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Table<P> {
    buckets: RwLock<Vec<Bucket<P>>>,
    seed: Seed,
    /// The most bytes that the table may take.
    pub(super) budget: usize,
    bytes: AtomicUsize,
    entries: AtomicUsize,
}

enum Guard<'a, P> {
    /// A lone thread takes no bucket's lock.
    Alone(RwLockWriteGuard<'a, Vec<Bucket<P>>>),
    Shared(RwLockReadGuard<'a, Vec<Bucket<P>>>),
}

/// A thread's hold on the table, which can grow only while nobody has one.
pub(super) struct Access<'a, P> {
    table: &'a Table<P>,
    guard: Guard<'a, P>,
    seed: Seed,
    added: usize,
}

#[inline(always)]
fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

#[inline(always)]
fn hash_of(seed: Seed, position: &impl Hash) -> u64 {
    seed.hash_one(position).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl<P: Clone + Eq + Hash> Table<P> {
    /// It keeps clear of an eighth of the memory. That eighth holds the line of play, and the old
    /// buckets while the table moves.
    pub(super) fn new(memory: usize) -> Self {
        Self {
            buckets: RwLock::default(),
            seed: Seed::default(),
            budget: memory / 8 * 7,
            bytes: AtomicUsize::new(0),
            entries: AtomicUsize::new(0),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Grows the table if it is due. `typical` is a position like those to come.
    pub(super) fn access(&self, alone: bool, typical: &P) -> Access<'_, P> {
        let write = || self.buckets.write().unwrap_or_else(PoisonError::into_inner);
        let read = || self.buckets.read().unwrap_or_else(PoisonError::into_inner);
        let owned = owned_bytes(typical);
        let size = read().len();
        if self.next_size(size, owned).is_some() {
            self.grow(&mut write(), owned);
        }
        let guard = if alone { Guard::Alone(write()) } else { Guard::Shared(read()) };
        Access { table: self, guard, seed: self.seed, added: 0 }
    }

    /// What is known of a position. Unlike [`access`](Self::access), it never grows the table.
    pub(super) fn peek(&self, position: &P) -> Knowledge {
        let guard = Guard::Shared(self.buckets.read().unwrap_or_else(PoisonError::into_inner));
        let mut access = Access { table: self, guard, seed: self.seed, added: 0 };
        access.get(hash_of(self.seed, position), position)
    }

    /// Calls `visit` with each position, what is known of it, and the effort that this took.
    #[cfg(feature = "serde")]
    pub(super) fn each_entry<E>(
        &self,
        mut visit: impl FnMut(&P, Knowledge, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        for bucket in self.buckets.read().unwrap_or_else(PoisonError::into_inner).iter() {
            let slots = bucket.0.lock().unwrap_or_else(PoisonError::into_inner);
            for (position, word) in slots.iter().flatten() {
                let (known, effort) = Knowledge::unpack(word.get());
                visit(position, known, effort)?;
            }
        }
        Ok(())
    }

    /// Grows the table ahead of so many more entries, so that few of them collide.
    #[cfg(feature = "serde")]
    pub(super) fn expect(&mut self, more: usize, typical: &P) {
        let owned = owned_bytes(typical);
        let entries = self.entries.fetch_add(2 * more + 1, Relaxed);
        let mut buckets = self.buckets.write().unwrap_or_else(PoisonError::into_inner);
        while self.next_size(buckets.len(), owned).is_some() && self.entries.load(Relaxed) > 0 {
            self.grow(&mut buckets, owned);
        }
        self.entries.store(entries, Relaxed);
    }

    /// The least of a row of sizes that is above `old`. The row ends in the most buckets that
    /// fit, and rises by `factor`. `owned` is a position's heap memory.
    fn size_above(&self, old: usize, factor: usize, owned: usize) -> usize {
        let mut size = self.budget / (size_of::<Bucket<P>>() + 3 * owned);
        while size / factor > old.max(64) {
            size /= factor;
        }
        size
    }

    /// About twice `old` buckets, if they are needed and fit.
    fn next_size(&self, old: usize, owned: usize) -> Option<usize> {
        if self.entries.load(Relaxed) < old + old / 4 {
            return None;
        }
        let size = self.size_above(old + old / 4, 2, owned);
        let more = size.checked_sub(old).filter(|&more| more > old / 4)?;
        (self.bytes() + more * size_of::<Bucket<P>>() <= self.budget).then_some(size)
    }

    /// Touching a fresh page is slow, so the table takes addresses well ahead and grows in place.
    fn grow(&self, buckets: &mut Vec<Bucket<P>>, owned: usize) {
        let old = buckets.len();
        let Some(size) = self.next_size(old, owned) else {
            return;
        };
        if size > buckets.capacity() {
            let mut larger = Vec::new();
            let ahead = self.size_above(size - 1, 8, owned);
            if larger.try_reserve_exact(ahead).or_else(|_| larger.try_reserve_exact(size)).is_err()
            {
                self.entries.store(0, Relaxed);
                return;
            }
            prefer_huge_pages(larger.spare_capacity_mut());
            larger.append(buckets);
            *buckets = larger;
        }
        buckets.resize_with(size, || Bucket(Mutex::new([None, None, None])));
        self.bytes.fetch_add((size - old) * size_of::<Bucket<P>>(), Relaxed);
        // The order of the buckets is that of the hashes, so no entry moves down.
        for from in (0..old).rev() {
            for entry in std::mem::take(buckets[from].slots()).into_iter().flatten() {
                let to = bucket_of(hash_of(self.seed, &entry.0), size);
                match buckets[to].slots().iter_mut().find(|slot| slot.is_none()) {
                    Some(slot) => *slot = Some(entry),
                    None => drop(self.bytes.fetch_sub(owned_bytes(&entry.0), Relaxed)),
                }
            }
        }
    }
}

impl<P: Clone + Eq + Hash> Access<'_, P> {
    #[inline(always)]
    pub(super) fn hash(&self, position: &P) -> u64 {
        hash_of(self.seed, position)
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket<P>] {
        match &self.guard {
            Guard::Alone(buckets) => buckets,
            Guard::Shared(buckets) => buckets,
        }
    }

    /// Starts loading a bucket, so that the look-ups of a position's options overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let buckets = self.buckets();
        prefetch(buckets.as_ptr().wrapping_add(bucket_of(hash, buckets.len())));
    }

    #[inline(always)]
    fn with_slots<T>(&mut self, hash: u64, work: impl FnOnce(&mut Slots<P>) -> T) -> Option<T> {
        let index = bucket_of(hash, self.buckets().len());
        Some(match &mut self.guard {
            Guard::Alone(buckets) => work(buckets.get_mut(index)?.slots()),
            Guard::Shared(buckets) => {
                work(&mut buckets.get(index)?.0.lock().unwrap_or_else(PoisonError::into_inner))
            }
        })
    }

    #[inline(always)]
    pub(super) fn get(&mut self, hash: u64, position: &P) -> Knowledge {
        let found = self.with_slots(
            hash,
            #[inline(always)]
            |slots| {
                // One slot matches at most. `black_box` keeps the compiler from branching on
                // which, since a wrong prediction would wait for the memory.
                let mut found = 0;
                for slot in slots {
                    let word = slot.as_ref().map_or(0, |entry| entry.1.get());
                    let held = slot.as_ref().map_or(position, |entry| &entry.0);
                    found |= word & black_box(u64::from(held == position)).wrapping_neg();
                }
                found
            },
        );
        Knowledge::unpack(found.unwrap_or(0)).0
    }

    /// Adds to what is known. In a full bucket, the entry that took the least effort gives way.
    pub(super) fn put(&mut self, hash: u64, position: &P, mut known: Knowledge, steps: u64) {
        let table = self.table;
        let effort = steps.max(1).ilog2();
        let is_new = self.with_slots(hash, |slots| {
            if let Some(entry) = slots.iter_mut().flatten().find(|entry| entry.0 == *position) {
                let (earlier, earlier_effort) = Knowledge::unpack(entry.1.get());
                known.merge(earlier);
                entry.1 = known.pack(effort.max(earlier_effort));
                return false;
            }
            let owned = owned_bytes(position);
            let is_full = owned > 0 && table.bytes() + owned > table.budget;
            let usable = slots.iter_mut().filter(|slot| {
                !is_full || slot.as_ref().is_some_and(|entry| owned_bytes(&entry.0) >= owned)
            });
            usable.min_by_key(|slot| slot.as_ref().map(|entry| entry.1)).is_some_and(|slot| {
                let old = slot.replace((position.clone(), known.pack(effort)));
                if owned > 0 {
                    let freed = old.as_ref().map_or(0, |old| owned_bytes(&old.0));
                    table.bytes.fetch_add(owned.wrapping_sub(freed), Relaxed);
                }
                old.is_none()
            })
        });
        self.added += usize::from(is_new == Some(true));
    }
}

impl<P> Drop for Access<'_, P> {
    fn drop(&mut self) {
        self.table.entries.fetch_add(self.added, Relaxed);
    }
}
