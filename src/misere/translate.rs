//! From the positions of a game to their forms, by a depth-first search on an explicit stack.
//!
//! Only `options` and `split` are consulted. Every other short cut may hold in normal play alone.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::game::vetting::refuse_misere;
use crate::game::{ImpartialGame, Options};
use crate::misere::census::Census;
use crate::misere::forms::{Form, Forms};
use crate::misere::node::{Id, ZERO};
use crate::misere::sums::{copies_that_matter, count_form, form_ids};
#[cfg(feature = "serde")]
use crate::solver::audit::check_agrees;
use crate::support::budget::Budget;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;
use crate::support::room::{make_room, reserve, table_bytes};

/// A position on the current line of play, with its options.
#[derive(Clone)]
struct Frame<P> {
    position: P,
    /// The parts of all the options, each with its number of copies.
    parts: Vec<(P, u64)>,
    /// Where each option ends in `parts`.
    ends: Vec<usize>,
    /// How many of the parts have forms already.
    done: usize,
    /// The memory of the frame, allowing for the spare room of its lists and positions.
    bytes: usize,
}

/// Lists the options of a position into its frame.
struct Lister<'a, G: ImpartialGame> {
    game: &'a G,
    frame: Frame<G::Position>,
    budget: &'a mut Budget,
    allowance: usize,
    result: Result<(), Error>,
}

impl<G: ImpartialGame> Lister<'_, G> {
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.frame.bytes += 2 * bytes;
        if self.frame.bytes > self.allowance {
            return Err(self.budget.limits.out_of_memory());
        }
        self.budget.work(1)
    }

    fn add(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) -> Result<(), Error> {
        for (whole, copies) in parts.into_iter().filter(|(_, copies)| *copies > 0) {
            for part in self.game.split(whole) {
                self.spend(size_of::<(G::Position, u64)>() + owned_bytes(&part))?;
                self.frame.parts.try_reserve(1).map_err(|_| Error::AllocationFailed)?;
                self.frame.parts.push((part, copies));
            }
        }
        self.spend(size_of::<usize>())?;
        self.frame.ends.try_reserve(1).map_err(|_| Error::AllocationFailed)?;
        self.frame.ends.push(self.frame.parts.len());
        Ok(())
    }
}

impl<G: ImpartialGame> Options<G::Position> for Lister<'_, G> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        if self.result.is_ok() {
            self.result = self.add(parts);
        }
    }

    fn is_full(&self) -> bool {
        self.result.is_err()
    }
}

/// The forms of the positions of one game that have been met.
#[derive(Clone)]
pub(super) struct Translation<P> {
    /// `None` for a position on the current line of play.
    pub(super) forms: Map<P, Option<Id>>,
    line: Vec<Frame<P>>,
    /// The heap memory of the keys of `forms`, and all the memory of `line`.
    owned: usize,
    /// How much of the store's `translation_bytes` is this translation's.
    declared: usize,
    pub(super) cycle: Vec<P>,
}

impl<P: Clone + Eq + Hash> Translation<P> {
    pub(super) fn new() -> Self {
        Self { forms: Map::default(), line: Vec::new(), owned: 0, declared: 0, cycle: Vec::new() }
    }

    pub(super) fn form_of(&self, part: &P) -> Option<Id> {
        *self.forms.get(part)?
    }

