//! Reading what people type and save.

mod cells;
pub mod edges;
pub mod file;
pub mod heap_file;
pub mod list;
pub mod number;
pub mod sequence;
pub mod span;
pub mod terms;
#[cfg(test)]
mod tests;
