//! Checking the positions and the moves that a user gives.

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};

/// The most memory that the rules may take to play one move.
const MOST_MOVE_BYTES: u128 = 1 << 30;

/// What a move leaves, after a check by [`ImpartialGame::is_legal`].
///
/// # Examples
///
/// ```
/// use impartial::games::{Nim, Take};
/// use impartial::try_play;
///
/// assert_eq!(try_play(&Nim::<u8>::new(), &5, &Take(2))?, [3].into());
/// assert!(try_play(&Nim::<u8>::new(), &5, &Take(6)).is_err());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::IllegalMove`] if the position has no such move, and [`Error::TooLarge`] if the game says
/// that playing it takes over 1 GiB.
pub fn try_play<G: ImpartialGame>(
    game: &G,
    position: &G::Position,
    mv: &G::Move,
) -> Result<Parts<G::Position>, Error>
where
    G::Move: PartialEq,
{
    if !game.is_legal(position, mv) {
        return Err(Error::illegal("the position has no such move"));
    }
    play_legal(game, position, mv)
}

/// What a legal move leaves, unless that is too large.
pub(crate) fn play_legal<G: ImpartialGame>(
    game: &G,
    position: &G::Position,
    mv: &G::Move,
) -> Result<Parts<G::Position>, Error> {
    let bytes = game.working_bytes(position, 0, Some(mv)) as u128;
    Error::check_size("the memory in bytes that the move takes", bytes, MOST_MOVE_BYTES)?;
    Ok(Parts::from_copies(game.play_copies(position, mv)))
}

/// Whether all that is left of a position is the closing move of a game that has misère play built
/// in. Every real move in such a game leaves another move, and the closing move leaves none.
pub(crate) fn is_closing<G: ImpartialGame>(game: &G, position: &G::Position) -> bool {
    let is_last = |mv| {
        let mut parts = game.play_copies(position, &mv).into_iter();
        parts.all(|(part, _)| game.moves(&part).next().is_none())
    };
    game.is_misere() && game.moves(position).next().is_some_and(is_last)
}

/// The moves that a player can really make.
pub(crate) fn real_moves<'a, G: ImpartialGame>(
    game: &'a G,
    position: &'a G::Position,
) -> impl Iterator<Item = G::Move> + 'a {
    let mut moves = game.moves(position);
    if is_closing(game, position) {
        moves.next();
    }
    moves
}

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

/// Checks the summands of a sum, in normal play or else in misère play.
pub(crate) fn vet_sum<G: ImpartialGame>(
    game: &G,
    positions: &[G::Position],
    is_normal: bool,
) -> Result<(), Error> {
    refuse_misere(game.is_misere() && (positions.len() > 1 || !is_normal))?;
    positions.iter().try_for_each(|position| game.validate(position))
}
