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

/// Checks the summands of a sum in normal play.
pub(crate) fn vet_sum<G: ImpartialGame>(game: &G, positions: &[G::Position]) -> Result<(), Error> {
    refuse_misere(positions.len() > 1 && game.is_misere())?;
    positions.iter().try_for_each(|position| game.validate(position))
}