    /// Counts the forms of a position's parts into a census.
    pub(super) fn count_parts<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        census: &mut Census,
        position: P,
        copies: u64,
    ) -> Result<(), Error> {
        for part in game.split(position) {
            count_form(census, self.part(game, store, part)?, copies)?;
        }
        Ok(())
    }

    /// The form of a position as a whole.
    pub(super) fn whole<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        position: P,
    ) -> Result<Id, Error> {
        let mut parts = Census::default();
        self.count_parts(game, store, &mut parts, position, 1)?;
        let mut ids = form_ids(&parts);
        ids.try_fold(ZERO, |total, id| store.add_ids(total, id))
    }

    fn part<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        part: P,
    ) -> Result<Id, Error> {
        if let Some(&Some(id)) = self.forms.get(&part) {
            return Ok(id);
        }
        // A query that was stopped has left its line, and the same question goes on from there.
        if self.line.first().map(|frame| &frame.position) != Some(&part) {
            self.abandon_line();
            self.enter(game, store, part)?;
        }
        loop {
            let depth = self.line.len() - 1;
            let frame = &self.line[depth];
            let Some((part, _)) = frame.parts.get(frame.done) else {
                let id = self.leave(store)?;
                if depth == 0 {
                    return Ok(id);
                }
                continue;
            };
            match self.forms.get(part) {
                None => self.enter(game, store, part.clone())?,
                Some(Some(_)) => self.line[depth].done += 1,
                Some(None) => {
                    let line = self.line.iter().map(|frame| &frame.position);
                    self.cycle = line.skip_while(|&open| open != part).cloned().collect();
                    return Err(Error::Cycle { length: self.cycle.len() });
                }
            }
        }
    }

    /// Forgets the positions that an error or a panic left open.
    fn abandon_line(&mut self) {
        for frame in std::mem::take(&mut self.line) {
            self.forms.remove(&frame.position);
            self.owned -= frame.bytes + owned_bytes(&frame.position);
        }
    }

    /// Tells the store how much memory this translation has now, and gives all that is in use.
    fn declare(&mut self, store: &mut Forms) -> usize {
        let declared = table_bytes(&self.forms) + self.owned;
        store.translation_bytes = store.translation_bytes - self.declared + declared;
        self.declared = declared;
        store.bytes()
    }

    /// Drops it, and tells the store.
    pub(super) fn release(self, store: &mut Forms) {
        store.translation_bytes -= self.declared;
    }

    /// Takes in the form of a position, from a saved solver. No line of play may be open.
    #[cfg(feature = "serde")]
    pub(super) fn learn(&mut self, store: &mut Forms, position: P, id: Id) -> Result<(), Error> {
        if let Some(&known) = self.forms.get(&position) {
            return check_agrees(known == Some(id));
        }
        let used = self.declare(store);
        make_room(&mut self.forms, used, store.limits())?;
        self.owned += owned_bytes(&position);
        self.forms.insert(position, Some(id));
        self.declare(store);
        Ok(())
    }

    /// Puts a position on the line of play.
    fn enter<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        position: P,
    ) -> Result<(), Error> {
        store.step()?;
        let used = self.declare(store);
        store.limits().allow(used.saturating_add(game.working_bytes(&position, 0, None)))?;

        // The lists start with room for four entries each.
        let lists = 4 * (size_of::<(P, u64)>() + size_of::<usize>()) + 32;
        let bytes = size_of::<Frame<P>>() + owned_bytes(&position) + lists;
        let frame = Frame {
            position: position.clone(),
            parts: Vec::new(),
            ends: Vec::new(),
            done: 0,
            bytes,
        };
        let allowance = (store.limits().memory - used) / 2;
        let mut lister = Lister { game, frame, budget: store.as_mut(), allowance, result: Ok(()) };
        game.options(&position, &mut lister);
        let Lister { frame, result, .. } = lister;
        result?;

        make_room(&mut self.forms, used, store.limits())?;
        reserve(&mut self.line, 1)?;
        self.owned += frame.bytes + owned_bytes(&position);
        self.forms.insert(position.clone(), None);
        self.line.push(frame);
        Ok(())
    }

    /// Finds the form of the last position on the line, whose parts all have forms.
    fn leave(&mut self, store: &mut Forms) -> Result<Id, Error> {
        let frame = &self.line[self.line.len() - 1];
        let mut options = Vec::with_capacity(frame.ends.len());
        let mut start = 0;
        for &end in &frame.ends {
            let mut option = ZERO;
            for (part, copies) in &frame.parts[start..end] {
                let id = self.forms[part].unwrap_or(ZERO);
                for _ in 0..copies_that_matter(id, *copies)? {
                    option = store.add_ids(option, id)?;
                }
            }
            options.push(option);
            start = end;
        }
        let id = store.intern(options)?;
        if let Some(frame) = self.line.pop() {
            self.owned -= frame.bytes;
            self.forms.extend([(frame.position, Some(id))]);
        }
        Ok(id)
    }
}

impl Forms {
    /// The form of each of these positions of a game. It visits every position that they reach,
    /// and gives [`Error::Cycle`] if play can go round one.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], and the errors of the [`Limits`](crate::Limits).
    pub fn of<G: ImpartialGame>(
        &mut self,
        game: G,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Vec<Form>, Error> {
        self.begin_query();
        refuse_misere(game.is_misere())?;
        let mut translation = Translation::new();
        let form_of = |position| {
            game.validate(&position)?;
            translation.whole(&game, self, position).map(|id| self.handle(id))
        };
        let forms = positions.into_iter().map(form_of).collect();
        translation.release(self);
        forms
    }
}
