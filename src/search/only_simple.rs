//! The state of a search in a bundle whose games have no hooks for the general search.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::simple::Simple;
use crate::sum::valuer::Valuer;

pub(super) struct State<G: ImpartialGame>(Simple<G::Position>);

impl<G: ImpartialGame> State<G> {
    pub(super) fn new() -> Self {
        Self(Simple::new(Limits::new()))
    }

    pub(super) fn set_limits(&mut self, limits: Limits) {
        self.0.evaluator.meter.limits = limits;
    }

    pub(super) fn begin_query(&mut self) {
        self.0.evaluator.begin_query();
    }

    pub(super) fn cycle(&self) -> &[G::Position] {
        &self.0.evaluator.cycle
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.0.evaluator.meter.limits
    }

    pub(super) fn steps(&self) -> u64 {
        self.0.steps + self.0.evaluator.solved
    }
}

impl<G: ImpartialGame> AsMut<Meter> for State<G> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.0.evaluator.meter
    }
}

impl<G: ImpartialGame> Valuer<G> for State<G> {
    fn reduce(&self, game: &G, position: G::Position) -> G::Position {
        game.reduce(position)
    }

    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.0.evaluator.lookup(game, part)
    }

    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        match self.0.prove(game, &part, 0)? {
            Some(Outcome::Loss) => Ok(Some(Nimber::ZERO)),
            Some(Outcome::Win) if wanted == Some(Nimber::ZERO) => Ok(None),
            _ => self.0.evaluate(game, part, 0).map(Some),
        }
    }
}
