//! A move, what takes it back, and positions, whose game is chosen at run time.

use std::any::{type_name, Any};
use std::fmt::{self, Debug};
use std::sync::Arc;

use crate::engine::view::SumMove;
use crate::error::Error;
use crate::game::Parts;
use crate::sum::summands::Undo;

trait AnyMove: Debug + Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
    fn in_words(&self) -> String;
}

/// A move, and the way to print it.
struct Worded<M> {
    mv: M,
    words: fn(&M) -> String,
}

impl<M: Any + Debug + PartialEq + Send + Sync> AnyMove for Worded<M> {
    fn as_any(&self) -> &dyn Any {
        &self.mv
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(&self.mv)
    }

    fn in_words(&self) -> String {
        (self.words)(&self.mv)
    }
}

impl<M: Debug> Debug for Worded<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.mv, f)
    }
}

/// The words for a move in a game that gives none. A closure's move says which positions `P` it leaves.
pub(super) fn default_words<P: Any + Debug, M: Any + Debug>(mv: &M) -> String {
    let Some(parts) = (mv as &dyn Any).downcast_ref::<Parts<P>>() else {
        return format!("{mv:?}");
    };
    Parts::from_copies(parts.counted().map(|(part, copies)| (format!("{part:?}"), copies)))
        .to_string()
}

/// A move in a [`MixedSum`](crate::sum::MixedSum) or a
/// [`MixedMisereSum`](crate::misere::MixedMisereSum).
///
/// One that a sum has given prints in its game's [words](crate::ImpartialGame::move_words), with its
/// place. One from [`new`](Self::new) knows no game, and prints its `Debug` form.
///
/// # Examples
///
/// ```
/// use impartial::games::{Nim, Take};
/// use impartial::sum::{MixedMove, MixedSum};
/// use impartial::Solver;
///
/// let mut sum = MixedSum::new();
/// let term = sum.push(Solver::new(Nim::<u32>::new()), [3, 5]);
/// let best = sum.winning_move()?.unwrap();
/// assert_eq!(best.mv(), Some(&Take(2u32)));
/// assert_eq!(best.to_string(), "take 2 in summand 1 of term 0");
/// sum.play(&MixedMove::new(term, 1, Take(2u32)))?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MixedMove {
    term: usize,
    summand: usize,
    mv: Arc<dyn AnyMove>,
}

impl PartialEq for MixedMove {
    fn eq(&self, other: &Self) -> bool {
        (self.term, self.summand) == (other.term, other.summand)
            && (*self.mv).equals((*other.mv).as_any())
    }
}

impl MixedMove {
    /// The move `mv` in that summand of that term. Its type must be the game's own `Move`.
    pub fn new(
        term: usize,
        summand: usize,
        mv: impl Any + Debug + PartialEq + Send + Sync,
    ) -> Self {
        Self::in_term(term, SumMove { summand, mv }, |mv| format!("{mv:?}"))
    }

    /// The index that the sum's `push` gave the game.
    #[must_use]
    pub fn term(&self) -> usize {
        self.term
    }

    /// The index of the position within its term.
    #[must_use]
    pub fn summand(&self) -> usize {
        self.summand
    }

    /// The move itself, if `M` is its type.
    #[must_use]
    pub fn mv<M: Any>(&self) -> Option<&M> {
        (*self.mv).as_any().downcast_ref()
    }

    pub(super) fn in_term<M: Any + Debug + PartialEq + Send + Sync>(
        term: usize,
        SumMove { summand, mv }: SumMove<M>,
        words: fn(&M) -> String,
    ) -> Self {
        Self { term, summand, mv: Arc::new(Worded { mv, words }) }
    }

    /// The move itself, or an error if `M` is not its type.
    pub(crate) fn typed<M: Any>(&self) -> Result<&M, Error> {
        self.mv().ok_or_else(|| {
            let wanted = type_name::<M>();
            Error::illegal(format!(
                "term {} takes moves of type {wanted}, unlike {:?}",
                self.term, self.mv
            ))
        })
    }
}

impl fmt::Display for MixedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in summand {} of term {}", self.mv.in_words(), self.summand, self.term)
    }
}

/// What is needed to take back a move in a sum of different games.
#[derive(Debug)]
pub struct MixedUndo {
    term: usize,
    undo: Box<dyn Any + Send>,
}

impl MixedUndo {
    /// Joins an index to what [`undo`](Self::undo) gave, to take up a history that was stored.
    pub fn new<P: Any + Send>(term: usize, undo: Undo<P>) -> Self {
        Self { term, undo: Box::new(undo) }
    }

    /// The index of the term in which the move was made.
    #[must_use]
    pub fn term(&self) -> usize {
        self.term
    }

    /// What takes the move back within that term, if `P` is the type of its positions.
    #[must_use]
    pub fn undo<P: Any>(&self) -> Option<&Undo<P>> {
        self.undo.downcast_ref()
    }

    pub(super) fn typed<P: Any>(&self) -> Result<&Undo<P>, Error> {
        self.undo().ok_or_else(|| Error::illegal("that move was made in another sum"))
    }
}

/// A copy of the positions of a sum of different games, from
/// [`snapshot`](crate::sum::Playable::snapshot).
#[derive(Debug)]
pub struct MixedParts(pub(super) Vec<Box<dyn Any + Send>>);

impl MixedParts {
    /// The summands of a term, if there is one and `P` is their type.
    #[must_use]
    pub fn of_term<P: Any>(&self, term: usize) -> Option<&Parts<P>> {
        self.0.get(term)?.downcast_ref()
    }
}
