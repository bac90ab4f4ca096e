//! Disjunctive sums: several games side by side, with a move in any one of them.
//!
//! | Summands | Use |
//! |---|---|
//! | Many positions of one game | [`Solver::sum`](crate::Solver::sum), which gives a [`Sum`] |
//! | Different games, known when compiling | A tuple of games, with a [`TuplePosition`] |
//! | Different games, chosen at run time | [`MixedSum`] |
//! | Played move by move, with no XOR | [`LiteralSum`] |

pub(crate) mod engine;
mod literal;
pub(crate) mod many;
mod mixed;
mod tuple;

pub use engine::Engine;
pub use literal::LiteralSum;
pub use many::{Sum, SumMove};
pub use mixed::{MixedMove, MixedSum};
pub use tuple::{OneOf2, OneOf3, OneOf4, TuplePosition};
