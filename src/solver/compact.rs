//! The evaluator that bundles have, in a third of the code. A judge limits the size of a file.
//!
//! It is the same depth-first search, and gives the same answers and errors. But it has only one
//! kind of pass, which an open position repeats, and one flat table. That holds primitive
//! positions by their fields, and others by their `dense_index`. The rest are hashed.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::footprint::{make_room, owned_bytes, reserve, table_bytes};
use crate::game::{ImpartialGame, Options};
use crate::hash::Map;
use crate::limits::Limits;
use crate::meter::{Meter, REPORT_WORK};
use crate::nimber::Nimber;
use crate::solver::grid::{is_primitive, Grid, Point};
use crate::solver::marks::Marks;
use crate::solver::slot::{UNKNOWN, VALUES};

#[derive(Clone)]
struct Slots<P> {
    is_primitive: bool,
    grid: Grid,
    strays: Grid,
    flat: Vec<u32>,
    hashed: Map<P, u32>,
}

impl<P: Clone + Eq + Hash> Slots<P> {
    #[inline(always)]
    fn index<G: ImpartialGame<Position = P>>(&self, game: &G, part: &P) -> Option<usize> {
        let index = match self.is_primitive {
            true => self.grid.index(Point::of(part)?),
            false => self.grid.index(Point::of(&game.dense_index(part)?)?),
        };
        index.filter(|&index| index < self.flat.len())
    }

    #[inline(always)]
    fn get<G: ImpartialGame<Position = P>>(&self, game: &G, part: &P) -> u32 {
        match self.index(game, part) {
            Some(index) => self.flat[index],
            None => *self.hashed.get(part).unwrap_or(&UNKNOWN),
        }
    }

    fn set<G: ImpartialGame<Position = P>>(&mut self, game: &G, part: &P, slot: u32) {
        if let Some(index) = self.index(game, part) {
            self.flat[index] = slot;
        } else if slot == UNKNOWN {
            self.hashed.remove(part);
        } else if let Some(old) = self.hashed.get_mut(part) {
            *old = slot;
        } else {
            self.hashed.insert(part.clone(), slot);
        }
    }
}

/// A pass over the options of a position. It marks the known ones, and defers unknown parts.
struct Sweep<'a, 'm, G: ImpartialGame> {
    game: &'a G,
    slots: &'a Slots<G::Position>,
    marks: Marks<'m>,
    stack: &'a mut Vec<G::Position>,
    /// The length of `stack` at which it defers no more.
    ceiling: usize,
    options: usize,
    meter: &'a Meter,
    result: Result<(), Error>,
}

impl<G: ImpartialGame> Options<G::Position> for Sweep<'_, '_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let mut value = Nimber::ZERO;
        for (whole, copies) in parts.into_iter().filter(|part| part.1 > 0) {
            for part in self.game.split(whole) {
                if let Some(known) = self.game.known_value(&part) {
                    value ^= known.times(copies);
                    continue;
                }
                let slot = self.slots.get(self.game, &part);
                if slot < VALUES {
                    value ^= Nimber::new(slot.into()).times(copies);
                } else if self.stack.len() < self.ceiling {
                    self.stack.push(part);
                    // An open part ends the pass, and so is left on top.
                    if slot != UNKNOWN {
                        self.ceiling = 0;
                        self.result = Err(Error::Cycle { length: 0 });
                    }
                }
            }
        }
        // If a part was deferred, the marks will not be used.
        self.marks.add(value);
        self.options += 1;
        if self.options % REPORT_WORK == 0 && self.ceiling > 0 {
            self.result = self.meter.report_options(self.options);
            self.ceiling *= usize::from(self.result.is_ok());
        }
    }

    fn is_full(&self) -> bool {
        self.stack.len() >= self.ceiling
    }
}

#[derive(Clone)]
pub(crate) struct Evaluator<P> {
    slots: Slots<P>,
    /// Above each open position lie the parts that it waits for.
    stack: Vec<P>,
    stamps: Vec<u64>,
    stamp: u64,
    /// The heap memory of a position, as estimated from the last new one.
    owned: usize,
    is_paused: bool,
    pub(crate) meter: Meter,
    pub(crate) elsewhere: usize,
    pub(crate) cycle: Vec<P>,
    pub(crate) solved: u64,
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    pub(crate) fn new(limits: Limits) -> Self {
        let grid = Grid::default();
        Self {
            slots: Slots {
                is_primitive: is_primitive::<P>(),
                grid,
                strays: grid,
                flat: vec![],
                hashed: Map::default(),
            },
            stack: vec![],
            stamps: vec![],
            stamp: 0,
            owned: 0,
            is_paused: false,
            meter: Meter::new(limits),
            elsewhere: 0,
            cycle: vec![],
            solved: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let slots = &self.slots;
        let stack = self.stack.len();
        4 * slots.flat.len()
            + table_bytes(&slots.hashed)
            + self.owned * (slots.hashed.len() + stack)
            + size_of::<P>() * stack
    }

    pub(crate) fn lookup<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        part: &P,
    ) -> Option<Nimber> {
        let slot = self.slots.get(game, part);
        (slot < VALUES).then_some(Nimber::new(slot.into()))
    }

