//! What the memo knows of a position.

/// A Grundy value, or one of the named states. A greater slot says more.
///
/// A mex is at most the number of options, so 31 bits hold every computed value. Closed forms,
/// which may be wider, are never stored.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Slot(pub(super) i32);

impl Slot {
    /// The least value.
    pub(super) const LOST: Self = Self(0);
    /// Some option is lost, and the value has not been sought.
    pub(super) const WON: Self = Self(-1);
    /// The position is on the line of play that the explicit stack holds.
    pub(super) const OPEN: Self = Self(-2);
    /// It was open when a query was given up. It keeps its cell, and is otherwise as if unknown.
    pub(super) const ABANDONED: Self = Self(-3);
    /// It has not been met.
    pub(super) const UNKNOWN: Self = Self(-4);
}
