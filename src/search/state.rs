//! What a search has learned, and which method answers a question about one part.
//!
//! | The game | Whether a part is lost | Its value |
//! |---|---|---|
//! | Never leaves several parts, and has no `difficulty` | The prover | The evaluator, unless lost |
//! | Has a `dense_index` | The general search | The evaluator |
//! | Any other, or one that has filled the memory | The general search | The general search |

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::general::General;
use crate::search::prover::Prover;
use crate::search::simple::Simple;
use crate::sum::valuer::Valuer;

pub(super) struct State<G: ImpartialGame> {
    pub(super) simple: Simple<G::Position>,
    pub(super) general: General<G>,
}

impl<G: ImpartialGame> State<G> {
    pub(super) fn new() -> Self {
        Self { simple: Simple::new(Limits::new()), general: General::new() }
    }

    pub(super) fn set_limits(&mut self, limits: Limits) {
        if limits.memory != self.as_mut().limits.memory {
            self.simple.forget();
            self.simple.prover = Some(Prover::new());
        }
        self.as_mut().limits = limits.clone();
        self.general.set_limits(limits);
    }

    pub(super) fn begin_query(&mut self) {
        self.simple.evaluator.begin_query();
    }

    pub(super) fn cycle(&self) -> &[G::Position] {
        &self.simple.evaluator.cycle
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.general.shared.limits
    }

    pub(super) fn steps(&self) -> u64 {
        self.simple.steps + self.simple.evaluator.solved + self.general.steps
    }
}

impl<G: ImpartialGame> AsMut<Meter> for State<G> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.simple.evaluator.meter
    }
}

impl<G: ImpartialGame> Valuer<G> for State<G> {
    fn reduce(&self, game: &G, position: G::Position) -> G::Position {
        game.reduce(position)
    }

    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber> {
        self.simple.evaluator.lookup(game, part)
    }

    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        let Self { simple, general } = self;
        let table = general.shared.table.bytes();
        let most_dense = (general.shared.limits.memory / 8).min(1 << 26);
        let is_dense = game.dense_index(&part).is_some_and(|index| index < most_dense);
        let mut should_evaluate = wanted.is_none() && is_dense;
        if !should_evaluate && general.team.is_none() && game.difficulty(&part) == 0 {
            match simple.prove(game, &part, table)? {
                Some(Outcome::Loss) => return Ok(Some(Nimber::ZERO)),
                Some(Outcome::Win) if wanted == Some(Nimber::ZERO) => return Ok(None),
                outcome => should_evaluate = outcome.is_some(),
            }
        }
        if should_evaluate {
            match simple.evaluate(game, part.clone(), table) {
                // The general search gets all the memory.
                Err(Error::MemoryLimit { .. }) => simple.forget(),
                result => return result.map(Some),
            }
        }
        general.shared.table.leave_room(simple.bytes());
        general.search(game, &part, wanted, &mut simple.evaluator.meter).map_err(|failure| {
            simple.evaluator.cycle = failure.cycle;
            failure.error
        })
    }
}
