//! The quick pass over the options of a position in a flat table: the solver's inner loop.
//!
//! It calls nothing that is not inlined, so its state stays in registers, as in a loop written by
//! hand. When it meets anything unusual it only takes note, and a full pass follows.

use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::solver::marks::Marks;
use crate::solver::memo::Flat;
#[cfg(debug_assertions)]
use crate::solver::owners::Owners;
use crate::solver::slot::UNKNOWN;

/// A quick pass gives up after this many options, since it cannot report progress.
pub(super) const MOST_OPTIONS: usize = 1 << 20;

/// Tells the compiler to lay a branch out of the way.
#[cold]
#[inline(always)]
fn unlikely() {}

/// `LINKED` says whether the grid has links or slots.
pub(super) struct Glance<'a, 'm, G: ImpartialGame, const LINKED: bool> {
    pub(super) game: &'a G,
    pub(super) flat: Flat<'a, G::Position>,
    pub(super) marks: Marks<'m>,
    /// Unknown parts go here, until its length is `ceiling`.
    pub(super) stack: &'a mut Vec<G::Position>,
    pub(super) ceiling: usize,
    pub(super) options: usize,
    /// Whether some part is open, or is not in a flat table.
    pub(super) needs_full_pass: bool,
    #[cfg(debug_assertions)]
    pub(super) owners: &'a mut Owners<G::Position>,
}

impl<G: ImpartialGame, const LINKED: bool> Options<G::Position> for Glance<'_, '_, G, LINKED> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        self.options += 1;
        let mut value = Nimber::ZERO;
        for (whole, copies) in parts {
            if copies == 0 {
                continue;
            }
            for part in self.game.split(whole) {
                if let Some(known) = self.game.known_value(&part) {
                    value ^= known.times(copies);
                    continue;
                }
                #[cfg(debug_assertions)]
                if self.owners.check(self.game, &part).is_err() {
                    self.needs_full_pass = true;
                }
                match self.flat.get(self.game, &part) {
                    Some(slot) if (slot as usize) < self.marks.bound => {
                        value ^= Nimber::new(slot.into()).times(copies);
                    }
                    // The marks of this pass will not be used, so a wrong one does no harm.
                    other => {
                        unlikely();
                        if other != Some(UNKNOWN) {
                            self.needs_full_pass = true;
                        } else if self.stack.len() < self.ceiling.min(self.stack.capacity()) {
                            self.stack.push(part);
                        }
                    }
                }
            }
        }
        self.marks.add(value);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.options >= MOST_OPTIONS || self.needs_full_pass || self.stack.len() >= self.ceiling
    }
}
