//! Memoized Grundy values and winning moves.

pub(crate) mod evaluator;
mod memo;
mod scan;

use std::fmt;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::sum::engine::{moves_by_change, Engine, Solve};
use crate::sum::{Sum, SumMove};

/// Computes Grundy values by visiting every reachable position once, and remembers them.
///
/// # Cost
///
/// A query takes time in proportion to the moves of the positions that no earlier query has
/// reached. The solver never recurses, and allocates nothing for a move.
///
/// # Errors
///
/// Every query can end with [`Error::Cycle`], or with an error of its [`Limits`]. What was
/// computed until then is kept, and later answers are right.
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
}

impl<G: ImpartialGame> Solver<G> {
    /// A solver with an empty memo and the default [`Limits`]. It allocates nothing yet.
    #[must_use]
    pub fn new(game: G) -> Self {
        let evaluator = Evaluator::new(Limits::new());
        Self { game, evaluator }
    }

    /// Replaces the limits, and keeps the memo.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.evaluator.limits = limits;
        self
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `position`. See [`Solver`] for the cost and the errors.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        self.evaluator.begin_query();
        self.evaluator.sum(&self.game, [(position.clone(), 1)])
    }

    /// Whether the player to move wins, at the cost of [`grundy`](Self::grundy) and with its
    /// errors, unless the game has a [`known_outcome`](ImpartialGame::known_outcome).
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.game
            .known_outcome(position)
            .map_or_else(|| self.grundy(position).map(Nimber::outcome), Ok)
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
    /// [`ImpartialGame::moves`].
    ///
    /// It costs [`grundy`](Self::grundy), and then a look-up for each candidate move. An error
    /// is the last item.
    pub fn moves_to<'a>(
        &'a mut self,
        position: &'a G::Position,
        value: Nimber,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        let moves = self.sum_moves_to(std::slice::from_ref(position), &[1], value);
        moves.map(|found| found.map(|found| found.mv))
    }

    /// The sum of many positions of this game, which shares this solver's memo. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// After [`Error::Cycle`], the positions of the cycle: each has a move to the next, and the
    /// last to the first. Empty once another query has begun.
    pub fn cycle(&self) -> &[G::Position] {
        &self.evaluator.cycle
    }

    /// The number of positions that have been evaluated from their options, in all queries.
    pub fn steps(&self) -> u64 {
        self.evaluator.solved
    }
}

impl<G: ImpartialGame> Engine for Solver<G> {
    type Game = G;
}

impl<G: ImpartialGame> Solve<G> for Solver<G> {
    fn rules(&self) -> &G {
        &self.game
    }

    fn sum_grundy(&mut self, positions: &[G::Position], copies: &[u64]) -> Result<Nimber, Error> {
        self.evaluator.begin_query();
        let summands = positions.iter().cloned().zip(copies.iter().copied());
        self.evaluator.sum(&self.game, summands)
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
        let total = self.sum_grundy(positions, copies);
        let (game, evaluator) = (&self.game, &mut self.evaluator);
        moves_by_change(game, positions, total.map(|total| total ^ value), move |position, mv| {
            match mv {
                Some(mv) => evaluator.sum(game, game.play_copies(position, mv)),
                None => evaluator.sum(game, [(position.clone(), 1)]),
            }
        })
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
