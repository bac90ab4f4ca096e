//! The core: values, the solver, sums, tables and the four basic games.

#[path = "../common/mod.rs"]
mod common;
mod games;
#[cfg(feature = "proptest")]
mod laws;
mod solver;
mod sums;
mod values;
