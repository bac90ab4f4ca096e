//! The terms of a sum of different games, and what is known of their values.

use std::any::Any;
use std::collections::BTreeSet;

use crate::error::Error;
use crate::game::vetting::refuse_misere;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::mixed_move::{until_error, MixedMove, MixedUndo, Moves};
use crate::sum::mixed_term::MixedTerm;
use crate::sum::summands::{no_such, Summands};

/// `T` is the trait object, which may promise to be `Send`.
#[derive(Debug)]
pub(super) struct Terms<T: ?Sized> {
    pub(super) terms: Vec<Box<T>>,
    /// The value of each term, or zero for one that is in `unvalued`.
    values: Vec<Nimber>,
    /// The XOR of `values`.
    valued: Nimber,
    unvalued: BTreeSet<usize>,
    /// How many terms at the start are known to have no move.
    finished: usize,
    /// The terms that were given any position, and whether one has misère play built in.
    filled: Vec<usize>,
    has_misere: bool,
}

impl<T: ?Sized> Default for Terms<T> {
    fn default() -> Self {
        Self {
            terms: Vec::new(),
            values: Vec::new(),
            valued: Nimber::ZERO,
            unvalued: BTreeSet::new(),
            finished: 0,
            filled: Vec::new(),
            has_misere: false,
        }
    }
}

impl<T: MixedTerm + ?Sized> Terms<T> {
    pub(super) fn push_term(&mut self, term: Box<T>) -> usize {
        let index = self.terms.len();
        if !term.counts().is_empty() {
            self.filled.push(index);
            self.has_misere |= term.is_misere();
            self.unvalued.insert(index);
        }
        self.terms.push(term);
        self.values.push(Nimber::ZERO);
        index
    }

    pub(super) fn edit_each(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        for term in &mut self.terms {
            term.limit(edit);
        }
    }

    pub(super) fn total_steps(&self) -> u64 {
        self.terms.iter().map(|term| term.spent()).sum()
    }

    pub(super) fn total_summands(&self) -> usize {
        self.terms.iter().map(|term| term.counts().len().max(1)).sum()
    }

    pub(super) fn summands_of<P: Any>(&self, term: usize) -> Option<&Summands<P>> {
        self.terms.get(term)?.summands().downcast_ref()
    }

    /// The legal moves, from a term and a summand on that any number picks.
    pub(super) fn legal_from(&self, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        let unfinished = (self.terms.len() - self.finished).max(1) as u64;
        let first = self.finished + (pick % unfinished) as usize;
        let in_term = move |index: usize| self.terms[index].legal(index, pick / unfinished);
        Box::new((first..self.terms.len()).flat_map(in_term))
    }

    /// The XOR of the values of all the terms but `spared`, which must be unvalued.
    pub(super) fn value_without(&mut self, spared: Option<usize>) -> Result<Nimber, Error> {
        refuse_misere(self.has_misere && self.filled.len() > 1)?;
        while let Some(&index) = self.unvalued.iter().find(|&&index| Some(index) != spared) {
            self.values[index] = self.terms[index].value()?;
            self.valued ^= self.values[index];
            self.unvalued.remove(&index);
        }
        Ok(self.valued)
    }

    /// The term that gains most from being spared its value.
    fn hardest(&self) -> Option<usize> {
        let rated = |&index: &usize| Some((self.terms[index].hardness()?, index));
        self.unvalued.iter().filter_map(rated).max().map(|(_, index)| index)
    }

    pub(super) fn who_wins(&mut self) -> Result<Outcome, Error> {
        if let [only] = self.filled[..] {
            return Ok(Outcome::win_if(!self.terms[only].equals(Nimber::ZERO)?));
        }
        let hardest = self.hardest();
        let others = self.value_without(hardest)?;
        match hardest {
            Some(index) => Ok(Outcome::win_if(!self.terms[index].equals(others)?)),
            None => Ok(others.outcome()),
        }
    }

    pub(super) fn find_win(&mut self) -> Result<Option<MixedMove>, Error> {
        if let [only] = self.filled[..] {
            return self.terms[only].move_to(only, Nimber::ZERO);
        }
        if let Some(index) = self.hardest() {
            let others = self.value_without(Some(index))?;
            if let Some(known) = self.terms[index].known_move(index, others)? {
                return Ok(Some(known));
            }
        }
        let change = self.value_without(None)?;
        if change == Nimber::ZERO {
            return Ok(None);
        }
        let mut found = (self.finished..self.terms.len())
            .map(|index| self.terms[index].move_to(index, self.values[index] ^ change));
        found.find_map(Result::transpose).transpose()
    }

    /// The box hides the lifetime of the terms, which Rust 1.75 lets no `impl` type capture.
    pub(super) fn boxed_moves_to(&mut self, value: Nimber) -> Moves<'_> {
        if let [only] = self.filled[..] {
            return self.terms[only].all_moves_to(only, value);
        }
        let change = match self.value_without(None) {
            Ok(total) => total ^ value,
            Err(error) => return Box::new(std::iter::once(Err(error))),
        };
        let terms = self.terms.iter_mut().zip(&self.values).enumerate().skip(self.finished);
        until_error(
            terms.flat_map(move |(index, (term, &own))| term.all_moves_to(index, own ^ change)),
        )
    }

    fn term_mut(&mut self, index: usize) -> Result<&mut Box<T>, Error> {
        let count = self.terms.len();
        self.terms.get_mut(index).ok_or_else(|| no_such("term", index, count))
    }

    fn forget_value(&mut self, index: usize) {
        self.valued ^= std::mem::take(&mut self.values[index]);
        self.unvalued.insert(index);
    }

    pub(super) fn make_in_term(
        &mut self,
        mv: &MixedMove,
        is_listed: bool,
    ) -> Result<MixedUndo, Error> {
        let undo = self.term_mut(mv.term())?.make_mixed(mv, is_listed)?;
        self.forget_value(mv.term());
        let unfinished = self.terms[self.finished..].iter();
        self.finished += unfinished.take_while(|term| term.is_finished()).count();
        Ok(undo)
    }

    pub(super) fn undo_in_term(&mut self, undo: &MixedUndo) -> Result<(), Error> {
        self.term_mut(undo.term)?.undo_mixed(undo)?;
        self.forget_value(undo.term);
        self.finished = self.finished.min(undo.term);
        if let Err(place) = self.filled.binary_search(&undo.term) {
            self.filled.insert(place, undo.term);
        }
        Ok(())
    }
}
