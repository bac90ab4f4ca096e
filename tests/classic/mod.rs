//! The classic games, graphs and the nimber field.

mod all_but;
mod coins;
mod field;
mod geography;
mod graphs;
mod rulesets;
