//! One thread of a search, on an explicit stack.
//!
//! A position has the value k exactly when every smaller value is ruled out and no option has the
//! value k. An option with the value k rules k out. So each pass over the options seeks one value,
//! and stops at the first option that has it.

use std::mem::size_of;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::hash::{make_room, Map};
use crate::limits::Limits;
use crate::search::expansion::{Arena, Choice, Part};
use crate::search::knowledge::Knowledge;
use crate::search::table::{Access, Table};

/// What was learned, or an error with the cycle that caused it, if one did.
pub(super) type Answer<P> = Result<Knowledge, (Error, Vec<P>)>;

/// The value to confirm or rule out, or `None` to find the value.
pub(super) type Goal = Option<u32>;

fn is_met(goal: Goal, known: Knowledge) -> bool {
    known.value().is_some() || goal.is_some_and(|value| known.rules_out(value))
}

const BUSY: usize = 4096;

pub(super) struct Shared<P> {
    pub(super) table: Table<P>,
    pub(super) limits: Limits,
    pub(super) steps: AtomicU64,
    /// Set by the first thread of a team to stop.
    pub(super) finished: AtomicBool,
    /// The hashes of positions that some thread is in. Others try those last; it is only a hint.
    busy: Vec<AtomicU64>,
}

impl<P: Clone + Eq + std::hash::Hash> Shared<P> {
    pub(super) fn new(limits: Limits) -> Self {
        let busy = (0..BUSY).map(|_| AtomicU64::new(0)).collect();
        Self {
            table: Table::new(limits.memory),
            limits,
            steps: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            busy,
        }
    }

    fn busy(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 20) as usize % BUSY]
    }
}

struct Frame {
    /// The place of its position in the arena, where what is known of it is kept.
    part: usize,
    hash: u64,
    goal: Goal,
    /// Where its options, and their parts, start in the arena.
    first: usize,
    first_part: usize,
    /// The value of the current pass, and the next option to try.
    sought: Option<u32>,
    next: usize,
    /// The options from here on have been put off once in this pass.
    put_off: usize,
    /// Whether a pass has shown that no option has the goal's value.
    goal_is_absent: bool,
    steps_before: u64,
}

struct Worker<'a, G: ImpartialGame> {
    game: &'a G,
    shared: &'a Shared<G::Position>,
    threads: usize,
    arena: Arena<G::Position>,
    frames: Vec<Frame>,
    /// The depth of each position on the line of play, from `SHALLOW` on.
    line: Map<G::Position, usize>,
    steps: u64,
    /// The steps that the shared count includes.
    reported: u64,
}

/// So few frames are quicker to look through than to hash.
const SHALLOW: usize = 32;

/// The moves between two looks at what the other threads have done.
const STRETCH: u64 = 128;

/// Works as one of `threads` until the goal is met.
pub(super) fn answer<G: ImpartialGame>(
    game: &G,
    shared: &Shared<G::Position>,
    threads: usize,
    position: &G::Position,
    goal: Goal,
) -> Answer<G::Position> {
    let arena =
        Arena::new(game, &mut shared.table.access(threads == 1, position), position.clone());
    let (frames, line, steps, reported) = Default::default();
    let mut worker = Worker { game, shared, threads, arena, frames, line, steps, reported };
    let result = worker.run(position, goal);
    shared.finished.store(true, Relaxed);
    shared.steps.fetch_add(worker.steps - worker.reported, Relaxed);
    result.map(|()| worker.arena.parts[0].known).map_err(|error| {
        let length = if let Error::Cycle { length } = error { length } else { 0 };
        let cycle = worker.frames[worker.frames.len() - length..].iter();
        (error, cycle.map(|frame| worker.arena.parts[frame.part].position.clone()).collect())
    })
}

