//! Many positions of one game in misère play.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};
use crate::limits::Limits;
use crate::misere::query::Backlog;
use crate::misere::solver::MisereSolver;
use crate::misere::sums::FormSum;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::sum::playable::{Board, Playable};
use crate::sum::summands::{SumMove, Summands, Undo};
use crate::sum::trials::count;

/// Something that is either borrowed or owned.
enum Held<'a, T> {
    Borrowed(&'a mut T),
    Owned(Box<T>),
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Borrowed(borrowed) => borrowed,
            Self::Owned(owned) => owned,
        }
    }
}

impl<T> DerefMut for Held<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::Borrowed(borrowed) => borrowed,
            Self::Owned(owned) => owned,
        }
    }
}

/// Many positions of one game in misère play: the counterpart of [`Sum`](crate::sum::Sum), with
/// the costs and errors of [`MisereSolver`].
///
/// One from [`MisereSolver::sum`] borrows its solver. One from [`new`](Self::new) owns it, and can
/// be a struct's field as `MisereSum<'static, G>`.
///
/// # Examples
///
/// ```
/// use impartial::games::Kayles;
/// use impartial::misere::{MisereSolver, MisereSum};
///
/// let mut sum = MisereSum::new(MisereSolver::new(Kayles::<u32>::new()), [5, 8]);
/// let best = sum.winning_move()?.expect("these rows are won");
/// sum.play(&best)?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[must_use]
pub struct MisereSum<'a, G: ImpartialGame> {
    solver: Held<'a, MisereSolver<G>>,
    summands: Summands<G::Position>,
    /// The forms of the summands, but for what is in `backlog`.
    whole: FormSum,
    backlog: Backlog<G::Position>,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// The sum of many positions of this game. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> MisereSum<'_, G> {
        MisereSum::holding(Held::Borrowed(self), Summands::new(positions))
    }
}

impl<'a, G: ImpartialGame> MisereSum<'a, G> {
    fn holding(solver: Held<'a, MisereSolver<G>>, summands: Summands<G::Position>) -> Self {
        Self { solver, summands, whole: FormSum::default(), backlog: Backlog::Everything }
    }

    /// The sum of `positions`, which owns its solver. Takes O(n).
    pub fn new(solver: MisereSolver<G>, positions: impl IntoIterator<Item = G::Position>) -> Self {
        Self::holding(Held::Owned(Box::new(solver)), Summands::new(positions))
    }

    /// Takes up a sum again, as [`Sum::from_parts`](crate::sum::Sum::from_parts).
    ///
    /// # Errors
    ///
    /// Those of [`Sum::from_parts`](crate::sum::Sum::from_parts).
    pub fn from_parts(solver: MisereSolver<G>, parts: Parts<G::Position>) -> Result<Self, Error> {
        let summands = Summands::of_parts(solver.game(), parts)?;
        Ok(Self::holding(Held::Owned(Box::new(solver)), summands))
    }
}

impl<G: ImpartialGame> MisereSum<'_, G> {
    /// The summands with their numbers of copies. With the feature `serde`, they can be stored.
    pub fn to_parts(&self) -> Parts<G::Position> {
        Parts::from_copies(self.summands.view().counted())
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.solver.game()
    }

    /// The solver.
    pub fn engine(&self) -> &MisereSolver<G> {
        &self.solver
    }

    /// The solver, for a query of its own. The sum's next query looks at every summand again.
    pub fn engine_mut(&mut self) -> &mut MisereSolver<G> {
        // The caller may even put another solver in its place.
        self.whole = FormSum::default();
        self.backlog = Backlog::Everything;
        self.summands.forget_finished();
        &mut self.solver
    }

    /// Replaces the solver's limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.solver.set_limits(limits);
    }

    /// The steps that the solver has taken, in all queries.
    pub fn steps(&self) -> u64 {
        self.solver.steps()
    }

    /// The summands.
    pub fn positions(&self) -> &[G::Position] {
        self.summands.positions()
    }

    /// How many copies of each summand there are: one, unless a move left more.
    pub fn copies(&self) -> &[u64] {
        self.summands.view().copies
    }

    /// Every legal move, lazily and summand by summand. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = SumMove<G::Move>> + '_ {
        self.summands.view().moves(self.solver.game())
    }

    /// The misère value of the whole sum.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`], such as a cycle or a limit.
    pub fn value(&mut self) -> Result<MisereValue, Error> {
        self.solver.sum_value(self.summands.view(), &mut self.backlog, &mut self.whole)
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`], such as a cycle or a limit.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.solver.sum_outcome(self.summands.view(), &mut self.backlog, &mut self.whole)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`], such as a cycle or a limit.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost sum, lazily and summand by summand. An error is the last item.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`], such as a cycle or a limit.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + '_ {
        let outcome = self.outcome();
        self.solver.sum_winning_moves(self.summands.view(), outcome, self.whole.clone())
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`], such as a cycle or a limit.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    /// Plays a move, as [`Sum::play`](crate::sum::Sum::play).
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. The sum is then unchanged.
    pub fn play(&mut self, mv: &SumMove<G::Move>) -> Result<(), Error>
    where
        G::Move: PartialEq,
    {
        self.make(mv, false).map(drop)
    }
}

impl<G: ImpartialGame> Playable for MisereSum<'_, G>
where
    G::Move: PartialEq,
{
    type Move = SumMove<G::Move>;
    type Undo = Undo<G::Position>;

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        self.summands.take_back(&undo)?;
        self.backlog.strike(&undo.played);
        Ok(())
    }
}

impl<G: ImpartialGame> Board<SumMove<G::Move>, Undo<G::Position>> for MisereSum<'_, G>
where
    G::Move: PartialEq,
{
    fn breadth(&self) -> usize {
        self.positions().len()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = SumMove<G::Move>> + '_> {
        Box::new(self.summands.view().skipping(pick).moves(self.game()))
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(&mut self, mv: &SumMove<G::Move>, is_listed: bool) -> Result<Undo<G::Position>, Error> {
        let left = self.summands.left_by(self.game(), mv.summand, &mv.mv, is_listed)?;
        let undo = self.summands.apply(self.solver.game(), mv.summand, left);
        self.backlog.record(&undo.played);
        Ok(undo)
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.set_limits(edit(self.solver.forms.limits().clone()));
    }
}

impl<G: ImpartialGame> fmt::Debug for MisereSum<'_, G>
where
    G::Position: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.summands, f)
    }
}
