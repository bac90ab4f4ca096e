//! Games in which a token moves along the edges of a directed graph.
//!
//! | Graph | Question | Use |
//! |---|---|---|
//! | No cycles | Every Grundy value | [`Graph::grundy_values`] |
//! | No cycles | Several tokens, winning moves | `Solver::new(&graph).sum(tokens)` |
//! | Cycles | Win, loss or draw, and how | [`Graph::retrograde`], or [`retrograde`] from closures |
//! | Cycles | Several tokens | [`Graph::loopy_values`] |

pub(crate) mod edges;
mod loopy;
mod retrograde;

pub use edges::Graph;
pub use loopy::LoopyValue;
pub use retrograde::{retrograde, LoopyOutcome, Retrograde};
