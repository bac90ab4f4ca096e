//! The trait of all engines, and the queries about one position that it gives them.

use crate::engine::guess::{Claim, Guess, GuessError};
use crate::engine::judge::{Convention, Judge};
use crate::engine::ledger::{Ledger, Paused};
use crate::engine::query::Query;
use crate::engine::view::View;
use crate::error::Error;
use crate::game::{ImpartialGame, KnownMoves};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

pub(crate) type PositionOf<E> = <<E as Engine>::Game as ImpartialGame>::Position;
pub(crate) type MoveOf<E> = <<E as Engine>::Game as ImpartialGame>::Move;
pub(crate) type TotalOf<E> = <<E as Engine>::Value as Convention>::Total;

/// Something that solves a game, in normal or in misère play.
///
/// The engines are [`Solver`](crate::Solver), [`Search`](crate::Search),
/// [`HeapTable`](crate::heap::HeapTable), [`MisereSolver`](crate::misere::MisereSolver) and
/// [`GameQuotient`](crate::misere::GameQuotient), a mutable reference to one, and a read-only
/// [`Solved`](crate::sum::Solved) view of one. Any of them serves a [`Sum`](crate::sum::Sum). Only
/// this crate can implement the trait.
///
/// # Errors
///
/// A query can end with [`Error::Cycle`], with an error of the engine's [`Limits`], or with the
/// game's own refusal of the position. What was found until then is kept, and later answers are
/// right. In a listing of moves, an error is the last item.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, misere::MisereSolver, sum::Engine, Error, Solver};
///
/// fn lost_rows(mut engine: impl Engine<Game = Kayles<u32>>) -> Result<Vec<u32>, Error> {
///     engine.lost_positions(0..10)
/// }
///
/// assert_eq!(lost_rows(Solver::new(Kayles::new()))?, [0]);
/// assert_eq!(lost_rows(MisereSolver::new(Kayles::new()))?, [1, 4, 9]);
/// # Ok::<(), Error>(())
/// ```
pub trait Engine: Sized {
    /// The game that it solves.
    type Game: ImpartialGame;

    /// [`Nimber`] in normal play, and [`MisereValue`](crate::misere::MisereValue) in
    /// misère play.
    type Value: Convention;

    /// The rules.
    fn game(&self) -> &Self::Game;

    /// The limits in force.
    fn limits(&self) -> Limits;

    /// Replaces the limits, and keeps what is known.
    fn set_limits(&mut self, limits: Limits);

    /// The steps of all queries.
    fn steps(&self) -> u64;

    /// Begins a query about these positions, and about others that it has judged before. In misère
    /// play, earlier totals mean nothing any more if this takes a step.
    #[doc(hidden)]
    fn begin_query(&mut self, positions: &[PositionOf<Self>]) -> Result<(), Error>;

    #[doc(hidden)]
    fn judge(&mut self) -> impl Judge<'_, Self::Game, Self::Value> + '_;

    /// A judge that only looks things up, and gives [`Error::Unsolved`] where that is not enough.
    #[doc(hidden)]
    fn reader(&self, limits: Limits) -> impl Judge<'_, Self::Game, Self::Value> + '_;

    #[doc(hidden)]
    fn paused(&mut self) -> &mut Paused<PositionOf<Self>, Self::Value>;

    /// The Grundy value of `position`, or in misère play its misère value.
    fn value(&mut self, position: &PositionOf<Self>) -> Result<Self::Value, Error> {
        let view = View::lone(position);
        self.begin_query(view.positions)?;
        let mut ledger = Ledger::new();
        let mut query = Query::new(self.judge(), view, &mut ledger)?;
        let total = query.whole_total()?;
        query.judge.value_of(&total)
    }

