//! Pruned search.

mod expansion;
mod frame;
mod knowledge;
mod memory;
mod recall;
#[cfg(feature = "serde")]
mod saving;
mod shared;
mod state;
mod table;
mod team;
mod worker;

use std::fmt;
use std::thread;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::state::State;
use crate::search::team::{as_team, Team};
use crate::sum::engine::{Engine, Plan, Solve};
use crate::sum::query::lone_winning_move;
use crate::sum::summands::View;
use crate::sum::trials::count;
use crate::sum::valuer::{planned_moves, sum_value};
use crate::sum::{Sum, SumMove};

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
}

impl<G: ImpartialGame> Search<G> {
    /// A search with an empty table, the default [`Limits`] and one thread.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, state: State::new() }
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
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.sum_grundy(std::slice::from_ref(position), &[1])
    }

    /// Whether the player to move wins. It asks only whether the value is zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Cram, Search};
    ///
    /// let board = Cram::new(4, 4)?;
    /// assert!(Search::new(&board).outcome(&board.start())?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(!self.sum_equals(std::slice::from_ref(position), &[1], Nimber::ZERO)?))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost.
    ///
    /// Where there are thousands of moves, the game's [`known_moves`](ImpartialGame::known_moves)
    /// may choose another winning move.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        lone_winning_move(self, position)
    }

    /// Every move to a lost position: [`moves_to`](Self::moves_to) the value zero.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        self.moves_to(position, Nimber::ZERO)
    }

    /// The number of [`winning_moves`](Self::winning_moves). For most games, it goes through them.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
    pub fn count_winning_moves(&mut self, position: &G::Position) -> Result<u64, Error> {
        self.game.validate(position)?;
        self.game.known_count(position).map_or_else(|| count(self.winning_moves(position)), Ok)
    }

    /// Every move that leaves the given value, lazily and in the order of
    /// [`ImpartialGame::moves`]. Each move costs one question. An error is the last item.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Search`]: a cycle, a limit, or a position that the game refuses.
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

    /// The steps of all queries. A position counts again each time its options are examined.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }
}

impl<G: ImpartialGame> Engine for Search<G> {
    type Game = G;
}

impl<G: ImpartialGame> Solve<G> for Search<G> {
    fn rules(&self) -> &G {
        &self.game
    }

    fn replace_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn current_limits(&self) -> &Limits {
        &self.state.meter.limits
    }

    fn steps_taken(&self) -> u64 {
        self.steps()
    }

    fn prunes(&self, _: Option<Nimber>) -> bool {
        true
    }

    fn start_query(&mut self) {
        self.state.begin_query();
    }

    fn value_unless(
        &mut self,
        summands: impl Iterator<Item = (G::Position, u64)> + Clone,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        sum_value(&mut self.state, &self.game, summands, wanted, self.game.always_ends())
    }

    fn planned_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        plan: Result<Plan, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        planned_moves(&mut self.state, &self.game, view, plan)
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
