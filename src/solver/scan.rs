//! One pass over the options of a position.

use crate::game::{ImpartialGame, Options};
use crate::hash::Map;
use crate::nimber::Nimber;
use crate::solver::memo::{Memo, DENSE, VALUES};

/// A part whose value an option waits for. The parts of one option lie side by side.
#[derive(Clone)]
pub(super) struct Pending<P> {
    pub(super) part: P,
    /// The XOR of the option's parts that are settled, carried by one of its pending parts.
    pub(super) settled: u32,
    /// Whether this part counts, that is, has an odd number of copies. Even copies are still
    /// evaluated: they cancel only if they are free of cycles.
    pub(super) odd: bool,
    /// Whether this is the lowest and whether the highest of its option's parts on the stack.
    pub(super) ends: (bool, bool),
}

/// What a pass could not deal with on the spot.
#[derive(Clone)]
pub(super) struct Leftovers<P> {
    pub(super) pending: Vec<Pending<P>>,
    /// How many pending parts this pass may keep.
    pub(super) room: usize,
    /// Values beyond the window of marks.
    pub(super) beyond: Vec<u32>,
    /// Whether the current option has a pending part.
    pub(super) waiting: bool,
    /// Whether the allocator refused to extend a list.
    pub(super) refused: bool,
}

/// The slow paths of a pass. They get this alone, so that the fields of [`Scan`] can stay in
/// registers, and they take few arguments, so that the fast path is small enough to inline.
pub(super) struct Slow<'a, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) memo: &'a Memo<G::Position>,
    pub(super) leftovers: &'a mut Leftovers<G::Position>,
}

impl<G: ImpartialGame> Slow<'_, G> {
    /// The value of a part that the fast path missed, or zero once the part is deferred.
    #[cold]
    #[inline(never)]
    fn miss(&mut self, part: G::Position, odd: bool) -> u32 {
        if self.game.dense_index(&part).is_some_and(|index| index >= DENSE) {
            if let slot @ 0..=VALUES = self.memo.get(self.game, &part) {
                return slot;
            }
        }
        let rest = &mut *self.leftovers;
        rest.refused |= rest.pending.try_reserve(1).is_err();
        if rest.pending.len() < rest.room && !rest.refused {
            let ends = (!std::mem::replace(&mut rest.waiting, true), false);
            rest.pending.push(Pending { part, settled: 0, odd, ends });
        }
        0
    }

    /// Ends an option that the fast path could not mark. Returns whether the pass may go on.
    #[cold]
    #[inline(never)]
    fn settle(&mut self, value: u32) -> bool {
        let rest = &mut *self.leftovers;
        let waiting = std::mem::take(&mut rest.waiting);
        match rest.pending.last_mut() {
            Some(last) if waiting => (last.settled, last.ends.1) = (value, true),
            _ if value == VALUES => {}
            _ if rest.beyond.try_reserve(1).is_ok() => rest.beyond.push(value),
            _ => rest.refused = true,
        }
        rest.pending.len() < rest.room && !rest.refused
    }
}

/// Marks the values of options whose parts are all known, and defers the rest.
pub(super) struct Scan<'a, 'b, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) dense: &'a [u32],
    pub(super) hashed: &'a Map<G::Position, u32>,
    pub(super) seen: &'a mut [bool],
    /// How many more options may come. At zero the pass ignores the rest.
    pub(super) allowance: usize,
    pub(super) slow: &'a mut Slow<'b, G>,
}

impl<G: ImpartialGame> Options<G::Position> for Scan<'_, '_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        if self.allowance == 0 {
            return;
        }
        self.allowance -= 1;
        let (mut value, mut window) = (Nimber::ZERO, self.seen.len());
        for (whole, copies) in parts {
            if copies == 0 {
                continue;
            }
            for part in self.game.split(whole) {
                if let Some(known) = self.game.known_value(&part) {
                    value ^= known.times(copies);
                    continue;
                }
                let slot = match self.game.dense_index(&part) {
                    Some(index) => self.dense.get(index),
                    None => self.hashed.get(&part),
                };
                let slot = match slot {
                    Some(&slot) if slot < VALUES => slot,
                    _ => {
                        window = 0;
                        self.slow.miss(part, copies % 2 == 1)
                    }
                };
                value ^= Nimber::new(slot.into()).times(copies);
            }
        }
        // Computed values are below VALUES, so they cannot bring a larger XOR back into range.
        if value.get() < window as u128 {
            self.seen[value.get() as usize] = true;
        } else if !self.slow.settle(value.get().min(VALUES.into()) as u32) {
            self.allowance = 0;
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.allowance == 0
    }
}
