//! What a search has learned, and how it answers a question about one part.

use std::sync::atomic::Ordering::Relaxed;

use crate::engine::normal::Valuer;
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::search::knowledge::goal_of;
use crate::search::shared::Shared;
use crate::search::team::Team;
use crate::search::worker::{answer, Line};
use crate::support::budget::Budget;

pub(super) struct State<G: ImpartialGame> {
    pub(super) shared: Shared<G::Position>,
    /// Where it stood when a limit on steps or a cancel stopped it.
    paused: Option<Line<G::Position>>,
    pub(super) team: Option<Team<G>>,
    pub(super) budget: Budget,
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
            budget: Budget::new(Limits::new()),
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
        self.budget.limits = limits.clone();
        self.shared.limits = limits;
    }

    pub(super) fn begin_query(&mut self) {
        self.budget.begin_query();
        self.cycle.clear();
    }
}

impl<G: ImpartialGame> AsMut<Budget> for State<G> {
    fn as_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

impl<G: ImpartialGame> Valuer<G> for &mut State<G> {
    fn simplified(&self, game: &G, position: G::Position) -> G::Position {
        game.reduce(position)
    }

    fn prunes(&self, _: Option<Nimber>) -> bool {
        true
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
        self.shared.steps.store(self.budget.steps, Relaxed);
        let answer = match &self.team {
            Some(team) => {
                (team.run)(team.threads, game, &self.shared, &part, goal, &mut self.paused)
            }
            None => answer(game, &self.shared, 1, &part, goal, &mut self.paused),
        };
        let steps = self.shared.steps.load(Relaxed);
        self.steps += steps - self.budget.steps;
        self.budget.steps = steps;
        answer.map(|known| known.value().map(|value| Nimber::new(value.into()))).map_err(
            |failure| {
                self.cycle = failure.cycle;
                failure.error
            },
        )
    }
}