impl<G: ImpartialGame> Worker<'_, G> {
    fn run(&mut self, root: &G::Position, goal: Goal) -> Result<(), Error> {
        let mut question = (!is_met(goal, self.arena.parts[0].known)).then_some((0, goal));
        while question.is_some() || !self.frames.is_empty() {
            let table = &mut self.shared.table.access(self.threads == 1, root);
            for _ in 0..STRETCH {
                match question.take().or_else(|| self.next_question(table)) {
                    Some((part, goal)) => self.enter(table, part, goal)?,
                    None if self.frames.is_empty() => return Ok(()),
                    None => self.leave(table),
                }
            }
            if self.threads > 1 {
                self.keep_up(table)?;
            }
        }
        Ok(())
    }

    /// Drops the part of the line that another thread has made needless.
    fn keep_up(&mut self, table: &mut Access<G::Position>) -> Result<(), Error> {
        if self.shared.finished.load(Relaxed) {
            return Err(Error::Cancelled);
        }
        let done = self.frames.iter().take(64).position(|frame| {
            let part = &mut self.arena.parts[frame.part];
            part.refresh(table);
            is_met(frame.goal, part.known)
        });
        while done.is_some_and(|depth| self.frames.len() > depth) {
            self.leave(table);
        }
        Ok(())
    }

    /// Counts a step. Unless steps are limited, the threads add theirs up only now and then.
    fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        let (limits, new) = (&self.shared.limits, self.steps - self.reported);
        if new < STRETCH && limits.steps == u64::MAX {
            return Ok(());
        }
        self.reported = self.steps;
        let steps = self.shared.steps.fetch_add(new, Relaxed) + new;
        if steps > limits.steps || steps % 4096 < new {
            limits.report(steps)?;
        }
        Ok(())
    }

    fn enter(
        &mut self,
        table: &mut Access<G::Position>,
        part: usize,
        goal: Goal,
    ) -> Result<(), Error> {
        self.step()?;
        let limits = &self.shared.limits;
        let (position, depth) = (self.arena.parts[part].position.clone(), self.frames.len());
        let hash = self.arena.parts[part].hash;
        let is_same =
            |frame: &Frame| frame.hash == hash && self.arena.parts[frame.part].position == position;
        let earlier = self.frames.iter().take(SHALLOW).position(is_same);
        if let Some(earlier) = earlier.or_else(|| self.line.get(&position).copied()) {
            return Err(Error::Cycle { length: depth - earlier });
        }
        let free =
            (limits.memory.saturating_sub(self.shared.table.bytes()) / self.threads).max(1 << 20);
        let allowance = free
            .saturating_sub(depth * (size_of::<Frame>() + 3 * size_of::<(G::Position, usize)>()));
        let (first, first_part) = (self.arena.choices.len(), self.arena.parts.len());
        let known = self.arena.expand(self.game, table, &position, goal, allowance);
        let entered = &mut self.arena.parts[part];
        entered.known.merge(known.ok_or_else(|| limits.out_of_memory())?);
        if is_met(goal, entered.known) {
            table.put(hash, &position, entered.known, 1);
            self.arena.truncate(first_part, first);
            return Ok(());
        }
        if depth >= SHALLOW {
            make_room(&mut self.line, 0, &Limits::new().with_memory(free))
                .map_err(|_| limits.out_of_memory())?;
            self.line.insert(position, depth);
        }
        limits.reserve(&mut self.frames, 1)?;
        self.frames.push(Frame {
            part,
            hash,
            goal,
            first,
            first_part,
            sought: None,
            next: 0,
            put_off: 0,
            goal_is_absent: false,
            steps_before: self.steps - 1,
        });
        if self.threads > 1 {
            self.shared.busy(hash).store(hash, Relaxed);
        }
        Ok(())
    }

    fn leave(&mut self, table: &mut Access<G::Position>) {
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.arena.truncate(frame.first_part, frame.first);
        let part = &self.arena.parts[frame.part];
        table.put(part.hash, &part.position, part.known, self.steps - frame.steps_before);
        if self.frames.len() >= SHALLOW {
            self.line.remove(&part.position);
        }
        if self.threads > 1 {
            self.shared.busy(part.hash).store(0, Relaxed);
        }
    }

    /// Goes on with the top frame until it needs to know more of a part, or has met its goal.
    fn next_question(&mut self, table: &mut Access<G::Position>) -> Option<(usize, Goal)> {
        let (frame, Arena { parts, choices, .. }) = (self.frames.last_mut()?, &mut self.arena);
        loop {
            let known = parts[frame.part].known;
            if is_met(frame.goal, known) {
                return None;
            }
            let Some(sought) = frame.sought.filter(|&sought| !known.rules_out(sought)) else {
                if frame.goal_is_absent && frame.goal == Some(known.least()) {
                    parts[frame.part].known = Knowledge::exactly(known.least());
                    return None;
                }
                // Some option is likely to have a low goal. For a high one, the position more
                // likely has a lower value.
                let direct =
                    frame.goal.filter(|&goal| !frame.goal_is_absent && goal - known.least() < NEAR);
                let sought = direct.unwrap_or(known.least());
                (frame.sought, frame.next, frame.put_off) =
                    (Some(sought), frame.first, choices.len());
                choices[frame.first..]
                    .iter_mut()
                    .for_each(|choice| choice.rank = rank(choice, parts));
                choices[frame.first..].sort_by_key(|choice| choice.rank);
                continue;
            };
            let Some(choice) = choices.get_mut(frame.next) else {
                if sought == known.least() {
                    parts[frame.part].known = Knowledge::exactly(sought);
                }
                (frame.sought, frame.goal_is_absent) = (None, true);
                continue;
            };
            if choice.start == choice.end {
                parts[frame.part].known.exclude(choice.settled);
                frame.next += 1;
                continue;
            }
            // Every part but the hardest needs its value. That one needs only a yes or a no.
            let goal = (choice.start + 1 == choice.end).then_some(sought ^ choice.settled);
            let part = &mut parts[choice.start];
            if !is_met(goal, part.known) {
                part.refresh(table);
            }
            if let Some(value) = part.known.value() {
                choice.settled ^= value;
                choice.start += 1;
            } else if is_met(goal, part.known) {
                frame.next += 1;
            } else if self.threads > 1
                && (frame.first + 1..frame.put_off).contains(&frame.next)
                && self.shared.busy(part.hash).load(Relaxed) == part.hash
            {
                choices[frame.next..].rotate_left(1);
                frame.put_off -= 1;
            } else {
                return Some((choice.start, goal));
            }
        }
    }
}

/// How far above the least open value a goal may lie and still be sought first.
const NEAR: u32 = 4;

/// Options are tried in the order of this. One that was met before is likely to be cheaper than
/// it looks, since much of what lies below it is in the table.
fn rank<P>(choice: &Choice, parts: &[Part<P>]) -> u64 {
    let is_new = choice.start < choice.end && parts[choice.end - 1].known == Knowledge::default();
    choice.cost.saturating_mul(if is_new { 4 } else { 1 })
}
