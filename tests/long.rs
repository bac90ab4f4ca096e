//! The tests of the library that solve much in a few types of game, and so are worth optimising.

#[allow(dead_code)]
mod common;
mod conjectures;
mod counting;
#[cfg(feature = "proptest")]
mod large_laws;
mod search;
mod slices;

/// The folder of the library's own manifest.
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
