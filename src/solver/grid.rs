//! Positions as points of a grid, so that a flat table can hold their values.
//!
//! A position need only be `Clone + Eq + Hash`. But integers, tuples, arrays and derived structs
//! all hash themselves by handing their integer fields to the hasher. A hasher that writes those
//! down, and mixes nothing, turns such a position into coordinates.

use std::any::type_name;
use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, size_of};

use crate::solver::slot::{UNKNOWN, VALUES};

/// The most fields that a position on a grid may have.
const AXES: usize = 6;
/// A grid this small is taken however empty it is.
const FREE_CELLS: usize = 1024;
/// How many positions are hashed between two attempts to grow the grid.
const PATIENCE: usize = 16;

/// Whether two values of this type are equal exactly when their points are.
///
/// That holds for the primitive types and for tuples and arrays of them, whose `Hash` and `Eq` no
/// user can change. The name of any other type has a path or a pointer in it.
#[inline]
pub(super) fn is_primitive<P>() -> bool {
    !type_name::<P>().bytes().any(|byte| matches!(byte, b':' | b'&' | b'*'))
}

/// The integer fields of a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    pub(crate) fields: [i64; AXES],
    /// How many fields were met. More than `AXES` means that some were lost.
    pub(crate) axes: usize,
}

impl Point {
    /// For a type of a fixed shape, this compiles to reading its fields.
    #[inline(always)]
    pub(crate) fn of<P: Hash>(position: &P) -> Option<Self> {
        if needs_drop::<P>() || size_of::<P>() > 8 * AXES {
            return None;
        }
        let mut point = Self::default();
        position.hash(&mut point);
        (point.axes <= AXES).then_some(point)
    }

    /// Widens a field as if it were signed, so that -1 lies next to 0.
    #[inline(always)]
    fn record(&mut self, field: u64, bits: usize) {
        if let Some(slot) = self.fields.get_mut(self.axes) {
            *slot = (field << (64 - bits)) as i64 >> (64 - bits);
        }
        self.axes += 1;
    }
}

impl Hasher for Point {
    fn finish(&self) -> u64 {
        0
    }

    #[cfg(impartial_compact)]
    fn write(&mut self, _: &[u8]) {
        self.axes += AXES + 1;
    }

    /// An array of integers arrives as its length, and then as one run of bytes.
    #[cfg(not(impartial_compact))]
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let length = self.fields.get(self.axes.wrapping_sub(1)).map_or(0, |&last| last as usize);
        let width = bytes.len() / length.max(1);
        if length > AXES || width * length != bytes.len() || !matches!(width, 1..=8) {
            self.axes += AXES + 1;
            return;
        }
        self.axes -= 1;
        for item in bytes.chunks_exact(width) {
            let mut word = [0; 8];
            word[..width].copy_from_slice(item);
            self.record(u64::from_le_bytes(word), 8 * width);
        }
    }

    #[inline]
    fn write_u8(&mut self, field: u8) {
        self.record(field.into(), 8);
    }

    #[inline]
    fn write_u16(&mut self, field: u16) {
        self.record(field.into(), 16);
    }

    #[inline]
    fn write_u32(&mut self, field: u32) {
        self.record(field.into(), 32);
    }

    #[inline]
    fn write_u64(&mut self, field: u64) {
        self.record(field, 64);
    }

    #[cfg(not(impartial_compact))]
    #[inline]
    fn write_u128(&mut self, field: u128) {
        self.record((field >> 64) as u64, 64);
        self.record(field as u64, 64);
    }

    #[inline]
    fn write_usize(&mut self, field: usize) {
        self.record(field as u64, usize::BITS as usize);
    }
}

/// A box of points, numbered row by row with the last field running fastest.
///
/// The default is the box that holds only the origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    low: [i64; AXES],
    /// The highest coordinate less the lowest.
    span: [u64; AXES],
    pub(super) axes: usize,
}

impl Grid {
    /// The number of points, which saturates.
    #[inline]
    fn volume(&self) -> u64 {
        self.span[..self.axes]
            .iter()
            .fold(1, |volume, span| span.saturating_add(1).saturating_mul(volume))
    }

