//! Making room in maps and vectors, with an error where the limit or the system refuses.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::limits::Limits;
use crate::support::hash::Map;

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
    map.try_reserve(1).map_err(|_| Error::AllocationFailed)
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
    items.try_reserve_exact(more).map_err(|_| Error::AllocationFailed)
}
