//! What an engine has solved, read through a shared reference.

use std::fmt;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::{Aim, Engine, Plan, Solve};
use crate::sum::many::{MoveOf, PositionOf, Sum};
use crate::sum::query::lone_winning_move;
use crate::sum::summands::{SumMove, View};
use crate::sum::valuer::{planned_moves, sum_value, Valuer};

/// How many moves of a position may lead to unsolved ones, before a view gives up.
pub(crate) const MOST_PASSED_OVER: usize = 1 << 22;

/// Moves in a sum. An error is the last item.
pub(crate) type Listed<'a, M> = Box<dyn Iterator<Item = Result<SumMove<M>, Error>> + 'a>;

/// An engine that can be read through a shared reference.
pub trait Recall<G: ImpartialGame>: Solve<G> {
    /// What the engine takes in place of a position, before splitting it.
    fn simplified(&self, position: G::Position) -> G::Position {
        position
    }

    /// The value of a part, or `None` if it is known not to be `wanted`, or [`Error::Unsolved`].
    fn recall(&self, part: &G::Position, wanted: Option<Nimber>) -> Result<Option<Nimber>, Error>;

    /// The moves of a plan, if the engine has a quicker way to them than trying each.
    fn recall_moves<'a>(
        &'a self,
        _: View<'a, G::Position>,
        _: Plan,
        _: &Limits,
    ) -> Option<Listed<'a, G::Move>> {
        None
    }
}

/// A read-only view of what an engine has solved, from its method `solved`.
///
/// It solves nothing and changes nothing, so any number of threads can each have one, with no lock
/// around the engine. It is an [`Engine`] itself, for a [`Sum`] or a [`Row`](crate::heap::Row).
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, Error, Solver};
///
/// let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
/// }));
/// solver.grundy(&100)?;
///
/// std::thread::scope(|threads| {
///     threads.spawn(|| assert_eq!(solver.solved().winning_move(&99), Ok(Some([96].into()))));
///     threads.spawn(|| assert_eq!(solver.solved().outcome(&101), Err(Error::Unsolved)));
/// });
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// Each query gives [`Error::Unsolved`] where the engine lacks what it needs. A listing of moves
/// also obeys the engine's [`Limits`].
pub struct Solved<'a, E> {
    engine: &'a E,
    meter: Meter,
}

impl<'a, E: Engine + Recall<E::Game>> Solved<'a, E> {
    pub(crate) fn new(engine: &'a E) -> Self {
        Self { engine, meter: Meter::new(engine.current_limits().clone()) }
    }

    /// The Grundy value of `position`, by one look-up for each of its parts.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the engine lacks what the query needs.
    pub fn grundy(&self, position: &PositionOf<E>) -> Result<Nimber, Error> {
        self.clone().sum_grundy(std::slice::from_ref(position), &[1])
    }

    /// Whether the player to move wins, by one look-up for each part.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the engine lacks what the query needs.
    pub fn outcome(&self, position: &PositionOf<E>) -> Result<Outcome, Error> {
        let is_lost = self.clone().sum_equals(std::slice::from_ref(position), &[1], Nimber::ZERO);
        Ok(Outcome::win_if(!is_lost?))
    }

    /// A move that is known to win, or `None` if the position is known to be lost.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the engine lacks what the query needs.
    pub fn winning_move(&self, position: &PositionOf<E>) -> Result<Option<MoveOf<E>>, Error> {
        lone_winning_move(&mut self.clone(), position)
    }

    /// The sum of many positions, which also lists and counts winning moves. Takes O(n).
    pub fn sum(&self, positions: impl IntoIterator<Item = PositionOf<E>>) -> Sum<Self> {
        Sum::new(self.clone(), positions)
    }

    /// A move that meets a plan. It passes over the moves that lead to unsolved positions.
    fn any_solved_move(
        &mut self,
        view: View<'_, PositionOf<E>>,
        plan: Plan,
    ) -> Result<SumMove<MoveOf<E>>, Error> {
        let game = self.engine.rules();
        for summand in view.unfinished() {
            let position = &view.positions[summand];
            let wanted = match plan.aim {
                Aim::Leave(value) => Some(value),
                Aim::Change(change) => {
                    let own = sum_value(self, game, [(position.clone(), 1)], None, false)?;
                    own.map(|own| own ^ change)
                }
            };
            for mv in game.moves(position).take(MOST_PASSED_OVER) {
                self.meter.work(1)?;
                let parts = game.play_copies(position, &mv);
                if sum_value(self, game, parts, wanted, plan.pairs_cancel) == Ok(wanted) {
                    return Ok(SumMove { summand, mv });
                }
            }
        }
        Err(Error::Unsolved)
    }
}

impl<E> Clone for Solved<'_, E> {
    fn clone(&self) -> Self {
        Self { engine: self.engine, meter: self.meter.clone() }
    }
}

impl<E> AsMut<Meter> for Solved<'_, E> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<G: ImpartialGame, E: Recall<G>> Valuer<G> for Solved<'_, E> {
    fn reduce(&self, _: &G, position: G::Position) -> G::Position {
        self.engine.simplified(position)
    }

    fn stored(&self, _: &G, part: &G::Position) -> Option<Nimber> {
        self.engine.recall(part, None).ok()?
    }

    fn solve(
        &mut self,
        _: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        self.engine.recall(&part, wanted)
    }
}

impl<E: Engine + Recall<E::Game>> Engine for Solved<'_, E> {
    type Game = E::Game;
}

impl<G: ImpartialGame, E: Engine<Game = G> + Recall<G>> Solve<G> for Solved<'_, E> {
    fn rules(&self) -> &G {
        self.engine.rules()
    }

    fn replace_limits(&mut self, limits: Limits) {
        self.meter.limits = limits;
    }

    fn current_limits(&self) -> &Limits {
        &self.meter.limits
    }

    fn steps_taken(&self) -> u64 {
        0
    }

    fn prunes(&self, value: Option<Nimber>) -> bool {
        self.engine.prunes(value)
    }

    fn start_query(&mut self) {
        self.meter.begin_query();
    }

    fn value_unless(
        &mut self,
        summands: impl Iterator<Item = (G::Position, u64)> + Clone,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        let game = self.engine.rules();
        sum_value(self, game, summands, wanted, game.always_ends())
    }

    fn planned_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        plan: Result<Plan, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        let engine = self.engine;
        let game = engine.rules();
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => return Box::new(std::iter::once(Err(error))) as Listed<'a, G::Move>,
        };
        if let Some(moves) = engine.recall_moves(view, plan, &self.meter.limits) {
            return moves;
        }
        if !plan.one_is_enough {
            return Box::new(planned_moves(self, game, view, Ok(plan)));
        }
        let first = planned_moves(self, game, view, Ok(plan)).next();
        match first {
            Some(Err(Error::Unsolved)) => {
                Box::new(std::iter::once(self.any_solved_move(view, plan)))
            }
            first => Box::new(first.into_iter()),
        }
    }
}

impl<E> fmt::Debug for Solved<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solved").finish_non_exhaustive()
    }
}
