//! Reading what a search has learned, without searching.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::search::knowledge::Knowledge;
use crate::search::Search;
use crate::sum::solved::{Recall, Solved};

impl<G: ImpartialGame> Search<G> {
    /// A read-only view of what this search has learned, which any number of threads can use.
    ///
    /// A search proves no more than its query needs. So the view may know who wins a position but
    /// not its value, and one winning move but not the others.
    pub fn solved(&self) -> Solved<'_, Self> {
        Solved::new(self)
    }
}

impl<G: ImpartialGame> Recall<G> for Search<G> {
    fn simplified(&self, position: G::Position) -> G::Position {
        self.game.reduce(position)
    }

    fn recall(&self, part: &G::Position, wanted: Option<Nimber>) -> Result<Option<Nimber>, Error> {
        let simple = &self.state.simple;
        if let Some(value) = simple.evaluator.lookup(&self.game, part) {
            return Ok(Some(value));
        }
        let mut known = self.state.general.shared.table.peek(part);
        match &simple.prover {
            Some(prover) if prover.lost.contains_key(part) => known = Knowledge::exactly(0),
            Some(prover) if prover.won.contains_key(part) => known.exclude(0),
            _ => {}
        }
        let goal = wanted.map(|wanted| u32::try_from(wanted.get()).unwrap_or(u32::MAX));
        known.meets(goal).then(|| known.value().map(Nimber::from)).ok_or(Error::Unsolved)
    }
}
