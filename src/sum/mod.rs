//! Disjunctive sums: several games side by side, with a move in any one of them.
//!
//! | Summands | Use |
//! |---|---|
//! | Many positions of one game | A [`Sum`], from an engine's method `sum` or from [`Sum::new`] |
//! | Different games, known when compiling | A tuple of games, with a [`TuplePosition`] |
//! | Different games, chosen at run time | [`MixedSum`], or [`MixedMisereSum`](crate::misere::MixedMisereSum) |
//! | Played move by move, with no XOR | [`LiteralSum`] |

mod literal;
pub(crate) mod mixed;
pub(crate) mod mixed_move;
mod mixed_normal;
pub(crate) mod mixed_term;
pub(crate) mod of_one_game;
mod summands;

pub use literal::LiteralSum;
pub use mixed::Mixed;
pub use mixed_move::{MixedMove, MixedParts, MixedUndo};
pub use mixed_normal::MixedSum;
pub use of_one_game::{BoxedSum, Sum};
pub use summands::Undo;

pub use crate::engine::interface::Engine;
pub use crate::engine::solved::Solved;
pub use crate::engine::view::SumMove;
pub use crate::game::tuple::{OneOf2, OneOf3, OneOf4, TuplePosition};
pub use crate::play::playable::Playable;
