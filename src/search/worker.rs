//! One thread of the general search, on an explicit stack of frames.

use std::hash::Hash;
use std::mem::size_of;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::search::expansion::Arena;
use crate::search::frame::{Frame, Pass, Question};
use crate::search::knowledge::{Goal, Knowledge};
use crate::search::shared::Shared;
use crate::search::table::Access;
use crate::support::budget::REPORT_WORK;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;
use crate::support::room::{make_room, reserve, table_bytes};

/// So few frames are quicker to look through than to hash.
const SHALLOW: usize = 32;
/// The frames entered or left between two looks at what the other threads have done.
const STRETCH: u64 = 128;
/// How many of the first frames such a look covers.
const WATCHED: usize = 64;
/// The memory that a line of play may take, whatever the limit.
const LEAST_MEMORY: usize = 1 << 20;

pub(super) struct Failure<P> {
    pub(super) error: Error,
    /// The cycle that caused it, if one did.
    pub(super) cycle: Vec<P>,
}

pub(super) type Answer<P> = Result<Knowledge, Failure<P>>;

/// A line of play from the root, which is the first part in the arena.
pub(super) struct Line<P> {
    goal: Goal,
    arena: Arena<P>,
    frames: Vec<Frame>,
    /// The depth of each position on it, from `SHALLOW` on.
    depths: Map<P, usize>,
    /// The heap memory of the positions in `depths`.
    owned: usize,
    steps: u64,
}

impl<P: Eq + Hash> Line<P> {
    fn position(&self, frame: &Frame) -> &P {
        &self.arena.parts[frame.question.part].position
    }

    /// Where a position already stands on the line, if it does.
    fn depth_of(&self, position: &P, hash: u64) -> Option<usize> {
        let is_same = |frame: &Frame| frame.hash == hash && self.position(frame) == position;
        let shallow = self.frames.iter().take(SHALLOW).position(is_same);
        shallow.or_else(|| self.depths.get(position).copied())
    }

    /// Its memory, but for the arena's.
    fn bytes(&self) -> usize {
        self.frames.len() * size_of::<Frame>() + table_bytes(&self.depths) + self.owned
    }
}

struct Worker<'a, G: ImpartialGame> {
    game: &'a G,
    shared: &'a Shared<G::Position>,
    threads: usize,
    line: Line<G::Position>,
    /// The steps that the shared count does not include yet.
    unreported: u64,
    /// The options that have been listed since their count last caused a report.
    work: usize,
}

/// Stops the team when it is dropped, which a panic in the game's own code does too.
struct StopsTeam<'a>(&'a AtomicBool);

impl Drop for StopsTeam<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Works as one of `threads` until the goal is met. It goes on from the `paused` line if that was
/// for the same question, and leaves its own there if it is stopped.
pub(super) fn answer<G: ImpartialGame>(
    game: &G,
    shared: &Shared<G::Position>,
    threads: usize,
    root: &G::Position,
    goal: Goal,
    paused: &mut Option<Line<G::Position>>,
) -> Answer<G::Position> {
    let _stops_team = StopsTeam(&shared.finished);
    let arena = Arena::new(game, &mut shared.table.access(threads == 1, root), root.clone());
    if arena.parts[0].known.meets(goal) {
        return Ok(arena.parts[0].known);
    }
    let is_same = |line: &Line<_>| line.goal == goal && line.arena.parts[0].position == *root;
    let line = paused.take().filter(is_same).unwrap_or_else(|| Line {
        goal,
        arena,
        frames: Vec::new(),
        depths: Map::default(),
        owned: 0,
        steps: 0,
    });
    let mut worker = Worker { game, shared, threads, line, unreported: 0, work: 0 };
    let result = worker.run(root);
    shared.steps.fetch_add(worker.unreported, Relaxed);

    let line = worker.line;
    let Err(error) = result else {
        return Ok(line.arena.parts[0].known);
    };
    let mut cycle = Vec::new();
    match error {
        Error::Cycle { length } => {
            let frames = &line.frames[line.frames.len() - length..];
            cycle.extend(frames.iter().map(|frame| line.position(frame).clone()));
        }
        Error::StepLimit { .. } | Error::Cancelled => *paused = Some(line),
        _ => {}
    }
    Err(Failure { error, cycle })
}

