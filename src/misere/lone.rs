//! A position that stands alone in misère play. While its moves leave one part at most, the
//! evaluator can say who wins it, and stop at the first lost option.

use crate::error::Error;
use crate::footprint::owned_bytes;
use crate::game::vetting::lone_part;
use crate::game::ImpartialGame;
use crate::meter::Meter;
use crate::misere::forms::Forms;
use crate::misere::solver::MisereSolver;
use crate::misere::translate::Translation;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::sum::summands::SumMove;
use crate::sum::trials::{passing_moves, Candidate};

/// A solver, taken apart so that the rules can list moves while the rest is at work.
pub(super) struct Lone<'a, G: ImpartialGame> {
    game: &'a G,
    forms: &'a mut Forms,
    translation: &'a mut Translation<G::Position>,
    outcomes: &'a mut Evaluator<G::Position>,
    /// The memory of the table of remoteness.
    remoteness_bytes: usize,
}

impl<G: ImpartialGame> Lone<'_, G> {
    /// Lends the evaluator of outcomes the limits and the count of steps, which the forms keep.
    pub(super) fn with_evaluator<T>(
        &mut self,
        work: impl FnOnce(&mut Evaluator<G::Position>, &G) -> T,
    ) -> T {
        self.forms.solver_bytes = self.remoteness_bytes;
        self.outcomes.agenda.elsewhere = self.forms.bytes();
        self.outcomes.agenda.meter = self.as_mut().clone();
        let result = work(self.outcomes, self.game);
        *self.forms.as_mut() = self.outcomes.agenda.meter.clone();
        self.forms.solver_bytes += self.outcomes.bytes();
        result
    }

    /// The outcome of some summands with nothing beside them.
    pub(super) fn outcome(
        &mut self,
        summands: impl IntoIterator<Item = (G::Position, u64)> + Clone,
    ) -> Result<Outcome, Error> {
        let part = lone_part(self.game, summands.clone());
        if let Some(part) =
            part.filter(|part| !matches!(self.translation.forms.get(part), Some(Some(_))))
        {
            let outcome =
                self.with_evaluator(|evaluator, game| evaluator.outcome(game, &part, Outcome::Win));
            self.translation.cycle = std::mem::take(&mut self.outcomes.cycle);
            if let Some(outcome) = outcome? {
                return Ok(outcome);
            }
        }
        let sum = self.translation.sum(self.game, self.forms, summands)?;
        match self.forms.recalled_sum(&sum) {
            Some(outcome) => Ok(outcome),
            None => Ok(self.forms.value_of(&sum)?.outcome()),
        }
    }
}

impl<G: ImpartialGame> AsMut<Meter> for Lone<'_, G> {
    fn as_mut(&mut self) -> &mut Meter {
        self.forms.as_mut()
    }
}

impl<G: ImpartialGame> MisereSolver<G> {
    pub(super) fn apart(&mut self) -> Lone<'_, G> {
        Lone {
            game: &self.game,
            forms: &mut self.forms,
            translation: &mut self.translation,
            outcomes: &mut self.outcomes,
            remoteness_bytes: self.remoteness.as_ref().map_or(0, |table| table.bytes()),
        }
    }

    /// The winning moves of a position whose outcome has just been asked for.
    pub(super) fn lone_winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
        outcome: Result<Outcome, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a {
        let lone = self.apart();
        let game = lone.game;
        let summands = outcome.map(|outcome| 0..usize::from(outcome.is_win()));
        let open = move |_: &mut Lone<'a, G>, _| Ok(game.moves(position).map(Candidate::Untested));
        let passes = move |lone: &mut Lone<'a, G>, found: &SumMove<G::Move>, _| {
            lone.as_mut().work(1 + owned_bytes(position) / 8)?;
            let left: Vec<_> = game.play_copies(position, &found.mv).into_iter().collect();
            Ok(lone.outcome(left)?.is_loss())
        };
        passing_moves(lone, summands, open, passes)
    }
}
