//! Positions as points, so that a flat table can hold their values.
//!
//! A position need only be `Clone + Eq + Hash`. But integers, tuples, arrays and derived structs
//! all hash themselves by handing their integer fields to the hasher. A hasher that writes those
//! down, and mixes nothing, turns such a position into coordinates.

use std::any::type_name;
use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, size_of};

use crate::game::ImpartialGame;

/// The most fields that a point may have.
pub(super) const AXES: usize = 6;

/// Whether two values of the type with this name are equal exactly when their points are.
///
/// That holds for the types listed here and for tuples and arrays of them, whose `Hash` and `Eq` no
/// user can change. A name in any other form counts as some other type, which costs only time.
#[inline]
pub(super) fn is_primitive(name: &str) -> bool {
    let is_scalar = |name: &str| match name.strip_prefix(['u', 'i']) {
        Some(bits) => matches!(bits, "8" | "16" | "32" | "64" | "128" | "size"),
        None => matches!(name, "bool" | "char"),
    };
    let items = name.split(',').flat_map(|item| item.split(';').next());
    let mut names = items.map(|item| item.trim_matches(|sign| " [()".contains(sign)));
    is_scalar(name) || names.all(is_scalar)
}

/// A type whose name is as short as a scalar's gets a table with no keys, or none at all. The
/// compiler can tell which those are, and leaves keys out of their code.
#[inline]
pub(super) fn may_have_keys<P>() -> bool {
    type_name::<P>().len() > "usize".len()
}

/// A guess at [`is_primitive`] that the compiler can make. No answer depends on it.
#[inline]
pub(super) fn looks_primitive<P>() -> bool {
    !may_have_keys::<P>() || matches!(type_name::<P>().as_bytes(), [b'(' | b'[', ..])
}

/// A game's [`dense_index`](ImpartialGame::dense_index), for code that is not generic over the game.
pub(super) trait Numbering<P> {
    fn number(&self, position: &P) -> Option<usize>;
}

impl<G: ImpartialGame> Numbering<G::Position> for G {
    #[inline]
    fn number(&self, position: &G::Position) -> Option<usize> {
        self.dense_index(position)
    }
}

/// The integer fields of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub(super) fields: [i64; AXES],
    /// How many fields were met. More than `AXES` means that some were lost.
    pub(super) axes: usize,
}

impl Point {
    /// For a type of a fixed shape, this compiles to reading its fields.
    #[inline(always)]
    pub(super) fn of<P: Hash>(position: &P) -> Option<Self> {
        if needs_drop::<P>() || size_of::<P>() > 8 * AXES {
            return None;
        }
        let mut point = Self::default();
        position.hash(&mut point);
        (point.axes <= AXES).then_some(point)
    }

    /// The point of a position's dense index, or else its own.
    #[inline(always)]
    pub(super) fn numbered<P: Hash>(position: &P, game: &dyn Numbering<P>) -> Option<Self> {
        match game.number(position) {
            Some(number) => Self::of(&number),
            None => Self::of(position),
        }
    }

    /// Widens a field as if it were signed, so that -1 lies next to 0.
    #[inline]
    fn record(&mut self, field: u64, bits: usize) {
        if self.axes < AXES {
            self.fields[self.axes] = (field << (64 - bits)) as i64 >> (64 - bits);
        }
        self.axes += 1;
    }
}

impl Hasher for Point {
    fn finish(&self) -> u64 {
        0
    }

    /// An array of integers arrives as its length, and then as one run of bytes.
    #[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_listed_types_are_primitive() {
        for name in
            [type_name::<u128>(), type_name::<(bool, i8)>(), type_name::<[(char, [isize; 2]); 3]>()]
        {
            assert!(is_primitive(name), "{name}");
        }
        let others = [type_name::<Point>(), type_name::<(u8, Option<u8>)>(), type_name::<&u8>()];
        for name in others.into_iter().chain(["", "P", "u7", "(u8, P)", "[P; 2]", "fn(u8)", "<?>"])
        {
            assert!(!is_primitive(name), "{name}");
        }
    }
}
