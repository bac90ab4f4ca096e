//! The question of who wins, in a game whose moves leave one part at most.
//!
//! There, no Grundy value is needed: a position is won as soon as one option is lost. That holds in
//! misère play too, where only the outcome of a finished game differs.

use std::hash::Hash;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::agenda::Agenda;
use crate::solver::evaluator::{Evaluator, Question, Record, MOST_QUICK};
use crate::solver::flat::Flat;
use crate::solver::memo::Memo;
use crate::solver::order::{biggest_bite_first, easiest_first, farthest_first};
use crate::solver::point::Numbering;
use crate::solver::slot::Slot;
use crate::support::footprint::owned_bytes;
use crate::support::room::make_room;

/// How many parts a quick pass may list.
const MOST_LISTED: usize = 16;

struct Outcomes<'a, G> {
    game: &'a G,
    /// The outcome of a finished game: a loss in normal play, and a win in misère play.
    finished: Outcome,
}

impl<G: ImpartialGame> Outcomes<'_, G> {
    /// Closed forms hold only in normal play.
    #[inline]
    fn closed_form(&self, part: &G::Position) -> Option<Outcome> {
        if self.finished.is_win() {
            return None;
        }
        self.game.known_value(part).map(Nimber::outcome).or_else(|| self.game.known_outcome(part))
    }
}

/// Looks for an option that is known to be lost, and lists those that may be.
///
/// As for values, a quick pass serves the flat table and calls nothing. It lists only a few parts,
/// since it is likely to find a lost one.
struct Lookout<'a, G: ImpartialGame, const IS_QUICK: bool> {
    question: &'a Outcomes<'a, G>,
    memo: &'a Memo<G::Position>,
    flat: Flat<'a, G::Position>,
    agenda: &'a mut Agenda<G::Position>,
    is_won: bool,
    has_split: bool,
    options: usize,
    /// Whether every unknown option is listed, and where the list of a quick pass must end.
    is_whole: bool,
    end: usize,
}

impl<G: ImpartialGame, const IS_QUICK: bool> Lookout<'_, G, IS_QUICK> {
    #[inline(always)]
    fn is_lost(&mut self, part: G::Position) -> bool {
        if let Some(known) = self.question.closed_form(&part) {
            return known.is_loss();
        }
        let slot = self.flat.cell(&part, self.question.game).map(|cell| Slot(cell.into()));
        if slot == Some(Slot::LOST)
            || !IS_QUICK && slot.is_none() && self.memo.lost.contains_key(&part)
        {
            return true;
        }
        // Once it has given up listing, no branch depends on which options are known.
        if self.is_whole && slot < Some(Slot::WON) {
            self.is_whole =
                !IS_QUICK || self.agenda.has_room() && self.agenda.waiting.len() < self.end;
            if self.is_whole {
                self.agenda.defer(part, self.memo);
            }
        }
        false
    }
}

impl<G: ImpartialGame, const IS_QUICK: bool> Options<G::Position> for Lookout<'_, G, IS_QUICK> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        if self.is_won {
            return;
        }
        let mut only = None;
        for (whole, copies) in parts.into_iter().filter(|part| part.1 > 0) {
            for part in self.question.game.split(whole) {
                if only.replace(part).is_some() || copies > 1 {
                    self.has_split = true;
                    return;
                }
            }
        }
        self.is_won = match only {
            Some(part) => self.is_lost(part),
            None => self.question.finished.is_loss(),
        };
        self.options += 1;
        if !IS_QUICK {
            self.agenda.watch(self.options);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        let must_stop =
            if IS_QUICK { self.options >= MOST_QUICK } else { self.agenda.fault.is_some() };
        self.is_won || self.has_split || must_stop
    }
}

