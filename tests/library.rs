//! The tests of the library that try many types of game, and solve little in each. They are built by
//! the package in `unoptimised`.

mod classic;
mod common;
mod core;
mod heap;
mod misere;
mod play;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(feature = "serde")]
mod serde;
mod structure;

/// The folder of the library's own manifest.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
