//! From the positions of a game to their forms.
//!
//! Only `options` and `split` are consulted. Every other hook may hold in normal play alone.

use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};
use crate::hash::{make_room, owned_bytes, table_bytes, Map};
use crate::misere::forms::{Form, Forms, Id, ZERO};
use crate::misere::sums::include;

/// The options of a position, part by part.
struct Listing<'a, G: ImpartialGame> {
    game: &'a G,
    parts: Vec<(G::Position, u64)>,
    ends: Vec<usize>,
    bytes: usize,
    allowance: usize,
}

impl<G: ImpartialGame> Options<G::Position> for Listing<'_, G> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        for (whole, copies) in parts.into_iter().filter(|part| part.1 > 0) {
            for part in self.game.split(whole) {
                if self.is_full() {
                    return;
                }
                self.bytes += 2 * (size_of::<(G::Position, u64)>() + owned_bytes(&part));
                self.parts.push((part, copies));
            }
        }
        if !self.is_full() {
            self.bytes += 2 * size_of::<usize>();
            self.ends.push(self.parts.len());
        }
    }

    fn is_full(&self) -> bool {
        self.bytes > self.allowance
    }
}

/// The forms of the positions of one game that have been met.
pub(super) struct Translation<P> {
    /// `None` for a position on the current line of play.
    forms: Map<P, Option<Id>>,
    owned: usize,
    /// Each position on the line, with how many of its parts have forms already.
    line: Vec<(P, usize)>,
    pub(super) cycle: Vec<P>,
}

impl<P: Clone + Eq + Hash> Translation<P> {
    pub(super) fn new() -> Self {
        Self { forms: Map::default(), owned: 0, line: Vec::new(), cycle: Vec::new() }
    }

    /// The forms of the parts of a sum.
    pub(super) fn sum<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        summands: impl IntoIterator<Item = (P, u64)>,
    ) -> Result<Vec<Id>, Error> {
        let mut sum = Vec::new();
        for (whole, copies) in summands.into_iter().filter(|summand| summand.1 > 0) {
            for part in game.split(whole) {
                include(&mut sum, self.part(game, store, part)?, copies)?;
            }
        }
        Ok(sum)
    }

    /// The form of a position as a whole.
    pub(super) fn whole<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        position: P,
    ) -> Result<Id, Error> {
        self.sum(game, store, [(position, 1)])?
            .into_iter()
            .try_fold(ZERO, |total, id| store.add_ids(total, id))
    }

    fn part<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        store: &mut Forms,
        part: P,
    ) -> Result<Id, Error> {
        // What an error left open.
        for (position, _) in std::mem::take(&mut self.line) {
            self.forms.remove(&position);
            self.owned = self.owned.saturating_sub(2 * owned_bytes(&position));
        }
        if let Some(&Some(id)) = self.forms.get(&part) {
            return Ok(id);
        }
        let (mut listings, mut listed, mut next): (Vec<Listing<'_, G>>, usize, _) =
            (Vec::new(), 0, Some(part));
        loop {
            if let Some(position) = next.take() {
                store.limits.step(&mut store.steps)?;
                let frames = self.line.len()
                    * 2
                    * (size_of::<(P, usize)>() + size_of::<Listing<'_, G>>() + 32);
                store.elsewhere = table_bytes(&self.forms) + self.owned + listed + frames;
                let allowance = store.limits.memory.saturating_sub(store.bytes()) / 2;
                let mut listing =
                    Listing { game, parts: Vec::new(), ends: Vec::new(), bytes: 0, allowance };
                game.options(&position, &mut listing);
                if listing.is_full() {
                    return Err(store.limits.out_of_memory());
                }
                make_room(&mut self.forms, store.bytes(), &store.limits)?;
                self.owned += 2 * owned_bytes(&position);
                self.forms.insert(position.clone(), None);
                self.line.push((position, 0));
                listed += listing.bytes;
                listings.push(listing);
            }
            let depth = listings.len() - 1;
            if let Some((part, _)) = listings[depth].parts.get(self.line[depth].1) {
                match self.forms.get(part) {
                    None => next = Some(part.clone()),
                    Some(Some(_)) => self.line[depth].1 += 1,
                    Some(None) => {
                        self.cycle = self
                            .line
                            .iter()
                            .map(|open| &open.0)
                            .skip_while(|&open| open != part)
                            .cloned()
                            .collect();
                        return Err(Error::Cycle { length: self.cycle.len() });
                    }
                }
                continue;
            }
            let listing = listings.remove(depth);
            listed -= listing.bytes;
            let id = self.form_of(store, &listing)?;
            self.forms.extend(self.line.pop().map(|(position, _)| (position, Some(id))));
            if depth == 0 {
                return Ok(id);
            }
        }
    }

    /// For a listing whose parts all have forms.
    fn form_of<G: ImpartialGame<Position = P>>(
        &self,
        store: &mut Forms,
        listing: &Listing<'_, G>,
    ) -> Result<Id, Error> {
        let (mut options, mut sum, mut start) = (Vec::new(), Vec::new(), 0);
        for &end in &listing.ends {
            for (part, copies) in &listing.parts[std::mem::replace(&mut start, end)..end] {
                include(&mut sum, self.forms[part].unwrap_or(ZERO), *copies)?;
            }
            options.push(sum.drain(..).try_fold(ZERO, |total, id| store.add_ids(total, id))?);
        }
        store.intern(options)
    }
}

impl Forms {
    /// The form of each of these positions of a game. It visits every position that they reach,
    /// and gives [`Error::Cycle`] if play can go round one.
    pub fn of<G: ImpartialGame>(
        &mut self,
        game: G,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Vec<Form>, Error> {
        self.begin_query();
        let mut translation = Translation::new();
        let forms = positions
            .into_iter()
            .map(|position| translation.whole(&game, self, position).map(|id| self.handle(id)))
            .collect();
        self.elsewhere = 0;
        forms
    }
}
