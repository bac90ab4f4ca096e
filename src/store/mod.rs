//! What the stored formats have in common.

pub(crate) mod frame;
pub(crate) mod replace;
#[cfg(feature = "serde")]
pub(crate) mod saved;
