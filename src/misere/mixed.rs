//! Misère sums of different games, and the choice of a tool for them.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::engine::judge::Convention;
use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::game::{ImpartialGame, Parts};
use crate::limits::Limits;
use crate::misere::census::Census;
use crate::misere::mixed_term::{MisereTerm, SharedForms, TermEngine, Tool, SMALL_HEAP};
use crate::misere::node::{Id, ZERO};
use crate::misere::quotient::growth::DEFAULT_ORDER_LIMIT;
use crate::misere::quotient::Quotient;
use crate::misere::translate::Translation;
use crate::misere::value::MisereValue;
use crate::sum::mixed::{Mixed, Mixing};
use crate::sum::{MixedUndo, Sum};
use crate::support::hash::Map;

/// The steps for a quick try: at playing small heaps out, or at finding the heap that has a form.
const QUICK_TRY: u64 = 20_000;
/// The largest order that is waited for, where small heaps of several games could be played out.
const QUICK_ORDER: usize = 256;
/// The largest heap whose form is compared with the parts of other games.
const LAST_MATCHED: u32 = 64;

/// A sum of different games in misère play. [`Mixed`] has its methods.
///
/// It chooses its own tool. Nim has a rule for any heaps. Heaps of one take-and-break game share
/// a [`Quotient`], whichever types [stand for](ImpartialGame::heap_view) those rules. So do summands
/// of other games, if all that play reaches in them is equal to small heaps of that game. Anything
/// else is played out as [`MisereSolver`](crate::misere::MisereSolver) would, at that cost and with
/// those errors.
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
pub type MixedMisereSum<'a> = Mixed<SharedTool<'a>>;

/// What the terms of a misère sum share. `'a` is the lifetime of what they borrow.
#[derive(Debug, Default)]
pub struct SharedTool<'a> {
    /// It also has the limits of the whole sum.
    forms: SharedForms,
    /// Whether every term has the same tool, and that tool serves all its summands.
    is_chosen: bool,
    /// The latest quotient that was looked for. A search that a limit has stopped goes on in it.
    quotient: Option<Arc<Quotient>>,
    quotient_limits: Option<Limits>,
    terms: PhantomData<&'a ()>,
}

impl<'a> Mixed<SharedTool<'a>> {
    /// Adds a term in misère play, and returns its index, which never changes. Takes O(positions).
    pub fn push<G: ImpartialGame + Send + 'a>(
        &mut self,
        game: G,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> usize
    where
        G::Position: Any + Debug + Send,
        G::Move: Any + Debug + PartialEq + Send + Sync,
    {
        let engine = self.mixing.new_engine(game);
        self.push_term(Box::new(Sum::new(engine, positions)))
    }

    /// Adds a term from what [`to_parts`](Self::to_parts) gave, and returns its index. It has the
    /// errors of [`Sum::from_parts`].
    pub fn push_parts<G: ImpartialGame + Send + 'a>(
        &mut self,
        game: G,
        parts: Parts<G::Position>,
    ) -> Result<usize, Error>
    where
        G::Position: Any + Debug + Send,
        G::Move: Any + Debug + PartialEq + Send + Sync,
    {
        let engine = self.mixing.new_engine(game);
        Ok(self.push_term(Box::new(Sum::from_parts(engine, parts)?)))
    }

    /// Gives the search for a quotient limits of its own, since it may never end.
    ///
    /// If it fails, heaps of up to 100 are played out instead. A larger heap is then
    /// [`Error::TooLarge`].
    pub fn set_quotient_limits(&mut self, limits: Limits) {
        self.mixing.quotient_limits = Some(limits);
    }
}

type Terms<'a> = [Box<dyn MisereTerm + 'a>];

impl<'a> SharedTool<'a> {
    fn new_engine<G: ImpartialGame>(&mut self, game: G) -> TermEngine<G> {
        self.is_chosen = false;
        TermEngine::new(game, self.forms.clone())
    }

    /// Does some work within so many steps. `None` if it fails for any reason but a cancel.
    fn attempt<T>(
        &self,
        steps: u64,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let limits = self.forms.borrowed().limits().clone();
        self.forms.borrowed().set_limits(limits.clone().with_steps(steps));
        self.forms.borrowed().begin_query();
        let result = work();
        self.forms.borrowed().set_limits(limits);
        self.forms.borrowed().begin_query();
        match result {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            result => Ok(result.ok()),
        }
    }

    /// Whether the sum can be played out in a few steps.
    fn is_easy(&self, terms: &mut Terms<'a>) -> Result<bool, Error> {
        let steps = self.forms.borrowed().limits().steps.min(QUICK_TRY);
        let play_out = || {
            let mut whole = Census::default();
            for term in terms {
                whole = MisereValue::plus(&whole, &term.term_total()?);
            }
            self.forms.borrowed().value_of_sum(&whole)
        };
        Ok(self.attempt(steps, play_out)?.is_some())
    }

