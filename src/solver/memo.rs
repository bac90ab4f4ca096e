//! Where the slots of positions are kept.
//!
//! A position's slot is in the flat table if that has a cell for it, and is hashed otherwise. The
//! table starts empty. It grows whenever a larger one would be full enough, and then takes over the
//! hashed positions that it covers.

use std::any::type_name;
use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::solver::agenda::Agenda;
use crate::solver::flat::{Flat, FREE, TOO_NARROW};
use crate::solver::grid::Grid;
use crate::solver::point::{is_primitive, may_have_keys, Numbering, Point};
use crate::solver::slot::Slot;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;
use crate::support::room::make_room;

/// How many positions are hashed between two attempts to grow the table.
const PATIENCE: usize = 16;
/// A table this small is taken however empty it is.
const FREE_BYTES: usize = 2048;
/// What each position may take of the table, besides four cells: about the peak of hashing it.
const BYTES_EACH: usize = 56;

#[derive(Clone)]
pub(super) struct Memo<P> {
    pub(super) grid: Grid,
    pub(super) cells: Vec<i16>,
    pub(super) keys: Vec<P>,
    pub(super) hashed: Map<P, Slot>,
    /// The hashed positions that a search for an outcome has found lost, once more. They are few,
    /// so they stay in the cache, and every option can be sought here before any is searched.
    pub(super) lost: Map<P, ()>,
    /// Loaded values whose positions were saved only as their dense indices.
    #[cfg(feature = "serde")]
    pub(super) by_index: Vec<Slot>,
    /// A box around some of the hashed positions.
    strays: Grid,
    /// The memory of all but the two maps' own tables.
    pub(super) owned: usize,
    is_primitive: bool,
}

impl<P: Clone + Eq + Hash> Memo<P> {
    #[inline]
    pub(super) fn new() -> Self {
        let hashed = Map::default();
        Self {
            grid: Grid::default(),
            cells: vec![],
            keys: vec![],
            lost: Map::with_hasher(*hashed.hasher()),
            hashed,
            #[cfg(feature = "serde")]
            by_index: vec![],
            strays: Grid::default(),
            owned: 0,
            is_primitive: is_primitive(type_name::<P>()),
        }
    }

