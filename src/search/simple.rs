//! The methods for a game that gives the general search nothing to work with.
//!
//! The general search finds a value by ruling out each smaller one. That pays only if moves split
//! the game or can be put in a good order. Otherwise the prover is quicker to say who wins, and
//! the solver's evaluator is quicker to find a value.

use std::hash::Hash;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::prover::{Prover, Stop};
use crate::search::reduced::Reduced;
use crate::solver::Evaluator;

pub(super) struct Simple<P> {
    /// `None` once the game has shown that it needs the general search.
    pub(super) prover: Option<Prover<P>>,
    /// Its meter is that of the whole query, and its `cycle` is the last one met.
    pub(super) evaluator: Evaluator<P>,
    /// The prover's steps, in all queries.
    pub(super) steps: u64,
}

impl<P: Clone + Eq + Hash> Simple<P> {
    pub(super) fn new(limits: Limits) -> Self {
        Self { prover: Some(Prover::new()), evaluator: Evaluator::new(limits), steps: 0 }
    }

    fn prover_bytes(&self) -> usize {
        self.prover.as_ref().map_or(0, Prover::bytes)
    }

    pub(super) fn bytes(&self) -> usize {
        self.prover_bytes() + self.evaluator.bytes()
    }

    /// Frees the memory, and keeps the counts.
    pub(super) fn forget(&mut self) {
        let old = std::mem::replace(&mut self.evaluator, Evaluator::new(Limits::new()));
        self.evaluator.meter = old.meter;
        self.evaluator.solved = old.solved;
        self.prover = None;
    }

    /// The outcome of a part, if the prover can find it. `elsewhere` is the memory in use besides.
    pub(super) fn prove<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: &P,
        elsewhere: usize,
    ) -> Result<Option<Outcome>, Error> {
        let Some(prover) = &mut self.prover else {
            return Ok(None);
        };
        let elsewhere = elsewhere + self.evaluator.bytes();
        let meter = &mut self.evaluator.meter;
        let steps_before = meter.steps;
        let result = prover.outcome(game, part, meter, elsewhere);
        self.steps += meter.steps - steps_before;
        self.evaluator.cycle = std::mem::take(&mut prover.cycle);
        match result {
            Ok(outcome) => Ok(Some(outcome)),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::Unfit) => {
                self.prover = None;
                Ok(None)
            }
        }
    }

    pub(super) fn evaluate<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: P,
        elsewhere: usize,
    ) -> Result<Nimber, Error> {
        self.evaluator.elsewhere = elsewhere + self.prover_bytes();
        self.evaluator.part(&Reduced(game), part)
    }
}
