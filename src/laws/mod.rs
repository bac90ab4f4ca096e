//! Property tests for your own game (feature `proptest`).
//!
//! [`Laws`] checks the Sprague-Grundy theory, and every hook of your game, against brute force
//! that uses [`moves`](crate::ImpartialGame::moves) and [`play`](crate::ImpartialGame::play)
//! alone. The functions are strategies for writing properties of your own.

mod brute;
mod hooks;
mod replica;
mod runner;
mod strategies;
mod theory;

pub use runner::{Law, Laws, Violation};
pub use strategies::{bounded_nims, finite_games, heaps, misere_heaps, nimbers, FiniteGame};
