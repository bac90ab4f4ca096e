//! Playing a game out in misère play: the quickest win, the slowest loss, and every sum on the way.

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::solver::MisereSolver;
use crate::outcome::Outcome;
use crate::play::position_index::Place;
use crate::play::remoteness::Remoteness;
use crate::support::budget::Budget;

/// The work of [`MisereSolver::solve_all`] on one sum.
#[derive(Clone)]
pub(super) struct Filling<P> {
    positions: Vec<P>,
    /// A table of its own, which has a place for each sum that play reaches and for no other.
    table: Option<Box<Remoteness<P>>>,
    /// How many of those places have been solved.
    solved: Place,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// Runs one query on the table of remoteness, which shares the limits with the forms.
    fn playing_out<T>(
        &mut self,
        positions: &[G::Position],
        query: impl FnOnce(&mut Remoteness<G::Position>, &G, &mut Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.begin_at(positions)?;
        let forms = &mut self.forms;
        let bytes_before = self.remoteness.as_ref().map_or(0, |table| table.bytes());
        let table = self.remoteness.get_or_insert_with(|| Box::new(Remoteness::new(Outcome::Win)));
        forms.solver_bytes = forms.solver_bytes.saturating_sub(bytes_before);
        forms.sums.agenda.budget.elsewhere = forms.bytes();
        let result = query(table, &self.game, forms.as_mut());
        forms.sums.agenda.solved += std::mem::take(&mut table.steps);
        forms.solver_bytes += table.bytes();
        if matches!(result, Err(Error::Cycle { .. })) {
            // This finds the positions of a cycle, for `cycle` to show.
            positions.iter().try_for_each(|position| self.value(position).map(drop))?;
        }
        result
    }

    /// Solves every sum that play can reach from this one, so that the view from
    /// [`solved`](Self::solved) answers every query in the course of that game.
    ///
    /// It has the cost of [`remoteness`](Self::remoteness), but for Nim, which needs no solving.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, misere::MisereSolver, Opponent};
    ///
    /// let mut solver = MisereSolver::new(Kayles::<u32>::new());
    /// solver.solve_all([12])?;
    /// let mut game = solver.solved().sum([12]);
    /// let mut player = Opponent::new().with_strength(50);
    /// while let Some(mv) = player.choose(&mut game)? {
    ///     game.play(&mv)?;
    /// }
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn solve_all(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<(), Error> {
        let positions = Vec::from_iter(positions);
        if self.as_nim.is_some() {
            return self.begin_at(&positions);
        }
        let fresh = || Box::new(Filling { positions: positions.clone(), table: None, solved: 0 });
        let mut filling = self.filling.take().unwrap_or_else(fresh);
        if filling.positions != positions {
            self.release(&filling);
            filling = fresh();
        }
        let result = self.fill(&mut filling);
        match result {
            Err(Error::StepLimit { .. } | Error::Cancelled) => self.filling = Some(filling),
            _ => self.release(&filling),
        }
        result
    }

    fn fill(&mut self, filling: &mut Filling<G::Position>) -> Result<(), Error> {
        let Filling { positions, table, solved } = filling;
        std::mem::swap(&mut self.remoteness, table);
        let played_out = self.playing_out(positions, |table, game, budget| {
            table.of_sum(game, budget, positions.iter().map(|position| (position.clone(), 1)))
        });
        std::mem::swap(&mut self.remoteness, table);
        played_out?;
        let mut judge = self.judge();
        while let Some(table) =
            table.as_ref().filter(|table| (*solved as usize) < table.places.size())
        {
            let total = judge.total(table.places.summands_at(*solved))?;
            judge.value_of(&total)?;
            *solved += 1;
        }
        Ok(())
    }

    fn release(&mut self, filling: &Filling<G::Position>) {
        let bytes = filling.table.as_ref().map_or(0, |table| table.bytes());
        self.forms.solver_bytes = self.forms.solver_bytes.saturating_sub(bytes);
    }

    /// The number of moves that are left if the winner hurries and the loser delays. In misère play
    /// it is even exactly when the player to move wins.
    ///
    /// It has the cost of [`Solver::remoteness`](crate::Solver::remoteness).
    pub fn remoteness(&mut self, position: &G::Position) -> Result<u64, Error> {
        self.playing_out(std::slice::from_ref(position), |table, game, budget| {
            table.of_sum(game, budget, [(position.clone(), 1)])
        })
    }

    /// The first move that wins quickest, or else loses slowest. `None` only if there is no move.
    ///
    /// It has the cost of [`remoteness`](Self::remoteness).
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.playing_out(std::slice::from_ref(position), |table, game, budget| {
            table.best_in(game, budget, position)
        })
    }
}
