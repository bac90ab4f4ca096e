//! The tools for heaps of any size: the rule for Nim, and the quotient of another heap game.

use crate::engine::judge::{Candidate, Candidates};
use crate::error::Error;
use crate::game::{HeapView, ImpartialGame};
use crate::misere::census::Census;
use crate::misere::judge::Classifier;
use crate::misere::quotient::Quotient;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::support::boxing::boxed_iterator;
use crate::support::hash::Map;

/// How the positions of a game stand for heaps.
pub(super) enum AsHeaps<'a, G: ImpartialGame> {
    /// By the game's own word.
    Viewed(&'a HeapView<G::Position, G::Move>),
    /// Each of these parts has been found equal to a heap.
    Matched(&'a G, &'a Map<G::Position, u32>),
}

impl<G: ImpartialGame> AsHeaps<'_, G> {
    pub(super) fn each_heap(
        &self,
        position: G::Position,
        visit: &mut dyn FnMut(u128),
    ) -> Result<(), Error> {
        match self {
            Self::Viewed(view) => visit((view.size)(&position)),
            Self::Matched(game, heaps) => {
                for part in game.split(position) {
                    visit(u128::from(*heaps.get(&part).ok_or(Error::Unsolved)?));
                }
            }
        }
        Ok(())
    }

    /// The heap of a position, and the way to name its moves, if the game has one.
    fn named(&self, position: &G::Position) -> Option<(u128, fn(u128, &[u128]) -> Vec<G::Move>)> {
        let Self::Viewed(view) = self else { return None };
        Some(((view.size)(position), view.moves?))
    }
}

pub(super) struct ByNimRule<'a, G: ImpartialGame>(pub(super) AsHeaps<'a, G>);

impl<'a, G: ImpartialGame> Classifier<'a, G> for ByNimRule<'a, G> {
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error> {
        self.0.each_heap(position, &mut |heap| census.nim.add(heap, copies))
    }

    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(census.nim.value() != 0))
    }

    fn census_value(&mut self, census: &Census) -> Result<MisereValue, Error> {
        let value = census.nim.value();
        Error::check_size("a misère value", value, u32::MAX.into())?;
        Ok(MisereValue(value as u32))
    }

    fn wins_in(&self, position: &G::Position, rest: &Census) -> Option<Candidates<'a, G::Move>> {
        let (heap, name) = self.0.named(position)?;
        let moves =
            rest.nim.lowered(heap, 0).map(|to| name(heap - to, &[to][..usize::from(to > 0)]));
        Some(boxed_iterator(moves.into_iter().flatten().map(Candidate::Passed)))
    }
}

/// The quotient must cover every heap.
pub(super) struct ByQuotient<'a, G: ImpartialGame>(
    pub(super) &'a Quotient,
    pub(super) AsHeaps<'a, G>,
);

impl<'a, G: ImpartialGame> Classifier<'a, G> for ByQuotient<'a, G> {
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error> {
        let Self(quotient, heaps) = self;
        heaps.each_heap(position, &mut |heap| {
            census.count_in(quotient.of_heap(heap).index() as u32, copies.into())
        })
    }

    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error> {
        Ok(self.0.element_outcome(self.0.of_census(census)))
    }

    fn wins_in(&self, position: &G::Position, rest: &Census) -> Option<Candidates<'a, G::Move>> {
        let (heap, name) = self.1.named(position)?;
        let tries = self.0.winning_moves_in(heap, self.0.of_census(rest));
        Some(boxed_iterator(tries.flat_map(move |found| {
            let named = found.map_or(Vec::new(), |mv| name(mv.taken(), mv.parts()));
            named
                .into_iter()
                .map(Candidate::Passed)
                .chain(found.is_none().then_some(Candidate::Failed))
        })))
    }
}