    pub(super) fn evaluate<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: P,
    ) -> Result<Nimber, Error> {
        if !std::mem::take(&mut self.is_paused) || self.stack.first() != Some(&part) {
            self.unwind(game, None);
            self.stack.push(part);
        }
        let mut slot = 0;
        while let Some(top) = self.stack.last() {
            slot = self.slots.get(game, top);
            if slot < VALUES {
                self.stack.pop();
            } else if let Err(error) = self.visit(game, &top.clone(), slot) {
                if let Error::Cycle { .. } = error {
                    let repeated = self.stack.pop();
                    self.unwind(game, repeated);
                    return Err(Error::Cycle { length: self.cycle.len() });
                }
                self.is_paused = !matches!(error, Error::MemoryLimit { .. });
                return Err(error);
            }
        }
        Ok(Nimber::new(slot.into()))
    }

    /// Forgets the open positions. Those from `repeated` on, if there is one, are the cycle.
    fn unwind<G: ImpartialGame<Position = P>>(&mut self, game: &G, mut repeated: Option<P>) {
        while let Some(part) = self.stack.pop() {
            if (VALUES..UNKNOWN).contains(&self.slots.get(game, &part)) {
                self.slots.set(game, &part, UNKNOWN);
                self.cycle.extend(repeated.as_ref().map(|_| part.clone()));
                repeated = repeated.filter(|repeated| *repeated != part);
            }
        }
        self.cycle.reverse();
    }

    /// Makes room for a new position that the grid does not cover.
    fn admit<G: ImpartialGame<Position = P>>(&mut self, game: &G, part: &P) -> Result<(), Error> {
        self.owned = owned_bytes(part);
        let used = self.bytes() + self.elsewhere;
        let slots = &mut self.slots;
        make_room(&mut slots.hashed, used, &self.meter.limits)?;
        let point = match slots.is_primitive {
            true => Point::of(part),
            false => game.dense_index(part).and_then(|index| Point::of(&index)),
        };
        let met = self.solved as usize + self.stack.len();
        let free = self.meter.limits.memory - used;
        let volume = slots.flat.len();
        let larger = point.and_then(|point| {
            slots.grid.larger::<P>(&mut slots.strays, point, volume, slots.hashed.len(), met, free)
        });
        if larger.is_some_and(|larger| slots.grid.grow(larger, &mut slots.flat)) {
            let mut hashed = std::mem::take(&mut slots.hashed);
            hashed.retain(|part, slot| {
                slots.index(game, part).map(|index| slots.flat[index] = *slot).is_none()
            });
            slots.hashed = hashed;
        }
        Ok(())
    }

    /// Makes a pass over the top position. Its `slot` is `UNKNOWN`, or `VALUES` plus its passes.
    fn visit<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: &P,
        mut slot: u32,
    ) -> Result<(), Error> {
        if slot == UNKNOWN {
            self.meter.step()?;
            if self.slots.index(game, part).is_none() {
                self.admit(game, part)?;
            }
            slot = VALUES;
        }
        self.slots.set(game, part, slot + 1);
        let start = self.stack.len();
        let room = 64 << (2 * (slot - VALUES).min(8));
        reserve(&mut self.stack, room)?;
        self.stamp += 1;
        let mut sweep = Sweep {
            game,
            slots: &self.slots,
            marks: Marks::new(&mut self.stamps, self.stamp),
            stack: &mut self.stack,
            ceiling: start + room,
            options: 0,
            meter: &self.meter,
            result: Ok(()),
        };
        game.options(part, &mut sweep);
        let Sweep { marks, options, result, .. } = sweep;
        result?;
        if self.stack.len() > start {
            // The farthest part goes first. Among hashed ones, the direction keeps changing.
            let index = |part: &P| self.slots.index(game, part).unwrap_or(usize::MAX);
            let own = index(part);
            match own {
                usize::MAX if self.stamp % 2 == 0 => self.stack[start..].reverse(),
                _ => self.stack[start..].sort_by_key(|part| index(part).abs_diff(own)),
            }
            self.meter.limits.allow(self.bytes() + self.elsewhere)?;
        } else if let Some(value) = marks.mex() {
            self.slots.set(game, part, value);
            self.solved += 1;
        } else {
            let length = 4 * marks.bound;
            reserve(&mut self.stamps, length)?;
            self.stamps.resize(length, 0);
        }
        self.meter.work(options % REPORT_WORK)
    }
}
