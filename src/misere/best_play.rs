//! The quickest win and the slowest loss, in misère play.

use crate::error::Error;
use crate::game::remoteness::Remoteness;
use crate::game::ImpartialGame;
use crate::meter::Meter;
use crate::misere::query::vet;
use crate::misere::solver::MisereSolver;
use crate::outcome::Outcome;

impl<G: ImpartialGame> MisereSolver<G> {
    /// Runs one query on the table of remoteness, which shares the limits with the forms.
    fn playing_out<T>(
        &mut self,
        position: &G::Position,
        query: impl FnOnce(&mut Remoteness<G::Position>, &G, &mut Meter, usize) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.begin_query();
        vet(&self.game, std::slice::from_ref(position))?;
        let table = self.remoteness.get_or_insert_with(|| Box::new(Remoteness::new(Outcome::Win)));
        self.forms.solver_bytes = self.outcomes.bytes();
        let form_bytes = self.forms.bytes();
        let result = query(table, &self.game, &mut self.forms.sums.agenda.meter, form_bytes);
        self.forms.sums.agenda.solved += std::mem::take(&mut table.steps);
        self.forms.solver_bytes += table.bytes();
        if matches!(result, Err(Error::Cycle { .. })) {
            // This finds the positions of a cycle, for `cycle` to show.
            self.value(position)?;
        }
        result
    }

    /// The number of moves that are left if the winner hurries and the loser delays. In misère play
    /// it is even exactly when the player to move wins.
    ///
    /// It has the cost of [`Solver::remoteness`](crate::Solver::remoteness).
    ///
    /// # Examples
    ///
    /// From one Nim heap, the winner leaves a single counter, which the loser must take.
    ///
    /// ```
    /// use impartial::{games::{Nim, Take}, misere::MisereSolver};
    ///
    /// let mut solver = MisereSolver::new(Nim::<u8>::new());
    /// assert_eq!(solver.remoteness(&5)?, 2);
    /// assert_eq!(solver.best_move(&5)?, Some(Take(4)));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn remoteness(&mut self, position: &G::Position) -> Result<u64, Error> {
        self.playing_out(position, |table, game, meter, elsewhere| {
            table.of_sum(game, meter, elsewhere, [(position.clone(), 1)])
        })
    }

    /// The first move that wins quickest, or else loses slowest. `None` only if there is no move.
    ///
    /// It has the cost of [`remoteness`](Self::remoteness).
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.playing_out(position, |table, game, meter, elsewhere| {
            table.best_in(game, meter, elsewhere, position)
        })
    }
}
