//! Memoized Grundy values and winning moves.

mod agenda;
#[cfg(feature = "serde")]
pub(crate) mod audit;
mod best_play;
mod engine;
pub(crate) mod evaluator;
mod flat;
#[cfg(feature = "serde")]
mod from_point;
mod grid;
mod marks;
mod memo;
mod order;
mod outcomes;
mod point;
#[cfg(feature = "serde")]
pub(crate) mod saving;
mod slot;
mod stack;
mod values;

use std::fmt;

use crate::engine::guess::{Guess, GuessError};
use crate::engine::interface::{wins_beside, Engine};
use crate::engine::ledger::Paused;
use crate::engine::solved::Solved;
use crate::error::Error;
use crate::game::vetting::lone_part;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::play::remoteness::Remoteness;
use crate::solver::evaluator::Evaluator;
use crate::sum::Sum;

/// Computes Grundy values, outcomes and winning moves, and remembers them.
///
/// A value needs every reachable position. An outcome or a winning move needs far fewer, as long as
/// each move leaves one part at most: the solver then stops at the first lost option.
///
/// Small integers, and tuples, arrays and structs of them, are kept in a flat table. Other
/// positions are hashed. The solver chooses by itself.
///
/// # Complexity
///
/// A query takes time in proportion to the moves of the positions that no earlier query has
/// solved. The solver allocates nothing for a move, and play of any depth needs little stack.
///
/// # Errors
///
/// Every query can end with [`Error::Cycle`], with an error of its [`Limits`], or with the game's
/// own refusal of the position. What was computed until then is kept, and later answers are right.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, Solver};
///
/// let mut solver = Solver::new(Kayles::<u64>::new());
/// assert_eq!(solver.grundy(&70)?.get(), 6);
/// assert!(solver.winning_move(&70)?.is_some());
/// assert!(solver.sum([70, 70]).outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver<G: ImpartialGame> {
    game: G,
    evaluator: Evaluator<G::Position>,
    /// `None` until a query needs it.
    remoteness: Option<Box<Remoteness<G::Position>>>,
    paused: Paused<G::Position, Nimber>,
}

impl<G: ImpartialGame> Solver<G> {
    /// A solver with an empty memo and the default [`Limits`]. It allocates nothing yet.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, evaluator: Evaluator::new(), remoteness: None, paused: Paused(None) }
    }

    /// Replaces the limits, and keeps the memo.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a solver that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.evaluator.agenda.budget.limits = limits;
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `position`. [`Solver`] gives the cost.
    #[inline]
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.evaluator.begin_query();
        self.game.validate(position)?;
        self.value_of_parts(position)
    }

    #[inline(always)]
    fn value_of_parts(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        let mut total = Nimber::ZERO;
        for part in self.game.split(position.clone()) {
            total ^= self.evaluator.value(&self.game, part)?;
        }
        Ok(total)
    }

    /// Whether the player to move wins.
    ///
    /// While every move leaves one part at most, it stops at the first lost option of each position,
    /// which is often far quicker than [`grundy`](Self::grundy). In any other game it finds the value.
    #[inline]
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.evaluator.begin_query();
        self.game.validate(position)?;
        let mut outcome = self.game.known_outcome(position);
        if outcome.is_none() {
            if let Some(part) = lone_part(&self.game, [(position.clone(), 1)]) {
                outcome = self.evaluator.outcome(&self.game, &part, Outcome::Loss)?;
            }
        }
        match outcome {
            Some(outcome) => Ok(outcome),
            None => Ok(self.value_of_parts(position)?.outcome()),
        }
    }

    /// A move to a lost position, or `None` if there is none, as [`Engine::winning_move`].
    ///
    /// # Examples
    ///
    /// From a Kayles row of three, knocking down the middle pin leaves two equal rows.
    ///
    /// ```
    /// use impartial::{games::Kayles, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// assert_eq!(solver.winning_move(&3)?.unwrap().to_string(), "knock down pin 2");
    /// # Ok::<(), impartial::Error>(())
    /// ```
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
    /// [`ImpartialGame::moves`].
    ///
    /// It costs [`grundy`](Self::grundy), and then a look-up for each candidate move. An error
    /// is the last item.
    pub fn moves_to<'a>(
        &'a mut self,
        position: &'a G::Position,
        value: Nimber,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        wins_beside(self, position, value)
    }

    /// The sum of many positions of this game, which shares this solver's memo. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// A read-only view of what this solver has solved, which any number of threads can use.
    ///
    /// After [`grundy`](Self::grundy) it knows every position below. After [`outcome`](Self::outcome) or
    /// [`winning_move`](Self::winning_move) it may know no more than the winner needs in order to win.
    pub fn solved(&self) -> Solved<&Self> {
        Solved::new(self)
    }

    /// Those of these positions that the player to move loses, as [`Engine::lost_positions`].
    pub fn lost_positions(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Vec<G::Position>, Error> {
        Engine::lost_positions(self, positions)
    }

    /// Compares a formula with the solver, as [`Engine::check_guess`].
    pub fn check_guess<A: Guess>(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
        guess: impl FnMut(&G::Position) -> A,
    ) -> Result<(), GuessError<G::Position>> {
        Engine::check_guess(self, positions, guess)
    }

    /// After [`Error::Cycle`], the positions of the cycle: each has a move to the next, and the
    /// last to the first. Empty once another query has begun.
    pub fn cycle(&self) -> &[G::Position] {
        &self.evaluator.cycle
    }

    /// The steps that all queries have completed: one for each value and each outcome that was found
    /// from a position's options.
    pub fn steps(&self) -> u64 {
        self.evaluator.agenda.solved
    }
}

impl<G: ImpartialGame + fmt::Debug> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
