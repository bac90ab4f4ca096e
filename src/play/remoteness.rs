//! How long a game lasts when the winner hurries and the loser delays: Steinhaus's remoteness.
//!
//! A finished position has remoteness 0. Any other has one more than its quickest lost option, or
//! else than its slowest option. So the parity of the remoteness says who wins.
//!
//! The search is depth-first, on an explicit stack. As in the solver, a pass over a position's
//! options defers only a few of those that are unknown, and each later pass four times as many.

use std::hash::Hash;
use std::mem::size_of;
use std::ops::ControlFlow;

use crate::error::Error;
use crate::game::vetting::real_moves;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;
use crate::play::position_index::{Place, PositionIndex};
use crate::support::budget::Budget;
use crate::support::room::reserve;

/// In place of a remoteness: the position has not been met.
const UNMET: u32 = u32::MAX;
/// In place of a remoteness: the position is on the current line of play.
const ON_THE_LINE: u32 = UNMET - 1;
/// How many options a first pass may defer.
const FIRST_DEFERRED: usize = 64;

#[derive(Clone, Copy)]
struct Pending {
    place: Place,
    /// The passes that it has had. With none, it is not on the line of play yet.
    passes: u32,
}

/// What one pass has seen of a position's options.
#[derive(Default)]
struct Survey {
    quickest_lost: Option<u32>,
    slowest: Option<u32>,
    deferred: Vec<Place>,
    repeated: Option<Place>,
}

/// The remoteness of every position that has been played out.
#[derive(Clone)]
pub(crate) struct Remoteness<P> {
    pub(crate) places: PositionIndex<P>,
    /// By place. A line of play repeats no place, so its length fits.
    lengths: Vec<u32>,
    /// A query that is stopped leaves this, and the same question goes on from there.
    stack: Vec<Pending>,
    /// The outcome of a finished position: a loss in normal play, and a win in misère play.
    finished: Outcome,
    /// The steps of all queries.
    pub(crate) steps: u64,
}

impl<P: Clone + Eq + Hash> Remoteness<P> {
    pub(crate) fn new(finished: Outcome) -> Self {
        Self {
            places: PositionIndex::new(),
            lengths: Vec::new(),
            stack: Vec::new(),
            finished,
            steps: 0,
        }
    }

    fn own_bytes(&self) -> usize {
        self.lengths.len() * size_of::<u32>() + self.stack.len() * size_of::<Pending>()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.places.bytes() + self.own_bytes()
    }

    fn length_at(&self, place: Place) -> u32 {
        self.lengths.get(place as usize).copied().unwrap_or(UNMET)
    }

    fn set_length(&mut self, place: Place, length: u32) -> Result<(), Error> {
        let more = self.places.size() - self.lengths.len();
        reserve(&mut self.lengths, more)?;
        self.lengths.resize(self.places.size(), UNMET);
        self.lengths[place as usize] = length;
        Ok(())
    }

    fn survey<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        pending: Pending,
    ) -> Result<Survey, Error> {
        let room = FIRST_DEFERRED << (2 * pending.passes.min(10));
        let lost_parity = u32::from(self.finished.is_win());
        let lengths = &self.lengths;
        let mut survey = Survey::default();
        self.places.each_option(game, budget, pending.place, &mut |option| {
            match lengths.get(option as usize).copied().unwrap_or(UNMET) {
                UNMET => survey.deferred.push(option),
                ON_THE_LINE => survey.repeated = Some(option),
                length if length % 2 == lost_parity => {
                    survey.quickest_lost = Some(survey.quickest_lost.unwrap_or(length).min(length));
                }
                length => survey.slowest = survey.slowest.max(Some(length)),
            }
            match survey.deferred.len() < room && survey.repeated.is_none() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        Ok(survey)
    }

    fn start_from(&mut self, place: Place) {
        for pending in std::mem::take(&mut self.stack) {
            if pending.passes > 0 {
                self.lengths[pending.place as usize] = UNMET;
            }
        }
        self.stack.push(Pending { place, passes: 0 });
    }

    fn cycle_through(&self, repeated: Place) -> Error {
        let line = self.stack.iter().rev().filter(|pending| pending.passes > 0);
        Error::Cycle { length: 1 + line.take_while(|pending| pending.place != repeated).count() }
    }

    /// The remoteness of a sum, in which a closing move counts.
    pub(crate) fn of_sum<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        summands: impl IntoIterator<Item = (P, u64)>,
    ) -> Result<u64, Error> {
        let root = self.places.place(game, budget, summands, &[])?;
        if self.stack.first().map(|pending| pending.place) != Some(root) {
            self.start_from(root);
        }
        while let Some(&top) = self.stack.last() {
            let index = self.stack.len() - 1;
            if self.length_at(top.place) < ON_THE_LINE {
                self.stack.pop();
                continue;
            }
            if top.passes == 0 {
                budget.step()?;
                self.set_length(top.place, ON_THE_LINE)?;
            }
            self.stack[index].passes += 1;
            budget.limits.allow(budget.elsewhere + self.bytes())?;
            let own_bytes = self.own_bytes();
            budget.elsewhere += own_bytes;
            let survey = self.survey(game, budget, top);
            budget.elsewhere -= own_bytes;
            let survey = survey?;
            if let Some(repeated) = survey.repeated {
                return Err(self.cycle_through(repeated));
            }
            if survey.deferred.is_empty() {
                let best = survey.quickest_lost.or(survey.slowest);
                self.set_length(top.place, best.map_or(0, |length| length + 1))?;
                self.steps += 1;
            }
            reserve(&mut self.stack, survey.deferred.len())?;
            self.stack.extend(survey.deferred.iter().map(|&place| Pending { place, passes: 0 }));
        }
        Ok(self.length_at(root).into())
    }

    /// The first move that keeps to best play.
    pub(crate) fn best_in<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        position: &P,
    ) -> Result<Option<G::Move>, Error> {
        let own = self.of_sum(game, budget, [(position.clone(), 1)])?;
        for mv in real_moves(game, position) {
            if self.of_sum(game, budget, game.play_copies(position, &mv))? + 1 == own {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
