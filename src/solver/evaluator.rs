//! Depth-first evaluation on explicit stacks.
//!
//! A position's options are generated once. Those with unknown parts wait on `pending` while the
//! parts are evaluated. If too many wait, the pass is dropped and repeated later with more room,
//! which keeps the stacks in proportion to the positions met rather than to their moves.

use std::mem::size_of;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::hash::owned_bytes;
use crate::limits::Limits;
use crate::mex::{first_unmarked, mark};
use crate::nimber::Nimber;
use crate::solver::memo::{Memo, OPEN, UNKNOWN, VALUES};
use crate::solver::scan::{Leftovers, Pending, Scan, Slow};

/// A position on the current line of play. It lies on `pending` just below its waiting parts.
#[derive(Clone, Copy)]
struct Frame {
    /// How many entries on top of `pending` are its own.
    waiting: u32,
    /// How many marks on top of `seen` are its own: none if the pass must be repeated.
    marks: u32,
    passes: u8,
}

#[derive(Clone)]
pub(crate) struct Evaluator<P> {
    memo: Memo<P>,
    frames: Vec<Frame>,
    pending: Vec<Pending<P>>,
    /// The heap memory of the positions on `pending`.
    owned: usize,
    seen: Vec<bool>,
    /// The number of marks that the next pass starts with, guessed from the last.
    window: usize,
    leftovers: Leftovers<P>,
    pub(crate) limits: Limits,
    pub(crate) cycle: Vec<P>,
    query_steps: u64,
    pub(crate) solved: u64,
}