    /// A heap of the code for each of these forms, if all are those of small heaps.
    fn heaps_with(
        &self,
        code: &HeapGame,
        mut wanted: BTreeSet<Id>,
    ) -> Result<Option<Map<Id, u32>>, Error> {
        if code.is_nim() {
            let forms = self.forms.borrowed();
            return Ok(wanted.into_iter().map(|id| Some((id, forms.node(id).heap?))).collect());
        }
        let mut heaps = Map::from_iter(wanted.take(&ZERO).map(|id| (id, 0)));
        let mut translation = Translation::new();
        let tried = self.attempt(QUICK_TRY, || {
            for heap in 1..=LAST_MATCHED {
                if !wanted.is_empty() {
                    let id = translation.whole(code, &mut self.forms.borrowed(), heap.into())?;
                    heaps.extend(wanted.take(&id).map(|id| (id, heap)));
                }
            }
            Ok(())
        });
        translation.release(&mut self.forms.borrowed());
        Ok(tried?.filter(|()| wanted.is_empty()).map(|()| heaps))
    }

    /// The quotient of a code up to a heap, or `None` if that heap is to be played out instead.
    fn quotient_to(
        &mut self,
        code: &HeapGame,
        largest: u128,
        order_limit: usize,
    ) -> Result<Option<Tool>, Error> {
        let earlier = self.quotient.take().filter(|quotient| quotient.game().has_rules_of(code));
        let shared =
            self.quotient.insert(earlier.unwrap_or_else(|| Arc::new(Quotient::new(code.clone()))));
        let quotient = Arc::make_mut(shared);
        quotient.set_order_limit(order_limit);
        let own_limits = self.quotient_limits.clone();
        let has_own_limits = own_limits.is_some();
        quotient.set_limits(own_limits.unwrap_or_else(|| self.forms.borrowed().limits().clone()));
        let extended = quotient.extend_to(largest.try_into().unwrap_or(usize::MAX));
        // A watcher is not kept longer than the sum's own limits keep it.
        quotient.set_limits(Limits::new());
        match extended {
            Ok(()) => Ok(Some(Tool::Quotient(Arc::clone(shared)))),
            Err(error @ (Error::Cancelled | Error::StepLimit { .. })) if !has_own_limits => {
                Err(error)
            }
            Err(_) if largest <= SMALL_HEAP => Ok(None),
            Err(_) => Err(Error::TooLarge {
                what: "a heap for the part of the misère quotient that was found",
                size: largest,
                most: quotient.last_heap(),
            }),
        }
    }

    /// Gives the terms the tool of the rules that have the largest heap, if it serves them all and is
    /// needed. Otherwise it leaves them the forms.
    fn choose_tool(&mut self, terms: &mut Terms<'a>) -> Result<(), Error> {
        let heaps = terms.iter().filter_map(|term| Some((term.largest_heap()?, term.code()?)));
        let Some((largest, code)) = heaps.max_by_key(|&(heap, _)| heap) else {
            return Ok(());
        };
        let code = code.clone();
        if !code.is_nim() && largest <= SMALL_HEAP && self.is_easy(terms)? {
            return Ok(());
        }
        let is_guest =
            |term: &dyn MisereTerm| !term.code().is_some_and(|own| own.has_rules_of(&code));
        let mut guest_forms = BTreeSet::new();
        for guest in terms.iter_mut().filter(|term| is_guest(&***term)) {
            // Either tool needs these forms, so they have the whole budget.
            guest.term_total()?;
            guest_forms.extend(guest.forms_met());
        }
        let Some(heap_of) = self.heaps_with(&code, guest_forms)? else {
            return Ok(());
        };
        let largest = heap_of.values().fold(largest, |largest, &heap| largest.max(heap.into()));
        let is_optional = largest <= SMALL_HEAP && !heap_of.is_empty();
        let order_limit = if is_optional { QUICK_ORDER } else { DEFAULT_ORDER_LIMIT };
        let tool = if code.is_nim() {
            Some(Tool::NimRule)
        } else {
            self.quotient_to(&code, largest, order_limit)?
        };
        if let Some(tool) = tool {
            for term in terms {
                let heap_of = is_guest(&**term).then_some(&heap_of);
                term.take_tool(tool.clone(), heap_of);
            }
        }
        Ok(())
    }
}

impl<'a> Mixing for SharedTool<'a> {
    type Value = MisereValue;
    type Term = dyn MisereTerm + 'a;

    fn prepare(&mut self, terms: &mut Terms<'a>, void: &mut dyn FnMut()) -> Result<(), Error> {
        self.forms.borrowed().begin_query();
        if !self.is_chosen {
            void();
            terms.iter().try_for_each(|term| term.vet())?;
            terms.iter_mut().for_each(|term| term.take_tool(Tool::Forms, None));
            self.choose_tool(terms)?;
            self.is_chosen = true;
        }
        Ok(())
    }

    fn is_prepared(&self) -> bool {
        self.is_chosen
    }

    fn note_undo(&mut self, term: &Self::Term, undo: &MixedUndo) {
        self.is_chosen &= term.serves(undo);
    }

    fn limit_all(&mut self, _: &mut Terms<'a>, edit: &mut dyn FnMut(Limits) -> Limits) {
        let limits = self.forms.borrowed().limits().clone();
        self.forms.borrowed().set_limits(edit(limits));
    }

    fn shared_steps(&self) -> u64 {
        self.forms.borrowed().steps()
            + self.quotient.as_ref().map_or(0, |quotient| quotient.steps())
    }
}
