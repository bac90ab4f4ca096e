//! Games in which a token moves along the edges of a directed graph.
//!
//! | Graph | Question | Use |
//! |---|---|---|
//! | No cycles | Every Grundy value | [`Graph::grundy_values`] |
//! | No cycles | Several tokens, winning moves | `Solver::new(&graph).sum(tokens)` |
//! | Cycles | Win, loss or draw, and how | [`Graph::retrograde`], or [`retrograde`] from closures |
//! | Cycles | Several tokens | [`Graph::loopy_values`] |
//! | That of your own game | Any of these, or a picture | [`Explored`] |

mod acyclic;
mod dot;
pub(crate) mod edges;
mod explored;
mod loopy;
mod retrograde;

pub use edges::Graph;
pub use explored::Explored;
pub use loopy::LoopyValue;
pub use retrograde::{retrograde, LoopyOutcome, Retrograde};
