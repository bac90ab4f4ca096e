//! A move whose game is chosen at run time.

use std::any::{type_name, Any};
use std::fmt::{self, Debug};
use std::rc::Rc;

use crate::error::Error;
use crate::sum::summands::{SumMove, Undo};

trait AnyMove: Debug {
    fn as_any(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<M: Any + Debug + PartialEq> AnyMove for M {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A move in a [`MixedSum`](crate::sum::MixedSum) or a
/// [`MixedMisereSum`](crate::misere::MixedMisereSum).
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
/// assert_eq!(sum.winning_move()?.unwrap().mv(), Some(&Take(2u32)));
/// sum.play(&MixedMove::new(term, 1, Take(2u32)))?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MixedMove {
    term: usize,
    summand: usize,
    mv: Rc<dyn AnyMove>,
}

impl PartialEq for MixedMove {
    fn eq(&self, other: &Self) -> bool {
        (self.term, self.summand) == (other.term, other.summand)
            && (*self.mv).equals((*other.mv).as_any())
    }
}

impl MixedMove {
    /// The move `mv` in that summand of that term. Its type must be the game's own `Move`.
    pub fn new(term: usize, summand: usize, mv: impl Any + Debug + PartialEq) -> Self {
        let mv = Rc::new(mv);
        Self { term, summand, mv }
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

    pub(crate) fn in_term(term: usize, found: SumMove<impl Any + Debug + PartialEq>) -> Self {
        Self::new(term, found.summand, found.mv)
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

/// Prints the move's `Debug` form with its place.
impl fmt::Display for MixedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in summand {} of term {}", self.mv, self.summand, self.term)
    }
}

/// What is needed to take back a move in a sum of different games.
#[derive(Debug)]
pub struct MixedUndo {
    pub(crate) term: usize,
    undo: Box<dyn Any>,
}

impl MixedUndo {
    pub(crate) fn new<P: Any>(term: usize, undo: Undo<P>) -> Self {
        Self { term, undo: Box::new(undo) }
    }

    pub(crate) fn typed<P: Any>(&self) -> Result<&Undo<P>, Error> {
        self.undo.downcast_ref().ok_or_else(|| Error::illegal("that move was made in another sum"))
    }
}

/// Moves of any term. An error is the last item.
pub(crate) type Moves<'a> = Box<dyn Iterator<Item = Result<MixedMove, Error>> + 'a>;

/// Ends a listing after its first error.
pub(crate) fn until_error<'a>(
    moves: impl Iterator<Item = Result<MixedMove, Error>> + 'a,
) -> Moves<'a> {
    let mut moves = Some(moves);
    Box::new(std::iter::from_fn(move || {
        let item = moves.as_mut()?.next()?;
        if item.is_err() {
            moves = None;
        }
        Some(item)
    }))
}
