//! The solver as an [`Engine`].

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::engine::normal::{NormalJudge, Reader, Valuer};
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::solver::Solver;
use crate::support::budget::Budget;

impl<G: ImpartialGame> Engine for Solver<G> {
    type Game = G;
    type Value = Nimber;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.evaluator.agenda.budget.limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        Self::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        Self::steps(self)
    }

    fn begin_query(&mut self, _: &[G::Position]) -> Result<(), Error> {
        self.evaluator.begin_query();
        Ok(())
    }

    fn judge(&mut self) -> impl Judge<'_, G, Nimber> + '_ {
        NormalJudge { game: &self.game, valuer: &mut self.evaluator }
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, G, Nimber> + '_ {
        NormalJudge { game: &self.game, valuer: Reader::new(self, limits) }
    }

    fn paused(&mut self) -> &mut Paused<G::Position, Nimber> {
        &mut self.paused
    }
}

impl<P> AsMut<Budget> for Evaluator<P> {
    fn as_mut(&mut self) -> &mut Budget {
        &mut self.agenda.budget
    }
}

impl<G: ImpartialGame> Valuer<G> for &mut Evaluator<G::Position> {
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

    #[inline]
    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.stored_value(game, part)
    }

    fn prunes(&self, value: Option<Nimber>) -> bool {
        value == Some(Nimber::ZERO)
    }
}

impl<G: ImpartialGame> Valuer<G> for Reader<'_, Solver<G>> {
    /// The part has no stored value, but it may be known to be won.
    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        let is_won = self.engine.evaluator.stored_outcome(game, &part) == Some(Outcome::Win);
        (is_won && wanted == Some(Nimber::ZERO)).then_some(None).ok_or(Error::Unsolved)
    }

    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.engine.evaluator.stored_value(game, part)
    }

    fn prunes(&self, value: Option<Nimber>) -> bool {
        value == Some(Nimber::ZERO)
    }
}
