//! What an engine has solved, read through a shared reference.

use std::fmt;
use std::ops::Deref;

use crate::engine::interface::{Engine, MoveOf, PositionOf};
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::error::Error;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A read-only view of what an engine has solved. `R` is a reference to the engine, or an `Arc`.
///
/// It solves nothing and changes nothing, so any number of threads can each have one, with no lock
/// around the engine. It is an [`Engine`] itself, for a [`Sum`](crate::sum::Sum) or a
/// [`Row`](crate::heap::Row).
///
/// # Errors
///
/// Each query gives [`Error::Unsolved`] where the engine lacks what it needs. A listing of moves
/// also obeys the view's [`Limits`], which start as the engine's.
///
/// # Examples
///
/// ```
/// use std::sync::Arc;
///
/// use impartial::sum::{Solved, Sum};
/// use impartial::{from_fn, Error, Solver};
///
/// let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
/// }));
/// solver.grundy(&100)?;
/// assert_eq!(solver.solved().outcome(&101), Err(Error::Unsolved));
///
/// let shared = Arc::new(solver);
/// let mut sum = Sum::new(Solved::new(Arc::clone(&shared)), [99, 7]);
/// assert!(std::thread::spawn(move || sum.outcome()).join().unwrap()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Solved<R: Deref>
where
    R::Target: Engine,
{
    engine: R,
    limits: Limits,
    paused: Paused<PositionOf<R::Target>, <R::Target as Engine>::Value>,
}

impl<E: Engine, R: Deref<Target = E>> Solved<R> {
    /// The view of an engine. For a plain reference, the engine's method `solved` is shorter.
    pub fn new(engine: R) -> Self {
        Self { limits: E::limits(&engine), engine, paused: Paused(None) }
    }

    /// A view for one query, since even a listing needs somewhere to count its steps.
    fn for_one_query(&self) -> Solved<&E> {
        Solved { engine: &self.engine, limits: self.limits.clone(), paused: Paused(None) }
    }

    /// Whether the player to move wins, by one look-up for each part.
    pub fn outcome(&self, position: &PositionOf<E>) -> Result<Outcome, Error> {
        Engine::outcome(&mut self.for_one_query(), position)
    }

    /// A move that is known to win, or `None` if the position is known to be lost.
    pub fn winning_move(&self, position: &PositionOf<E>) -> Result<Option<MoveOf<E>>, Error> {
        Engine::winning_move(&mut self.for_one_query(), position)
    }
}

impl<E: Engine<Value = Nimber>, R: Deref<Target = E>> Solved<R> {
    /// The Grundy value of `position`, by one look-up for each of its parts.
    pub fn grundy(&self, position: &PositionOf<E>) -> Result<Nimber, Error> {
        self.for_one_query().value(position)
    }
}

impl<R: Deref> Engine for Solved<R>
where
    R::Target: Engine,
{
    type Game = <R::Target as Engine>::Game;
    type Value = <R::Target as Engine>::Value;

    fn game(&self) -> &Self::Game {
        R::Target::game(&self.engine)
    }

    fn limits(&self) -> Limits {
        self.limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    fn steps(&self) -> u64 {
        0
    }

    fn begin_query(&mut self, _: &[PositionOf<Self>]) -> Result<(), Error> {
        Ok(())
    }

    fn judge(&mut self) -> impl Judge<'_, Self::Game, Self::Value> + '_ {
        R::Target::reader(&self.engine, self.limits.clone())
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, Self::Game, Self::Value> + '_ {
        R::Target::reader(&self.engine, limits)
    }

    fn paused(&mut self) -> &mut Paused<PositionOf<Self>, Self::Value> {
        &mut self.paused
    }
}

impl<E: Engine, R: Deref<Target = E> + Clone> Clone for Solved<R> {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), limits: self.limits.clone(), paused: Paused(None) }
    }
}

impl<E: Engine, R: Deref<Target = E>> fmt::Debug for Solved<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solved").finish_non_exhaustive()
    }
}
