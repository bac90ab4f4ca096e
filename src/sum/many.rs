//! Many positions of one game.

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::Engine;
use crate::sum::playable::{Board, Playable};
use crate::sum::query::Account;
use crate::sum::summands::{SumMove, Summands, Undo};
use crate::sum::trials::count;

pub(crate) type PositionOf<E> = <<E as Engine>::Game as ImpartialGame>::Position;
pub(crate) type MoveOf<E> = <<E as Engine>::Game as ImpartialGame>::Move;

/// Many positions of one game, with the engine that values them.
///
/// A query costs the engine's query on each summand, and has the engine's errors. The sum
/// remembers its value, so after a move a query pays only for what the move changed.
///
/// # Examples
///
/// ```
/// use impartial::{games::{Nim, Take}, sum::SumMove, Solver};
///
/// let mut solver = Solver::new(Nim::<u64>::new());
/// let mut sum = solver.sum([15, 5, 8]);
/// let best = SumMove { summand: 0, mv: Take(2) };
/// assert_eq!(sum.winning_move()?, Some(best));
/// sum.play(&best)?;
/// assert_eq!(sum.positions(), [13, 5, 8]);
/// assert!(sum.play(&SumMove { summand: 1, mv: Take(6) }).is_err());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sum<E: Engine> {
    pub(super) engine: E,
    pub(super) summands: Summands<PositionOf<E>>,
    pub(super) account: Account<PositionOf<E>>,
}

impl<E: Engine> Sum<E> {
    /// The sum of `positions`, in O(n). It owns or borrows the engine, as given.
    pub fn new(engine: E, positions: impl IntoIterator<Item = PositionOf<E>>) -> Self {
        Self { engine, summands: Summands::new(positions), account: Account::new() }
    }

    /// Takes up a sum again, from what [`to_parts`](Self::to_parts) gave.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond 2^63 summands, and [`Error::Invalid`] for several of a game that
    /// has misère play built in.
    pub fn from_parts(engine: E, parts: Parts<PositionOf<E>>) -> Result<Self, Error> {
        let summands = Summands::of_parts(engine.rules(), parts)?;
        Ok(Self { engine, summands, account: Account::new() })
    }

    /// The summands with their numbers of copies. With the feature `serde`, they can be stored.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, sum::Sum, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// let saved = solver.sum([5, 8]).to_parts();
    /// assert_eq!(Sum::from_parts(solver, saved)?.positions(), [5, 8]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn to_parts(&self) -> Parts<PositionOf<E>> {
        Parts::from_copies(self.summands.view().counted())
    }

    /// The rules.
    pub fn game(&self) -> &E::Game {
        self.engine.rules()
    }

    /// The engine.
    pub fn engine(&self) -> &E {
        &self.engine
    }

    /// The engine, for a query of its own. The sum's next query looks at every summand again.
    pub fn engine_mut(&mut self) -> &mut E {
        // The caller may even put an engine with other rules in its place.
        self.account = Account::new();
        self.summands.forget_finished();
        &mut self.engine
    }

    /// Replaces the engine's limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.engine.replace_limits(limits);
    }

    /// The steps that the engine has taken, in all queries.
    pub fn steps(&self) -> u64 {
        self.engine.steps_taken()
    }

    /// The summands.
    pub fn positions(&self) -> &[PositionOf<E>] {
        self.summands.view().positions
    }

    /// How many copies of each summand there are: one, unless a move left more.
    pub fn copies(&self) -> &[u64] {
        self.summands.view().copies
    }

    /// Every legal move, lazily and summand by summand. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = SumMove<MoveOf<E>>> + '_ {
        self.summands.view().moves(self.engine.rules())
    }

    /// The Grundy value: the XOR of the summands' values.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.account.grundy(&mut self.engine, self.summands.view())
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        let is_lost = self.account.equals(&mut self.engine, self.summands.view(), Nimber::ZERO)?;
        Ok(Outcome::win_if(!is_lost))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost.
    ///
    /// Where a summand has thousands of moves, its game's
    /// [`known_moves`](ImpartialGame::known_moves) may choose another winning move.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::{Nim, Take};
    /// use impartial::Solver;
    ///
    /// let best = Solver::new(Nim::<u32>::new()).sum([3, 4, 5]).winning_move()?.unwrap();
    /// assert_eq!((best.summand, best.mv), (0, Take(2)));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<MoveOf<E>>>, Error> {
        self.account.move_to(&mut self.engine, self.summands.view(), Nimber::ZERO)
    }

    /// Every move to a lost sum, those that raise a summand's value included.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn winning_moves(
        &mut self,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        self.moves_to(Nimber::ZERO)
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    /// Every move that leaves the sum with the given value, lazily, by summand and then in the
    /// order of [`ImpartialGame::moves`]. An error is the last item.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        let plan = self.account.plan(&mut self.engine, self.summands.view(), value);
        self.engine.planned_moves(self.summands.view(), plan)
    }

    /// Plays a move, after the game's own check. The parts that it leaves take the place of its
    /// summand, so later summands may change their index. That shifts the summands on the shorter
    /// side of it, unless the move leaves exactly one part.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::{Kayles, Pins};
    /// use impartial::{sum::SumMove, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// let mut rows = solver.sum([5]);
    /// rows.play(&SumMove { summand: 0, mv: Pins { first: 2, last: 2 } })?;
    /// assert_eq!(rows.positions(), [1, 3]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such summand or move. The sum is then unchanged.
    pub fn play(&mut self, mv: &SumMove<MoveOf<E>>) -> Result<(), Error>
    where
        MoveOf<E>: PartialEq,
    {
        let left = self.summands.left_if_legal(self.engine.rules(), mv.summand, &mv.mv)?;
        self.apply(mv.summand, left);
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        summand: usize,
        left: Parts<PositionOf<E>>,
    ) -> Undo<PositionOf<E>> {
        let undo = self.summands.apply(self.engine.rules(), summand, left);
        self.account.record(&undo.played);
        undo
    }

    pub(super) fn take_back(&mut self, undo: &Undo<PositionOf<E>>) -> Result<(), Error> {
        self.summands.take_back(undo)?;
        self.account.strike(&undo.played);
        Ok(())
    }
}

impl<E: Engine> Playable for Sum<E>
where
    MoveOf<E>: PartialEq,
{
    type Move = SumMove<MoveOf<E>>;
    type Undo = Undo<PositionOf<E>>;

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        self.take_back(&undo)
    }
}

impl<E: Engine> Board<SumMove<MoveOf<E>>, Undo<PositionOf<E>>> for Sum<E>
where
    MoveOf<E>: PartialEq,
{
    fn breadth(&self) -> usize {
        self.positions().len()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = SumMove<MoveOf<E>>> + '_> {
        Box::new(self.summands.view().skipping(pick).moves(self.engine.rules()))
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<SumMove<MoveOf<E>>>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(
        &mut self,
        mv: &SumMove<MoveOf<E>>,
        is_listed: bool,
    ) -> Result<Undo<PositionOf<E>>, Error> {
        let left = self.summands.left_by(self.engine.rules(), mv.summand, &mv.mv, is_listed)?;
        Ok(self.apply(mv.summand, left))
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.set_limits(edit(self.engine.current_limits().clone()));
    }
}

impl<E: Engine> fmt::Debug for Sum<E>
where
    PositionOf<E>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.summands, f)
    }
}
