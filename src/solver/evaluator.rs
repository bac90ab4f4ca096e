//! Depth-first evaluation on an explicit stack.
//!
//! The position on top of the stack gets a *pass* over its options. If they are all known, their
//! mex is its value. Otherwise it becomes *open*, and the unknown parts go on the stack above it.
//! When it comes to the top again, it is finished in one of two ways:
//!
//! - A position in a flat table simply gets another pass, since look-ups there are cheap.
//! - A hashed position has kept a *record* of its options' values, which each part completes as it
//!   leaves the stack. So no option is made or hashed twice.
//!
//! A pass defers at most 64 parts, and each later pass of the same position four times as many.
//! So the stack grows with the positions met rather than with their moves, and a position with n
//! unknown options needs O(log n) passes.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::footprint::{owned_bytes, reserve};
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::meter::{Meter, REPORT_WORK};
use crate::nimber::Nimber;
use crate::solver::agenda::Agenda;
use crate::solver::glance::{Glance, MOST_OPTIONS};
use crate::solver::marks::Marks;
use crate::solver::memo::Memo;
use crate::solver::scan::Scan;
use crate::solver::slot::{UNKNOWN, VALUES};

/// The slot of an open position with a record.
const RECORDED: u32 = UNKNOWN - 1;
/// The slot of any other open position is `VALUES` plus its number of passes, up to this.
const LAST_PASS: u32 = VALUES + 8;
const LAST_VALUE: u32 = VALUES - 1;
/// How many parts a first pass may defer.
const FIRST_ROOM: usize = 64;

