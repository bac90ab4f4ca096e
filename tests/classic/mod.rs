//! The classic games, graphs, the nimber field and counting.

mod all_but;
mod coins;
mod conjectures;
mod field;
mod geography;
mod graphs;
mod rulesets;
