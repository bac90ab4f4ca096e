//! Property tests for your own game (feature `proptest`).
//!
//! [`Laws`] checks the Sprague-Grundy theory, and every hook of your game, against brute force
//! that uses [`moves`](crate::ImpartialGame::moves) and [`play`](crate::ImpartialGame::play)
//! alone. [`Law::check`] checks one law in a `proptest!` block of your own, and the functions are
//! strategies for such blocks. The crate's values and moves implement `Arbitrary`.

mod arbitrary;
mod brute;
mod budget;
mod cases;
mod closed_forms;
mod hidden;
mod hooks;
mod judge;
mod law;
mod pushed;
mod replica;
mod report;
mod runner;
mod shrink;
mod step;
mod strategies;
mod theory;
mod walk;

pub use law::{Law, Violation};
pub use report::{Coverage, Report};
pub use runner::Laws;
pub use strategies::{bounded_nims, finite_games, heaps, misere_heaps, nimbers, FiniteGame};
