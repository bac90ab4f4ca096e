//! Catching a `dense_index` that gives two positions the same number, in debug builds.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::solver::memo::dense_index;

/// How many indices are watched at a time. The bound keeps a debug build's memory like any other's.
const WATCHED: usize = 1 << 14;

/// The position that last used an index, for the indices that were used most recently.
#[derive(Clone)]
pub(super) struct Owners<P>(Vec<Option<(usize, P)>>);

impl<P> Owners<P> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }
}

impl<P: Clone + Eq> Owners<P> {
    /// Whether another position is known to have the index of this one.
    pub(super) fn clashes(&self, game: &impl ImpartialGame<Position = P>, position: &P) -> bool {
        dense_index(game, position).is_some_and(|index| {
            let watched = self.0.get(index % WATCHED).and_then(Option::as_ref);
            watched.is_some_and(|(used, owner)| *used == index && owner != position)
        })
    }

    /// Refuses a position that clashes, and otherwise notes its index.
    #[inline]
    pub(super) fn check(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
    ) -> Result<(), Error> {
        let Some(index) = dense_index(game, position) else {
            return Ok(());
        };
        if self.clashes(game, position) {
            return Err(Error::invalid(format!(
                "dense_index gives {index} to two different positions; each needs a number of its own"
            )));
        }
        let place = index % WATCHED;
        if place >= self.0.len() {
            self.0.resize(place + 1, None);
        }
        if !matches!(self.0[place], Some((used, _)) if used == index) {
            self.0[place] = Some((index, position.clone()));
        }
        Ok(())
    }
}
