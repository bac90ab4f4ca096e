//! One canonical form, as a store keeps it.

use std::sync::Arc;

/// The number of a form. A form's options have lower numbers than it has.
pub(super) type Id = u32;
pub(super) const ZERO: Id = 0;
pub(super) const STAR: Id = 1;

#[derive(Clone)]
pub(super) struct Node {
    /// In increasing order.
    pub(super) options: Arc<[Id]>,
    /// Its size, if it is a nim-heap.
    pub(super) heap: Option<u32>,
    /// Whether the player to move wins it on its own.
    pub(super) wins: bool,
}
