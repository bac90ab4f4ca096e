//! One file for each command but `bundle`, with its arguments and what it prints.

pub mod guess;
pub mod period;
pub mod play;
pub mod quotient;
pub mod solve;
pub mod table;
