//! The judge of misère play, for any tool that can sort parts into classes.

use crate::engine::judge::{Aim, Candidates, Convention, Judge, Pairs, Verdict};
use crate::error::Error;
use crate::game::vetting::lone_part;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::misere::census::Census;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::support::budget::Budget;

/// What a tool of misère play must do for itself.
pub(super) trait Classifier<'a, G: ImpartialGame> {
    /// Counts in some copies of a position.
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error>;

    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error>;

    fn census_value(&mut self, _: &Census) -> Result<MisereValue, Error> {
        Err(Error::invalid("a quotient knows who wins, but no misère value: ask a MisereSolver"))
    }

    /// The outcome of a part with nothing beside it, if that is quicker found than its class.
    fn outcome_alone(&mut self, _: &G::Position) -> Result<Option<Outcome>, Error> {
        Ok(None)
    }

    /// The winning moves in a position beside `rest`, if there is a quicker way than trying each.
    fn wins_in(&self, _: &G::Position, _rest: &Census) -> Option<Candidates<'a, G::Move>> {
        None
    }

    /// The tool's own budget, if it takes steps.
    fn own_budget(&mut self) -> Option<&mut Budget> {
        None
    }
}

pub(super) struct MisereJudge<'a, G: ImpartialGame> {
    game: &'a G,
    tool: Box<dyn Classifier<'a, G> + 'a>,
    /// For a tool that has none of its own.
    budget: Budget,
}

impl<'a, G: ImpartialGame> MisereJudge<'a, G> {
    pub(super) fn new(game: &'a G, tool: impl Classifier<'a, G> + 'a, limits: Limits) -> Self {
        Self { game, tool: Box::new(tool), budget: Budget::new(limits) }
    }

    fn verdict_on(
        &mut self,
        parts: Vec<(G::Position, u64)>,
        rest: &Census,
    ) -> Result<Verdict<Census>, Error> {
        if *rest == Census::default() {
            if let Some(part) = lone_part(self.game, parts.iter().cloned()) {
                if let Some(outcome) = self.tool.outcome_alone(&part)? {
                    return Ok(Verdict { outcome, total: None });
                }
            }
        }
        let total = self.total(parts)?;
        let outcome = self.tool.census_outcome(&MisereValue::plus(rest, &total))?;
        Ok(Verdict { outcome, total: Some(total) })
    }
}

impl<G: ImpartialGame> AsMut<Budget> for MisereJudge<'_, G> {
    fn as_mut(&mut self) -> &mut Budget {
        self.tool.own_budget().unwrap_or(&mut self.budget)
    }
}

impl<'a, G: ImpartialGame> Judge<'a, G, MisereValue> for MisereJudge<'a, G> {
    fn rules(&self) -> &'a G {
        self.game
    }

    fn total(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<Census, Error> {
        let mut census = Census::default();
        for (position, copies) in parts.into_iter().filter(|&(_, copies)| copies > 0) {
            self.tool.classify(&mut census, position, copies)?;
        }
        Ok(census)
    }

    fn verdict(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
        rest: &Census,
        _: Pairs,
    ) -> Result<Verdict<Census>, Error> {
        self.verdict_on(Vec::from_iter(parts), rest)
    }

    fn value_of(&mut self, total: &Census) -> Result<MisereValue, Error> {
        self.tool.census_value(total)
    }

    fn spares(&self, _: &G::Position, _: &Census) -> Option<Pairs> {
        Some(Pairs::AreInDoubt)
    }

    fn shortcut(
        &self,
        position: &'a G::Position,
        aim: &Aim<Census>,
    ) -> Option<Candidates<'a, G::Move>> {
        self.tool.wins_in(position, &aim.rest)
    }
}
