//! Sums of different games, put together at run time, in either convention.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt;

use crate::engine::judge::Convention;
use crate::engine::listing::{count, until_error};
use crate::error::Error;
use crate::game::vetting::refuse_misere;
use crate::game::Parts;
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::play::playable::{rotation, Ask, Playable};
use crate::sum::mixed_move::{MixedMove, MixedParts, MixedUndo};
use crate::sum::mixed_term::{MixedWins, Term};
use crate::sum::summands::{no_such, Summands};

/// What the terms of a mixed sum have in common: nothing in normal play, and their tool in misère play.
pub trait Mixing {
    type Value: Convention;
    type Term: Term<Self::Value> + ?Sized;

    /// Begins a query. It calls `void` if the totals that were found before mean nothing any more.
    fn prepare(
        &mut self,
        terms: &mut [Box<Self::Term>],
        void: &mut dyn FnMut(),
    ) -> Result<(), Error>;

    /// Whether the totals of the terms can be added without [`prepare`](Self::prepare).
    fn is_prepared(&self) -> bool;

    /// Hears that a position has come back into a term.
    fn note_undo(&mut self, term: &Self::Term, undo: &MixedUndo);

    fn limit_all(&mut self, terms: &mut [Box<Self::Term>], edit: &mut dyn FnMut(Limits) -> Limits);

    /// The steps that no term's engine has counted.
    fn shared_steps(&self) -> u64;
}

type TotalIn<M> = <<M as Mixing>::Value as Convention>::Total;

/// A sum of different games. Make one as a [`MixedSum`](crate::sum::MixedSum) for normal play, or as
/// a [`MixedMisereSum`](crate::misere::MixedMisereSum). Both have the methods on this page.
///
/// Each *term* is some positions of one game. The first query costs that query on every term, and
/// later ones only on the terms that were played in. Queries have the errors of an
/// [`Engine`](crate::sum::Engine). The sum is `Send`, and so takes only games that are.
#[must_use]
pub struct Mixed<M: Mixing> {
    pub(crate) mixing: M,
    pub(super) terms: Vec<Box<M::Term>>,
    /// The total of each term, or the empty total for one that is in `unvalued`.
    totals: Vec<TotalIn<M>>,
    /// The sum of `totals`.
    valued: TotalIn<M>,
    unvalued: BTreeSet<usize>,
    /// How many terms at the start are known to have no move.
    finished: usize,
    /// The terms that were given any position, and whether one has misère play built in.
    filled: BTreeSet<usize>,
    has_misere: bool,
}

impl<M: Mixing + Default> Mixed<M> {
    /// The empty sum.
    pub fn new() -> Self {
        Self {
            mixing: M::default(),
            terms: Vec::new(),
            totals: Vec::new(),
            valued: Default::default(),
            unvalued: BTreeSet::new(),
            finished: 0,
            filled: BTreeSet::new(),
            has_misere: false,
        }
    }
}

impl<M: Mixing> Mixed<M> {
    pub(crate) fn push_term(&mut self, term: Box<M::Term>) -> usize {
        let index = self.terms.len();
        self.terms.push(term);
        self.totals.push(Default::default());
        if !self.terms[index].counts().is_empty() {
            self.note_filled(index);
        }
        index
    }

    fn note_filled(&mut self, index: usize) {
        self.filled.insert(index);
        self.has_misere |= self.terms[index].has_misere_built_in();
        self.forget_total(index);
    }

    fn forget_total(&mut self, index: usize) {
        self.valued = M::Value::minus(&self.valued, &std::mem::take(&mut self.totals[index]));
        self.unvalued.insert(index);
    }

    /// Replaces the limits. In normal play each term that is there has them to itself, and in misère
    /// play all terms share them.
    pub fn set_limits(&mut self, limits: Limits) {
        self.mixing.limit_all(&mut self.terms, &mut |_| limits.clone());
    }