impl<P: Clone + Eq + Hash, G: ImpartialGame<Position = P>> Outcomes<'_, G> {
    /// Solves a position by one kind of pass. `None` if that is a quick one, and gives up.
    #[inline(always)]
    fn attempt<const IS_QUICK: bool>(
        &self,
        evaluator: &mut Evaluator<P>,
        position: &P,
    ) -> Option<Slot> {
        let Evaluator { memo, agenda, .. } = evaluator;
        let flat = memo.flat();
        if IS_QUICK && !flat.suits(position, self.game) {
            return None;
        }
        let first = agenda.waiting.len();
        let mut pass = Lookout::<G, IS_QUICK> {
            question: self,
            memo,
            flat,
            agenda,
            is_won: false,
            has_split: false,
            options: 0,
            is_whole: true,
            end: first + MOST_LISTED,
        };
        self.game.options(position, &mut pass);
        let is_cut_short = pass.is_full();
        let Lookout { is_won, has_split, options, is_whole, .. } = pass;
        if is_won {
            agenda.cut(first);
        } else if IS_QUICK && (is_cut_short || !is_whole) {
            agenda.cut(first);
            return None;
        }
        if has_split && !is_won {
            // This never reaches a user: `outcome` takes it as the sign that values are needed.
            agenda.fault = Some(Error::Unsolved);
        }
        if !IS_QUICK && agenda.fault.is_some() {
            return Some(Slot::UNKNOWN);
        }
        if agenda.waiting.len() > first + 1 {
            let parts = &mut agenda.waiting[first..];
            if self.game.difficulty(position) > 0 {
                easiest_first(parts, &|part| self.game.difficulty(part));
            } else if IS_QUICK || memo.flat().index(position, self.game).is_some() {
                farthest_first(position, parts, self.game);
            } else {
                biggest_bite_first(position, parts, self.game);
            }
        }
        // The only value that is marked is zero, and only if the position is won.
        let word = u64::from(is_won || options == 0 && self.finished.is_win());
        Some(evaluator.finish(
            self,
            position,
            Record { first, options, word, width: 0, is_whole: true },
        ))
    }

    #[inline(never)]
    fn solve_fully(&self, evaluator: &mut Evaluator<P>, position: &P) -> Slot {
        let slot = self.attempt::<false>(evaluator, position).unwrap_or(Slot::UNKNOWN);
        if slot == Slot::LOST && evaluator.memo.flat().index(position, self.game).is_none() {
            evaluator.note_lost(position);
        }
        slot
    }
}

impl<P: Clone + Eq + Hash, G: ImpartialGame<Position = P>> Question<P> for Outcomes<'_, G> {
    #[inline]
    fn goal(&self) -> Slot {
        Slot::WON
    }

    #[inline]
    fn numbering(&self) -> &dyn Numbering<P> {
        self.game
    }

    #[inline(never)]
    fn solve(&self, evaluator: &mut Evaluator<P>, position: &P) -> Slot {
        let quick = self.attempt::<true>(evaluator, position);
        quick.unwrap_or_else(|| self.solve_fully(evaluator, position))
    }
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    /// The table of lost positions only saves time, so one that does not fit is left out.
    fn note_lost(&mut self, position: &P) {
        let used = self.agenda.used(&self.memo);
        if make_room(&mut self.memo.lost, used, &self.agenda.budget.limits).is_ok() {
            self.memo.owned += owned_bytes(position);
            self.memo.lost.insert(position.clone(), ());
        }
    }

    /// The outcome of a part, if that costs no more than a look-up.
    pub(crate) fn stored_outcome<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        part: &P,
    ) -> Option<Outcome> {
        let slot = self.memo.get(part, game);
        (slot >= Slot::WON).then(|| Outcome::win_if(slot != Slot::LOST))
    }

    /// The outcome of a part that is split already, given that of a `finished` game.
    ///
    /// It is `None` if the game turns out to leave several parts, and for every new part after that.
    #[inline(always)]
    pub(crate) fn outcome<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        part: &P,
        finished: Outcome,
    ) -> Result<Option<Outcome>, Error> {
        let question = Outcomes { game, finished };
        if let Some(known) = question.closed_form(part) {
            return Ok(Some(known));
        }
        if !self.has_split {
            match self.answer(&question, part.clone()) {
                Err(Error::Unsolved) => self.has_split = true,
                answer => return Ok(Some(Outcome::win_if(answer? != Slot::LOST))),
            }
        }
        Ok(self.stored_outcome(game, part))
    }
}
