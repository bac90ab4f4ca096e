//! The quickest win and the slowest loss, in normal play.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;
use crate::play::remoteness::Remoteness;
use crate::solver::Solver;
use crate::support::budget::Budget;

impl<G: ImpartialGame> Solver<G> {
    /// Runs one query on the table of remoteness, which shares the limits with the memo.
    fn playing_out<T>(
        &mut self,
        position: &G::Position,
        query: impl FnOnce(&mut Remoteness<G::Position>, &G, &mut Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.evaluator.begin_query();
        self.game.validate(position)?;
        let table = self.remoteness.get_or_insert_with(|| Box::new(Remoteness::new(Outcome::Loss)));
        self.evaluator.agenda.budget.elsewhere = self.evaluator.bytes();
        let result = query(table, &self.game, &mut self.evaluator.agenda.budget);
        self.evaluator.agenda.solved += std::mem::take(&mut table.steps);
        self.evaluator.agenda.budget.elsewhere = table.bytes();
        if matches!(result, Err(Error::Cycle { .. })) {
            // This finds the positions of a cycle, for `cycle` to show.
            self.grundy(position)?;
        }
        result
    }

    /// The number of moves that are left if the winner hurries and the loser delays.
    ///
    /// This is Steinhaus's *remoteness*. It is odd exactly when the player to move wins, or even if
    /// the game has misère play built in.
    ///
    /// # Examples
    ///
    /// Two Nim heaps of three last six moves, because the loser takes one counter at a time.
    ///
    /// ```
    /// use impartial::{games::Nim, sum::LiteralSum, Solver};
    ///
    /// let mut solver = Solver::new(LiteralSum::new(Nim::<u8>::new()));
    /// assert_eq!(solver.remoteness(&vec![3, 3])?, 6);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Complexity
    ///
    /// It visits every reachable position once, whatever closed forms the game has. Remoteness does
    /// not add over a sum, so each combination of parts is a position of its own, and a game that
    /// splits takes exponential time. An [`Opponent`](crate::Opponent) plays well at any size.
    pub fn remoteness(&mut self, position: &G::Position) -> Result<u64, Error> {
        self.playing_out(position, |table, game, budget| {
            let length = table.of_sum(game, budget, [(position.clone(), 1)])?;
            Ok(length.saturating_sub(game.is_misere().into()))
        })
    }

    /// The first move that wins quickest, or else loses slowest. `None` only if there is no move.
    ///
    /// It has the cost of [`remoteness`](Self::remoteness).
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.playing_out(position, |table, game, budget| table.best_in(game, budget, position))
    }
}
