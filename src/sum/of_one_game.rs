//! Many positions of one game.

use std::fmt;

use crate::engine::interface::{Engine, MoveOf, PositionOf, TotalOf};
use crate::engine::judge::{Convention, Judge};
use crate::engine::ledger::Ledger;
use crate::engine::listing::count;
use crate::engine::query::Query;
use crate::engine::solved::Solved;
use crate::engine::view::SumMove;
use crate::error::Error;
use crate::game::vetting::{is_closing, play_legal};
use crate::game::{try_play, ImpartialGame, Parts};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::play::playable::{rotation, spread, Ask, Playable};
use crate::sum::summands::{Summands, Undo};
use crate::support::boxing::boxed_iterator;

/// Many positions of one game, with the [`Engine`] that solves them, in that engine's convention.
///
/// The engine may be owned, borrowed, or a read-only [`Solved`] view. A query costs the engine's query
/// on each summand, and has the engine's errors. The sum remembers what it has found, so after a move
/// a query pays only for what the move changed.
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
    pub(crate) engine: E,
    pub(super) summands: Summands<PositionOf<E>>,
    pub(super) ledger: Ledger<PositionOf<E>, E::Value>,
}

impl<E: Engine> Sum<E> {
    /// The sum of `positions`, in O(n). It owns or borrows the engine, as given.
    pub fn new(engine: E, positions: impl IntoIterator<Item = PositionOf<E>>) -> Self {
        Self { engine, summands: Summands::new(positions), ledger: Ledger::new() }
    }

    /// Takes up a sum again, from what [`to_parts`](Self::to_parts) gave.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond 2^63 summands, and [`Error::Invalid`] for several of a game that
    /// has misère play built in.
    pub fn from_parts(engine: E, parts: Parts<PositionOf<E>>) -> Result<Self, Error> {
        let summands = Summands::of_parts(engine.game(), parts)?;
        Ok(Self { engine, summands, ledger: Ledger::new() })
    }

    /// The summands with their numbers of copies. With the feature `serde`, they can be stored.
    pub fn to_parts(&self) -> Parts<PositionOf<E>> {
        Parts::from_copies(self.summands.view().counted())
    }

    /// The rules.
    pub fn game(&self) -> &E::Game {
        self.engine.game()
    }

    /// The engine.
    pub fn engine(&self) -> &E {
        &self.engine
    }

    /// The engine, for a query of its own. The sum's next query looks at every summand again.
    pub fn engine_mut(&mut self) -> &mut E {
        // The caller may even put an engine with other rules in its place.
        self.ledger = Ledger::new();
        self.summands.forget_finished();
        &mut self.engine
    }

    /// Replaces the engine's limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.engine.set_limits(limits);
    }

    /// The steps that the engine has taken, in all queries.
    pub fn steps(&self) -> u64 {
        self.engine.steps()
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
        let unfinished = self.summands.view().finished..self.positions().len();
        unfinished.flat_map(|summand| self.summands.moves_in(self.engine.game(), summand))
    }

    /// The Grundy value of the whole sum, or in misère play its misère value.
    pub fn value(&mut self) -> Result<E::Value, Error> {
        let mut query = self.query()?;
        let total = query.whole_total()?;
        query.judge.value_of(&total)
    }

    /// Whether the player to move wins. In misère play, a finished game is a win with no move.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.query()?.who_wins(&Default::default())
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    ///
    /// Where a summand has thousands of moves, its game's
    /// [`known_moves`](ImpartialGame::known_moves) may choose another winning move.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<MoveOf<E>>>, Error> {
        Ok(self.query()?.seek_wins(&Default::default(), true)?.0)
    }

    /// Every move to a lost sum, lazily, by summand and then in the order of
    /// [`ImpartialGame::moves`]. Those that raise a summand's value are included.
    pub fn winning_moves(
        &mut self,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        Query::all_wins(self.query(), &Default::default())
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        Ok(self.query()?.seek_wins(&Default::default(), false)?.1)
    }

    /// Plays a move, after the game's own check. The parts that it leaves take the place of its
    /// summand, so later summands may change their index. That shifts the summands on the shorter
    /// side of it, unless the move leaves exactly one part.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such summand or move. The sum is then unchanged.
    pub fn play(&mut self, mv: &SumMove<MoveOf<E>>) -> Result<(), Error>
    where
        MoveOf<E>: PartialEq,
    {
        self.play_in(mv.summand, &mv.mv).map(drop)
    }

    /// Begins a query.
    pub(super) fn query(
        &mut self,
    ) -> Result<Query<'_, '_, E::Game, E::Value, impl Judge<'_, E::Game, E::Value> + '_>, Error>
    {
        let view = self.summands.view();
        let steps_before = self.engine.steps();
        let begun = self.engine.begin_query(self.ledger.unjudged(view).positions);
        // A quotient that has grown may have numbered its elements anew.
        if !E::Value::IS_NORMAL && self.engine.steps() != steps_before {
            self.ledger = Ledger::new();
        }
        begun.and_then(|()| Query::new(self.engine.judge(), view, &mut self.ledger))
    }

    /// The outcome beside a total, from what the engine can look up.
    pub(super) fn known_beside(&self, beside: &TotalOf<E>) -> Result<Outcome, Error> {
        let reader = self.engine.reader(self.engine.limits());
        Query::new(reader, self.summands.view(), &mut Ledger::new())?.who_wins(beside)
    }

    fn apply(&mut self, summand: usize, left: Parts<PositionOf<E>>) -> Undo<PositionOf<E>> {
        let undo = self.summands.apply(summand, left);
        self.ledger.note_gone(&undo.from, 1);
        undo.to.counted().for_each(|(part, copies)| self.ledger.note_come(part, copies));
        undo
    }

    fn revert(&mut self, undo: &Undo<PositionOf<E>>) -> Result<(), Error> {
        self.summands.take_back(undo)?;
        // In the reverse order, a move that no query has seen leaves no trace in the ledger.
        undo.to.counted().rev().for_each(|(part, copies)| self.ledger.note_gone(part, copies));
        self.ledger.note_come(&undo.from, 1);
        Ok(())
    }

    pub(super) fn play_in(
        &mut self,
        summand: usize,
        mv: &MoveOf<E>,
    ) -> Result<Undo<PositionOf<E>>, Error>
    where
        MoveOf<E>: PartialEq,
    {
        let position = self.summands.position(summand)?;
        let left = try_play(self.engine.game(), position, mv)?;
        if is_closing(self.engine.game(), position) {
            return Err(Error::illegal("the game is over"));
        }
        let undo = self.apply(summand, left);
        self.summands.skip_finished(self.engine.game());
        self.ledger.drop_bookmark();
        Ok(undo)
    }

    pub(super) fn take_back(&mut self, undo: &Undo<PositionOf<E>>) -> Result<(), Error> {
        // It may have been read from a file.
        self.engine.game().validate(&undo.from)?;
        self.ledger.drop_bookmark();
        self.revert(undo)
    }

    /// Plays a legal move until [`retract`](Self::retract). Its summand goes to the end first, so
    /// that no other has to shift.
    pub(super) fn suppose(
        &mut self,
        summand: usize,
        mv: &MoveOf<E>,
    ) -> Result<Undo<PositionOf<E>>, Error> {
        let left = play_legal(self.engine.game(), self.summands.position(summand)?, mv)?;
        let last = self.summands.swap_with_last(summand);
        Ok(self.apply(last, left))
    }

    pub(super) fn retract(
        &mut self,
        summand: usize,
        undo: &Undo<PositionOf<E>>,
    ) -> Result<(), Error> {
        self.revert(undo)?;
        self.summands.swap_with_last(summand);
        Ok(())
    }
}

