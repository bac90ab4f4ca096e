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
//! | `scan` | Looks through the splits of one heap for a value |
//! | `witnesses` | Lists the parts that scans have lately found |
//! | `one_heap` | Finds the mex of one heap from the listed parts, and by scans |
//! | `planes` | Marks the options of a block of heaps |
//! | `confirmation` | Finds the rare options of a block |
//! | `blocks` | Guesses a block from its common options, and keeps what is confirmed |
//! | `threads` | Shares the marking among threads |

mod blocks;
mod confirmation;
mod mask;
mod one_heap;
mod planes;
mod scan;
mod sets;
mod splitting;
mod subtraction;
mod threads;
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
    pub(super) cpu: Cpu,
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
pub(super) trait Method: Send + Sync {
    /// Appends at least one value, and stops before `end`, or sooner to let progress be reported.
    fn append_values(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error>;

    #[cfg(test)]
    fn usage(&self) -> Usage {
        Usage::default()
    }
}

pub(super) fn method_for(game: &HeapGame) -> Box<dyn Method> {
    // The bundler's `--lean` sets this name, and keeps only the method that serves all rules.
    #[cfg(not(impartial_lean))]
    if game.cycle.is_empty() {
        match game.most_parts() {
            1 => return Box::new(Subtraction::new(game)),
            2 if (1..=MOST_SCANNED).contains(&game.amounts(2).len()) => {
                return Box::new(Splitting::new(game))
            }
            _ => {}
        }
    }
    Box::new(Sets::new(game))
}
