//! Misère sums of different games, and the choice of a tool for them.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};
use crate::heap::HeapGame;
use crate::limits::Limits;
use crate::misere::forms::Forms;
use crate::misere::heaps::Heaps;
use crate::misere::nim_rule::Tally;
use crate::misere::quotient::Quotient;
use crate::misere::sums::FormSum;
use crate::misere::term::{Term, Typed};
use crate::outcome::Outcome;
use crate::sum::mixed_move::{until_error, MixedMove, MixedUndo, Moves};
use crate::sum::playable::{Board, Playable};
use crate::sum::summands::{no_such, Summands};
use crate::sum::trials::count;

/// Heaps up to this size may be played out when their quotient is out of reach.
const SMALL_HEAP: u128 = 100;
/// Playing them out is tried for this many steps before a quotient is looked for.
const FIRST_TRY: u64 = 20_000;

enum Tool {
    Undecided,
    Forms,
    Heaps(Heaps),
}

/// A sum of different games in misère play: the counterpart of [`MixedSum`](crate::sum::MixedSum).
///
/// It chooses its own tool. Nim has a rule for any heaps. Heaps of one take-and-break game share
/// a [`Quotient`], whichever types stand for those rules. Anything else is played out as
/// [`MisereSolver`](crate::misere::MisereSolver) would, at that cost and with those errors.
///
/// # Examples
///
/// ```
/// use impartial::games::{Kayles, Nim};
/// use impartial::{heap::HeapGame, misere::MixedMisereSum};
///
/// let mut sum = MixedMisereSum::new();
/// sum.push(Kayles::<u32>::new(), [5]);
/// sum.push(Nim::<u8>::new(), [1]);
/// assert!(sum.outcome()?.is_loss());
///
/// // The code 0.77 is Kayles, so these rows may have any size.
/// let mut sum = MixedMisereSum::new();
/// sum.push(Kayles::<u64>::new(), [10u64.pow(18)]);
/// sum.push("0.77".parse::<HeapGame>()?, [27]);
/// let best = sum.winning_move()?.expect("the sum is won");
/// sum.play(&best)?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[must_use]
pub struct MixedMisereSum<'a> {
    terms: Vec<Box<dyn Term + 'a>>,
    /// How many terms at the start are known to have no move.
    finished: usize,
    tool: Tool,
    /// The terms that were empty when the tool was chosen, so that their rules had no say.
    unseen: BTreeSet<usize>,
    quotient_limits: Option<Limits>,
    /// In a cell, since a listing lends it to one term after another.
    forms: RefCell<Forms>,
    /// The forms of all the summands, but for the backlogs of the terms in `stale`.
    whole: FormSum,
    stale: BTreeSet<usize>,
}

impl<'a> MixedMisereSum<'a> {
    /// The empty sum, with the default [`Limits`].
    pub fn new() -> Self {
        Self {
            terms: Vec::new(),
            finished: 0,
            tool: Tool::Undecided,
            unseen: BTreeSet::new(),
            quotient_limits: None,
            forms: RefCell::default(),
            whole: FormSum::default(),
            stale: BTreeSet::new(),
        }
    }

    /// Adds a term, and returns its index, which never changes. Takes O(positions).
    pub fn push<G: ImpartialGame + 'a>(
        &mut self,
        game: G,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> usize
    where
        G::Position: Any + Debug,
        G::Move: Any + Debug + PartialEq,
    {
        self.push_term(Box::new(Typed::new(self.terms.len(), game, Summands::new(positions))))
    }

