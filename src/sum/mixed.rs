//! Sums of different games, put together at run time.

use std::any::Any;
use std::fmt::Debug;

use crate::error::Error;
use crate::game::Parts;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::Engine;
use crate::sum::many::{MoveOf, PositionOf, Sum};
use crate::sum::mixed_move::{MixedMove, MixedUndo};
use crate::sum::mixed_term::MixedTerm;
use crate::sum::playable::{Board, Playable};
use crate::sum::summands::Summands;
use crate::sum::terms::Terms;
use crate::sum::trials::count;

/// A sum of different games, each with its own engine and memo.
///
/// Each term is some positions of one game. The first query costs that query on every term, and
/// later ones only on the terms that were played in. It has the errors of their engines. It asks
/// nothing of them about threads; a [`SendSum`](crate::sum::SendSum) does, and can cross to another.
///
/// # Examples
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
pub struct MixedSum<'a>(Terms<dyn MixedTerm + 'a>);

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
        self.push_sum(Sum::new(engine, positions))
    }

    /// Adds a whole sum as a term, such as one from [`Sum::from_parts`], and returns its index.
    pub fn push_sum<E: Engine + 'a>(&mut self, sum: Sum<E>) -> usize
    where
        PositionOf<E>: Any + Debug,
        MoveOf<E>: Any + Debug + PartialEq,
    {
        self.0.push_term(Box::new(sum))
    }

    /// Replaces the limits of every term's engine. Each has them to itself.
    pub fn set_limits(&mut self, limits: Limits) {
        self.0.edit_each(&mut |_| limits.clone());
    }

    /// The steps that the terms' engines have taken, in all queries.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.0.total_steps()
    }

    /// The summands of a term, if there is one and `P` is their type.
    #[must_use]
    pub fn positions<P: Any>(&self, term: usize) -> Option<&[P]> {
        self.0.summands_of(term).map(Summands::positions)
    }

    /// How many copies of each summand a term has, if there is such a term.
    #[must_use]
    pub fn copies(&self, term: usize) -> Option<&[u64]> {
        Some(self.0.terms.get(term)?.counts())
    }

    /// The summands of a term as [`Sum::to_parts`] gives them, if `P` is their type.
    #[must_use]
    pub fn to_parts<P: Any + Clone>(&self, term: usize) -> Option<Parts<P>> {
        Some(Parts::from_copies(self.0.summands_of(term)?.view().counted()))
    }

    /// Every legal move, lazily and term by term. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = MixedMove> + '_ {
        self.0.legal_from(0)
    }

    /// The Grundy value: the XOR of the terms' values.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.0.value_without(None)
    }

    /// The Grundy value of one term, or `None` if there is no such term.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn term_grundy(&mut self, term: usize) -> Result<Option<Nimber>, Error> {
        self.0.terms.get_mut(term).map(|term| term.value()).transpose()
    }

    /// Whether the player to move wins. A [`Search`](crate::Search), or a game with a closed form
    /// for its outcome, is asked only whether it cancels the other terms.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.0.who_wins()
    }

    /// A winning move, or `None` if the sum is lost, as [`Sum::winning_move`].
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn winning_move(&mut self) -> Result<Option<MixedMove>, Error> {
        self.0.find_win()
    }

    /// Every move to a lost sum, those that raise a summand's value included.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.0.boxed_moves_to(Nimber::ZERO)
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    /// Every move that leaves the sum with the given value, lazily and term by term. An error is
    /// the last item.
    ///
    /// # Errors
    ///
    /// Those of the terms' engines, such as a cycle or a limit.
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.0.boxed_moves_to(value)
    }

    /// Plays a move, as [`Sum::play`] does within its term.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such term, summand or move, or the move is of
    /// another type. The sum is then unchanged.
    pub fn play(&mut self, mv: &MixedMove) -> Result<(), Error> {
        self.0.make_in_term(mv, false).map(drop)
    }
}

impl Playable for MixedSum<'_> {
    type Move = MixedMove;
    type Undo = MixedUndo;

    fn undo(&mut self, undo: MixedUndo) -> Result<(), Error> {
        self.0.undo_in_term(&undo)
    }
}

impl Board<MixedMove, MixedUndo> for MixedSum<'_> {
    fn breadth(&self) -> usize {
        self.0.total_summands()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        self.0.legal_from(pick)
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<MixedMove>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(&mut self, mv: &MixedMove, is_listed: bool) -> Result<MixedUndo, Error> {
        self.0.make_in_term(mv, is_listed)
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.0.edit_each(edit);
    }
}
