//! Memoized Grundy values and winning moves.

mod agenda;
#[cfg(feature = "serde")]
pub(crate) mod audit;
mod best_play;
pub(crate) mod evaluator;
mod flat;
mod grid;
mod marks;
mod memo;
mod order;
mod outcomes;
mod point;
mod recall;
#[cfg(feature = "serde")]
pub(crate) mod saving;
mod slot;
mod stack;
#[cfg(feature = "serde")]
mod unpoint;
mod values;

use std::fmt;

use crate::error::Error;
use crate::game::remoteness::Remoteness;
use crate::game::vetting::lone_part;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::sum::engine::{Engine, Plan, Solve};
use crate::sum::query::lone_winning_move;
use crate::sum::summands::View;
use crate::sum::trials::count;
use crate::sum::valuer::{planned_moves, sum_value, Valuer};
use crate::sum::{Sum, SumMove};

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
}

impl<G: ImpartialGame> Solver<G> {
    /// A solver with an empty memo and the default [`Limits`]. It allocates nothing yet.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, evaluator: Evaluator::new(), remoteness: None }
    }

    /// Replaces the limits, and keeps the memo.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a solver that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.evaluator.agenda.meter.limits = limits;
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `position`. [`Solver`] gives the cost.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// assert_eq!(solver.grundy(&5)?.get(), 4);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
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
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// assert!(solver.outcome(&5)?.is_win());
    /// assert!(solver.outcome(&0)?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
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
        outcome.map_or_else(|| self.value_of_parts(position).map(Nimber::outcome), Ok)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost.
    ///
    /// Where there are thousands of moves, the game's [`known_moves`](ImpartialGame::known_moves)
    /// may choose another winning move.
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
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        lone_winning_move(self, position)
    }

    /// Every move to a lost position: [`moves_to`](Self::moves_to) the value zero.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// let all: Vec<_> = solver.winning_moves(&4).collect::<Result<_, _>>()?;
    /// assert_eq!(all.len() as u64, solver.count_winning_moves(&4)?);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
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
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
    pub fn count_winning_moves(&mut self, position: &G::Position) -> Result<u64, Error> {
        self.game.validate(position)?;
        self.game.known_count(position).map_or_else(|| count(self.winning_moves(position)), Ok)
    }

    /// Every move that leaves the given value, lazily and in the order of
    /// [`ImpartialGame::moves`].
    ///
    /// It costs [`grundy`](Self::grundy), and then a look-up for each candidate move. An error
    /// is the last item.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::{Nim, Take};
    /// use impartial::{Nimber, Solver};
    ///
    /// let mut solver = Solver::new(Nim::<u32>::new());
    /// assert_eq!(solver.moves_to(&9, Nimber::new(5)).next(), Some(Ok(Take(4))));
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`Solver`]: a cycle, a limit, or a position that the game refuses.
    pub fn moves_to<'a>(
        &'a mut self,
        position: &'a G::Position,
        value: Nimber,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        let moves = self.sum_moves_to(std::slice::from_ref(position), &[1], value);
        moves.map(|found| found.map(|found| found.mv))
    }

    /// The sum of many positions of this game, which shares this solver's memo. Takes O(n).
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, Solver};
    ///
    /// let mut solver = Solver::new(Kayles::<u32>::new());
    /// assert!(solver.sum([1, 4]).outcome()?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// After [`Error::Cycle`], the positions of the cycle: each has a move to the next, and the
    /// last to the first. Empty once another query has begun.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// let mut solver = Solver::new(from_fn(|&hour: &u8, options| options.push([(hour + 1) % 3])));
    /// assert!(solver.grundy(&0).is_err());
    /// assert_eq!(solver.cycle(), [0, 1, 2]);
    /// ```
    pub fn cycle(&self) -> &[G::Position] {
        &self.evaluator.cycle
    }

    /// The steps that all queries have completed: one for each value and each outcome that was found
    /// from a position's options.
    pub fn steps(&self) -> u64 {
        self.evaluator.agenda.solved
    }
}

impl<G: ImpartialGame> Engine for Solver<G> {
    type Game = G;
}

impl<G: ImpartialGame> Solve<G> for Solver<G> {
    fn rules(&self) -> &G {
        &self.game
    }

    fn replace_limits(&mut self, limits: Limits) {
        self.set_limits(limits);
    }

    fn current_limits(&self) -> &Limits {
        &self.evaluator.agenda.meter.limits
    }

    fn steps_taken(&self) -> u64 {
        self.steps()
    }

    fn prunes(&self, value: Option<Nimber>) -> bool {
        value == Some(Nimber::ZERO)
    }

    fn start_query(&mut self) {
        self.evaluator.begin_query();
    }

    fn value_unless(
        &mut self,
        summands: impl Iterator<Item = (G::Position, u64)> + Clone,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        sum_value(&mut self.evaluator, &self.game, summands, wanted, self.game.always_ends())
    }

    fn planned_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        plan: Result<Plan, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        planned_moves(&mut self.evaluator, &self.game, view, plan)
    }
}

impl<P> AsMut<Meter> for Evaluator<P> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.agenda.meter
    }
}

impl<G: ImpartialGame> Valuer<G> for Evaluator<G::Position> {
    #[inline]
    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.stored_value(game, part)
    }

    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        if wanted == Some(Nimber::ZERO) {
            if let Some(outcome) = self.outcome(game, &part, Outcome::Loss)? {
                return Ok(wanted.filter(|_| outcome.is_loss()));
            }
        }
        self.value(game, part).map(Some)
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
