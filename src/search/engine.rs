//! The search as an [`Engine`].

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::engine::normal::{NormalJudge, Reader, Valuer};
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::search::knowledge::{goal_of, Knowledge};
use crate::search::Search;

impl<G: ImpartialGame> Engine for Search<G> {
    type Game = G;
    type Value = Nimber;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.state.budget.limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        Self::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        Self::steps(self)
    }

    fn begin_query(&mut self, _: &[G::Position]) -> Result<(), Error> {
        self.state.begin_query();
        Ok(())
    }

    fn judge(&mut self) -> impl Judge<'_, G, Nimber> + '_ {
        NormalJudge { game: &self.game, valuer: &mut self.state }
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, G, Nimber> + '_ {
        NormalJudge { game: &self.game, valuer: Reader::new(self, limits) }
    }

    fn paused(&mut self) -> &mut Paused<G::Position, Nimber> {
        &mut self.paused
    }
}

impl<G: ImpartialGame> Valuer<G> for Reader<'_, Search<G>> {
    fn solve(
        &mut self,
        _: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        let shared = &self.engine.state.shared;
        let mut known = Knowledge::default();
        #[cfg(feature = "serde")]
        known.merge(shared.loaded_knowledge(&self.engine.game, &part));
        known.merge(shared.table.peek(&part));
        known.meets(goal_of(wanted)).then(|| known.value().map(Nimber::from)).ok_or(Error::Unsolved)
    }

    fn stored(&self, _: &G, _: &G::Position) -> Option<Nimber> {
        None
    }

    fn prunes(&self, _: Option<Nimber>) -> bool {
        true
    }

    fn simplified(&self, game: &G, position: G::Position) -> G::Position {
        game.reduce(position)
    }
}