    /// The steps of all queries.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.mixing.shared_steps() + self.terms.iter().map(|term| term.spent()).sum::<u64>()
    }

    fn summands_of<P: Any>(&self, term: usize) -> Option<&Summands<P>> {
        self.terms.get(term)?.summands().downcast_ref()
    }

    /// The summands of a term, if there is one and `P` is their type.
    #[must_use]
    pub fn positions<P: Any>(&self, term: usize) -> Option<&[P]> {
        self.summands_of(term).map(Summands::positions)
    }

    /// How many copies of each summand a term has, if there is such a term.
    #[must_use]
    pub fn copies(&self, term: usize) -> Option<&[u64]> {
        Some(self.terms.get(term)?.counts())
    }

    /// The summands of a term as [`Sum::to_parts`](crate::sum::Sum::to_parts) gives them, if `P` is
    /// their type.
    #[must_use]
    pub fn to_parts<P: Any + Clone>(&self, term: usize) -> Option<Parts<P>> {
        Some(Parts::from_copies(self.summands_of(term)?.view().counted()))
    }

    /// Every legal move, lazily and term by term. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = MixedMove> + '_ {
        (self.finished..self.terms.len()).flat_map(|index| self.terms[index].legal(index))
    }

    pub(super) fn start_query(&mut self) -> Result<(), Error> {
        refuse_misere(self.has_misere && self.filled.len() > 1)?;
        let mut is_void = false;
        let result = self.mixing.prepare(&mut self.terms, &mut || is_void = true);
        if is_void {
            self.filled.clone().into_iter().for_each(|index| self.forget_total(index));
        }
        result
    }

    /// The total of all the terms but `spared`.
    pub(super) fn total_without(&mut self, spared: Option<usize>) -> Result<TotalIn<M>, Error> {
        while let Some(&index) = self.unvalued.iter().find(|&&index| Some(index) != spared) {
            self.totals[index] = self.terms[index].term_total()?;
            self.valued = M::Value::plus(&self.valued, &self.totals[index]);
            self.unvalued.remove(&index);
        }
        let own = spared.map(|index| self.totals[index].clone()).unwrap_or_default();
        Ok(M::Value::minus(&self.valued, &own))
    }

    /// The term that gains most from being spared its total.
    fn hardest(&mut self) -> Option<usize> {
        let rated = |&index: &usize| Some((self.terms[index].term_hardness()?, index));
        self.unvalued.iter().filter_map(rated).max().map(|(_, index)| index)
    }

    /// Whether the player to move wins. In misère play, a finished game is a win with no move.
    ///
    /// A [`Search`](crate::Search), or a game with a closed form for its outcome, is asked only
    /// whether it cancels the other terms.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.start_query()?;
        // Any term can judge the whole sum, given the total of the others.
        let latest = self.unvalued.last().or(self.filled.first()).copied();
        let Some(judge) = self.hardest().or(latest) else {
            return Ok(Outcome::win_if(!M::Value::IS_NORMAL));
        };
        let others = self.total_without(Some(judge))?;
        self.terms[judge].term_outcome(&others)
    }

    /// The outcome, from what the engines can look up.
    fn known_outcome(&self, judge: usize) -> Result<Outcome, Error> {
        if !self.mixing.is_prepared() {
            return Err(Error::Unsolved);
        }
        let mut others = TotalIn::<M>::default();
        for &index in self.filled.iter().filter(|&&index| index != judge) {
            others = M::Value::plus(&others, &self.terms[index].recalled_total()?);
        }
        self.terms[judge].recalled_outcome(&others)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished. As in a [`Sum`](crate::sum::Sum::winning_move), a closed form may choose another.
    pub fn winning_move(&mut self) -> Result<Option<MixedMove>, Error> {
        self.start_query()?;
        if let Some(index) = self.hardest() {
            let others = self.total_without(Some(index))?;
            if let Some(known) = self.terms[index].closed_win(index, &others)? {
                return Ok(Some(known));
            }
        }
        let mut terms = self.terms_beside(Default::default())?;
        terms
            .find_map(|(index, term, beside)| term.first_win(index, &beside).transpose())
            .transpose()
    }

    /// Every move to a lost sum, lazily and term by term.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.wins_beside(Default::default())
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        self.start_query()?;
        let terms = self.terms_beside(Default::default())?;
        terms.map(|(_, term, beside)| term.count_wins(&beside)).sum()
    }

    /// Each term that may have a winning move, with its index and the total of all else. A lone term is
    /// spared its own total.
    fn terms_beside(
        &mut self,
        beside: TotalIn<M>,
    ) -> Result<impl Iterator<Item = (usize, &mut Box<M::Term>, TotalIn<M>)>, Error> {
        let lone = self.filled.first().copied().filter(|_| self.filled.len() == 1);
        self.total_without(lone)?;
        let whole = M::Value::plus(&self.valued, &beside);
        let mut first = self.finished;
        // Any one term can say who wins the whole. A lost sum has no term to go through.
        if let Some(&judge) = self.filled.first().filter(|_| lone.is_none()) {
            let others = M::Value::minus(&whole, &self.totals[judge]);
            if self.terms[judge].term_outcome(&others)?.is_loss() {
                first = self.terms.len();
            }
        }
        let terms = self.terms[first..].iter_mut().zip(&self.totals[first..]).zip(first..);
        let filled = terms.filter(|((term, _), _)| !term.counts().is_empty());
        Ok(filled.map(move |((term, own), index)| (index, term, M::Value::minus(&whole, own))))
    }

    pub(super) fn wins_beside(&mut self, beside: TotalIn<M>) -> MixedWins<'_> {
        let terms = self.start_query().and_then(|()| self.terms_beside(beside));
        // `flat_map` drops the listing of one term, and so what it has locked, before the next begins.
        let mut moves = terms
            .map(|terms| terms.flat_map(|(index, term, beside)| term.every_win(index, &beside)));
        Box::new(until_error(move || {
            moves.as_mut().map_err(|error| error.clone())?.next().transpose()
        }))
    }

    /// Plays a move, as [`Sum::play`](crate::sum::Sum::play) does within its term.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such term, summand or move, or the move is of
    /// another type. The sum is then unchanged.
    pub fn play(&mut self, mv: &MixedMove) -> Result<(), Error> {
        self.play_in_term(mv).map(drop)
    }

    fn term_mut(&mut self, index: usize) -> Result<&mut Box<M::Term>, Error> {
        let count = self.terms.len();
        self.terms.get_mut(index).ok_or_else(|| no_such("term", index, count))
    }

    fn play_in_term(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error> {
        let undo = self.term_mut(mv.term())?.play_mixed(mv)?;
        self.forget_total(mv.term());
        let unfinished = self.terms[self.finished..].iter();
        self.finished += unfinished.take_while(|term| term.legal(0).next().is_none()).count();
        Ok(undo)
    }
}

