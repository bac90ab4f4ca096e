//! The general search, as one method among the others.

use std::sync::atomic::Ordering::Relaxed;

use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::search::shared::Shared;
use crate::search::table::Table;
use crate::search::team::Team;
use crate::search::worker::{answer, Failure, Line};

pub(super) struct General<G: ImpartialGame> {
    pub(super) shared: Shared<G::Position>,
    /// Where it stood when a limit on steps or a cancel stopped it.
    paused: Option<Line<G::Position>>,
    pub(super) team: Option<Team<G>>,
    /// The steps of all queries.
    pub(super) steps: u64,
}

impl<G: ImpartialGame> General<G> {
    pub(super) fn new() -> Self {
        Self { shared: Shared::new(Limits::new()), paused: None, team: None, steps: 0 }
    }

    pub(super) fn set_limits(&mut self, limits: Limits) {
        if limits.memory != self.shared.limits.memory {
            self.shared.table = Table::new(limits.memory);
            self.paused = None;
        }
        self.shared.limits = limits;
    }

    /// The value of a part, or `None` once it is known not to be `wanted`.
    pub(super) fn search(
        &mut self,
        game: &G,
        part: &G::Position,
        wanted: Option<Nimber>,
        meter: &mut Meter,
    ) -> Result<Option<Nimber>, Failure<G::Position>> {
        // No computed value comes near `u32::MAX`, so that stands for every larger goal.
        let goal = wanted.map(|wanted| u32::try_from(wanted.get()).unwrap_or(u32::MAX));
        self.shared.steps.store(meter.steps, Relaxed);
        let answer = match &self.team {
            Some(team) => {
                (team.run)(team.threads, game, &self.shared, part, goal, &mut self.paused)
            }
            None => answer(game, &self.shared, 1, part, goal, &mut self.paused),
        };
        let steps = self.shared.steps.load(Relaxed);
        self.steps += steps - meter.steps;
        meter.steps = steps;
        Ok(answer?.value().map(|value| Nimber::new(value.into())))
    }
}
