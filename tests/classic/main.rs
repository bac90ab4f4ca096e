//! The classic games, graphs, the nimber field and counting.

mod coins;
#[path = "../common/mod.rs"]
mod common;
mod field;
mod graphs;
mod rulesets;
