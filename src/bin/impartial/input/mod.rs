//! Reading what people type and save.

pub mod file;
pub mod list;
pub mod number;
pub mod span;
pub mod terms;