    /// Whether the player to move wins.
    fn outcome(&mut self, position: &PositionOf<Self>) -> Result<Outcome, Error> {
        let view = View::lone(position);
        self.begin_query(view.positions)?;
        Query::new(self.judge(), view, &mut Ledger::new())?.who_wins(&Default::default())
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost or
    /// has no move.
    ///
    /// Where there are thousands of moves, the game's [`known_moves`](ImpartialGame::known_moves)
    /// may choose another winning move.
    fn winning_move(&mut self, position: &PositionOf<Self>) -> Result<Option<MoveOf<Self>>, Error> {
        Ok(seek_wins_in(self, position, true)?.0)
    }

    /// Every move to a lost position, lazily and in the order of [`ImpartialGame::moves`].
    fn winning_moves<'a>(
        &'a mut self,
        position: &'a PositionOf<Self>,
    ) -> impl Iterator<Item = Result<MoveOf<Self>, Error>> + 'a {
        wins_beside(self, position, Default::default())
    }

    /// The number of [`winning_moves`](Self::winning_moves). For most games, it goes through them.
    fn count_winning_moves(&mut self, position: &PositionOf<Self>) -> Result<u64, Error> {
        if Self::Value::IS_NORMAL {
            self.game().validate(position)?;
            if let KnownMoves::Counted(_, count) = self.game().known_moves(position, Nimber::ZERO) {
                if let Some(count) = count() {
                    return Ok(count);
                }
            }
        }
        Ok(seek_wins_in(self, position, false)?.1)
    }

    /// Those of these positions that the player to move loses, in their given order.
    fn lost_positions(
        &mut self,
        positions: impl IntoIterator<Item = PositionOf<Self>>,
    ) -> Result<Vec<PositionOf<Self>>, Error> {
        let mut lost = Vec::new();
        for position in positions {
            if self.outcome(&position)?.is_loss() {
                lost.push(position);
            }
        }
        Ok(lost)
    }

    /// Compares a formula for values or for outcomes with the engine, on each of these positions.
    ///
    /// The engine trusts the game's closed forms, so give it the rules without your formula.
    /// [From the rules to a formula](crate::manual::patterns) has an example.
    ///
    /// # Errors
    ///
    /// The first position where the two differ, or where the engine fails.
    fn check_guess<A: Guess>(
        &mut self,
        positions: impl IntoIterator<Item = PositionOf<Self>>,
        mut guess: impl FnMut(&PositionOf<Self>) -> A,
    ) -> Result<(), GuessError<PositionOf<Self>>> {
        let star = if Self::Value::IS_NORMAL { "*" } else { "" };
        for position in positions {
            let difference = match guess(&position).claim() {
                Claim::Value(guessed) => self.value(&position).map(|solved| {
                    (guessed != solved.number())
                        .then(|| (format!("{star}{guessed}"), solved.to_string()))
                }),
                Claim::Outcome(guessed) => self.outcome(&position).map(|solved| {
                    (guessed != solved).then(|| (guessed.to_string(), solved.to_string()))
                }),
            };
            match difference {
                Ok(None) => {}
                Ok(Some((guessed, solved))) => {
                    return Err(GuessError::wrong(position, &guessed, &solved));
                }
                Err(error) => return Err(GuessError::failed(position, error)),
            }
        }
        Ok(())
    }
}

/// The moves that win in a position beside a total.
pub(crate) fn wins_beside<'a, E: Engine>(
    engine: &'a mut E,
    position: &'a PositionOf<E>,
    beside: TotalOf<E>,
) -> impl Iterator<Item = Result<MoveOf<E>, Error>> + 'a {
    let view = View::lone(position);
    let mut ledger = Ledger::new();
    let query = engine
        .begin_query(view.positions)
        .and_then(|()| Query::new(engine.judge(), view, &mut ledger));
    let moves = Query::all_wins(query, &beside);
    moves.map(|found| Ok(found?.mv))
}

/// [`Query::seek_wins`] in one position. The engine keeps the ledger of a query that is stopped.
fn seek_wins_in<E: Engine>(
    engine: &mut E,
    position: &PositionOf<E>,
    one_is_enough: bool,
) -> Result<(Option<MoveOf<E>>, u64), Error> {
    let paused = engine.paused().0.take().filter(|paused| paused.0 == *position);
    let mut ledger = paused.map_or_else(Ledger::new, |paused| paused.1);
    let view = View::lone(position);
    engine.begin_query(view.positions)?;
    let result = Query::new(engine.judge(), view, &mut ledger)?
        .seek_wins(&Default::default(), one_is_enough);
    if matches!(result, Err(Error::StepLimit { .. } | Error::Cancelled)) {
        // Only the bookmark is sure to outlast other queries.
        ledger.settle(None);
        engine.paused().0 = Some(Box::new((position.clone(), ledger)));
    }
    result.map(|(first, count)| (first.map(|first| first.mv), count))
}

impl<E: Engine> Engine for &mut E {
    type Game = E::Game;
    type Value = E::Value;

    fn game(&self) -> &E::Game {
        E::game(self)
    }

    fn limits(&self) -> Limits {
        E::limits(self)
    }

    fn set_limits(&mut self, limits: Limits) {
        E::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        E::steps(self)
    }

    fn begin_query(&mut self, positions: &[PositionOf<E>]) -> Result<(), Error> {
        E::begin_query(self, positions)
    }

    fn judge(&mut self) -> impl Judge<'_, E::Game, E::Value> + '_ {
        E::judge(self)
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, E::Game, E::Value> + '_ {
        E::reader(self, limits)
    }

    fn paused(&mut self) -> &mut Paused<PositionOf<E>, E::Value> {
        E::paused(self)
    }
}