impl<G: ImpartialGame> Worker<'_, G> {
    fn run(&mut self, root: &G::Position) -> Result<(), Error> {
        loop {
            // The table can grow only while nobody holds it, so it is let go after each stretch.
            let table = &mut self.shared.table.access(self.threads == 1, root);
            for _ in 0..STRETCH {
                let line = &mut self.line;
                let question = match line.frames.last_mut() {
                    Some(frame) => frame.next_question(&mut line.arena, table, self.shared),
                    None if line.arena.parts[0].known.meets(line.goal) => return Ok(()),
                    None => Some(Question { part: 0, goal: line.goal }),
                };
                match question {
                    Some(question) => self.enter(table, question)?,
                    None => self.leave(table),
                }
            }
            if self.threads > 1 {
                self.keep_up(table)?;
            }
        }
    }

    /// Drops the part of the line that another thread has made needless.
    fn keep_up(&mut self, table: &mut Access<G::Position>) -> Result<(), Error> {
        if self.shared.finished.load(Relaxed) {
            return Err(Error::Cancelled);
        }
        let done = self.line.frames.iter().take(WATCHED).position(|frame| {
            let part = &mut self.line.arena.parts[frame.question.part];
            part.refresh(table);
            part.known.meets(frame.question.goal)
        });
        while done.is_some_and(|depth| self.line.frames.len() > depth) {
            self.leave(table);
        }
        Ok(())
    }

    /// Counts a step. Unless steps are limited, the threads add theirs up only now and then.
    fn step(&mut self) -> Result<(), Error> {
        self.line.steps += 1;
        self.unreported += 1;
        let limits = &self.shared.limits;
        let is_wide = self.work >= REPORT_WORK;
        if self.unreported < STRETCH && limits.steps == u64::MAX && !is_wide {
            return Ok(());
        }
        let new = std::mem::take(&mut self.unreported);
        let steps = self.shared.steps.fetch_add(new, Relaxed) + new;
        if steps > limits.steps || steps % 4096 < new || is_wide {
            self.work = 0;
            limits.report(steps)?;
        }
        Ok(())
    }

    /// Lists the options of a part, and gives it a frame unless they answer the question at once.
    fn enter(&mut self, table: &mut Access<G::Position>, question: Question) -> Result<(), Error> {
        #[cfg(feature = "serde")]
        {
            let part = &mut self.line.arena.parts[question.part];
            part.known.merge(self.shared.loaded_knowledge(self.game, &part.position));
            if part.known.meets(question.goal) {
                return Ok(());
            }
        }
        self.step()?;
        let limits = &self.shared.limits;
        let line = &mut self.line;
        let position = line.arena.parts[question.part].position.clone();
        let hash = line.arena.parts[question.part].hash;
        let depth = line.frames.len();
        if let Some(earlier) = line.depth_of(&position, hash) {
            return Err(Error::Cycle { length: depth - earlier });
        }

        let free = limits.memory.saturating_sub(self.shared.table.bytes()) / self.threads;
        let free = free.max(LEAST_MEMORY);
        let first_choice = line.arena.choices.len();
        let first_part = line.arena.parts.len();
        let allowance = free.saturating_sub(line.bytes());
        let known = line.arena.expand(self.game, table, &position, question.goal, allowance);
        if line.arena.is_refused {
            return Err(Error::AllocationFailed);
        }
        self.work += line.arena.listed;
        let entered = &mut line.arena.parts[question.part];
        entered.known.merge(known.ok_or_else(|| limits.out_of_memory())?);
        if entered.known.meets(question.goal) {
            table.put(hash, &position, entered.known, 1);
            line.arena.truncate(first_part, first_choice);
            return Ok(());
        }

        if depth >= SHALLOW {
            let used = line.bytes() + line.arena.bytes();
            match make_room(&mut line.depths, used, &Limits::new().with_memory(free)) {
                Err(error) if error != Error::AllocationFailed => {
                    return Err(limits.out_of_memory());
                }
                result => result?,
            }
            line.owned += owned_bytes(&position);
            line.depths.insert(position, depth);
        }
        reserve(&mut line.frames, 1)?;
        let steps_before = line.steps - 1;
        let pass = Pass::default();
        line.frames.push(Frame { question, hash, first_choice, first_part, steps_before, pass });
        self.shared.set_busy(hash, true);
        Ok(())
    }

    /// Drops the top frame, and stores what it has learned.
    fn leave(&mut self, table: &mut Access<G::Position>) {
        let line = &mut self.line;
        let Some(frame) = line.frames.pop() else {
            return;
        };
        line.arena.truncate(frame.first_part, frame.first_choice);
        let part = &line.arena.parts[frame.question.part];
        table.put(part.hash, &part.position, part.known, line.steps - frame.steps_before);
        if line.frames.len() >= SHALLOW {
            line.depths.remove(&part.position);
            line.owned -= owned_bytes(&part.position);
        }
        self.shared.set_busy(part.hash, false);
    }
}
