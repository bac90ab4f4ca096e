//! Pictures, tables and progress bars.

pub mod grid;
pub mod lines;
pub mod plot;
pub mod plot_file;
pub mod progress;
