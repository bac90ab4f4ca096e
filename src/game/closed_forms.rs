//! What a game can tell an engine of values and moves, without any play.

use std::fmt;

use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::support::boxing::boxed_iterator;

/// Up to this many moves of a position are tried in order, even if a closed form offers one.
pub(crate) const FEW_MOVES: usize = 2000;

pub(crate) fn has_many_moves<G: ImpartialGame>(game: &G, position: &G::Position) -> bool {
    game.moves(position).nth(FEW_MOVES).is_some()
}

/// The value of a part from its closed forms.
#[inline]
pub(crate) fn closed_value<G: ImpartialGame>(game: &G, part: &G::Position) -> Option<Nimber> {
    let is_lost = || game.known_outcome(part) == Some(Outcome::Loss);
    game.known_value(part).or_else(|| is_lost().then_some(Nimber::ZERO))
}

/// What a closed form says of the moves that leave a certain value: the result of
/// [`known_moves`](ImpartialGame::known_moves), which has examples.
#[non_exhaustive]
pub enum KnownMoves<'a, M> {
    /// It says nothing, so engines try the moves one by one.
    Unknown,
    /// These are all such moves, in the order of [`moves`](ImpartialGame::moves).
    All(Vec<M>),
    /// This is one such move, and there may be others. It may be `None` only if the value is not
    /// below the position's own, since nothing then promises that there is a move.
    Any(Option<M>),
    /// As `Any`, with a way to count all such moves that is quicker than finding them. It may give up.
    Counted(Option<M>, Box<dyn FnOnce() -> Option<u64> + 'a>),
    /// Only some moves need be tried. [`candidates`](Self::candidates) makes this.
    Candidates(Box<dyn FnOnce(Nimber) -> Box<dyn Iterator<Item = M> + 'a> + 'a>),
}

impl<'a, M> KnownMoves<'a, M> {
    /// Narrows down the moves to try. Engines check each, so extra ones do no harm.
    ///
    /// `list` is given a change, and must go by that alone. It returns legal moves, in the order of
    /// [`moves`](ImpartialGame::moves), among them all that change the value by XOR with it.
    pub fn candidates<I: IntoIterator<Item = M> + 'a>(list: impl FnOnce(Nimber) -> I + 'a) -> Self {
        Self::Candidates(Box::new(|change| boxed_iterator(list(change).into_iter())))
    }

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

    /// The same knowledge, with the moves under other names or for a shorter time.
    pub(crate) fn renamed<'b, N>(self, rename: fn(M) -> N) -> KnownMoves<'b, N>
    where
        'a: 'b,
        M: 'b,
        N: 'b,
    {
        match self {
            Self::Unknown => KnownMoves::Unknown,
            Self::All(moves) => KnownMoves::All(moves.into_iter().map(rename).collect()),
            Self::Any(mv) => KnownMoves::Any(mv.map(rename)),
            Self::Counted(mv, count) => KnownMoves::Counted(mv.map(rename), count),
            Self::Candidates(list) => {
                KnownMoves::candidates(move |change| list(change).map(rename))
            }
        }
    }

    /// One of the moves, if any is known for certain.
    pub(crate) fn first(self) -> Option<M> {
        match self {
            Self::Unknown | Self::Candidates(_) => None,
            Self::All(moves) => moves.into_iter().next(),
            Self::Any(mv) | Self::Counted(mv, _) => mv,
        }
    }
}

impl<M: fmt::Debug> fmt::Debug for KnownMoves<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("Unknown"),
            Self::All(moves) => write!(f, "All({moves:?})"),
            Self::Any(mv) => write!(f, "Any({mv:?})"),
            Self::Counted(mv, _) => write!(f, "Counted({mv:?}, ..)"),
            Self::Candidates(_) => f.write_str("Candidates(..)"),
        }
    }
}
