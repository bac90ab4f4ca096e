//! The values of a game of single heaps, from the quickest source that has them.

use std::path::Path;

use impartial::games::AllBut;
use impartial::heap::HeapGame;
use impartial::misere::MisereSolver;
use impartial::Nimber;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::heap_values::{proved_all_but, HeapValues};
use crate::games::Game;

/// The fewest heaps by which a table grows.
const LEAST_GROWTH: u64 = 256;

pub enum Sequence<'a> {
    Formula(&'a dyn Fn(u128) -> Nimber),
    AllBut(Box<AllBut>),
    Table { values: Box<HeapValues<'a>>, last: u64 },
    Misere(Box<MisereSolver<HeapGame>>),
}

impl<'a> Sequence<'a> {
    /// The Grundy values of the heaps up to `last`.
    pub fn normal(
        game: &'a Game,
        last: u64,
        effort: &'a Effort,
        checkpoint: Option<&Path>,
    ) -> Result<Self, Failure> {
        if checkpoint.is_none() {
            if let Some(formula) = &game.formula {
                return Ok(Self::Formula(formula));
            }
            if let Some(all_but) = proved_all_but(&game.heap_rules()?, last.into(), effort)? {
                return Ok(Self::AllBut(Box::new(all_but)));
            }
        }
        let mut values = HeapValues::new(game.heap_rules()?, effort, checkpoint)?;
        values.reach(last.into())?;
        Ok(Self::Table { values: Box::new(values), last })
    }

    pub fn misere(game: &Game, effort: &Effort) -> Result<Self, Failure> {
        let solver = MisereSolver::new(game.heap_rules()?).with_limits(effort.limits());
        Ok(Self::Misere(Box::new(solver)))
    }

    /// No value exceeds its heap by much, so it fits.
    #[inline]
    pub fn value(&mut self, heap: u64) -> Result<u64, Failure> {
        match self {
            Self::Formula(formula) => Ok(formula(heap.into()).get() as u64),
            Self::AllBut(game) => Ok(game.grundy(heap.into()).get() as u64),
            Self::Misere(solver) => Ok(solver.value(&heap.into())?.get() as u64),
            Self::Table { values, last } => loop {
                if let Some(value) = values.table.get(heap.into()) {
                    return Ok(value.get() as u64);
                }
                // Growing by halves lets the output stream, and stop soon after its reader does.
                let ahead = (heap + heap / 2 + LEAST_GROWTH).min(*last);
                values.grow(ahead.into())?;
            },
        }
    }
}
