//! The classic games, graphs, the nimber field and counting.

mod all_but;
mod coins;
#[path = "../common/mod.rs"]
mod common;
mod conjectures;
mod counting;
mod field;
mod geography;
mod graphs;
mod rulesets;
