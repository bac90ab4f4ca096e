//! Where computed values are kept.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::hash::{make_room, owned_bytes, table_bytes, Map};
use crate::limits::Limits;

/// A mex is at most the number of options, which is kept below this. So `u32` holds every
/// computed value; closed forms, which may be wider, are never stored.
pub(super) const VALUES: u32 = 1 << 31;
/// The slot of a position on the current line of play.
pub(super) const OPEN: u32 = u32::MAX - 1;
/// The slot of a position that has not been met.
pub(super) const UNKNOWN: u32 = u32::MAX;
/// Dense indices from here on are hashed, so that one stray index cannot cost gigabytes.
pub(super) const DENSE: usize = 1 << 26;

#[derive(Clone)]
pub(super) struct Memo<P> {
    pub(super) dense: Vec<u32>,
    pub(super) hashed: Map<P, u32>,
    owned: usize,
}

impl<P: Clone + Eq + std::hash::Hash> Memo<P> {
    pub(super) fn new() -> Self {
        Self { dense: Vec::new(), hashed: Map::default(), owned: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        4 * self.dense.len() + table_bytes(&self.hashed) + self.owned
    }

    #[inline]
    pub(super) fn get(&self, game: &impl ImpartialGame<Position = P>, position: &P) -> u32 {
        let slot = match game.dense_index(position) {
            Some(index) if index < DENSE => self.dense.get(index),
            _ => self.hashed.get(position),
        };
        slot.copied().unwrap_or(UNKNOWN)
    }

    /// Overwrites the slot of a position that has one.
    #[inline]
    pub(super) fn update(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        to: u32,
    ) {
        let slot = match game.dense_index(position) {
            Some(index) if index < DENSE => self.dense.get_mut(index),
            _ => self.hashed.get_mut(position),
        };
        if let Some(slot) = slot {
            *slot = to;
        }
    }

    /// Frees the slot of a position whose evaluation was given up.
    pub(super) fn forget(&mut self, game: &impl ImpartialGame<Position = P>, position: &P) {
        match self.hashed.remove(position) {
            Some(_) => self.owned = self.owned.saturating_sub(owned_bytes(position)),
            None => self.update(game, position, UNKNOWN),
        }
    }

    /// Gives a position its slot. `elsewhere` is the memory in use outside the memo.
    #[inline]
    pub(super) fn insert(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        slot: u32,
        elsewhere: usize,
        limits: &Limits,
    ) -> Result<(), Error> {
        let used = self.bytes() + elsewhere;
        match game.dense_index(position) {
            Some(index) if index < DENSE => {
                let more = (index + 1).saturating_sub(self.dense.len());
                limits.allow(used + 4 * more)?;
                if more > 0 {
                    limits.reserve(&mut self.dense, more)?;
                    self.dense.resize(index + 1, UNKNOWN);
                }
                self.dense[index] = slot;
            }
            _ => {
                make_room(&mut self.hashed, used, limits)?;
                self.owned += owned_bytes(position);
                self.hashed.insert(position.clone(), slot);
            }
        }
        Ok(())
    }
}
