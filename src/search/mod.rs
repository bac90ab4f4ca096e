//! Pruned search.

mod engine;
mod expansion;
mod frame;
mod knowledge;
mod memory;
#[cfg(feature = "serde")]
mod saving;
mod shared;
mod state;
mod table;
mod team;
mod worker;

use std::fmt;
use std::thread;

use crate::engine::interface::{wins_beside, Engine};
use crate::engine::ledger::Paused;
use crate::engine::solved::Solved;
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::state::State;
use crate::search::team::{as_team, Team};
use crate::sum::Sum;

/// Answers the questions of a [`Solver`](crate::Solver) in a game that falls into parts, and visits
/// far fewer positions. For any other game the solver is the faster.
///
/// It asks whether a position has a certain value, which one option can refute, and in a sum it
/// values only the smaller parts. The game's [`split`](ImpartialGame::split) and
/// [`difficulty`](ImpartialGame::difficulty) matter most to its speed.
///
/// # Complexity
///
/// Time is exponential in general. The table grows up to the memory limit and then replaces
/// entries, which costs time but never changes an answer. Nothing recurses.
///
/// # Errors
///
/// Every query can end with an error of its [`Limits`], or with [`Error::Cycle`] if it meets
/// one. What was learned until then is kept, and later answers are right.
///
/// # Examples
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
    paused: Paused<G::Position, Nimber>,
}

impl<G: ImpartialGame> Search<G> {
    /// A search with an empty table, the default [`Limits`] and one thread.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, state: State::new(), paused: Paused(None) }
    }

    /// Replaces the limits. The table is kept unless the memory limit changes.
    ///
    /// Whatever that limit, the line of play may take 1 MiB.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a search that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.state.set_limits(limits);
    }

    /// Uses up to this many threads, which share the table. No answer depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let threads = threads.min(thread::available_parallelism().map_or(1, usize::from).max(2));
        self.state.team = (threads > 1).then_some(Team { threads, run: as_team::<G> });
        self.state.shared.expect_threads();
        self
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `position`. [`Search`] gives the cost.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.value(position)
    }

    /// Whether the player to move wins. It asks only whether the value is zero.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        Engine::outcome(self, position)
    }

    /// A move to a lost position, or `None` if there is none, as [`Engine::winning_move`].
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        Engine::winning_move(self, position)
    }

    /// Every move to a lost position: [`moves_to`](Self::moves_to) the value zero.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        self.moves_to(position, Nimber::ZERO)
    }

    /// The number of [`winning_moves`](Self::winning_moves). For most games, it goes through them.
    pub fn count_winning_moves(&mut self, position: &G::Position) -> Result<u64, Error> {
        Engine::count_winning_moves(self, position)
    }

    /// Every move that leaves the given value, lazily and in the order of
    /// [`ImpartialGame::moves`]. Each move costs one question. An error is the last item.
    pub fn moves_to<'a>(
        &'a mut self,
        position: &'a G::Position,
        value: Nimber,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        wins_beside(self, position, value)
    }

    /// The sum of many positions of this game, which shares this table. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// A read-only view of what this search has learned, which any number of threads can use.
    ///
    /// A search proves no more than its query needs. So the view may know who wins a position but
    /// not its value, and one winning move but not the others.
    pub fn solved(&self) -> Solved<&Self> {
        Solved::new(self)
    }

    /// After [`Error::Cycle`], the positions of the cycle, as [`Solver::cycle`](crate::Solver::cycle).
    pub fn cycle(&self) -> &[G::Position] {
        &self.state.cycle
    }

    /// The steps of all queries. A position counts again each time its options are examined.
    pub fn steps(&self) -> u64 {
        self.state.steps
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
