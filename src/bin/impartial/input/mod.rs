//! Reading what people type and save, by three rules.
//!
//! 1. A file's format comes from its ending or from an option.
//! 2. An ordinary file gives the clean file's answer.
//! 3. A file with two likely readings is refused, with the option for each.

pub mod edge_rows;
pub mod edges;
pub mod file;
mod graph_formats;
pub mod heaps;
pub mod layout;
pub mod list;
pub mod number;
pub mod sequence;
pub mod span;
pub mod suggest;
pub mod table;
pub mod terms;
#[cfg(test)]
mod tests;
