//! The core: values, the solver, sums, tables and the four basic games.

mod ending;
mod games;
mod hooks;
#[cfg(feature = "proptest")]
mod laws;
mod memo;
mod passes;
mod queries;
mod solver;
mod sums;
mod values;
mod vetting;