impl<E: Engine<Value = Nimber>> Sum<E> {
    /// The Grundy value: the XOR of the summands' values.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.value()
    }

    /// Every move that leaves the sum with the given value, in the order of
    /// [`winning_moves`](Self::winning_moves).
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        Query::all_wins(self.query(), &value)
    }
}

impl<E: Engine, R: std::ops::Deref<Target = E> + Clone> Solved<R> {
    /// The sum of many positions, which also lists and counts winning moves. Takes O(n).
    pub fn sum(&self, positions: impl IntoIterator<Item = PositionOf<E>>) -> Sum<Self> {
        Sum::new(self.clone(), positions)
    }
}

/// A [`Sum`] of positions `P` with moves `M`, whose engine and convention are chosen at run time.
///
/// [Building an opponent](crate::manual::opponent) has an example.
pub type BoxedSum<'a, P, M = Parts<P>> =
    Box<dyn Playable<Move = SumMove<M>, Undo = Undo<P>, Snapshot = Parts<P>> + Send + 'a>;

impl<E: Engine> Playable for Sum<E>
where
    MoveOf<E>: PartialEq,
{
    type Move = SumMove<MoveOf<E>>;
    type Undo = Undo<PositionOf<E>>;
    type Snapshot = Parts<PositionOf<E>>;

    fn moves(&self) -> Box<dyn Iterator<Item = Self::Move> + '_> {
        boxed_iterator(Sum::moves(self))
    }

    fn outcome(&mut self) -> Result<Outcome, Error> {
        Sum::outcome(self)
    }

    fn winning_move(&mut self) -> Result<Option<Self::Move>, Error> {
        Sum::winning_move(self)
    }

    fn play_undoably(&mut self, mv: &Self::Move) -> Result<Self::Undo, Error> {
        self.play_in(mv.summand, &mv.mv)
    }

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        self.take_back(&undo)
    }

    fn snapshot(&self) -> Self::Snapshot {
        self.to_parts()
    }

    fn breadth(&self) -> usize {
        self.positions().len()
    }

    fn sample(&self, pick: u64, most: usize) -> Vec<Self::Move> {
        let (summands, pick) =
            rotation(self.summands.view().finished, self.positions().len(), pick);
        let moves_in = |summand| boxed_iterator(self.summands.moves_in(self.game(), summand));
        let of = |summand| spread(|| moves_in(summand), pick, most);
        summands.map(of).find(|moves| !moves.is_empty()).unwrap_or_default()
    }

    fn ask_after(&mut self, mv: &Self::Move, ask: Ask) -> Result<u64, Error> {
        let undo = self.suppose(mv.summand, &mv.mv)?;
        let as_number = |outcome: Outcome| outcome.is_win().into();
        let answer = match ask {
            Ask::Outcome => Sum::outcome(self).map(as_number),
            Ask::KnownOutcome => self.known_beside(&Default::default()).map(as_number),
            Ask::Wins(most) => count(self.winning_moves().take(most)),
        };
        self.retract(mv.summand, &undo)?;
        answer
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.engine.set_limits(edit(self.engine.limits()));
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