impl<M: Mixing> Playable for Mixed<M> {
    type Move = MixedMove;
    type Undo = MixedUndo;
    type Snapshot = MixedParts;

    fn moves(&self) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        Box::new(Mixed::moves(self))
    }

    fn outcome(&mut self) -> Result<Outcome, Error> {
        Mixed::outcome(self)
    }

    fn winning_move(&mut self) -> Result<Option<MixedMove>, Error> {
        Mixed::winning_move(self)
    }

    fn play_undoably(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error> {
        self.play_in_term(mv)
    }

    fn undo(&mut self, undo: MixedUndo) -> Result<(), Error> {
        let index = undo.term();
        self.term_mut(index)?.undo_mixed(&undo)?;
        self.mixing.note_undo(&self.terms[index], &undo);
        self.note_filled(index);
        self.finished = self.finished.min(index);
        Ok(())
    }

    fn snapshot(&self) -> MixedParts {
        MixedParts(self.terms.iter().map(|term| term.boxed_parts()).collect())
    }

    fn breadth(&self) -> usize {
        self.terms.iter().map(|term| term.counts().len().max(1)).sum()
    }

    fn sample(&self, pick: u64, most: usize) -> Vec<MixedMove> {
        let (terms, pick) = rotation(self.finished, self.terms.len(), pick);
        let mut samples = terms.map(|index| self.terms[index].some_legal(index, pick, most));
        samples.find(|moves| !moves.is_empty()).unwrap_or_default()
    }

    fn ask_after(&mut self, mv: &MixedMove, ask: Ask) -> Result<u64, Error> {
        let index = mv.term();
        if !matches!(ask, Ask::KnownOutcome) {
            // A tool is chosen for the position as it stands, since that serves all its options.
            self.start_query()?;
        }
        let undo = self.term_mut(index)?.suppose_mixed(mv)?;
        self.forget_total(index);
        let as_number = |outcome: Outcome| outcome.is_win().into();
        let answer = match ask {
            Ask::Outcome => Mixed::outcome(self).map(as_number),
            Ask::KnownOutcome => self.known_outcome(index).map(as_number),
            Ask::Wins(most) => count(self.winning_moves().take(most)),
        };
        self.terms[index].retract_mixed(mv, &undo)?;
        self.forget_total(index);
        answer
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.mixing.limit_all(&mut self.terms, edit);
    }
}

impl<M: Mixing + Default> Default for Mixed<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Mixing> fmt::Debug for Mixed<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.terms).finish()
    }
}
