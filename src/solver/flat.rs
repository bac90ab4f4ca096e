//! The flat table, which has a cell of two bytes for each point of a grid.
//!
//! A position of a primitive type is known by its point alone. For any other type, a cell belongs to
//! the first position that uses it, which is kept as its *key* and compared with `Eq`. So an odd
//! `Hash` or `dense_index` can cost time, but cannot change an answer.

use std::hash::Hash;
use std::mem::needs_drop;

use crate::solver::grid::Grid;
use crate::solver::point::{looks_primitive, may_have_keys, Numbering, Point};
use crate::solver::slot::Slot;

/// A cell that no position has used. Any greater cell is a slot.
pub(super) const FREE: i16 = Slot::UNKNOWN.0 as i16;
/// A cell whose position has a value of more than 15 bits, and so is hashed.
pub(super) const TOO_NARROW: i16 = FREE - 1;

/// A view of the table that an inner loop can keep in registers.
pub(super) struct Flat<'a, P> {
    pub(super) grid: Grid,
    pub(super) cells: &'a [i16],
    /// One for each cell, or none at all.
    pub(super) keys: &'a [P],
}

impl<P: Eq + Hash> Flat<'_, P> {
    #[inline]
    pub(super) fn has_keys(&self) -> bool {
        may_have_keys::<P>() && !self.keys.is_empty()
    }

    /// The place of the cell that a position has or may take.
    #[inline(always)]
    pub(super) fn index(&self, position: &P, game: &dyn Numbering<P>) -> Option<usize> {
        if !self.has_keys() {
            return self.grid.index(Point::of(position)?).filter(|&index| index < self.cells.len());
        }
        let point = Point::numbered(position, game)?;
        let index = self.grid.index(point)?;
        let is_own = self.keys.get(index)? == position || self.cells[index] == FREE;
        // An enum may have more fields in one variant than in another.
        (is_own && point.axes == self.grid.low.axes).then_some(index)
    }

    /// Whether a position may have a quick pass: it owns no memory, and has a cell in the kind of
    /// table that its type suggests. Code that follows this test is compiled for that kind alone.
    #[inline(always)]
    pub(super) fn suits(&self, position: &P, game: &dyn Numbering<P>) -> bool {
        let needs_keys = !looks_primitive::<P>() || Point::of(position).is_none();
        !needs_drop::<P>() && self.has_keys() == needs_keys && self.index(position, game).is_some()
    }

    #[inline(always)]
    pub(super) fn cell(&self, position: &P, game: &dyn Numbering<P>) -> Option<i16> {
        self.cells.get(self.index(position, game)?).copied()
    }
}
