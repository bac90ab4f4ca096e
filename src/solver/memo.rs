//! Where computed values are kept.
//!
//! Each position that has been met has one slot, in the first of these places that can take it:
//!
//! 1. `dense`, if the game gives it an index.
//! 2. The grid, if that covers its point. For a primitive type the point has a slot. For any other
//!    type it has a link to an entry that keeps the position, which is compared with `Eq`. So an
//!    odd `Hash` can cost time, but cannot change an answer.
//! 3. `hashed`.
//!
//! The first two are the *flat* tables. The grid starts empty. It grows whenever a larger one would be full enough, and then takes over
//! the hashed positions that it covers.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::footprint::{make_room, owned_bytes, reserve, table_bytes};
use crate::game::ImpartialGame;
use crate::hash::Map;
use crate::limits::Limits;
use crate::solver::grid::{is_primitive, Grid, Point};
use crate::solver::slot::UNKNOWN;

/// Dense indices from here on are not used, so that one stray index cannot cost gigabytes.
pub(super) const DENSE: usize = 1 << 26;

#[inline(always)]
pub(super) fn dense_index<G: ImpartialGame>(game: &G, position: &G::Position) -> Option<usize> {
    game.dense_index(position).filter(|&index| index < DENSE)
}

/// The flat tables of a memo, in a form that an inner loop can keep in registers.
pub(super) struct Flat<'a, P> {
    dense: &'a [u32],
    grid: Grid,
    slots: &'a [u32],
    links: &'a [u32],
    entries: &'a [(P, u32)],
}

impl<P: Eq + Hash> Flat<'_, P> {
    /// Lets the compiler know whether the grid has links or slots.
    #[inline(always)]
    pub(super) fn only<const LINKED: bool>(self) -> Self {
        match LINKED {
            true => Self { slots: &[], ..self },
            false => Self { links: &[], ..self },
        }
    }

    /// The slot of a position, if a flat table has one for it.
    #[inline(always)]
    pub(super) fn get(&self, game: &impl ImpartialGame<Position = P>, position: &P) -> Option<u32> {
        if let Some(index) = dense_index(game, position) {
            return self.dense.get(index).copied();
        }
        let point = Point::of(position)?;
        let index = self.grid.index(point)?;
        if let Some(&slot) = self.slots.get(index) {
            return Some(slot);
        }
        let &link = self.links.get(index).filter(|_| point.axes == self.grid.axes)?;
        match self.entries.get(link as usize) {
            Some((key, slot)) => (key == position).then_some(*slot),
            None => Some(UNKNOWN),
        }
    }
}

#[derive(Clone)]
pub(super) struct Memo<P> {
    pub(super) dense: Vec<u32>,
    pub(super) grid: Grid,
    /// The slot of each point of the grid, if `P` is primitive.
    pub(super) slots: Vec<u32>,
    /// For any other `P`, the place in `entries` of each point of the grid.
    links: Vec<u32>,
    pub(super) entries: Vec<(P, u32)>,
    pub(super) hashed: Map<P, u32>,
    /// The least box around the positions that the grid did not cover when they were met.
    strays: Grid,
    /// The heap memory of the keys of `hashed`.
    owned: usize,
}