impl<P: Clone + Eq + std::hash::Hash> Evaluator<P> {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            memo: Memo::new(),
            frames: Vec::new(),
            pending: Vec::new(),
            owned: 0,
            seen: Vec::new(),
            window: 0,
            leftovers: Leftovers {
                pending: Vec::new(),
                room: 0,
                beyond: Vec::new(),
                waiting: false,
                refused: false,
            },
            limits,
            cycle: Vec::new(),
            query_steps: 0,
            solved: 0,
        }
    }

    pub(crate) fn begin_query(&mut self) {
        self.query_steps = 0;
        self.cycle.clear();
    }

    /// The value of a sum of positions, each with its number of copies.
    #[inline]
    pub(crate) fn sum<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        positions: impl IntoIterator<Item = (P, u64)>,
    ) -> Result<Nimber, Error> {
        let mut total = Nimber::ZERO;
        for (position, copies) in positions.into_iter().filter(|entry| entry.1 > 0) {
            for part in game.split(position) {
                let value = self.part(game, part)?;
                total ^= value.times(copies);
            }
        }
        Ok(total)
    }

    /// The value of a part that is split already.
    #[inline]
    pub(crate) fn part<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: P,
    ) -> Result<Nimber, Error> {
        match game.known_value(&part).or_else(|| self.stored(game, &part)) {
            Some(value) => Ok(value),
            None => self.evaluate(game, part),
        }
    }

    #[inline]
    pub(crate) fn stored<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        part: &P,
    ) -> Option<Nimber> {
        let slot = self.memo.get(game, part);
        (slot < OPEN).then_some(Nimber::new(slot.into()))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.memo.bytes()
    }

    fn evaluate<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: P,
    ) -> Result<Nimber, Error> {
        // A panic in the game's own code may have left a line of play open.
        self.unwind(game);
        self.owned = 2 * owned_bytes(&part);
        let (settled, odd, ends) = (0, true, (true, true));
        self.pending.push(Pending { part, settled, odd, ends });
        let value = self.run(game);
        self.unwind(game);
        value.map(|value| Nimber::new(value.into()))
    }

    /// Evaluates the one position on `pending`.
    fn run<G: ImpartialGame<Position = P>>(&mut self, game: &G) -> Result<u32, Error> {
        loop {
            let top = self.pending.len() - 1;
            let value = match self.frames.last().copied() {
                Some(frame) if frame.waiting == 0 && frame.marks == 0 => {
                    self.visit(game, frame.passes)?
                }
                Some(frame) if frame.waiting == 0 => {
                    let value = self.take_mex(frame.marks as usize);
                    self.memo.update(game, &self.pending[top].part, value);
                    self.frames.pop();
                    Some(value)
                }
                _ => match self.memo.get(game, &self.pending[top].part) {
                    UNKNOWN => self.visit(game, 0)?,
                    OPEN => return Err(self.trace_cycle()),
                    value => Some(value),
                },
            };
            if let Some(value) = value {
                if self.frames.is_empty() {
                    return Ok(value);
                }
                self.deliver(value);
            }
        }
    }

    /// Hands the value of the top pending part to the option that waits for it.
    #[inline]
    fn deliver(&mut self, value: u32) {
        let (Some(done), Some(frame)) = (self.pending.pop(), self.frames.last_mut()) else {
            return;
        };
        self.owned = self.owned.saturating_sub(2 * owned_bytes(&done.part));
        frame.waiting -= 1;
        let settled = done.settled ^ if done.odd { value } else { 0 };
        if done.ends.0 {
            let start = self.seen.len() - frame.marks as usize;
            mark(&mut self.seen[start..], settled as usize);
        } else if let Some(sibling) = self.pending.last_mut() {
            sibling.settled ^= settled;
        }
    }

    #[inline]
    fn take_mex(&mut self, marks: usize) -> u32 {
        let start = self.seen.len() - marks;
        let value = first_unmarked(&self.seen[start..]);
        self.seen.truncate(start);
        self.solved += 1;
        value as u32
    }

    #[inline]
    fn stack_bytes(&self) -> usize {
        self.frames.len() * size_of::<Frame>()
            + self.pending.len() * size_of::<Pending<P>>()
            + self.owned
            + self.seen.len()
    }

    /// Makes a pass over the options of the top pending part, which has had `passes` already.
    /// Returns its value if that needed no unknown part; otherwise leaves it a frame.
    fn visit<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        passes: u8,
    ) -> Result<Option<u32>, Error> {
        if passes == 0 {
            self.limits.step(&mut self.query_steps)?;
        }
        let marks = self.scan(game, passes)?;
        let waiting = self.leftovers.pending.len();
        let value = (waiting == 0).then(|| self.take_mex(marks));
        let stacks = self.stack_bytes();
        self.limits.reserve(&mut self.pending, waiting)?;
        self.limits.reserve(&mut self.frames, 1)?;
        let (part, slot) = (&self.pending[self.pending.len() - 1].part, value.unwrap_or(OPEN));
        if passes == 0 {
            self.memo.insert(game, part, slot, stacks, &self.limits)?;
        } else {
            self.memo.update(game, part, slot);
            self.frames.pop();
        }
        if value.is_none() {
            self.frames.push(Frame {
                waiting: waiting as u32,
                marks: marks as u32,
                passes: passes.saturating_add(1),
            });
            // Parts that are taken smallest first find their own options known. Games list them
            // either way round, so the direction alternates, and a wrong one costs one level.
            if self.frames.len() % 2 == 1 {
                self.leftovers.pending.reverse();
                for entry in &mut self.leftovers.pending {
                    entry.ends = (entry.ends.1, entry.ends.0);
                }
            }
            // Twice the estimate: unlike the memo's clones, these may have spare capacity.
            let parts = self.leftovers.pending.iter();
            self.owned += parts.map(|p| 2 * owned_bytes(&p.part)).sum::<usize>();
            self.pending.append(&mut self.leftovers.pending);
        }
        Ok(value)
    }

    /// Returns the number of marks that the pass left on `seen`: none if it ran out of room.
    fn scan<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        passes: u8,
    ) -> Result<usize, Error> {
        // An option costs at most a mark and an entry in `beyond`.
        let free = self.limits.memory.saturating_sub(self.stack_bytes() + self.memo.bytes());
        let allowance = (free / 8).min(VALUES as usize - 1);
        let start = self.seen.len();
        self.limits.reserve(&mut self.seen, self.window)?;
        self.seen.resize(start + self.window, false);
        self.leftovers.room = 64 << (2 * passes.min(8));
        let mut scan = Scan {
            game,
            dense: &self.memo.dense,
            hashed: &self.memo.hashed,
            seen: &mut self.seen[start..],
            allowance,
            slow: &mut Slow { game, memo: &self.memo, leftovers: &mut self.leftovers },
        };
        game.options(&self.pending[self.pending.len() - 1].part, &mut scan);
        let left = scan.allowance;
        let crowded = self.leftovers.pending.len() >= self.leftovers.room;
        if self.leftovers.refused || (left == 0 && !crowded) {
            return Err(self.limits.out_of_memory());
        }
        let marks = if crowded { 0 } else { allowance - left + 1 };
        if !crowded {
            self.window = 2 * marks + 16;
        }
        self.limits.reserve(&mut self.seen, marks)?;
        self.seen.resize(start + marks, false);
        for value in self.leftovers.beyond.drain(..) {
            mark(&mut self.seen[start..], value as usize);
        }
        Ok(marks)
    }

    /// The places on `pending` of the open positions, innermost first.
    fn line(&self) -> impl Iterator<Item = usize> + '_ {
        self.frames.iter().rev().scan(self.pending.len(), |place, frame| {
            *place -= frame.waiting as usize;
            Some(*place - 1)
        })
    }

    #[cold]
    fn trace_cycle(&mut self) -> Error {
        let repeated = &self.pending[self.pending.len() - 1].part;
        let line = self.line().map(|place| &self.pending[place].part);
        let mut cycle: Vec<P> = line.take_while(|part| *part != repeated).cloned().collect();
        cycle.push(repeated.clone());
        cycle.reverse();
        self.cycle = cycle;
        Error::Cycle { length: self.cycle.len() }
    }

    /// Forgets the open positions, and frees the stacks if a query has made them large.
    fn unwind<G: ImpartialGame<Position = P>>(&mut self, game: &G) {
        let gave_up = !self.frames.is_empty();
        while let Some(frame) = self.frames.pop() {
            self.pending.truncate(self.pending.len() - frame.waiting as usize);
            if let Some(open) = self.pending.last() {
                self.memo.forget(game, &open.part);
            }
        }
        release(&mut self.frames);
        release(&mut self.pending);
        release(&mut self.seen);
        release(&mut self.leftovers.pending);
        release(&mut self.leftovers.beyond);
        (self.leftovers.waiting, self.leftovers.refused) = (false, false);
        self.window = self.window.min(1 << 16);
        if gave_up && self.memo.hashed.len() < self.memo.hashed.capacity() / 8 {
            self.memo.hashed.shrink_to_fit();
        }
    }
}

fn release<T>(stack: &mut Vec<T>) {
    stack.clear();
    stack.shrink_to(1 << 16);
}
