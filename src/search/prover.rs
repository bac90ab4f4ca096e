//! Who wins, in a game whose moves leave one part at most.
//!
//! There, no Grundy value is needed: a position is won as soon as one option is lost. This is the
//! early-exit memo that one would write by hand, on an explicit stack. It has none of the overhead
//! of the general search, and gives way to that when a move leaves several parts.

use std::cmp::Reverse;
use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::footprint::{make_room, owned_bytes, reserve, table_bytes};
use crate::game::{ImpartialGame, Options};
use crate::hash::Map;
use crate::meter::{Meter, REPORT_WORK};
use crate::outcome::Outcome;
use crate::solver::grid::Point;

/// The depth at which the line of play is first searched for a cycle. Each later search is at
/// twice the depth, so they cost O(1) a step.
const FIRST_CHECK: usize = 64;

/// Why the prover gave no outcome.
pub(super) enum Stop {
    /// The game needs the general search.
    Unfit,
    Failed(Error),
}

impl From<Error> for Stop {
    /// The general search has an answer to a full memory: it forgets.
    fn from(error: Error) -> Self {
        match error {
            Error::MemoryLimit { .. } => Self::Unfit,
            other => Self::Failed(other),
        }
    }
}

#[derive(Clone)]
pub(super) struct Prover<P> {
    /// Lost positions are the few. Kept apart, they stay in the cache, and every option can be
    /// looked for among them before any is searched.
    pub(super) lost: Map<P, ()>,
    pub(super) won: Map<P, ()>,
    /// Above each open position lie the options that it has still to try, the next one on top.
    stack: Vec<P>,
    /// The place on `stack` of each open position.
    line: Vec<usize>,
    next_check: usize,
    /// The heap memory of the positions in the tables and on the stack.
    pub(super) owned: usize,
    /// Whether the stack was left by a query that can be taken up again.
    is_paused: bool,
    pub(super) cycle: Vec<P>,
}

/// Lists the options of a position, unless a closed form says that one is lost.
struct Lister<'a, G: ImpartialGame> {
    game: &'a G,
    stack: &'a mut Vec<G::Position>,
    meter: &'a Meter,
    options: usize,
    free_bytes: usize,
    /// Whether an option is lost or `stop` is set.
    is_done: bool,
    stop: &'a mut Option<Stop>,
}

impl<G: ImpartialGame> Lister<'_, G> {
    #[inline(always)]
    fn add(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) -> Result<(), Stop> {
        let mut only = None;
        for (whole, _) in parts.into_iter().filter(|(_, copies)| copies % 2 == 1) {
            for part in self.game.split(self.game.reduce(whole)) {
                if only.replace(part).is_some() {
                    return Err(Stop::Unfit);
                }
            }
        }
        let Some(part) = only else {
            self.is_done = true;
            return Ok(());
        };
        let by_value = self.game.known_value(&part).map(|value| value.outcome());
        if let Some(known) = by_value.or_else(|| self.game.known_outcome(&part)) {
            self.is_done = known.is_loss();
        } else {
            let bytes = size_of::<G::Position>() + 2 * owned_bytes(&part);
            self.free_bytes = self.free_bytes.checked_sub(bytes).ok_or(Stop::Unfit)?;
            reserve(self.stack, 1)?;
            self.stack.push(part);
        }
        self.options += 1;
        if self.options % REPORT_WORK == 0 {
            self.meter.report_options(self.options)?;
        }
        Ok(())
    }
}

impl<G: ImpartialGame> Options<G::Position> for Lister<'_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        if self.is_done {
            return;
        }
        if let Err(stop) = self.add(parts) {
            *self.stop = Some(stop);
            self.is_done = true;
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.is_done
    }
}

/// How many bits a move changes, if it only sets bits or only clears them.
#[inline(always)]
fn bite<P: Hash>(position: &P, option: &P) -> Option<u32> {
    let before = Point::of(position)?;
    let after = Point::of(option)?;
    let fields = before.fields[..before.axes].iter().zip(after.fields);
    let changed = |(&old, new): (&i64, i64)| {
        (old & new == new || old & new == old).then(|| (old ^ new).count_ones())
    };
    fields.map(changed).sum()
}

/// Puts the option to try first on top. That is the first that was listed, unless the position is
/// a bit mask. There, the move that changes the most bits usually leaves the smallest game.
#[inline(always)]
fn order_by_bite<P: Hash>(position: &P, options: &mut [P]) {
    let mut least = u32::MAX;
    let mut most = 0;
    let is_mask = options.iter().all(|option| {
        bite(position, option).is_some_and(|bits| {
            least = least.min(bits);
            most = most.max(bits);
            true
        })
    });
    if is_mask && least < most {
        options.sort_by_key(|option| Reverse(bite(position, option)));
    }
    options.reverse();
}

