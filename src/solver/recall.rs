//! Reading what a solver has solved, without solving more.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::solver::Solver;
use crate::sum::solved::{Recall, Solved};

impl<G: ImpartialGame> Solver<G> {
    /// A read-only view of what this solver has solved, which any number of threads can use.
    pub fn solved(&self) -> Solved<'_, Self> {
        Solved::new(self)
    }
}

impl<G: ImpartialGame> Recall<G> for Solver<G> {
    fn recall(&self, part: &G::Position, _: Option<Nimber>) -> Result<Option<Nimber>, Error> {
        self.evaluator.lookup(&self.game, part).map(Some).ok_or(Error::Unsolved)
    }
}
