//! The full pass over the options of a position, which deals with whatever it meets.

use crate::game::{ImpartialGame, Options};
use crate::meter::{Meter, REPORT_WORK};
use crate::nimber::Nimber;
use crate::solver::agenda::Agenda;
use crate::solver::marks::Marks;
use crate::solver::memo::Memo;
use crate::solver::slot::{UNKNOWN, VALUES};

/// Marks the values of options whose parts are all known, and defers the other parts.
pub(super) struct Scan<'a, 'm, G: ImpartialGame> {
    pub(super) game: &'a G,
    pub(super) memo: &'a Memo<G::Position>,
    pub(super) marks: Marks<'m>,
    pub(super) options: usize,
    pub(super) meter: &'a Meter,
    pub(super) agenda: &'a mut Agenda<G::Position>,
}

impl<G: ImpartialGame> Options<G::Position> for Scan<'_, '_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let mut value = Nimber::ZERO;
        let mut is_known = true;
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
                if let Err(error) = self.agenda.owners.check(self.game, &part) {
                    self.agenda.fail(error);
                }
                let slot = self.memo.get(self.game, &part);
                if slot < VALUES {
                    value ^= Nimber::new(slot.into()).times(copies);
                } else {
                    is_known = false;
                    self.agenda.defer(part, slot != UNKNOWN, copies % 2 == 1);
                }
            }
        }
        if !is_known {
            self.agenda.record(value);
        } else if !self.marks.add(value) {
            // This value may matter once the marks have grown, so a record would be incomplete.
            self.agenda.is_recording = false;
        }
        self.options += 1;
        if self.options % REPORT_WORK == 0 {
            self.agenda.report(self.meter, self.options);
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.agenda.stack.len() >= self.agenda.ceiling
    }
}
