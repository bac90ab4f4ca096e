//! The tool for any game: the class of a part is its canonical form, and sums of forms are played out.
//!
//! A part with nothing beside it needs no form, as long as its moves leave one part at most. The
//! evaluator then says who wins it, and stops at the first lost option.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::census::Census;
use crate::misere::forms::Forms;
use crate::misere::judge::Classifier;
use crate::misere::sums::count_form;
use crate::misere::translate::Translation;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::support::budget::Budget;

/// What is known of the positions of one game. Its forms are in a store that other games may share.
#[derive(Clone)]
pub(super) struct Findings<P> {
    pub(super) translation: Translation<P>,
    /// The outcomes of parts that stand alone.
    pub(super) outcomes: Evaluator<P>,
}

impl<P: Clone + Eq + Hash> Findings<P> {
    pub(super) fn new() -> Self {
        Self { translation: Translation::new(), outcomes: Evaluator::new() }
    }

    /// Lends the evaluator of outcomes the budget, which the store keeps.
    pub(super) fn with_evaluator<T>(
        &mut self,
        forms: &mut Forms,
        work: impl FnOnce(&mut Evaluator<P>) -> T,
    ) -> T {
        let bytes_before = self.outcomes.bytes();
        let elsewhere = forms.bytes().saturating_sub(bytes_before);
        self.outcomes.agenda.budget = forms.as_mut().clone();
        self.outcomes.agenda.budget.elsewhere = elsewhere;
        let result = work(&mut self.outcomes);
        *forms.as_mut() = self.outcomes.agenda.budget.clone();
        forms.solver_bytes =
            forms.solver_bytes.saturating_sub(bytes_before) + self.outcomes.bytes();
        result
    }
}

/// Solves what it is asked. `F` is some borrow of the store.
pub(super) struct FormSolver<'a, G: ImpartialGame, F> {
    pub(super) game: &'a G,
    pub(super) findings: &'a mut Findings<G::Position>,
    pub(super) forms: F,
}

impl<G: ImpartialGame, F: DerefMut<Target = Forms>> Classifier<'_, G> for FormSolver<'_, G, F> {
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error> {
        self.findings.translation.count_parts(self.game, &mut self.forms, census, position, copies)
    }

    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error> {
        match self.forms.recalled_sum(census) {
            Some(outcome) => Ok(outcome),
            None => Ok(self.forms.value_of_sum(census)?.outcome()),
        }
    }

    fn census_value(&mut self, census: &Census) -> Result<MisereValue, Error> {
        self.forms.value_of_sum(census)
    }

    fn outcome_alone(&mut self, part: &G::Position) -> Result<Option<Outcome>, Error> {
        if self.findings.translation.form_of(part).is_some() {
            return Ok(None);
        }
        let solve = |evaluator: &mut Evaluator<_>| evaluator.outcome(self.game, part, Outcome::Win);
        let outcome = self.findings.with_evaluator(&mut self.forms, solve);
        self.findings.translation.cycle = std::mem::take(&mut self.findings.outcomes.cycle);
        outcome
    }

    fn own_budget(&mut self) -> Option<&mut Budget> {
        Some(Forms::as_mut(&mut self.forms))
    }
}

/// Only looks things up.
pub(super) struct FormReader<'a, G: ImpartialGame, F> {
    pub(super) game: &'a G,
    pub(super) findings: &'a Findings<G::Position>,
    pub(super) forms: F,
}

impl<G: ImpartialGame, F: Deref<Target = Forms>> Classifier<'_, G> for FormReader<'_, G, F> {
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error> {
        for part in self.game.split(position) {
            count_form(
                census,
                self.findings.translation.form_of(&part).ok_or(Error::Unsolved)?,
                copies,
            )?;
        }
        Ok(())
    }

    /// The solver may have met a sum only as an option, which it turned into one form.
    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error> {
        let by_value = self.forms.recalled_value(census).map(MisereValue::outcome);
        by_value.or_else(|| self.forms.recalled_sum(census)).ok_or(Error::Unsolved)
    }

    fn census_value(&mut self, census: &Census) -> Result<MisereValue, Error> {
        self.forms.recalled_value(census).ok_or(Error::Unsolved)
    }

    fn outcome_alone(&mut self, part: &G::Position) -> Result<Option<Outcome>, Error> {
        Ok(self.findings.outcomes.stored_outcome(self.game, part))
    }
}
