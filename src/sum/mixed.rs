//! Sums of different games, put together at run time.

use std::any::{type_name, Any};
use std::fmt::{self, Debug};
use std::rc::Rc;

use crate::error::Error;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::{until_error, Engine};
use crate::sum::many::{MoveOf, PositionOf, Sum};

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

/// A move in a [`MixedSum`].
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

    /// The index that [`MixedSum::push`] gave the game.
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
}

type Moves<'a> = Box<dyn Iterator<Item = Result<MixedMove, Error>> + 'a>;

trait Term: Debug {
    fn value(&mut self) -> Result<Nimber, Error>;
    fn legal(&self, term: usize) -> Box<dyn Iterator<Item = MixedMove> + '_>;
    fn changing(&mut self, term: usize, change: Nimber) -> Moves<'_>;
    fn apply(&mut self, mv: &MixedMove) -> Result<(), Error>;
    fn summands(&self) -> &dyn Any;
}

impl<E: Engine> Term for Sum<E>
where
    PositionOf<E>: Any + Debug,
    MoveOf<E>: Any + Debug + PartialEq,
{
    fn value(&mut self) -> Result<Nimber, Error> {
        self.grundy()
    }

    fn legal(&self, term: usize) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        Box::new(self.moves().map(move |found| MixedMove::new(term, found.summand, found.mv)))
    }

    fn changing(&mut self, term: usize, change: Nimber) -> Moves<'_> {
        match self.grundy() {
            Ok(value) => Box::new(self.moves_to(value ^ change).map(move |found| {
                found.map(|found| MixedMove::new(term, found.summand, found.mv))
            })),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    }

    fn apply(&mut self, mv: &MixedMove) -> Result<(), Error> {
        let wrong_type = || {
            let (term, wanted) = (mv.term, type_name::<MoveOf<E>>());
            Error::illegal(format!("term {term} takes moves of type {wanted}, unlike {:?}", mv.mv))
        };
        self.play_in(mv.summand, mv.mv().ok_or_else(wrong_type)?)
    }

    fn summands(&self) -> &dyn Any {
        &self.positions
    }
}

/// A sum of different games, each with its own engine and memo.
///
/// Each term is some positions of one game. A query costs that query on every term, and has the
/// errors of their engines. It asks nothing of them about threads, so neither it nor its moves
/// are `Send`.
///
/// ```
/// use impartial::games::{Kayles, Nim, Take};
/// use impartial::{sum::MixedSum, Solver};
///
/// let mut sum = MixedSum::new();
/// let nim = sum.push(Solver::new(Nim::<u64>::new()), [15, 5]);
/// sum.push(Solver::new(Kayles::<u64>::new()), [70]);
///
/// let best = sum.winning_move()?.expect("15 ^ 5 ^ 6 is not zero");
/// assert_eq!((best.term(), best.mv()), (nim, Some(&Take(12u64))));
/// sum.play(&best)?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct MixedSum<'a> {
    terms: Vec<Box<dyn Term + 'a>>,
}

impl<'a> MixedSum<'a> {
    /// The empty sum.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a term, and returns its index, which never changes. Takes O(positions).
    pub fn push<E: Engine + 'a>(
        &mut self,
        engine: E,
        positions: impl IntoIterator<Item = PositionOf<E>>,
    ) -> usize
    where
        PositionOf<E>: Any + Debug,
        MoveOf<E>: Any + Debug + PartialEq,
    {
        self.terms.push(Box::new(Sum::new(engine, positions)));
        self.terms.len() - 1
    }

    /// The summands of a term, if there is one and `P` is their type.
    #[must_use]
    pub fn positions<P: Any>(&self, term: usize) -> Option<&[P]> {
        self.terms.get(term)?.summands().downcast_ref::<Vec<P>>().map(Vec::as_slice)
    }

    /// Every legal move, lazily and term by term. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = MixedMove> + '_ {
        let terms: &[Box<dyn Term + '_>] = &self.terms;
        terms.iter().enumerate().flat_map(|(index, term)| term.legal(index))
    }

    /// The Grundy value: the XOR of the terms' values.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.terms.iter_mut().map(|term| term.value()).sum()
    }

    /// Whether the player to move wins.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.grundy().map(Nimber::outcome)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost.
    pub fn winning_move(&mut self) -> Result<Option<MixedMove>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost sum, those that raise a summand's value included.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.boxed_moves_to(Nimber::ZERO)
    }

    /// Every move that leaves the sum with the given value, lazily and term by term. An error is
    /// the last item.
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.boxed_moves_to(value)
    }

    /// The box hides the lifetime of the terms, which Rust 1.75 lets no `impl` type capture.
    fn boxed_moves_to(&mut self, value: Nimber) -> Moves<'_> {
        let change = match self.grundy() {
            Ok(total) => total ^ value,
            Err(error) => return Box::new(std::iter::once(Err(error))),
        };
        let terms = self.terms.iter_mut().enumerate();
        Box::new(until_error(terms.flat_map(move |(index, term)| term.changing(index, change))))
    }

    /// Plays a move, as [`Sum::play`] does within its term.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such term, summand or move, or the move is of
    /// another type. The sum is then unchanged.
    pub fn play(&mut self, mv: &MixedMove) -> Result<(), Error> {
        let count = self.terms.len();
        match self.terms.get_mut(mv.term) {
            Some(term) => term.apply(mv),
            None => Err(Error::illegal(format!(
                "no term {} in a sum of {count}, counted from 0",
                mv.term
            ))),
        }
    }
}

/// Prints the move's `Debug` form with its place.
impl fmt::Display for MixedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in summand {} of term {}", self.mv, self.summand, self.term)
    }
}
