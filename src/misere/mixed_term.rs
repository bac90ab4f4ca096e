//! One game of a [`MixedMisereSum`](crate::misere::MixedMisereSum): a [`Sum`] over an engine that
//! works with whatever tool the whole sum has chosen.

use std::any::Any;
use std::fmt::Debug;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::game::vetting::vet_sum;
use crate::game::{HeapView, ImpartialGame};
use crate::limits::Limits;
use crate::misere::by_forms::{Findings, FormReader, FormSolver};
use crate::misere::by_heaps::{AsHeaps, ByNimRule, ByQuotient};
use crate::misere::forms::Forms;
use crate::misere::judge::MisereJudge;
use crate::misere::node::Id;
use crate::misere::quotient::Quotient;
use crate::misere::value::MisereValue;
use crate::sum::mixed_term::Term;
use crate::sum::{MixedUndo, Sum};
use crate::support::hash::Map;

/// Heaps up to this size may be played out when their quotient is out of reach.
pub(super) const SMALL_HEAP: u128 = 100;

/// The store of forms that all the terms of one sum use, one term at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct SharedForms(Arc<Mutex<Forms>>);

impl SharedForms {
    /// A panic in a game's own code leaves the store sound.
    pub(super) fn borrowed(&self) -> MutexGuard<'_, Forms> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Debug)]
pub enum Tool {
    Forms,
    NimRule,
    Quotient(Arc<Quotient>),
}

pub(super) struct TermEngine<G: ImpartialGame> {
    game: G,
    view: Option<HeapView<G::Position, G::Move>>,
    forms: SharedForms,
    findings: Findings<G::Position>,
    tool: Tool,
    /// Where the tool is that of other rules: the heap of those that each part is equal to.
    matched: Option<Map<G::Position, u32>>,
    paused: Paused<G::Position, MisereValue>,
}

impl<G: ImpartialGame> TermEngine<G> {
    pub(super) fn new(game: G, forms: SharedForms) -> Self {
        Self {
            view: game.heap_view(),
            game,
            forms,
            findings: Findings::new(),
            tool: Tool::Forms,
            matched: None,
            paused: Paused(None),
        }
    }

    fn as_heaps(&self) -> Option<AsHeaps<'_, G>> {
        let matched = self.matched.as_ref().map(|heaps| AsHeaps::Matched(&self.game, heaps));
        matched.or(self.view.as_ref().map(AsHeaps::Viewed))
    }

    fn looking_up(&self, limits: Limits) -> MisereJudge<'_, G> {
        let Self { game, findings, .. } = self;
        match (&self.tool, self.as_heaps()) {
            (Tool::NimRule, Some(heaps)) => MisereJudge::new(game, ByNimRule(heaps), limits),
            (Tool::Quotient(quotient), Some(heaps)) => {
                MisereJudge::new(game, ByQuotient(quotient, heaps), limits)
            }
            _ => MisereJudge::new(
                game,
                FormReader { game, findings, forms: self.forms.borrowed() },
                limits,
            ),
        }
    }
}

/// The sum begins each query itself, so that all its terms share one count of steps.
impl<G: ImpartialGame> Engine for TermEngine<G> {
    type Game = G;
    type Value = MisereValue;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.forms.borrowed().limits().clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        self.forms.borrowed().set_limits(limits);
    }

    fn steps(&self) -> u64 {
        self.findings.outcomes.agenda.solved
    }

    fn begin_query(&mut self, _: &[G::Position]) -> Result<(), Error> {
        Ok(())
    }

    fn judge(&mut self) -> impl Judge<'_, G, MisereValue> + '_ {
        let limits = self.limits();
        if !matches!(self.tool, Tool::Forms) {
            return self.looking_up(limits);
        }
        let Self { game, findings, forms, .. } = self;
        MisereJudge::new(game, FormSolver { game, findings, forms: forms.borrowed() }, limits)
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, G, MisereValue> + '_ {
        self.looking_up(limits)
    }

    fn paused(&mut self) -> &mut Paused<G::Position, MisereValue> {
        &mut self.paused
    }
}

/// What the choice of a tool needs from a term.
pub trait MisereTerm: Term<MisereValue> {
    fn vet(&self) -> Result<(), Error>;

    /// The rules as a take-and-break code, if they are one.
    fn code(&self) -> Option<&HeapGame>;

    /// The largest of its heaps under that code.
    fn largest_heap(&self) -> Option<u128>;

    /// The forms of all the parts that it has met.
    fn forms_met(&self) -> Vec<Id>;

    /// Takes a tool. If that is for other rules, `heap_of` gives the heap that has a form.
    fn take_tool(&mut self, tool: Tool, heap_of: Option<&Map<Id, u32>>);

    /// Whether its tool serves the position that an undo has brought back.
    fn serves(&self, undo: &MixedUndo) -> bool;
}

impl<G: ImpartialGame + Send> MisereTerm for Sum<TermEngine<G>>
where
    G::Position: Any + Debug + Send,
    G::Move: Any + Debug + PartialEq + Send + Sync,
{
    fn vet(&self) -> Result<(), Error> {
        vet_sum(self.game(), self.positions(), false)
    }

    fn code(&self) -> Option<&HeapGame> {
        self.engine.view.as_ref().map(|view| &view.code)
    }

    fn largest_heap(&self) -> Option<u128> {
        self.positions().iter().map(self.engine.view.as_ref()?.size).max()
    }

    fn forms_met(&self) -> Vec<Id> {
        self.engine.findings.translation.forms.values().flatten().copied().collect()
    }

    fn take_tool(&mut self, tool: Tool, heap_of: Option<&Map<Id, u32>>) {
        let engine = self.engine_mut();
        let forms = &engine.findings.translation.forms;
        engine.tool = tool;
        engine.matched = heap_of.map(|heap_of| {
            forms
                .iter()
                .filter_map(|(part, &id)| Some((part.clone(), *heap_of.get(&id?)?)))
                .collect()
        });
    }

    fn serves(&self, undo: &MixedUndo) -> bool {
        let most = match &self.engine.tool {
            Tool::Forms => SMALL_HEAP,
            Tool::NimRule => u128::MAX,
            Tool::Quotient(quotient) => quotient.last_heap(),
        };
        let (Some(heaps), Some(undo)) = (self.engine.as_heaps(), undo.undo::<G::Position>()) else {
            return true;
        };
        let mut largest = 0;
        heaps.each_heap(undo.from.clone(), &mut |heap| largest = largest.max(heap)).is_ok()
            && largest <= most
    }
}