#[derive(Clone)]
pub(crate) struct Evaluator<P> {
    pub(super) memo: Memo<P>,
    agenda: Agenda<P>,
    /// The stamps of [`Marks`], whose bound is above every stored value and so above their XORs.
    stamps: Vec<u64>,
    stamp: u64,
    /// The heap memory of the positions on the stack.
    owned: usize,
    /// Whether the number of open positions is odd.
    is_odd_depth: bool,
    /// Whether the stack was left by a query that can be taken up again.
    is_paused: bool,
    pub(crate) meter: Meter,
    /// The memory that its owner has in use besides.
    pub(crate) elsewhere: usize,
    pub(crate) cycle: Vec<P>,
    pub(crate) solved: u64,
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    #[inline]
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            memo: Memo::new(),
            agenda: Agenda::new(),
            stamps: Vec::new(),
            stamp: 0,
            owned: 0,
            is_odd_depth: false,
            is_paused: false,
            meter: Meter::new(limits),
            elsewhere: 0,
            cycle: Vec::new(),
            solved: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.memo.bytes()
    }

    /// The memory in use outside the memo.
    #[inline]
    fn other_bytes(&self) -> usize {
        self.agenda.stack.len() * size_of::<P>()
            + 8 * (self.agenda.targets.len() + self.stamps.len())
            + 4 * self.agenda.records.len()
            + self.owned
            + self.elsewhere
    }

    #[inline]
    pub(crate) fn lookup(
        &self,
        game: &impl ImpartialGame<Position = P>,
        part: &P,
    ) -> Option<Nimber> {
        #[cfg(debug_assertions)]
        if self.agenda.owners.clashes(game, part) {
            return None;
        }
        let slot = self.memo.get(game, part);
        (slot < VALUES).then_some(Nimber::new(slot.into()))
    }

    /// Solves a part that has no value yet.
    pub(super) fn evaluate(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        part: P,
    ) -> Result<Nimber, Error> {
        #[cfg(debug_assertions)]
        self.agenda.owners.check(game, &part)?;
        if !self.is_paused || self.agenda.stack.first() != Some(&part) {
            // A paused query, or a panic in the game's own code, may have left positions open.
            self.unwind(game, None);
            reserve(&mut self.agenda.stack, 2 * FIRST_ROOM)?;
            self.owned = 2 * owned_bytes(&part);
            self.agenda.stack.push(part);
        }
        self.is_paused = false;
        let mut result = self.run(game);
        self.is_paused = matches!(result, Err(Error::StepLimit { .. } | Error::Cancelled));
        if !self.is_paused {
            let repeated = self.agenda.repeated.take();
            self.unwind(game, repeated);
        }
        if let Err(Error::Cycle { length }) = &mut result {
            *length = self.cycle.len();
        }
        result.map(|value| Nimber::new(value.into()))
    }

    /// Works until the stack is empty, and gives the value of its first position.
    #[inline(never)]
    fn run(&mut self, game: &impl ImpartialGame<Position = P>) -> Result<u32, Error> {
        let mut slot = 0;
        let mut needs_full_pass = false;
        while let Some(top) = self.agenda.stack.last() {
            slot = self.memo.get(game, top);
            if slot == UNKNOWN {
                let met = self.solved as usize + self.agenda.stack.len();
                self.memo.admit(game, top, met, self.other_bytes(), &self.meter.limits)?;
            }
            let is_flat = self.memo.flat().get(game, top).is_some();
            if slot < VALUES {
                self.pop(slot);
            } else if is_flat && slot != RECORDED && !needs_full_pass {
                slot = if self.memo.is_linked() {
                    self.sweep::<_, true>(game)?
                } else {
                    self.sweep::<_, false>(game)?
                };
                needs_full_pass = slot == VALUES;
            } else {
                needs_full_pass = false;
                slot = self.visit(game, slot, !is_flat)?;
            }
        }
        Ok(slot)
    }

    /// Works by quick passes for as long as it can. It gives the last value that it took off the
    /// stack, or `VALUES` if the top position needs a full pass.
    #[inline(never)]
    fn sweep<G: ImpartialGame<Position = P>, const LINKED: bool>(
        &mut self,
        game: &G,
    ) -> Result<u32, Error> {
        let mut value = 0;
        while let Some(top) = self.agenda.stack.last() {
            let old = match self.memo.flat().only::<LINKED>().get(game, top) {
                Some(known @ 0..=LAST_VALUE) => {
                    value = known;
                    self.pop(value);
                    continue;
                }
                Some(UNKNOWN) if !LINKED || self.memo.has_room() => {
                    self.meter.step()?;
                    VALUES
                }
                None | Some(UNKNOWN | RECORDED) => break,
                Some(open) => open,
            };
            let position = top.clone();
            let first_part = self.agenda.stack.len();
            let room = FIRST_ROOM << (2 * (old - VALUES));
            reserve(&mut self.agenda.stack, room)?;
            self.stamp += 1;
            let mut glance = Glance::<G, LINKED> {
                game,
                flat: self.memo.flat().only::<LINKED>(),
                marks: Marks::new(&mut self.stamps, self.stamp),
                stack: &mut self.agenda.stack,
                ceiling: first_part + room,
                options: 0,
                needs_full_pass: false,
                #[cfg(debug_assertions)]
                owners: &mut self.agenda.owners,
            };
            game.options(&position, &mut glance);
            let options = glance.options;
            if glance.needs_full_pass || options >= MOST_OPTIONS {
                self.agenda.stack.truncate(first_part);
                self.memo.set_flat(game, &position, old);
                self.meter.work(options)?;
                return Ok(VALUES);
            }
            if glance.stack.len() > first_part {
                self.memo.set_flat(game, &position, LAST_PASS.min(old + 1));
                self.arrange(game, &position, first_part, false)?;
            } else if let Some(mex) = glance.marks.mex() {
                value = mex;
                self.memo.set_flat(game, &position, value);
                self.solved += 1;
                self.pop(value);
            } else {
                self.memo.set_flat(game, &position, old);
                self.widen_marks()?;
            }
            self.meter.work(options)?;
        }
        Ok(value)
    }

    /// Takes a solved position off the stack, and hands its value to the record that waits for it.
    #[inline(always)]
    fn pop(&mut self, value: u32) {
        let agenda = &mut self.agenda;
        if agenda.targets.len() == agenda.stack.len() {
            if let Some(option) = agenda.targets.pop().and_then(|to| agenda.records.get_mut(to)) {
                *option ^= value;
            }
        }
        let owned = agenda.stack.pop().map_or(0, |done| 2 * owned_bytes(&done));
        self.owned = self.owned.saturating_sub(owned);
    }

    /// Works on the top position, whose slot is `old`, by a full pass or from its record. Gives its
    /// new slot, and takes it off the stack if that is a value.
    #[inline(always)]
    fn visit<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        old: u32,
        is_hashed: bool,
    ) -> Result<u32, Error> {
        if old == UNKNOWN {
            self.meter.step()?;
        }
        let agenda = &mut self.agenda;
        let first_part = agenda.stack.len();
        let position = agenda.stack[first_part - 1].clone();
        self.stamp += 1;
        let mut marks = Marks::new(&mut self.stamps, self.stamp);
        let passes = if old == UNKNOWN { 0 } else { old - VALUES };
        self.is_odd_depth ^= is_hashed && passes > 0;
        let mut options = 0;
        if old == RECORDED {
            agenda.take_record(&mut marks);
        } else {
            agenda.begin_pass(FIRST_ROOM << (2 * passes), is_hashed)?;
            let meter = &self.meter;
            let mut scan = Scan { game, memo: &self.memo, marks, options, meter, agenda };
            game.options(&position, &mut scan);
            options = scan.options;
            marks = scan.marks;
        }

        let slot = if agenda.stack.len() > first_part || agenda.fault.is_some() {
            let is_recorded = agenda.end_pass(is_hashed, &marks, options)?;
            self.arrange(game, &position, first_part, is_hashed)?;
            if is_recorded {
                RECORDED
            } else {
                LAST_PASS.min(VALUES + passes + 1)
            }
        } else if let Some(value) = marks.mex() {
            self.solved += 1;
            self.pop(value);
            value
        } else {
            // The position stays open, and gets another pass.
            self.widen_marks()?;
            VALUES
        };
        match old {
            UNKNOWN => self.memo.insert(game, position, slot),
            _ => self.memo.update(game, &position, slot),
        }
        self.meter.work(options % REPORT_WORK)?;
        Ok(slot)
    }

    #[cold]
    fn widen_marks(&mut self) -> Result<(), Error> {
        let length = self.stamps.len().max(64).saturating_mul(4).min(VALUES as usize);
        let more = length - self.stamps.len();
        self.meter.limits.allow(self.memo.bytes() + self.other_bytes() + 8 * more)?;
        reserve(&mut self.stamps, more)?;
        self.stamps.resize(length, 0);
        Ok(())
    }

    /// Gets ready for values up to `largest` from elsewhere, and gives the memory in use outside
    /// the memo.
    #[cfg(feature = "serde")]
    pub(super) fn expect_values(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        largest: u32,
    ) -> Result<usize, Error> {
        self.is_paused = false;
        self.unwind(game, None);
        while largest as usize >= self.stamps.len().max(64) {
            self.widen_marks()?;
        }
        Ok(self.other_bytes())
    }

    /// Puts the parts that a pass has deferred in order, and accounts for their memory.
    ///
    /// Parts that are taken smallest first find their own options known. In a flat table, that is
    /// likely to be the farthest first. Otherwise games list them either way round, so the
    /// direction alternates, and a wrong one costs one level.
    #[inline(always)]
    fn arrange(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        position: &P,
        first_part: usize,
        is_hashed: bool,
    ) -> Result<(), Error> {
        let parts = &mut self.agenda.stack[first_part..];
        if is_hashed {
            self.is_odd_depth ^= true;
            if self.is_odd_depth {
                parts.reverse();
                self.agenda.targets[first_part..].reverse();
            }
        } else if parts.len() > 1 {
            let place = |part: &P| self.memo.place(game, part).unwrap_or(usize::MAX);
            let own = place(position);
            let distance = |part: &P| place(part).abs_diff(own);
            if parts.windows(2).any(|pair| distance(&pair[0]) > distance(&pair[1])) {
                parts.sort_unstable_by_key(distance);
            }
        }
        // Twice the estimate: unlike the memo's clones, these may have spare capacity.
        self.owned += parts.iter().map(|part| 2 * owned_bytes(part)).sum::<usize>();
        if first_part % FIRST_ROOM + parts.len() < FIRST_ROOM {
            return Ok(());
        }
        self.meter.limits.allow(self.memo.bytes() + self.other_bytes())
    }

    /// Forgets the open positions. Those from `repeated` on, if there is one, are the cycle.
    fn unwind(&mut self, game: &impl ImpartialGame<Position = P>, mut repeated: Option<P>) {
        let mut cycle = Vec::new();
        while let Some(position) = self.agenda.stack.pop() {
            let is_open = (VALUES..UNKNOWN).contains(&self.memo.get(game, &position));
            if is_open {
                self.memo.update(game, &position, UNKNOWN);
            }
            // The top position was in the middle of its pass, so it may not have been open yet.
            if repeated.is_some() && (is_open || cycle.is_empty()) {
                repeated = repeated.filter(|repeated| *repeated != position);
                cycle.push(position);
            }
        }
        cycle.reverse();
        self.cycle = cycle;
        self.is_odd_depth = false;
        self.agenda.clear();
        self.memo.shrink();
    }
}
