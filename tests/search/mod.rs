//! The pruned search and the board games.

mod boards;
mod engine;
