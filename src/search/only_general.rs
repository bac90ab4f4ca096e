//! The state of a search in a bundle whose games have hooks for the general search.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::search::general::General;
use crate::sum::valuer::Valuer;

pub(super) struct State<G: ImpartialGame> {
    pub(super) general: General<G>,
    meter: Meter,
    cycle: Vec<G::Position>,
}

impl<G: ImpartialGame> State<G> {
    pub(super) fn new() -> Self {
        Self { general: General::new(), meter: Meter::new(Limits::new()), cycle: Vec::new() }
    }

    pub(super) fn set_limits(&mut self, limits: Limits) {
        self.meter.limits = limits.clone();
        self.general.set_limits(limits);
    }

    pub(super) fn begin_query(&mut self) {
        self.meter.begin_query();
        self.cycle.clear();
    }

    pub(super) fn cycle(&self) -> &[G::Position] {
        &self.cycle
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.meter.limits
    }

    pub(super) fn steps(&self) -> u64 {
        self.general.steps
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
        self.general.shared.table.leave_room(0);
        self.general.search(game, &part, wanted, &mut self.meter).map_err(|failure| {
            self.cycle = failure.cycle;
            failure.error
        })
    }
}
