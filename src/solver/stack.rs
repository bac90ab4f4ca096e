//! The explicit stack, which takes over where the recursion is interrupted.
//!
//! The interrupted line of play goes on the stack, and its positions become *open*. The recursion
//! then starts afresh from the top. An open position gets a second pass when it comes to the top
//! again, and by then most of its options are known. If that pass is interrupted too, its unknown
//! parts are *kept* on the stack, so that a third pass finds them all known.
//!
//! Only positions on this stack are marked as open. A recursion that enters a cycle goes round it
//! until it is interrupted, and then some position is on its line twice.

use std::hash::Hash;
use std::mem::needs_drop;

use crate::error::Error;
use crate::solver::agenda::Agenda;
use crate::solver::evaluator::{Evaluator, Question, State};
use crate::solver::point::Numbering;
use crate::solver::slot::Slot;
use crate::support::footprint::owned_bytes;
use crate::support::room::reserve;

impl<P: Clone + Eq + Hash> Evaluator<P> {
    /// Solves what is on the agenda, and gives the slot of the position that the query began with.
    pub(super) fn work_off(&mut self, question: &dyn Question<P>) -> Result<Slot, Error> {
        self.state = State::Busy;
        let result = self.empty_stack(question);
        match result {
            Err(Error::StepLimit { .. } | Error::Cancelled) => {
                self.state = State::Paused(question.goal());
            }
            _ => self.unwind(question.numbering(), None),
        }
        result
    }

    /// Each turn of this loop pops the top position, or leaves a fault or a path for the next turn.
    /// That one ends the query, or opens a position that was not open before.
    fn empty_stack(&mut self, question: &dyn Question<P>) -> Result<Slot, Error> {
        let game = question.numbering();
        let goal = question.goal();
        let mut slot = Slot::UNKNOWN;
        loop {
            let is_first_pass = !self.agenda.path.is_empty();
            self.open_path(game)?;
            let Some(top) = self.agenda.stack.last().cloned() else {
                return Ok(slot);
            };
            let old = self.memo.get(&top, game);
            if old == Slot::OPEN {
                slot = question.solve(self, &top);
                if slot < goal {
                    self.clear_waiting(game, !is_first_pass)?;
                    continue;
                }
            } else if goal == Slot::LOST || slot != Slot::LOST {
                // This is a kept part, and no lost one has settled its position's outcome.
                slot = old;
                if slot < goal {
                    self.agenda.budget.step()?;
                    self.agenda.path.push(top.clone());
                }
            }
            self.agenda.owned -= owned_bytes(&top);
            self.agenda.stack.pop();
        }
    }

    /// Opens the positions of an interrupted line, and then gives the fault, if there was one.
    fn open_path(&mut self, game: &dyn Numbering<P>) -> Result<(), Error> {
        self.rows.clear();
        while let Some(position) = self.agenda.path.pop() {
            if self.memo.get(&position, game) == Slot::OPEN {
                self.unwind(game, Some(position));
                self.cycle.reverse();
                return Err(Error::Cycle { length: self.cycle.len() });
            }
            self.push(position.clone())?;
            self.memo.set(&position, game, Slot::OPEN, &self.agenda)?;
        }
        self.agenda.fault.take().map_or(Ok(()), Err)
    }

    /// Drops what is left of the top position's pass, or else keeps its parts.
    fn clear_waiting(&mut self, game: &dyn Numbering<P>, should_keep: bool) -> Result<(), Error> {
        for index in 0..self.agenda.waiting.len() {
            let part = &self.agenda.waiting[index].0;
            if should_keep && self.memo.get(part, game) != Slot::OPEN {
                self.push(part.clone())?;
            }
        }
        self.agenda.cut(0);
        Ok(())
    }

    fn push(&mut self, position: P) -> Result<(), Error> {
        let agenda = &mut self.agenda;
        if needs_drop::<P>() || agenda.stack.len() == agenda.stack.capacity() {
            agenda.budget.limits.allow(agenda.used(&self.memo))?;
            reserve(&mut agenda.stack, 1)?;
        }
        agenda.owned += owned_bytes(&position);
        agenda.stack.push(position);
        Ok(())
    }

    /// Empties the agenda. The open positions back to `repeated`, if there is one, are the cycle.
    pub(super) fn unwind(&mut self, game: &dyn Numbering<P>, mut repeated: Option<P>) {
        while let Some(position) = self.agenda.stack.last() {
            if self.memo.abandon(position, game) && repeated.is_some() {
                repeated = repeated.filter(|repeated| repeated != position);
                self.cycle.push(position.clone());
            }
            self.agenda.stack.pop();
        }
        let Agenda { ref budget, solved, .. } = self.agenda;
        self.agenda = Agenda { budget: budget.clone(), solved, ..Agenda::new() };
        self.rows = vec![];
        self.state = State::Idle;
    }
}
