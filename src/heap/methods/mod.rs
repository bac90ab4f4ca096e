//! The ways to compute the next values of a table.
//!
//! A heap's value is the mex of its options' values. The rules decide which [`Method`] finds it:
//!
//! | Rules | Module |
//! |---|---|
//! | No move splits a heap | `subtraction` |
//! | A few amounts may split a heap in two | `splitting` |
//! | Anything else | `sets` |
//!
//! The other modules serve `splitting`. Each uses only those listed before it:
//!
//! | Module | Job |
//! |---|---|
//! | `mask` | Divides the values into common and rare ones |
//! | `scan` | Looks through the splits of one heap for given values |
//! | `window` | Keeps a column for each recent heap |
//! | `planes` | Marks the common options of a block of heaps |
//! | `witnesses` | Finds the rare options of a block of heaps |
//! | `blocks` | Guesses a block from the first, and confirms it from the second |
//! | `threads` | Shares the marking among threads |

mod blocks;
mod mask;
mod planes;
mod scan;
mod sets;
mod splitting;
mod subtraction;
mod threads;
mod window;
mod witnesses;

pub(super) use threads::Threads;

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::methods::sets::Sets;
use crate::heap::methods::splitting::Splitting;
use crate::heap::methods::subtraction::Subtraction;
use crate::heap::values::Values;
use crate::limits::Limits;
use crate::support::cpu::Cpu;

/// What a method needs from its table, besides the values.
pub(super) struct Context<'a> {
    pub(super) game: &'a HeapGame,
    pub(super) limits: &'a Limits,
    #[cfg(not(impartial_lean))]
    pub(super) cpu: Cpu,
    #[cfg(not(any(impartial_lean, impartial_no_blocks)))]
    pub(super) threads: Option<Threads>,
}

/// Counts that let tests check which paths ran.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// The heaps that came from blocks.
    pub(super) in_blocks: usize,
    /// Those of them that helper threads worked on.
    pub(super) helped: usize,
    /// How often the mask changed.
    pub(super) masks: usize,
}

/// The most splitting amounts for which scanning the splits of each beats sharing sets of values.
const MOST_SCANNED: usize = 16;

/// Each method rebuilds its state from the values, so a table can resume from those alone.
pub(super) enum Method {
    #[cfg(not(impartial_lean))]
    Subtraction(Subtraction),
    #[cfg(not(impartial_lean))]
    Splitting(Box<Splitting>),
    Sets(Box<Sets>),
}

impl Method {
    pub(super) fn new(game: &HeapGame) -> Self {
        match game.most_parts() {
            #[cfg(not(impartial_lean))]
            1 if game.cycle.is_empty() => Self::Subtraction(Subtraction::new(game)),
            #[cfg(not(impartial_lean))]
            2 if game.cycle.is_empty() && game.amounts(2).len() <= MOST_SCANNED => {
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
            #[cfg(not(impartial_lean))]
            Self::Subtraction(method) => method.advance(context, values, end),
            #[cfg(not(impartial_lean))]
            Self::Splitting(method) => method.advance(context, values, end),
            Self::Sets(method) => method.advance(context, values),
        }
    }

    #[cfg(test)]
    pub(super) fn usage(&self) -> Usage {
        match self {
            Self::Splitting(method) => method.usage,
            _ => Usage::default(),
        }
    }
}
