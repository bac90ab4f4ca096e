//! The question of a position's Grundy value: the solver's inner loop.
//!
//! A position with a cell in the flat table gets a *quick* pass. That only loads, tests and marks,
//! and calls nothing, so its state stays in registers as in a loop written by hand. If it meets
//! anything unusual it only takes note, and the same code runs again as a full pass.

use std::hash::Hash;

use crate::error::Error;
use crate::game::closed_forms::closed_value;
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::solver::agenda::Agenda;
use crate::solver::evaluator::{Evaluator, Question, Record, MOST_QUICK};
use crate::solver::flat::Flat;
use crate::solver::marks::Marks;
use crate::solver::memo::Memo;
use crate::solver::order::farthest_first;
use crate::solver::point::Numbering;
use crate::solver::slot::Slot;
use crate::support::room::reserve;

/// Tells the compiler to lay a branch out of the way.
#[cold]
#[inline(always)]
fn unlikely() {}

struct Pass<'a, G: ImpartialGame, const IS_QUICK: bool> {
    game: &'a G,
    memo: &'a Memo<G::Position>,
    flat: Flat<'a, G::Position>,
    agenda: &'a mut Agenda<G::Position>,
    marks: Marks<'a>,
    is_whole: bool,
    options: usize,
}

impl<G: ImpartialGame, const IS_QUICK: bool> Pass<'_, G, IS_QUICK> {
    /// The value of a part. If that is not at hand, the part is listed.
    #[inline(always)]
    fn look_up(&mut self, part: G::Position) -> Option<u128> {
        if let Some(known) = self.game.known_value(&part) {
            return Some(known.get());
        }
        if IS_QUICK {
            // A cell that holds no value is negative, and so becomes a huge number.
            let cell = self.flat.cell(&part, self.game).map(|cell| cell as usize);
            if let Some(value) = cell.filter(|&cell| self.marks.can_hold(cell)) {
                return Some(value as u128);
            }
            unlikely();
            if !self.agenda.has_room() {
                self.is_whole = false;
                return None;
            }
        } else if let Ok(value) = self.memo.get(&part, self.game).0.try_into() {
            return Some(value);
        }
        self.agenda.defer(part, self.memo);
        None
    }
}

impl<G: ImpartialGame, const IS_QUICK: bool> Options<G::Position> for Pass<'_, G, IS_QUICK> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let mut value = 0;
        let mut unknown = 0;
        for (whole, copies) in parts.into_iter().filter(|part| part.1 > 0) {
            for part in self.game.split(whole) {
                // An even number of copies is still solved: they cancel only if they have no cycle.
                match self.look_up(part) {
                    Some(known) => value ^= known * u128::from(copies % 2),
                    None => unknown += copies.min(2),
                }
            }
        }
        // Computed values have 31 bits, so they cannot bring a larger XOR back into range.
        if unknown == 0 {
            self.marks.add(value.try_into().unwrap_or(usize::MAX));
        } else if unknown > 1 {
            self.is_whole = false;
        } else if let Some(listed) =
            self.agenda.waiting.last_mut().filter(|_| value > 0 && self.is_whole)
        {
            listed.1 = value.min(1 << 31) as u32;
        }
        self.options += 1;
        if !IS_QUICK {
            self.agenda.watch(self.options);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        if IS_QUICK {
            return !self.is_whole || self.options >= MOST_QUICK;
        }
        self.agenda.fault.is_some()
    }
}

struct Values<'a, G>(&'a G);

impl<P: Clone + Eq + Hash, G: ImpartialGame<Position = P>> Values<'_, G> {
    /// One pass, with a row of `width` marks. `None` after a fault, or if a quick pass gives up.
    #[inline(always)]
    fn pass<const IS_QUICK: bool>(
        &self,
        evaluator: &mut Evaluator<P>,
        position: &P,
        width: usize,
    ) -> Option<Record> {
        let Evaluator { memo, agenda, rows, .. } = evaluator;
        let game = self.0;
        let flat = memo.flat();
        if IS_QUICK && !flat.suits(position, game) {
            return None;
        }
        let first = agenda.waiting.len();
        let marks = Marks::new(0, rows, width);
        let mut pass =
            Pass::<G, IS_QUICK> { game, memo, flat, agenda, marks, is_whole: true, options: 0 };
        game.options(position, &mut pass);
        let Pass { marks: Marks { word, .. }, is_whole, options, .. } = pass;
        if pass.is_full() {
            unlikely();
            agenda.cut(first);
            return None;
        }
        if width > 0 {
            // The mex of n values is at most n, and the next position is likely to be much the same.
            evaluator.width = (2 * options + 64).max(width / 2);
        }
        if agenda.waiting.len() > first + 1 {
            farthest_first(position, &mut agenda.waiting[first..], game);
        }
        Some(Record { first, options, word, width, is_whole })
    }

    /// Solves a position that the leanest pass does not serve.
    #[inline(never)]
    fn solve_apart(&self, evaluator: &mut Evaluator<P>, position: &P) -> Option<Slot> {
        let width = evaluator.width;
        if width > 0 {
            evaluator.agenda.check(reserve(&mut evaluator.rows, width))?;
            evaluator.rows.resize(evaluator.rows.len() + width, false);
        }
        let record = match self.pass::<true>(evaluator, position, width) {
            Some(record) => record,
            None => self.pass::<false>(evaluator, position, width)?,
        };
        Some(evaluator.finish(self, position, record))
    }
}

impl<P: Clone + Eq + Hash, G: ImpartialGame<Position = P>> Question<P> for Values<'_, G> {
    #[inline]
    fn goal(&self) -> Slot {
        Slot::LOST
    }

    #[inline]
    fn numbering(&self) -> &dyn Numbering<P> {
        self.0
    }

    #[inline(never)]
    fn solve(&self, evaluator: &mut Evaluator<P>, position: &P) -> Slot {
        // The commonest case gets code of its own, which needs no row and no offset into the table.
        if evaluator.width == 0 && evaluator.memo.grid.low.fields[0] == 0 {
            if let Some(record) = self.pass::<true>(evaluator, position, 0) {
                return evaluator.finish(self, position, record);
            }
        }
        self.solve_apart(evaluator, position).unwrap_or(Slot::UNKNOWN)
    }
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    /// The value of a part, if that costs no more than a look-up.
    #[inline]
    pub(crate) fn stored_value<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        part: &P,
    ) -> Option<Nimber> {
        self.memo.get(part, game).0.try_into().ok().map(Nimber::new)
    }

    /// The value of a part that is split already.
    #[inline(always)]
    pub(crate) fn value<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: P,
    ) -> Result<Nimber, Error> {
        if let Some(value) = closed_value(game, &part) {
            return Ok(value);
        }
        Ok(Nimber::new(self.answer(&Values(game), part)?.0 as u128))
    }
}