    /// The number of a point. For a point outside, it is `None` or at least the volume.
    #[inline(always)]
    pub(super) fn index(&self, point: Point) -> Option<usize> {
        let mut index = 0;
        for axis in 0..point.axes {
            let offset = point.fields[axis].wrapping_sub(self.low[axis]) as u64;
            if point.axes > 1 && offset > self.span[axis] {
                return None;
            }
            index = index * (self.span[axis] + 1) + offset;
        }
        usize::try_from(index).ok()
    }

    /// The point that has a number.
    #[inline]
    pub(super) fn point(&self, index: usize) -> Point {
        let mut point = Point { fields: self.low, axes: self.axes };
        let mut rest = index as u64;
        for axis in (0..self.axes).rev() {
            point.fields[axis] += (rest % (self.span[axis] + 1)) as i64;
            rest /= self.span[axis] + 1;
        }
        point
    }

    /// Grows to hold the other box too. If it `has_slack`, each side that must grow at least doubles,
    /// except that it does not cross zero without need.
    #[inline]
    fn join(&mut self, other: &Self, has_slack: bool) {
        self.axes = other.axes;
        for axis in 0..other.axes {
            let mut low = self.low[axis];
            let mut high = low.wrapping_add(self.span[axis] as i64);
            let other_low = other.low[axis];
            let other_high = other_low.wrapping_add(other.span[axis] as i64);
            // An odd length keeps the rows from sharing the same few sets of the cache.
            let slack = if has_slack { self.span[axis] as i64 + 2 } else { 0 };
            if other_low < low {
                let floor = if other_low < 0 { i64::MIN } else { 0 };
                low = low.saturating_sub(slack).clamp(floor, other_low);
            }
            if other_high > high {
                high = high.saturating_add(slack).max(other_high);
            }
            self.low[axis] = low;
            self.span[axis] = high.abs_diff(low);
        }
    }

    /// A grid that reaches a `point` outside this one, or all such `strays`, if either is worth it.
    ///
    /// This grid has `volume` cells so far. Of the positions that were `met`, some are `hashed`.
    #[inline]
    pub(super) fn larger<P>(
        mut self,
        strays: &mut Self,
        point: Point,
        volume: usize,
        hashed: usize,
        met: usize,
        free_bytes: usize,
    ) -> Option<Self> {
        // A position may take up this many cells: about the peak memory that hashing it needs.
        let share = size_of::<(P, u32)>();
        let most = (volume + free_bytes / 4).min(VALUES as usize);
        let budget = |positions: usize| (share * positions + FREE_CELLS).min(most) as u64;
        let target = Self { low: point.fields, span: [0; AXES], axes: point.axes };

        // Each growth at least doubles the volume or reaches zero, so moving costs O(1) a cell.
        if hashed % PATIENCE == 0 {
            let mut nearby = self;
            nearby.join(&target, true);
            if nearby.volume() <= budget(met.saturating_sub(hashed)) {
                return Some(nearby);
            }
        }
        if strays.axes != point.axes {
            *strays = target;
        }
        strays.join(&target, false);
        if hashed % PATIENCE != 0 {
            return None;
        }
        if volume == 0 {
            self = *strays;
        }
        self.join(strays, false);
        (2 * volume as u64 + 64..=budget(met)).contains(&self.volume()).then_some(self)
    }

    /// Becomes the `larger` grid, and moves the rows of `cells` to their places in it. Does nothing
    /// and returns `false` if the system refuses the memory.
    #[inline]
    pub(super) fn grow(&mut self, larger: Self, cells: &mut Vec<u32>) -> bool {
        let old = cells.len();
        let volume = larger.volume() as usize;
        if cells.try_reserve_exact(volume - old).is_err() {
            return false;
        }
        cells.resize(volume, UNKNOWN);
        let length = self.span[self.axes.saturating_sub(1)] as usize + 1;
        // No row moves down, so going from the last one overwrites none that is still to move.
        for from in (0..old).step_by(length).rev() {
            let to = larger.index(self.point(from)).unwrap_or(from);
            cells.copy_within(from..from + length, to);
            cells[from..to.min(from + length)].fill(UNKNOWN);
        }
        *self = larger;
        true
    }
}