impl<P: Clone + Eq + Hash> Prover<P> {
    pub(super) fn new() -> Self {
        Self {
            lost: Map::default(),
            won: Map::default(),
            stack: Vec::new(),
            line: Vec::new(),
            next_check: FIRST_CHECK,
            owned: 0,
            is_paused: false,
            cycle: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        table_bytes(&self.lost)
            + table_bytes(&self.won)
            + self.stack.len() * size_of::<P>()
            + self.line.len() * size_of::<usize>()
            + self.owned
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &P) -> Option<Outcome> {
        if self.won.contains_key(position) {
            return Some(Outcome::Win);
        }
        self.lost.contains_key(position).then_some(Outcome::Loss)
    }

    /// The outcome of a part. `elsewhere` is the memory that is in use besides.
    pub(super) fn outcome(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        part: &P,
        meter: &mut Meter,
        elsewhere: usize,
    ) -> Result<Outcome, Stop> {
        if let Some(known) = self.get(part) {
            return Ok(known);
        }
        if !std::mem::take(&mut self.is_paused) || self.stack.first() != Some(part) {
            self.cut(0);
            self.line.clear();
            self.next_check = FIRST_CHECK;
            self.owned += 2 * owned_bytes(part);
            self.stack.push(part.clone());
        }
        let result = self.run(game, meter, elsewhere);
        self.is_paused =
            matches!(result, Err(Stop::Failed(Error::StepLimit { .. } | Error::Cancelled)));
        result
    }

    #[inline(never)]
    fn run(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        meter: &mut Meter,
        elsewhere: usize,
    ) -> Result<Outcome, Stop> {
        loop {
            let top = self.stack.len() - 1;
            let outcome = if self.line.last() == Some(&top) {
                self.line.pop();
                self.store(Outcome::Loss, meter, elsewhere)?
            } else if let Some(known) = self.get(&self.stack[top]) {
                self.cut(top);
                known
            } else if self.expand(game, meter, elsewhere)? {
                self.store(Outcome::Win, meter, elsewhere)?
            } else {
                continue;
            };
            let Some(&parent) = self.line.last() else {
                return Ok(outcome);
            };
            if outcome.is_loss() {
                self.line.pop();
                self.cut(parent + 1);
                self.store(Outcome::Win, meter, elsewhere)?;
                if self.line.is_empty() {
                    return Ok(Outcome::Win);
                }
            }
        }
    }

    /// Shortens the stack to this length.
    #[inline(always)]
    fn cut(&mut self, length: usize) {
        let owned: usize = self.stack[length..].iter().map(owned_bytes).sum();
        self.owned = self.owned.saturating_sub(2 * owned);
        self.stack.truncate(length);
    }

    /// Moves the top position into its table.
    #[inline(always)]
    fn store(
        &mut self,
        outcome: Outcome,
        meter: &Meter,
        elsewhere: usize,
    ) -> Result<Outcome, Error> {
        let used = self.bytes() + elsewhere;
        let table = if outcome.is_win() { &mut self.won } else { &mut self.lost };
        make_room(table, used, &meter.limits)?;
        if let Some(position) = self.stack.pop() {
            table.insert(position, ());
        }
        Ok(outcome)
    }

    /// Says whether the top position has an option that is known to be lost. If not, it is opened.
    #[inline(always)]
    fn expand<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        meter: &mut Meter,
        elsewhere: usize,
    ) -> Result<bool, Stop> {
        if self.line.len() >= self.next_check {
            self.check_for_cycle()?;
        }
        meter.step()?;
        let top = self.stack.len() - 1;
        let position = self.stack[top].clone();
        let mut stop = None;
        let mut lister = Lister {
            game,
            free_bytes: meter.limits.memory.saturating_sub(self.bytes() + elsewhere),
            stack: &mut self.stack,
            meter,
            options: 0,
            is_done: false,
            stop: &mut stop,
        };
        game.options(&position, &mut lister);
        let Lister { options, is_done, .. } = lister;
        if let Err(error) = meter.work(options % REPORT_WORK) {
            stop = Some(error.into());
        }
        if let Some(stop) = stop {
            self.stack.truncate(top + 1);
            return Err(stop);
        }
        if is_done || self.stack[top + 1..].iter().any(|option| self.lost.contains_key(option)) {
            self.stack.truncate(top + 1);
            return Ok(true);
        }
        let listed = &mut self.stack[top + 1..];
        order_by_bite(&position, listed);
        self.owned += 2 * listed.iter().map(owned_bytes).sum::<usize>();
        reserve(&mut self.line, 1)?;
        self.line.push(top);
        Ok(false)
    }

    /// A search that has entered a cycle makes the same choices each time round, so it is still
    /// there when this looks.
    #[cold]
    fn check_for_cycle(&mut self) -> Result<(), Error> {
        self.next_check *= 2;
        let line = || self.line.iter().map(|&place| &self.stack[place]);
        let Some(last) = line().next_back() else {
            return Ok(());
        };
        let Some(length) = line().rev().skip(1).position(|earlier| earlier == last) else {
            return Ok(());
        };
        // The cycle is shown from where play first enters it.
        let length = length + 1;
        let start = line().zip(line().skip(length)).position(|(one, other)| one == other);
        self.cycle = line().skip(start.unwrap_or(0)).take(length).cloned().collect();
        Err(Error::Cycle { length })
    }
}
