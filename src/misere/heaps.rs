//! A misère sum of heaps under one set of rules, kept as the little that decides its outcome.

use std::collections::BTreeMap;

use crate::heap::HeapMove;
use crate::misere::nim_rule::Tally;
use crate::misere::quotient::{Element, Quotient};
use crate::outcome::Outcome;

pub(super) enum Heaps {
    Nim(Tally),
    /// A quotient that covers every heap, and how many heaps have each element.
    Quotient(Box<Quotient>, BTreeMap<Element, u64>),
}

/// The product of the elements, without one factor `spared`.
fn product(
    quotient: &Quotient,
    counts: &BTreeMap<Element, u64>,
    spared: Option<Element>,
) -> Element {
    let factors = counts
        .iter()
        .map(|(&element, &count)| (element, count - u64::from(spared == Some(element))));
    quotient.product_of_powers(factors)
}

impl Heaps {
    pub(super) fn add(&mut self, heap: u128, copies: u64) {
        match self {
            Self::Nim(tally) => tally.add(heap, copies),
            Self::Quotient(quotient, counts) => {
                *counts.entry(quotient.of_heap(heap)).or_default() += copies
            }
        }
    }

    pub(super) fn remove(&mut self, heap: u128) {
        match self {
            Self::Nim(tally) => tally.remove(heap),
            Self::Quotient(quotient, counts) => {
                *counts.entry(quotient.of_heap(heap)).or_default() -= 1
            }
        }
    }

    /// Whether a heap of this size can be added.
    pub(super) fn covers(&self, heap: u128) -> bool {
        match self {
            Self::Nim(_) => true,
            Self::Quotient(quotient, _) => heap <= quotient.last_heap(),
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        match self {
            Self::Nim(tally) => Outcome::win_if(tally.value() != 0),
            Self::Quotient(quotient, counts) => {
                quotient.outcome_of(product(quotient, counts, None))
            }
        }
    }

    /// The winning moves in one of the heaps, with a `None` for each try that failed.
    pub(super) fn winning_moves_in(
        &self,
        heap: u128,
    ) -> impl Iterator<Item = Option<HeapMove>> + '_ {
        let (by_rule, by_quotient) = match self {
            Self::Nim(tally) => {
                (tally.lowered(heap, 0).map(|to| HeapMove::new(heap - to, &[to])), None)
            }
            Self::Quotient(quotient, counts) => {
                let rest = product(quotient, counts, Some(quotient.of_heap(heap)));
                (None, Some(quotient.winning_moves_in(heap, rest)))
            }
        };
        by_rule.into_iter().chain(by_quotient.into_iter().flatten())
    }

    pub(super) fn steps(&self) -> u64 {
        match self {
            Self::Nim(_) => 0,
            Self::Quotient(quotient, _) => quotient.steps(),
        }
    }
}
