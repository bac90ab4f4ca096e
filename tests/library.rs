//! The tests of the library. They are one crate, so that each engine is compiled once for a game.

mod classic;
mod common;
mod core;
mod heap;
#[cfg(feature = "proptest")]
mod large_laws;
mod misere;
mod play;
#[cfg(target_os = "linux")]
mod processes;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod structure;