    /// Adds a term from what [`to_parts`](Self::to_parts) gave, and returns its index.
    ///
    /// # Errors
    ///
    /// Those of [`Sum::from_parts`](crate::sum::Sum::from_parts).
    pub fn push_parts<G: ImpartialGame + 'a>(
        &mut self,
        game: G,
        parts: Parts<G::Position>,
    ) -> Result<usize, Error>
    where
        G::Position: Any + Debug,
        G::Move: Any + Debug + PartialEq,
    {
        let summands = Summands::of_parts(&game, parts)?;
        Ok(self.push_term(Box::new(Typed::new(self.terms.len(), game, summands))))
    }

    /// The summands of a term with their numbers of copies, if `P` is their type.
    #[must_use]
    pub fn to_parts<P: Any + Clone>(&self, term: usize) -> Option<Parts<P>> {
        let summands: &Summands<P> = self.terms.get(term)?.summands().downcast_ref()?;
        Some(Parts::from_copies(summands.view().counted()))
    }

    fn push_term(&mut self, term: Box<dyn Term + 'a>) -> usize {
        let index = self.terms.len();
        self.terms.push(term);
        self.stale.insert(index);
        self.tool = Tool::Undecided;
        index
    }

    /// Replaces the limits, which all the terms share.
    pub fn set_limits(&mut self, limits: Limits) {
        self.forms.get_mut().set_limits(limits);
    }

    /// Gives the search for a quotient limits of its own, since it may never end.
    ///
    /// If it fails, heaps of up to 100 are played out instead. A larger heap is then
    /// [`Error::TooLarge`].
    pub fn set_quotient_limits(&mut self, limits: Limits) {
        self.quotient_limits = Some(limits);
    }

    /// The steps of all queries.
    #[must_use]
    pub fn steps(&self) -> u64 {
        let quotient = if let Tool::Heaps(heaps) = &self.tool { heaps.steps() } else { 0 };
        self.forms.borrow().steps() + quotient
    }

    /// The summands of a term, if there is one and `P` is their type.
    #[must_use]
    pub fn positions<P: Any>(&self, term: usize) -> Option<&[P]> {
        self.terms.get(term)?.summands().downcast_ref().map(Summands::positions)
    }

    /// How many copies of each summand a term has, if there is such a term.
    #[must_use]
    pub fn copies(&self, term: usize) -> Option<&[u64]> {
        Some(self.terms.get(term)?.copies())
    }

    /// Every legal move, lazily and term by term. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = MixedMove> + '_ {
        self.moves_from(0)
    }

    fn heaps(&self) -> impl Iterator<Item = (u128, u64)> + '_ {
        let terms: &[Box<dyn Term + '_>] = &self.terms;
        terms.iter().flat_map(|term| term.heaps())
    }

    /// The rules of all the terms, if those are one take-and-break game.
    fn common_rules(&self) -> Option<HeapGame> {
        let filled = self.terms.iter().filter(|term| !term.copies().is_empty());
        let codes: BTreeSet<&str> = filled.map(|term| term.code()).collect::<Option<_>>()?;
        let mut all = codes.into_iter().map(|code| code.parse::<HeapGame>().ok());
        let first = all.next()??;
        all.all(|other| other.is_some_and(|other| other.has_rules_of(&first))).then_some(first)
    }

    fn outcome_by_forms(&mut self) -> Result<Outcome, Error> {
        let forms = self.forms.get_mut();
        forms.begin_query();
        while let Some(&index) = self.stale.first() {
            self.terms[index].update(forms, &mut self.whole)?;
            self.stale.remove(&index);
        }
        Ok(forms.value_of(&self.whole)?.outcome())
    }

    /// Whether the sum can be played out in a few steps.
    fn is_easy(&mut self) -> Result<bool, Error> {
        let limits = self.forms.get_mut().limits().clone();
        self.set_limits(limits.clone().with_steps(limits.steps.min(FIRST_TRY)));
        let outcome = self.outcome_by_forms();
        self.set_limits(limits);
        match outcome {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            outcome => Ok(outcome.is_ok()),
        }
    }

    fn choose_tool(&mut self) -> Result<Tool, Error> {
        self.terms.iter().try_for_each(|term| term.vet())?;
        let is_empty = |&index: &usize| self.terms[index].copies().is_empty();
        self.unseen = (0..self.terms.len()).filter(is_empty).collect();
        let Some(rules) = self.common_rules() else {
            return Ok(Tool::Forms);
        };
        if rules.has_rules_of(&HeapGame::all_but([])?) {
            return Ok(self.filled(Heaps::Nim(Tally::default())));
        }
        let largest = self.heaps().map(|(heap, _)| heap).max().unwrap_or(0);
        if largest <= SMALL_HEAP && self.is_easy()? {
            return Ok(Tool::Forms);
        }
        let limits = self.quotient_limits.as_ref().unwrap_or(self.forms.get_mut().limits());
        let mut quotient = Quotient::new(rules).with_limits(limits.clone());
        let has_own_limits = self.quotient_limits.is_some();
        match quotient.extend_to(largest.try_into().unwrap_or(usize::MAX)) {
            Ok(()) => Ok(self.filled(Heaps::Quotient(Box::new(quotient), BTreeMap::new()))),
            Err(error @ (Error::Cancelled | Error::StepLimit { .. })) if !has_own_limits => {
                Err(error)
            }
            Err(_) if largest <= SMALL_HEAP => Ok(Tool::Forms),
            Err(_) => Err(Error::TooLarge {
                what: "a heap for the part of the misère quotient that was found",
                size: largest,
                most: quotient.last_heap(),
            }),
        }
    }

    fn filled(&self, mut heaps: Heaps) -> Tool {
        for (heap, copies) in self.heaps() {
            heaps.add(heap, copies);
        }
        Tool::Heaps(heaps)
    }

    /// Whether the player to move wins. A finished game is a win with no move.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], an error of the [`Limits`], or [`Error::Invalid`] for a game or position
    /// that is refused.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        if matches!(self.tool, Tool::Undecided) {
            self.tool = self.choose_tool()?;
        }
        self.forms.get_mut().begin_query();
        match &self.tool {
            Tool::Heaps(heaps) => Ok(heaps.outcome()),
            _ => self.outcome_by_forms(),
        }
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], an error of the [`Limits`], or [`Error::Invalid`] for a game or position
    /// that is refused.
    pub fn winning_move(&mut self) -> Result<Option<MixedMove>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost sum, lazily and summand by summand. An error is the last item.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], an error of the [`Limits`], or [`Error::Invalid`] for a game or position
    /// that is refused.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<MixedMove, Error>> + '_ {
        self.boxed_winning_moves()
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`], an error of the [`Limits`], or [`Error::Invalid`] for a game or position
    /// that is refused.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    /// The box hides the lifetime of the terms, which Rust 1.75 lets no `impl` type capture.
    fn boxed_winning_moves(&mut self) -> Moves<'_> {
        match self.outcome() {
            Ok(Outcome::Win) => {}
            lost_or_failed => return Box::new(lost_or_failed.err().map(Err).into_iter()),
        }
        let tool = &self.tool;
        let forms = &self.forms;
        let whole = &self.whole;
        // `flat_map` drops one term's listing, and so its borrow, before it begins the next.
        until_error(self.terms[self.finished..].iter_mut().flat_map(move |term| match tool {
            Tool::Heaps(heaps) => term.moves_by_heaps(heaps, forms.borrow_mut()),
            _ => term.moves_by_forms(forms.borrow_mut(), whole.clone()),
        }))
    }

    /// Plays a move, as [`MixedSum::play`](crate::sum::MixedSum::play).
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. The sum is then unchanged.
    pub fn play(&mut self, mv: &MixedMove) -> Result<(), Error> {
        self.make(mv, false).map(drop)
    }

    /// A term, with the heaps that must change when it does.
    fn term_and_heaps(
        &mut self,
        index: usize,
    ) -> Result<(&mut dyn Term, Option<&mut Heaps>), Error> {
        let count = self.terms.len();
        let term = self.terms.get_mut(index).ok_or_else(|| no_such("term", index, count))?;
        let heaps = if let Tool::Heaps(heaps) = &mut self.tool { Some(heaps) } else { None };
        self.stale.insert(index);
        Ok((&mut **term, heaps))
    }
}

impl Playable for MixedMisereSum<'_> {
    type Move = MixedMove;
    type Undo = MixedUndo;

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        let (term, heaps) = self.term_and_heaps(undo.term)?;
        let heap = term.unmake(&undo, heaps)?;
        self.finished = self.finished.min(undo.term);
        // A tool that was chosen after the move may not serve the position before it.
        match (&mut self.tool, heap) {
            (Tool::Heaps(heaps), Some(heap))
                if heaps.covers(heap) && !self.unseen.contains(&undo.term) =>
            {
                heaps.add(heap, 1)
            }
            (Tool::Heaps(_), _) => self.tool = Tool::Undecided,
            _ => {}
        }
        Ok(())
    }
}

impl Board<MixedMove, MixedUndo> for MixedMisereSum<'_> {
    fn breadth(&self) -> usize {
        self.terms.iter().map(|term| term.copies().len().max(1)).sum()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        let unfinished = (self.terms.len() - self.finished).max(1) as u64;
        let terms = &self.terms[self.finished + (pick % unfinished) as usize..];
        Box::new(terms.iter().flat_map(move |term| term.legal_from(pick / unfinished)))
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<MixedMove>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(&mut self, mv: &MixedMove, is_listed: bool) -> Result<MixedUndo, Error> {
        let (term, heaps) = self.term_and_heaps(mv.term())?;
        let undo = term.make(mv, is_listed, heaps)?;
        let unfinished = self.terms[self.finished..].iter();
        self.finished += unfinished.take_while(|term| term.legal_from(0).next().is_none()).count();
        Ok(undo)
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        let limits = self.forms.get_mut().limits().clone();
        self.set_limits(edit(limits));
    }
}

impl Default for MixedMisereSum<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for MixedMisereSum<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MixedMisereSum").field("terms", &self.terms).finish_non_exhaustive()
    }
}
