//! The depth-first search that answers every question about a part.
//!
//! A *pass* over a position's options marks the values that are known, and lists the parts that are
//! not. Once the rules have returned, those parts are solved by recursion, and the position is
//! finished from the list. So most positions get one pass.
//!
//! The recursion may use only a little of the thread's stack. When it runs out of that, or meets an
//! open position or a limit, it is *interrupted*: it returns, and leaves behind the line of play
//! that it was on. `stack.rs` takes over from there.

use std::hash::Hash;

use crate::error::Error;
use crate::solver::agenda::Agenda;
use crate::solver::marks::Marks;
use crate::solver::memo::Memo;
use crate::solver::point::Numbering;
use crate::solver::slot::Slot;
use crate::support::footprint::owned_bytes;

/// How much of the thread's stack the recursion may use, besides its last call.
const STACK_BYTES: usize = 24 << 10;
/// It also goes no deeper while it holds this many waiting parts and marks.
const MOST_HELD: usize = 1 << 16;
/// How many waiting parts there is room for at first.
const FIRST_ROOM: usize = 32;
/// A quick pass gives up after this many options, since it cannot report progress.
pub(super) const MOST_QUICK: usize = 1 << 20;

/// What is to be found out about the positions of a game: their values, or only who wins.
pub(super) trait Question<P> {
    /// The least slot that answers it: `LOST` for a value, and `WON` for an outcome.
    fn goal(&self) -> Slot;

    fn numbering(&self) -> &dyn Numbering<P>;

    /// Makes a pass, and hands it to [`Evaluator::finish`]. Gives `UNKNOWN` if it is interrupted.
    fn solve(&self, evaluator: &mut Evaluator<P>, position: &P) -> Slot;
}

/// What a pass leaves behind.
pub(super) struct Record {
    /// Where its parts start among those that wait.
    pub(super) first: usize,
    /// How many options it has seen.
    pub(super) options: usize,
    /// The word of its marks, and the length of their row.
    pub(super) word: u64,
    pub(super) width: usize,
    /// Whether each option is either marked, or waits for just one listed part.
    pub(super) is_whole: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// The agenda is empty.
    Idle,
    /// A query is running, or the game's own code has panicked in one.
    Busy,
    /// A step limit or a cancel has stopped a question with this goal.
    Paused(Slot),
}

#[derive(Clone)]
pub(crate) struct Evaluator<P> {
    pub(super) memo: Memo<P>,
    pub(crate) agenda: Agenda<P>,
    pub(super) state: State,
    /// Where the thread's stack ended when the query began.
    stack_base: usize,
    /// The row of marks of each position in the recursion.
    pub(super) rows: Vec<bool>,
    /// The length of the next row. It is zero while every value is below 64.
    pub(super) width: usize,
    /// Whether a search for an outcome has met a move that leaves several parts.
    pub(super) has_split: bool,
    pub(crate) cycle: Vec<P>,
}

/// An address just beyond the caller's part of the thread's stack.
#[inline(never)]
fn stack_address() -> usize {
    let local = 0u8;
    &local as *const u8 as usize
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            memo: Memo::new(),
            agenda: Agenda::new(),
            state: State::Idle,
            stack_base: 0,
            rows: vec![],
            width: 0,
            has_split: false,
            cycle: vec![],
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.agenda.used(&self.memo) - self.agenda.budget.elsewhere
    }

    #[inline]
    pub(crate) fn begin_query(&mut self) {
        self.agenda.budget.begin_query();
        self.cycle.clear();
    }

    /// A slot for the part that answers the question.
    #[inline(always)]
    pub(super) fn answer(&mut self, question: &impl Question<P>, part: P) -> Result<Slot, Error> {
        let game = question.numbering();
        let mut slot = self.memo.get(&part, game);
        if slot >= question.goal() {
            return Ok(slot);
        }
        if self.memo.flat().index(&part, game).is_none() {
            // With a cell and room for a list, even the first position gets a quick pass.
            self.memo.grow(&part, game, &self.agenda);
            self.agenda.waiting.reserve(FIRST_ROOM);
        }
        self.stack_base = stack_address();
        if self.state != State::Idle {
            if self.state == State::Paused(question.goal()) && self.agenda.stack[0] == part {
                return self.work_off(question);
            }
            self.unwind(game, None);
        }
        self.state = State::Busy;
        self.agenda.budget.step()?;
        slot = question.solve(self, &part);
        if slot < question.goal() {
            self.postpone(part, 0);
            return self.work_off(question);
        }
        self.state = State::Idle;
        Ok(slot)
    }

    /// Solves the parts that a pass has listed, and stores the slot of its position.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        question: &impl Question<P>,
        position: &P,
        record: Record,
    ) -> Slot {
        let Record { first, options, mut word, width, is_whole } = record;
        let work = self.agenda.budget.work(options);
        if self.agenda.check(work).is_none() {
            return Slot::UNKNOWN;
        }
        let game = question.numbering();
        let goal = question.goal();
        while self.agenda.waiting.len() > first {
            let Some((part, rest)) = self.agenda.waiting.pop() else { break };
            let owned = owned_bytes(&part);
            self.agenda.owned -= owned;
            let mut slot = self.memo.get(&part, game);
            if slot < goal {
                let others = self.agenda.waiting.len();
                if slot != Slot::OPEN {
                    let step = self.agenda.budget.step();
                    if self.agenda.check(step).is_none() {
                        return Slot::UNKNOWN;
                    }
                    if self.can_descend() {
                        self.agenda.owned += owned;
                        slot = question.solve(self, &part);
                        self.agenda.owned -= owned;
                    }
                }
                if slot < goal {
                    self.postpone(part, others);
                    return Slot::UNKNOWN;
                }
            }
            if goal == Slot::LOST {
                let mut marks = Marks::new(word, &mut self.rows, width);
                marks.add((slot.0 as u32 ^ rest) as usize);
                word = marks.word;
            } else if slot == Slot::LOST {
                // One lost option settles the outcome.
                word = 1;
                self.agenda.cut(first);
            }
        }

        let marks = Marks::new(word, &mut self.rows, width);
        let mex = marks.mex();
        let is_full = !marks.can_hold(mex);
        self.rows.truncate(self.rows.len() - width);
        if is_full {
            self.width = self.width.max(2 * mex);
        }
        if is_full || !is_whole {
            // The next pass has a longer row, and finds every part known.
            return question.solve(self, position);
        }
        let slot = if goal == Slot::WON && mex > 0 { goal } else { Slot(mex as i32) };
        if !self.memo.set_flat(position, game, slot) {
            let stored = self.memo.set(position, game, slot, &self.agenda);
            if self.agenda.check(stored).is_none() {
                return Slot::UNKNOWN;
            }
        }
        self.agenda.solved += 1;
        slot
    }

    /// Whether the recursion may go one level deeper.
    #[inline]
    fn can_descend(&self) -> bool {
        self.stack_base.wrapping_sub(stack_address()) < STACK_BYTES
            && self.agenda.waiting.len() + self.rows.len() < MOST_HELD
    }

    /// Adds a part to the interrupted line. The parts that it listed, from `first` on, are dropped.
    #[cold]
    fn postpone(&mut self, part: P, first: usize) {
        self.agenda.cut(first);
        self.agenda.path.push(part);
    }
}
