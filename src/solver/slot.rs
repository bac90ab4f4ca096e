//! What the memo holds for a position.

/// A mex is at most the number of options, which is kept below this. So `u32` holds every
/// computed value; closed forms, which may be wider, are never stored. A slot from here on that is
/// not `UNKNOWN` belongs to an open position: one on the current line of play.
pub(super) const VALUES: u32 = 1 << 31;
/// The slot of a position that has not been met.
pub(super) const UNKNOWN: u32 = u32::MAX;
