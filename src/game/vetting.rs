//! Checking what a query starts from.

use crate::error::Error;
use crate::game::ImpartialGame;

/// Refuses a game that has misère play built in. It serves wherever a position does not stand
/// alone in normal play.
pub(crate) fn refuse_misere(is_misere: bool) -> Result<(), Error> {
    if is_misere {
        return Err(Error::invalid(
            "this game has misère play built in, so a position must stand alone in normal play: put all the heaps into one position, or give the plain game to MisereSolver",
        ));
    }
    Ok(())
}

/// The one part of a sum, unless it has none or several.
#[inline]
pub(crate) fn lone_part<G: ImpartialGame>(
    game: &G,
    summands: impl IntoIterator<Item = (G::Position, u64)>,
) -> Option<G::Position> {
    let mut only = None;
    for (whole, copies) in summands.into_iter().filter(|summand| summand.1 > 0) {
        for part in game.split(whole) {
            if only.replace(part).is_some() || copies > 1 {
                return None;
            }
        }
    }
    only
}

/// Checks the summands of a sum in normal play.
pub(crate) fn vet_sum<G: ImpartialGame>(game: &G, positions: &[G::Position]) -> Result<(), Error> {
    refuse_misere(positions.len() > 1 && game.is_misere())?;
    positions.iter().try_for_each(|position| game.validate(position))
}
