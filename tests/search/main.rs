//! The pruned search and the board games.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod engine;