    #[inline]
    pub(super) fn flat(&self) -> Flat<'_, P> {
        Flat { grid: self.grid, cells: &self.cells, keys: &self.keys }
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &P, game: &dyn Numbering<P>) -> Slot {
        #[cfg(feature = "serde")]
        if let Some(&slot @ Slot(0..)) = game.number(position).and_then(|n| self.by_index.get(n)) {
            return slot;
        }
        match self.flat().cell(position, game) {
            Some(cell @ FREE..) => Slot(cell.into()),
            _ => *self.hashed.get(position).unwrap_or(&Slot::UNKNOWN),
        }
    }

    /// Writes a slot into the flat table, if that can take it.
    #[inline(always)]
    pub(super) fn set_flat(&mut self, position: &P, game: &dyn Numbering<P>, slot: Slot) -> bool {
        let Some(index) = self.flat().index(position, game) else {
            return false;
        };
        if self.flat().has_keys() && self.cells[index] == FREE {
            self.owned += owned_bytes(position);
            self.keys[index] = position.clone();
        }
        self.cells[index] = slot.0.try_into().unwrap_or(TOO_NARROW);
        self.cells[index] != TOO_NARROW
    }

    /// Writes a slot, and makes room for it within what the `agenda` has left.
    #[inline(never)]
    pub(super) fn set(
        &mut self,
        position: &P,
        game: &dyn Numbering<P>,
        slot: Slot,
        agenda: &Agenda<P>,
    ) -> Result<(), Error> {
        if self.hashed.len() % PATIENCE == 0 {
            self.grow(position, game, agenda);
        }
        if !self.set_flat(position, game, slot) {
            let used = agenda.used(self);
            make_room(&mut self.hashed, used, &agenda.budget.limits)?;
            if self.hashed.insert(position.clone(), slot).is_none() {
                self.owned += owned_bytes(position);
            }
        }
        Ok(())
    }

    /// Forgets a position if it is open, and says whether it was.
    pub(super) fn abandon(&mut self, position: &P, game: &dyn Numbering<P>) -> bool {
        let is_open = self.get(position, game) == Slot::OPEN;
        if is_open && !self.set_flat(position, game, Slot::ABANDONED) {
            self.hashed.remove(position);
            self.owned -= owned_bytes(position);
            self.shrink();
        }
        is_open
    }

    /// Gives back the memory of hashed positions that have gone.
    fn shrink(&mut self) {
        if self.hashed.len() < self.hashed.capacity() / 8 {
            self.hashed.shrink_to_fit();
        }
    }

    /// The point of a position, and the memory of its key if it needs one.
    #[inline]
    fn place(&self, position: &P, game: &dyn Numbering<P>) -> Option<(Point, Option<usize>)> {
        match Point::of(position).filter(|_| self.is_primitive) {
            Some(point) => Some((point, None)),
            None if may_have_keys::<P>() => {
                let key_bytes = size_of::<P>() + owned_bytes(position);
                Some((Point::numbered(position, game)?, Some(key_bytes)))
            }
            None => None,
        }
    }

    /// Moves the table to a larger grid. A new key is a copy of `position` until its cell is used.
    #[inline]
    fn widen(&mut self, larger: Grid, position: &P, key_bytes: Option<usize>) -> Option<()> {
        let more = larger.volume() - self.cells.len();
        self.cells.try_reserve_exact(more).ok()?;
        if key_bytes.is_some() {
            self.keys.try_reserve_exact(more).ok()?;
            self.grid.spread(&mut self.keys, larger, position.clone());
        }
        self.grid.spread(&mut self.cells, larger, FREE);
        self.grid = larger;
        self.owned += more * (2 + key_bytes.unwrap_or(0));
        Some(())
    }

    /// Gives an empty memo the table that a saved one had, if that suits a position and fits.
    #[cfg(feature = "serde")]
    pub(super) fn lay_out(
        &mut self,
        grid: Grid,
        position: &P,
        game: &dyn Numbering<P>,
        agenda: &Agenda<P>,
    ) -> Option<()> {
        let (point, key_bytes) = self.place(position, game)?;
        let bytes = grid.volume().checked_mul(2 + key_bytes.unwrap_or(0))?;
        agenda.budget.limits.allow(bytes.checked_add(agenda.used(self))?).ok()?;
        (point.axes == grid.low.axes).then(|| self.widen(grid, position, key_bytes))?
    }

    /// Extends the table to a position, or to the strays, if either is worth it and fits. Each
    /// growth at least doubles the volume or reaches zero, so moving costs O(1) a cell.
    #[inline]
    pub(super) fn grow(
        &mut self,
        position: &P,
        game: &dyn Numbering<P>,
        agenda: &Agenda<P>,
    ) -> Option<()> {
        if self.flat().index(position, game).is_some() {
            return None;
        }
        let (point, key_bytes) = self.place(position, game)?;
        let cell_bytes = 2 + key_bytes.unwrap_or(0);
        let old = self.cells.len();
        let room = agenda.budget.limits.memory.checked_sub(agenda.used(self))? / cell_bytes;
        let most_cells = |positions: usize| {
            let share = positions.saturating_mul(BYTES_EACH + 4 * cell_bytes).max(FREE_BYTES);
            (share / cell_bytes).min(old + room)
        };

        let met = agenda.solved as usize + agenda.stack.len() + agenda.waiting.len();
        let target = Grid::at(point);
        let mut larger = self.grid.join(target, true);
        let mut least = old + 1;
        if larger.volume() > most_cells(met.saturating_sub(self.hashed.len())) {
            let is_alike = self.strays.low.axes == point.axes;
            self.strays = if is_alike { self.strays.join(target, false) } else { target };
            larger = if old == 0 { self.strays } else { self.grid.join(self.strays, false) };
            least = 2 * old + 64;
        }
        let is_alike = old == 0 || point.axes == self.grid.low.axes;
        if !is_alike || !(least..=most_cells(met)).contains(&larger.volume()) {
            return None;
        }
        self.widen(larger, position, key_bytes)?;
        if !self.hashed.is_empty() {
            let mut hashed = std::mem::take(&mut self.hashed);
            hashed.retain(|position, slot| !self.set_flat(position, game, *slot));
            self.hashed = hashed;
            self.shrink();
        }
        Some(())
    }
}
