//! Reading what a solver has solved, without solving more.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::Solver;
use crate::sum::solved::{Recall, Solved};

impl<G: ImpartialGame> Solver<G> {
    /// A read-only view of what this solver has solved, which any number of threads can use.
    ///
    /// After [`grundy`](Self::grundy) it knows every position below. After [`outcome`](Self::outcome) or
    /// [`winning_move`](Self::winning_move) it may know no more than the winner needs in order to win.
    pub fn solved(&self) -> Solved<'_, Self> {
        Solved::new(self)
    }
}

impl<G: ImpartialGame> Recall<G> for Solver<G> {
    fn recall(&self, part: &G::Position, wanted: Option<Nimber>) -> Result<Option<Nimber>, Error> {
        let value = self.evaluator.stored_value(&self.game, part);
        let is_won = || self.evaluator.stored_outcome(&self.game, part) == Some(Outcome::Win);
        let is_answered = value.is_some() || wanted == Some(Nimber::ZERO) && is_won();
        is_answered.then_some(value).ok_or(Error::Unsolved)
    }
}
