//! Pruned search.

mod expansion;
mod knowledge;
mod memory;
mod table;
mod worker;

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::knowledge::Knowledge;
use crate::search::table::Table;
use crate::search::worker::{answer, Goal, Shared};
use crate::solver::evaluator::Evaluator;
use crate::sum::engine::{until_error, Engine, Solve};
use crate::sum::{Sum, SumMove};

/// Puts one question to a team of threads. It is behind a pointer so that only
/// [`Search::with_threads`] needs the game to be `Sync`.
type Team<G> = fn(
    usize,
    &G,
    &Shared<<G as ImpartialGame>::Position>,
    &<G as ImpartialGame>::Position,
    Goal,
) -> Answer<<G as ImpartialGame>::Position>;

/// What was learned, or an error with the cycle that caused it, if one did.
type Answer<P> = Result<Knowledge, (Error, Vec<P>)>;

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

struct State<G: ImpartialGame> {
    shared: Shared<G::Position>,
    dense: Evaluator<G::Position>,
    team: Option<(usize, Team<G>)>,
    cycle: Vec<G::Position>,
    /// The steps of the queries before the current one.
    earlier_steps: u64,
}

fn as_team<G: ImpartialGame + Sync>(
    threads: usize,
    game: &G,
    shared: &Shared<G::Position>,
    position: &G::Position,
    goal: Goal,
) -> Answer<G::Position>
where
    G::Position: Send + Sync,
{
    shared.finished.store(false, Relaxed);
    let work = || answer(game, shared, threads, position, goal);
    thread::scope(|scope| {
        // A thread that the system refuses is only one helper fewer.
        let helpers: Vec<_> =
            (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        let theirs = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        // The first to finish cancels the others, so that error counts last.
        let rank = |answer: &Answer<_>| {
            answer
                .as_ref()
                .map_or_else(|failure| 1 + u8::from(failure.0 == Error::Cancelled), |_| 0)
        };
        theirs.fold(own, |best, other| if rank(&other) < rank(&best) { other } else { best })
    })
}

impl<G: ImpartialGame> State<G> {
    fn begin_query(&mut self) {
        self.earlier_steps += self.shared.steps.swap(0, Relaxed);
        self.dense.begin_query();
        self.cycle.clear();
    }

    /// The value of a part from the flat table, if it has an index and the table fits.
    fn dense_value(&mut self, game: &G, part: &G::Position) -> Result<Option<Nimber>, Error> {
        if !game
            .dense_index(part)
            .is_some_and(|index| index < (1 << 26).min(self.dense.limits.memory / 8))
        {
            return Ok(None);
        }
        match self.dense.part(game, part.clone()) {
            Err(Error::MemoryLimit { .. }) => Ok(None),
            result => {
                self.cycle = std::mem::take(&mut self.dense.cycle);
                result.map(Some)
            }
        }
    }

    fn ask(&mut self, game: &G, part: &G::Position, goal: Goal) -> Result<Knowledge, Error> {
        self.shared.table.leave_room(self.dense.bytes());
        let answer = match self.team {
            Some((threads, team)) => team(threads, game, &self.shared, part, goal),
            None => answer(game, &self.shared, 1, part, goal),
        };
        answer.map_err(|(error, cycle)| {
            self.cycle = cycle;
            error
        })
    }

    fn part_value(&mut self, game: &G, part: &G::Position) -> Result<Nimber, Error> {
        match self.dense_value(game, part)? {
            Some(value) => Ok(value),
            None => Ok(Nimber::new(self.ask(game, part, None)?.least().into())),
        }
    }

    /// The value of a sum but for its hardest part, and that part if there is one.
    fn all_but_hardest(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<(Nimber, Option<G::Position>), Error> {
        let (mut total, mut open) = (Nimber::ZERO, Vec::new());
        for (position, _) in summands.into_iter().filter(|summand| summand.1 % 2 == 1) {
            for part in game.split(game.reduce(position)) {
                match game.known_value(&part).or_else(|| self.dense.stored(game, &part)) {
                    Some(value) => total ^= value,
                    None => open.push(part),
                }
            }
        }
        let mut odd: crate::hash::Map<G::Position, bool> = Default::default();
        open.iter().for_each(|part| *odd.entry(part.clone()).or_default() ^= true);
        open.retain(|part| odd.remove(part) == Some(true));
        open.sort_by_key(|part| game.difficulty(part));
        let hardest = open.pop();
        for part in open {
            total ^= self.part_value(game, &part)?;
        }
        Ok((total, hardest))
    }

    fn value(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<Nimber, Error> {
        let (rest, hardest) = self.all_but_hardest(game, summands)?;
        hardest.map_or(Ok(rest), |part| Ok(rest ^ self.part_value(game, &part)?))
    }

    fn equals(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
        value: Nimber,
    ) -> Result<bool, Error> {
        let (rest, hardest) = self.all_but_hardest(game, summands)?;
        let wanted = u32::try_from((rest ^ value).get()).unwrap_or(u32::MAX);
        hardest.map_or(Ok(wanted == 0), |part| {
            Ok(self.ask(game, &part, Some(wanted))?.value() == Some(wanted))
        })
    }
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
