//! What engines call on an evaluator, whichever of the two it is.

use std::hash::Hash;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::solver::Evaluator;
use crate::sum::valuer::{closed_value, Valuer};

impl<P: Clone + Eq + Hash> Evaluator<P> {
    pub(crate) fn begin_query(&mut self) {
        self.meter.begin_query();
        self.cycle.clear();
    }

    /// The value of a part that is split already.
    #[inline]
    pub(crate) fn part(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        part: P,
    ) -> Result<Nimber, Error> {
        match closed_value(game, &part).or_else(|| self.lookup(game, &part)) {
            Some(value) => Ok(value),
            None => self.evaluate(game, part),
        }
    }
}

impl<P> AsMut<Meter> for Evaluator<P> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<G: ImpartialGame> Valuer<G> for Evaluator<G::Position> {
    #[inline]
    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.lookup(game, part)
    }

    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        _: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        self.part(game, part).map(Some)
    }
}
