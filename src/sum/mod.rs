//! Disjunctive sums: several games side by side, with a move in any one of them.
//!
//! | Summands | Use |
//! |---|---|
//! | Many positions of one game | [`Solver::sum`](crate::Solver::sum), which gives a [`Sum`] |
//! | Different games, known when compiling | A tuple of games, with a [`TuplePosition`] |
//! | Different games, chosen at run time | [`MixedSum`], or [`SendSum`] to cross threads |
//! | Played move by move, with no XOR | [`LiteralSum`] |

pub(crate) mod engine;
mod literal;
pub(crate) mod many;
mod mixed;
pub(crate) mod mixed_move;
mod mixed_term;
pub(crate) mod playable;
pub(crate) mod query;
mod send;
pub(crate) mod solved;
pub(crate) mod summands;
mod terms;
pub(crate) mod trials;
mod tuple;
pub(crate) mod valuer;

pub use engine::Engine;
pub use literal::LiteralSum;
pub use many::Sum;
pub use mixed::MixedSum;
pub use mixed_move::{MixedMove, MixedUndo};
pub use playable::Playable;
pub use send::SendSum;
pub use solved::Solved;
pub use summands::{SumMove, Undo};
pub use tuple::{OneOf2, OneOf3, OneOf4, TuplePosition};
