//! What a game can tell an engine about its moves without listing them.

use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Up to this many moves of a position are tried in order, even if a closed form offers one.
pub(crate) const FEW_MOVES: usize = 2000;

/// What a closed form says of the moves that leave a certain value: the result of
/// [`known_moves`](crate::ImpartialGame::known_moves), which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KnownMoves<M> {
    /// It says nothing, so engines try the moves one by one.
    Unknown,
    /// These are all such moves, in the order of [`moves`](crate::ImpartialGame::moves).
    All(Vec<M>),
    /// This is one such move, and there may be others. It may be `None` only if the value is not
    /// below the position's own, since nothing then promises that there is a move.
    Any(Option<M>),
}

impl<M> KnownMoves<M> {
    /// For a game whose closed form gives only the outcome and winning moves.
    pub(crate) fn from_outcome(
        outcome: Outcome,
        value: Nimber,
        winning: impl FnOnce() -> Self,
    ) -> Self {
        match outcome {
            _ if value == Nimber::ZERO => winning(),
            Outcome::Loss => Self::Any(None),
            Outcome::Win => Self::Unknown,
        }
    }

    /// One of the moves, if any is known.
    pub(crate) fn first(self) -> Option<M> {
        match self {
            Self::Unknown => None,
            Self::All(moves) => moves.into_iter().next(),
            Self::Any(mv) => mv,
        }
    }
}

/// How a game is a take-and-break game of single heaps, so that it can share a misère quotient.
#[derive(Debug)]
pub struct HeapView<P, M> {
    /// The rules, in the notation of `HeapGame`.
    pub(crate) code: String,
    pub(crate) size: fn(&P) -> u128,
    /// The game's own names for taking some counters from a heap and leaving these parts.
    pub(crate) moves: fn(u128, &[u128]) -> Vec<M>,
}
