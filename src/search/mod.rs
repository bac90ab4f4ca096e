//! Pruned search.

mod expansion;
mod knowledge;
mod memory;
mod state;
mod table;
mod team;
mod worker;

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::state::State;
use crate::search::table::Table;
use crate::search::team::as_team;
use crate::search::worker::Shared;
use crate::solver::evaluator::Evaluator;
use crate::sum::engine::{until_error, Engine, Solve};
use crate::sum::{Sum, SumMove};

/// Answers the questions of a [`Solver`](crate::Solver) while visiting a small share of the
/// positions.
///
/// It asks whether a position has a certain value, which one option can refute, and in a sum it
/// values only the smaller parts. The game's [`split`](ImpartialGame::split) and
/// [`difficulty`](ImpartialGame::difficulty) matter most to its speed. The value of a position
/// with a [`dense_index`](ImpartialGame::dense_index) comes from a flat table, as in the solver.
///
/// # Cost
///
/// Time is exponential in general. The table grows up to the memory limit and then replaces
/// entries, which costs time but never changes an answer. Nothing recurses.
///
/// # Errors
///
/// Every query can end with an error of its [`Limits`], or with [`Error::Cycle`] if it meets
/// one. What was learned until then is kept, and later answers are right.
///
/// ```
/// use impartial::{games::Cram, Search};
///
/// let board = Cram::new(4, 5)?;
/// assert_eq!(Search::new(&board).grundy(&board.start())?.get(), 2);
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Search<G: ImpartialGame> {
    game: G,
    state: State<G>,
}

impl<G: ImpartialGame> Search<G> {
    /// A search with an empty table, the default [`Limits`] and one thread.
    #[must_use]
    pub fn new(game: G) -> Self {
        let (shared, dense) = (Shared::new(Limits::new()), Evaluator::new(Limits::new()));
        Self {
            game,
            state: State { shared, dense, team: None, cycle: Vec::new(), earlier_steps: 0 },
        }
    }

    /// Replaces the limits. The table is kept unless the memory limit changes.
    ///
    /// Whatever that limit, the line of play may take 1 MiB.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        if limits.memory != self.state.shared.limits.memory {
            self.state.earlier_steps += self.state.dense.solved;
            self.state.shared.table = Table::new(limits.memory);
            self.state.dense = Evaluator::new(limits.clone());
        }
        self.state.dense.limits = limits.clone();
        self.state.shared.limits = limits;
        self
    }

    /// Uses up to this many threads, which share the table. No answer depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let threads = threads.min(thread::available_parallelism().map_or(1, usize::from).max(2));
        self.state.team = (threads > 1).then_some((threads, as_team::<G>));
        self
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `position`. See [`Search`] for the cost and the errors.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.sum_grundy(std::slice::from_ref(position), &[1])
    }

    /// Whether the player to move wins. It asks only whether the value is zero.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(!self.sum_equals(std::slice::from_ref(position), &[1], Nimber::ZERO)?))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.winning_moves(position).next().transpose()
    }

    /// Every move to a lost position: [`moves_to`](Self::moves_to) the value zero.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        self.moves_to(position, Nimber::ZERO)
    }

    /// Every move that leaves the given value, lazily and in the order of
    /// [`ImpartialGame::moves`]. Each move costs one question. An error is the last item.
    pub fn moves_to<'a>(
        &'a mut self,
        position: &'a G::Position,
        value: Nimber,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        self.sum_moves_to(std::slice::from_ref(position), &[1], value)
            .map(|found| found.map(|found| found.mv))
    }

    /// The sum of many positions of this game, which shares this table. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// After [`Error::Cycle`], the positions of the cycle, as [`Solver::cycle`](crate::Solver::cycle).
    pub fn cycle(&self) -> &[G::Position] {
        &self.state.cycle
    }

    /// The number of times that a position's options have been listed, in all queries.
    pub fn steps(&self) -> u64 {
        self.state.earlier_steps + self.state.shared.steps.load(Relaxed) + self.state.dense.solved
    }
}

impl<G: ImpartialGame> Engine for Search<G> {
    type Game = G;
}

impl<G: ImpartialGame> Solve<G> for Search<G> {
    fn rules(&self) -> &G {
        &self.game
    }

    fn sum_grundy(&mut self, positions: &[G::Position], copies: &[u64]) -> Result<Nimber, Error> {
        self.state.begin_query();
        self.state.value(&self.game, positions.iter().cloned().zip(copies.iter().copied()))
    }

    fn sum_equals(
        &mut self,
        positions: &[G::Position],
        copies: &[u64],
        value: Nimber,
    ) -> Result<bool, Error> {
        self.state.begin_query();
        self.state.equals(&self.game, positions.iter().cloned().zip(copies.iter().copied()), value)
    }

    fn sum_moves_to<'a>(
        &'a mut self,
        positions: &'a [G::Position],
        copies: &'a [u64],
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        // A lone part needs no value. Otherwise the change lets closed forms offer their candidates.
        let is_open = |position: &G::Position| {
            self.game
                .split(position.clone())
                .into_iter()
                .map(|part| self.game.known_value(&part))
                .eq([None])
        };
        let change = match positions {
            [position] if copies == [1] && is_open(position) => {
                self.sum_equals(positions, copies, value).map(|equal| equal.then_some(Nimber::ZERO))
            }
            _ => self.sum_grundy(positions, copies).map(|total| Some(total ^ value)),
        };
        let (failure, change) = (change.clone().err(), change.unwrap_or(Some(Nimber::ZERO)));
        let (game, state) = (&self.game, &mut self.state);
        let movable = positions.iter().enumerate().filter(move |_| change != Some(Nimber::ZERO));
        let candidates = movable.flat_map(move |(summand, position)| {
            let offered =
                change.map(|change| game.candidate_moves(position, change)).into_iter().flatten();
            let all = change.is_none().then(|| game.moves(position)).into_iter().flatten();
            offered.chain(all).map(move |mv| SumMove { summand, mv })
        });
        let mut check = move |found: SumMove<G::Move>| {
            let position = &positions[found.summand];
            let wanted = change.map_or(Ok(value), |change| {
                state.value(game, [(position.clone(), 1)]).map(|own| own ^ change)
            })?;
            Ok(state.equals(game, game.play_copies(position, &found.mv), wanted)?.then_some(found))
        };
        until_error(
            failure
                .map(Err)
                .into_iter()
                .chain(candidates.filter_map(move |found| check(found).transpose())),
        )
    }
}

impl<G: ImpartialGame + fmt::Debug> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("game", &self.game)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
