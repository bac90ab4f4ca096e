//! The values of a game of single heaps, from the quickest source that has them.

use std::path::Path;

use impartial::games::AllBut;
use impartial::heap::HeapGame;
use impartial::misere::MisereSolver;
use impartial::{Error, Nimber};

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
    #[inline(always)]
    pub fn value(&mut self, heap: u64) -> Result<u64, Failure> {
        let value = match self {
            Self::Formula(formula) => formula(heap.into()),
            Self::AllBut(game) => game.grundy(heap.into()),
            Self::Misere(solver) => return Ok(solver.value(&heap.into())?.get() as u64),
            Self::Table { values, last } => match values.table.get(heap.into()) {
                Some(value) => value,
                None => grown_value(values, heap, *last)?,
            },
        };
        Ok(value.get() as u64)
    }
}

/// The value of a heap that is not in the table yet.
#[cold]
fn grown_value(values: &mut HeapValues<'_>, heap: u64, last: u64) -> Result<Nimber, Error> {
    // Growing by halves lets the output stream, and stop soon after its reader does.
    values.grow((heap + heap / 2 + LEAST_GROWTH).min(last).into())?;
    values.table.grundy(&heap.into())
}
