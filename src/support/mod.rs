//! What every engine needs, and what knows nothing of games.

pub(crate) mod boxing;
pub(crate) mod budget;
#[cfg(feature = "serde")]
pub(crate) mod buffered;
pub(crate) mod cpu;
pub(crate) mod footprint;
pub(crate) mod hadamard;
pub(crate) mod hash;
pub(crate) mod room;
