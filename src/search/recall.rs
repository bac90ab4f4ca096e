//! Reading what a search has learned, without searching.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::search::knowledge::{goal_of, Knowledge};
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
        let mut known = Knowledge::default();
        #[cfg(feature = "serde")]
        known.merge(self.state.shared.loaded_knowledge(&self.game, part));
        known.merge(self.state.shared.table.peek(part));
        known.meets(goal_of(wanted)).then(|| known.value().map(Nimber::from)).ok_or(Error::Unsolved)
    }
}
