//! The box of points that the flat table covers.

use crate::solver::point::{Point, AXES};

/// A box of points, numbered row by row with the last field running fastest.
///
/// The default is the box that holds only the origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    /// The corner with the lowest coordinates.
    pub(super) low: Point,
    /// The highest coordinate less the lowest.
    span: [u64; AXES],
}

impl Grid {
    #[inline]
    pub(super) fn at(low: Point) -> Self {
        Self { low, span: [0; AXES] }
    }

    /// The lowest coordinate and the span of each axis.
    #[cfg(feature = "serde")]
    pub(super) fn sides(&self) -> Vec<(i64, u64)> {
        self.low.fields.into_iter().zip(self.span).take(self.low.axes).collect()
    }

    /// The grid with these sides, if there can be one.
    #[cfg(feature = "serde")]
    pub(super) fn of_sides(sides: &[(i64, u64)]) -> Option<Self> {
        let mut grid = Self::default();
        for (axis, &(low, span)) in sides.iter().enumerate() {
            low.checked_add_unsigned(span)?;
            *grid.low.fields.get_mut(axis)? = low;
            grid.span[axis] = span;
            grid.low.axes += 1;
        }
        (grid.volume() < isize::MAX as usize).then_some(grid)
    }

    /// The number of points, which saturates.
    #[inline]
    pub(super) fn volume(&self) -> usize {
        let sides = self.span[..self.low.axes].iter().map(|span| span.saturating_add(1));
        sides.fold(1, u64::saturating_mul).try_into().unwrap_or(usize::MAX)
    }

    /// The number of a point. For a point outside, it is `None` or at least the volume.
    #[inline(always)]
    pub(super) fn index(&self, point: Point) -> Option<usize> {
        let mut index = 0;
        for axis in 0..point.axes {
            let offset = point.fields[axis].wrapping_sub(self.low.fields[axis]) as u64;
            if point.axes > 1 && offset > self.span[axis] {
                return None;
            }
            index = index * (self.span[axis] + 1) + offset;
        }
        index.try_into().ok()
    }

    /// The point that has a number.
    pub(super) fn point(&self, index: usize) -> Point {
        let mut point = self.low;
        let mut rest = index as u64;
        for axis in (0..point.axes).rev() {
            point.fields[axis] += (rest % (self.span[axis] + 1)) as i64;
            rest /= self.span[axis] + 1;
        }
        point
    }

    /// A box that holds both. If it `has_slack`, each side that must grow at least doubles, except
    /// that it does not cross zero without need.
    #[inline]
    pub(super) fn join(mut self, other: Self, has_slack: bool) -> Self {
        self.low.axes = other.low.axes;
        for axis in 0..other.low.axes {
            let low = &mut self.low.fields[axis];
            let mut high = low.wrapping_add_unsigned(self.span[axis]);
            let other_low = other.low.fields[axis];
            let other_high = other_low.wrapping_add_unsigned(other.span[axis]);
            // An odd length keeps the rows from sharing the same few sets of the cache.
            let slack = if has_slack { self.span[axis] as i64 + 2 } else { 0 };
            if other_low < *low {
                let floor = if other_low < 0 { i64::MIN } else { 0 };
                *low = low.saturating_sub(slack).clamp(floor, other_low);
            }
            if other_high > high {
                high = high.saturating_add(slack).max(other_high);
            }
            self.span[axis] = high.abs_diff(*low);
        }
        self
    }

    /// Moves the cells of this grid to their places in a `larger` one. New cells are `blank`.
    pub(super) fn spread<T: Clone>(&self, cells: &mut Vec<T>, larger: Self, blank: T) {
        let old = cells.len();
        cells.resize(larger.volume(), blank);
        let length = self.span[self.low.axes.saturating_sub(1)] as usize + 1;
        // No row moves down, so going from the last one overwrites none that is still to move.
        for from in (0..old).step_by(length).rev() {
            let to = larger.index(self.point(from)).unwrap_or(from);
            if to < from + length {
                cells[from..to + length].rotate_right(to - from);
            } else {
                let (below, above) = cells.split_at_mut(to);
                below[from..from + length].swap_with_slice(&mut above[..length]);
            }
        }
    }
}
