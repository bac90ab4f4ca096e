//! A growing list of values, stored as narrowly as they allow.
//!
//! Narrow cells put more heaps in the cache and in a vector, so a table starts with one byte for
//! each and is copied when a value outgrows that.
//!
//! Invariant: the cells are the narrowest that hold every value below `bound`.

use crate::error::Error;
use crate::limits::Limits;

/// The values, in one, two or four bytes each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    One(Vec<u8>),
    Two(Vec<u16>),
    Four(Vec<u32>),
}

/// Evaluates `$body` with `$cells` bound to the vector, whatever its width.
macro_rules! each_width {
    ($source:expr, $cells:ident => $body:expr) => {
        match $source {
            $crate::heap::values::Cells::One($cells) => $body,
            $crate::heap::values::Cells::Two($cells) => $body,
            $crate::heap::values::Cells::Four($cells) => $body,
        }
    };
}

pub(crate) use each_width;

/// The value in a cell of any width.
#[inline(always)]
pub(super) fn wide(cell: impl Into<u32>) -> usize {
    cell.into() as usize
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Values {
    pub(super) cells: Cells,
    /// The least power of two above every value, and so above every XOR of values.
    pub(super) bound: usize,
}

impl Values {
    pub(super) fn new() -> Self {
        Self { cells: Cells::One(Vec::new()), bound: 1 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        each_width!(&self.cells, cells => cells.len())
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> u32 {
        each_width!(&self.cells, cells => wide(cells[heap]) as u32)
    }

    /// The bytes of a cell.
    pub(super) fn width(&self) -> usize {
        (self.bound.ilog2() as usize).div_ceil(8).next_power_of_two()
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * self.width()
    }

    /// Makes room for `more` values. Growing by an eighth keeps the slack small.
    pub(super) fn reserve(&mut self, more: usize, limits: &Limits) -> Result<(), Error> {
        limits.allow(self.len().saturating_add(more).saturating_mul(self.width()))?;
        each_width!(&mut self.cells, cells => {
            let spare = cells.capacity() - cells.len();
            let more = if more > spare { more.max(cells.len() / 8) } else { 0 };
            cells.try_reserve_exact(more).map_err(|_| Error::AllocationFailed)
        })
    }

    /// Appends a value, widening the cells if it does not fit.
    #[inline]
    pub(super) fn push(&mut self, value: usize, limits: &Limits) -> Result<(), Error> {
        if value >= self.bound {
            self.raise_bound(value, limits)?;
        }
        self.reserve(1, limits)?;
        each_width!(&mut self.cells, cells => cells.push(value as _));
        Ok(())
    }

    /// Raises the bound above `value`. After an error, nothing has changed.
    #[cold]
    fn raise_bound(&mut self, value: usize, limits: &Limits) -> Result<(), Error> {
        Error::check_size("a value of the table", value as u128, (1 << 31) - 1)?;
        let cells = if value < 1 << 16 { Cells::Two(Vec::new()) } else { Cells::Four(Vec::new()) };
        let mut wider = Self { cells, bound: (value + 1).next_power_of_two() };
        if wider.width() > self.width() {
            // Both copies exist at once.
            limits.allow(self.bytes() + self.len() * wider.width())?;
            wider.reserve(self.len(), limits)?;
            for heap in 0..self.len() {
                each_width!(&mut wider.cells, cells => cells.push(self.get(heap) as _));
            }
            self.cells = wider.cells;
        }
        self.bound = wider.bound;
        Ok(())
    }

    /// Appends values that are below the bound, into room that is reserved.
    #[inline]
    pub(super) fn append(&mut self, values: &[u16]) {
        debug_assert!(values.iter().all(|&value| wide(value) < self.bound));
        match &mut self.cells {
            Cells::One(cells) => cells.extend(values.iter().map(|&value| value as u8)),
            Cells::Two(cells) => cells.extend(values),
            Cells::Four(cells) => cells.extend(values.iter().map(|&value| u32::from(value))),
        }
    }

    pub(super) fn truncate(&mut self, length: usize) {
        each_width!(&mut self.cells, cells => cells.truncate(length));
    }
}
