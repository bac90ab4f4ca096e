//! What a search has learned, and how it answers a question about one part.

use std::sync::atomic::Ordering::Relaxed;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::search::knowledge::goal_of;
use crate::search::shared::Shared;
use crate::search::team::Team;
use crate::search::worker::{answer, Line};
use crate::sum::valuer::Valuer;

pub(super) struct State<G: ImpartialGame> {
    pub(super) shared: Shared<G::Position>,
    /// Where it stood when a limit on steps or a cancel stopped it.
    paused: Option<Line<G::Position>>,
    pub(super) team: Option<Team<G>>,
    pub(super) meter: Meter,
    pub(super) cycle: Vec<G::Position>,
    /// The steps of all queries.
    pub(super) steps: u64,
}

impl<G: ImpartialGame> State<G> {
    pub(super) fn new() -> Self {
        Self {
            shared: Shared::new(Limits::new()),
            paused: None,
            team: None,
            meter: Meter::new(Limits::new()),
            cycle: Vec::new(),
            steps: 0,
        }
    }

    pub(super) fn set_limits(&mut self, limits: Limits) {
        if limits.memory != self.shared.limits.memory {
            self.shared = Shared::new(limits.clone());
            self.paused = None;
            if self.team.is_some() {
                self.shared.expect_threads();
            }
        }
        self.meter.limits = limits.clone();
        self.shared.limits = limits;
    }

    pub(super) fn begin_query(&mut self) {
        self.meter.begin_query();
        self.cycle.clear();
    }
}

impl<G: ImpartialGame> AsMut<Meter> for State<G> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<G: ImpartialGame> Valuer<G> for State<G> {
    fn reduce(&self, game: &G, position: G::Position) -> G::Position {
        game.reduce(position)
    }

    fn stored(&self, _: &G, _: &G::Position) -> Option<Nimber> {
        None
    }

    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        let goal = goal_of(wanted);
        self.shared.steps.store(self.meter.steps, Relaxed);
        let answer = match &self.team {
            Some(team) => {
                (team.run)(team.threads, game, &self.shared, &part, goal, &mut self.paused)
            }
            None => answer(game, &self.shared, 1, &part, goal, &mut self.paused),
        };
        let steps = self.shared.steps.load(Relaxed);
        self.steps += steps - self.meter.steps;
        self.meter.steps = steps;
        answer.map(|known| known.value().map(|value| Nimber::new(value.into()))).map_err(
            |failure| {
                self.cycle = failure.cycle;
                failure.error
            },
        )
    }
}
