//! A game on heaps with its type forgotten, so that the search is compiled once.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::guess::heaps::{AsSizes, Heaps, Sizes};
use crate::guess::rule::Question;
use crate::guess::search::tally::Tally;
use crate::heap::HeapTable;
use crate::limits::Limits;
use crate::solver::Solver;

/// Its numbers are values, or for a question of outcomes 1 and 0.
pub(crate) trait Oracle {
    /// The true number of a position, and how many steps that took.
    fn solve(&mut self, sizes: Sizes) -> Result<(u128, u64), Error>;

    fn is_valid(&self, sizes: Sizes) -> bool;

    /// The true number, if a closed form or a proved period gives it.
    fn known_number(&mut self, sizes: Sizes) -> Option<u128>;

    fn list_options(&self, sizes: Sizes, tally: &mut Tally<'_>);
}

pub(crate) struct GameOracle<G: ImpartialGame> {
    solver: Solver<G>,
    /// For a take-and-break game, the quicker engine and the heap that a position stands for.
    code: Option<(HeapTable, fn(&G::Position) -> u128)>,
    question: Question,
}

impl<G: ImpartialGame> GameOracle<G> {
    pub(crate) fn new(game: G, question: Question, limits: &Limits) -> Self {
        let view = game.heap_view();
        let code =
            view.map(|view| (HeapTable::new(view.code).with_limits(limits.clone()), view.size));
        Self { solver: Solver::new(game).with_limits(limits.clone()), code, question }
    }

    fn closed_form(&self, position: &G::Position) -> Option<u128> {
        let game = self.solver.game();
        let outcome = game.known_outcome(position).filter(|_| self.question == Question::Outcomes);
        match outcome {
            Some(outcome) => Some(outcome.is_win().into()),
            None => game.known_value(position).map(|value| self.as_number(value.get())),
        }
    }

    fn as_number(&self, value: u128) -> u128 {
        match self.question {
            Question::Values => value,
            Question::Outcomes => value.min(1),
        }
    }
}

impl<G: ImpartialGame> Oracle for GameOracle<G>
where
    G::Position: Heaps,
{
    fn solve(&mut self, sizes: Sizes) -> Result<(u128, u64), Error> {
        let position = G::Position::of_sizes(sizes);
        self.solver.game().validate(&position)?;
        if let Some(number) = self.closed_form(&position) {
            return Ok((number, 1));
        }
        let before = self.solver.steps();
        let value = match (&mut self.code, self.question) {
            (Some((table, size)), _) => table.grundy(&size(&position))?.get(),
            (None, Question::Values) => self.solver.grundy(&position)?.get(),
            (None, Question::Outcomes) => self.solver.outcome(&position)?.is_win().into(),
        };
        Ok((self.as_number(value), (self.solver.steps() - before).max(1)))
    }

    fn is_valid(&self, sizes: Sizes) -> bool {
        self.solver.game().validate(&G::Position::of_sizes(sizes)).is_ok()
    }

    fn known_number(&mut self, sizes: Sizes) -> Option<u128> {
        let position = G::Position::of_sizes(sizes);
        self.closed_form(&position).or_else(|| {
            let (table, size) = self.code.as_mut()?;
            // This looks only at the values so far, and only if there are new ones.
            table.find_period(0).ok()?.proved()?;
            table.get(size(&position)).map(|value| self.as_number(value.get()))
        })
    }

    fn list_options(&self, sizes: Sizes, tally: &mut Tally<'_>) {
        self.solver.game().options(&G::Position::of_sizes(sizes), tally);
    }
}
