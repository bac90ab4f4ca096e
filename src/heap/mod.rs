//! Heap games.

pub(crate) mod stride;
