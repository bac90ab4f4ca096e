//! The ways to compute the next values of a table.

mod blocks;
mod mask;
mod planes;
mod scan;
mod sets;
mod splitting;
mod subtraction;
mod threads;
mod witnesses;

pub(super) use threads::Threads;

use crate::cpu::Cpu;
use crate::error::Error;
use crate::heap::game::HeapGame;
use crate::heap::methods::sets::Sets;
use crate::heap::methods::splitting::Splitting;
use crate::heap::methods::subtraction::Subtraction;
use crate::heap::values::Values;
use crate::limits::Limits;

pub(super) struct Context<'a> {
    pub(super) game: &'a HeapGame,
    pub(super) limits: &'a Limits,
    pub(super) cpu: Cpu,
    pub(super) threads: Option<Threads>,
}

/// Each method rebuilds its state from the values, so a table can resume from those alone.
pub(super) enum Method {
    Subtraction(Subtraction),
    Splitting(Box<Splitting>),
    Sets(Box<Sets>),
}

impl Method {
    pub(super) fn new(game: &HeapGame) -> Self {
        match game.most_parts() {
            1 if game.cycle.is_empty() => Self::Subtraction(Subtraction::new(game)),
            2 if game.cycle.is_empty() && game.amounts(2).len() <= 16 => {
                Self::Splitting(Box::new(Splitting::new(game)))
            }
            _ => Self::Sets(Box::new(Sets::new(game))),
        }
    }

    /// Appends at least one value, and stops before `end`, or sooner to let progress be reported.
    pub(super) fn advance(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        match self {
            Self::Subtraction(method) => method.advance(context, values, end),
            Self::Splitting(method) => method.advance(context, values, end),
            Self::Sets(method) => method.advance(context, values),
        }
    }

    /// How many heaps came from blocks, how many of those with helpers, and how many masks it took.
    #[cfg(test)]
    pub(super) fn tally(&self) -> [usize; 3] {
        match self {
            Self::Splitting(method) => method.tally,
            _ => [0; 3],
        }
    }
}