impl<P: Clone + Eq + Hash> Memo<P> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            dense: Vec::new(),
            grid: Grid::default(),
            slots: Vec::new(),
            links: Vec::new(),
            entries: Vec::new(),
            hashed: Map::default(),
            strays: Grid::default(),
            owned: 0,
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        4 * (self.dense.len() + self.volume())
            + self.entries.len() * size_of::<(P, u32)>()
            + table_bytes(&self.hashed)
            + self.owned
    }

    /// The number of points in the grid.
    #[inline]
    fn volume(&self) -> usize {
        self.slots.len() + self.links.len()
    }

    /// The number of a position's point, if the grid covers it.
    #[inline(always)]
    fn cell(&self, position: &P) -> Option<usize> {
        let point = Point::of(position)?;
        // An enum may have more fields in one variant than in another.
        self.grid
            .index(point)
            .filter(|&index| index < self.volume() && point.axes == self.grid.axes)
    }

    /// The index of a position in whichever flat table covers it.
    #[inline(always)]
    pub(super) fn place(&self, game: &impl ImpartialGame<Position = P>, of: &P) -> Option<usize> {
        dense_index(game, of).or_else(|| self.cell(of))
    }

    #[inline(always)]
    pub(super) fn flat(&self) -> Flat<'_, P> {
        Flat {
            dense: &self.dense,
            grid: self.grid,
            slots: &self.slots,
            links: &self.links,
            entries: &self.entries,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, game: &impl ImpartialGame<Position = P>, position: &P) -> u32 {
        match self.flat().get(game, position) {
            Some(slot) => slot,
            None => self.hashed.get(position).copied().unwrap_or(UNKNOWN),
        }
    }

    pub(super) fn is_linked(&self) -> bool {
        !self.links.is_empty()
    }

    /// Whether an entry can be added without being admitted.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.entries.len() < self.entries.capacity()
    }

    /// Writes a position's slot in a flat table, if one can take it.
    #[inline(always)]
    pub(super) fn set_flat(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        to: u32,
    ) -> bool {
        if let Some(index) = dense_index(game, position) {
            self.dense[index] = to;
            return true;
        }
        let point = Point::of(position);
        let Some(index) = point.and_then(|point| self.grid.index(point)) else {
            return false;
        };
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = to;
            return true;
        }
        let Some(link) = self.cell(position).and_then(|index| self.links.get_mut(index)) else {
            return false;
        };
        match self.entries.get_mut(*link as usize) {
            Some((key, slot)) if key == position => *slot = to,
            Some(_) => return false,
            None => {
                *link = self.entries.len() as u32;
                self.entries.push((position.clone(), to));
            }
        }
        true
    }

    /// Writes the slot of a position that is `UNKNOWN` and has been [admitted](Self::admit).
    #[inline]
    pub(super) fn insert(&mut self, game: &impl ImpartialGame<Position = P>, position: P, to: u32) {
        if !self.set_flat(game, &position, to) {
            self.owned += owned_bytes(&position);
            self.hashed.insert(position, to);
        }
    }

    /// Overwrites the slot of an open position.
    #[inline]
    pub(super) fn update(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        to: u32,
    ) {
        if self.set_flat(game, position, to) {
            return;
        }
        if to == UNKNOWN {
            self.hashed.remove(position);
            self.owned = self.owned.saturating_sub(owned_bytes(position));
        } else if let Some(slot) = self.hashed.get_mut(position) {
            *slot = to;
        }
    }

    /// Gives back the memory of hashed positions that have gone.
    pub(super) fn shrink(&mut self) {
        if self.hashed.len() < self.hashed.capacity() / 8 {
            self.hashed.shrink_to_fit();
        }
    }

    /// Makes room for a new position. `met` is about how many positions have been met, and
    /// `elsewhere` is the memory in use outside the memo.
    #[inline]
    pub(super) fn admit(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        met: usize,
        elsewhere: usize,
        limits: &Limits,
    ) -> Result<(), Error> {
        if let Some(index) = dense_index(game, position) {
            let more = (index + 1).saturating_sub(self.dense.len());
            limits.allow(self.bytes() + elsewhere + 4 * more)?;
            reserve(&mut self.dense, more)?;
            self.dense.resize(self.dense.len() + more, UNKNOWN);
            return Ok(());
        }
        if let Some(point) = Point::of(position).filter(|point| {
            self.cell(position).is_none() && (self.volume() == 0 || point.axes == self.grid.axes)
        }) {
            let free_bytes = limits.memory.saturating_sub(self.bytes() + elsewhere);
            let volume = self.volume();
            let hashed = self.hashed.len();
            if let Some(larger) =
                self.grid.larger::<P>(&mut self.strays, point, volume, hashed, met, free_bytes)
            {
                self.grow(game, larger);
            }
        }
        let used = self.bytes() + elsewhere;
        match self.cell(position).map(|index| self.links.get(index)) {
            Some(None) => Ok(()),
            Some(Some(&UNKNOWN)) => limits.allow(used).and_then(|()| reserve(&mut self.entries, 1)),
            _ => make_room(&mut self.hashed, used, limits),
        }
    }

    /// If the system refuses the memory, the grid stays as it is.
    #[inline]
    fn grow(&mut self, game: &impl ImpartialGame<Position = P>, larger: Grid) {
        let (cells, new_entries) = match is_primitive::<P>() {
            true => (&mut self.slots, 0),
            false => (&mut self.links, self.hashed.len()),
        };
        if reserve(&mut self.entries, new_entries).is_err() || !self.grid.grow(larger, cells) {
            return;
        }
        if !self.hashed.is_empty() {
            let mut hashed = std::mem::take(&mut self.hashed);
            hashed.retain(|position, slot| !self.set_flat(game, position, *slot));
            self.hashed = hashed;
            self.shrink();
        }
    }
}
