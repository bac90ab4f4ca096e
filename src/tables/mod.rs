//! Tables that are filled from the bottom up, and tables that are printed.

pub(crate) mod bottom_up;
mod groups;
pub(crate) mod printout;
mod ranges;
