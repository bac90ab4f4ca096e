//! Pictures, grids and progress bars.

pub mod grid;
pub mod plot;
pub mod plot_file;
pub mod progress;
