//! Impartial games: Grundy values, winning moves and sums, for the classic games and your own.
//!
//! Both players have the same moves, and whoever cannot move loses. The player to move loses
//! exactly when the position's Grundy value is zero, and the value of a sum is the XOR of its
//! parts' values. The [guide](manual::guide) explains all this from the start, and the [`manual`]
//! has a page for each task.
//!
//! ```
//! use impartial::{from_fn, games::Nim, sum::MixedSum, Solver};
//!
//! // Split a heap into two unequal heaps.
//! let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
//!     (1..heap.div_ceil(2)).for_each(|small| options.push([small, heap - small]));
//! }));
//! assert_eq!(solver.grundy(&13)?.get(), 3);
//!
//! let mut sum = MixedSum::new();
//! sum.push(solver, [13]);
//! sum.push(Solver::new(Nim::<u64>::new()), [1, 2]);
//! assert!(sum.outcome()?.is_loss());
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Define a game | [`from_fn`], or [`ImpartialGame`] for named moves |
//! | Take a known one | [`games`] |
//! | Solve it | [`Solver`]; [`Search`] for a large game that falls into parts |
//! | Fill a table bottom-up | [`grundy_table`], [`outcome_table`], [`Printout`] |
//! | Add games | [`Solver::sum`], [`sum`] |
//! | Play against a person | [`Opponent`] |
//! | Find a formula for huge heaps | [`guess`] |
//! | Prove the period of an octal or subtraction game | [`heap`] |
//! | Allow cycles and draws | [`graph`] |
//! | Let the last move lose | [`misere`] |
//! | Count lost positions | [`counting`] |
//! | Bound, watch or cancel the work | [`Limits`] |
//!
//! The feature `proptest` adds the module `laws`, which tests your own game. `serde` stores
//! values, moves, rulesets and what engines have solved. `cli` builds the command line, which also
//! bundles a solution for a contest judge.

pub mod counting;
mod engine;
mod error;
mod game;
pub mod games;
pub mod graph;
pub mod guess;
pub mod heap;
#[cfg(feature = "proptest")]
pub mod laws;
mod limits;
pub mod misere;
mod nimber;
mod outcome;
mod play;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod solver;
mod store;
pub mod sum;
mod support;
mod tables;

#[cfg(feature = "serde")]
pub use self::serde::as_text;
pub use error::Error;
pub use game::{
    from_fn, try_play, BoxedGame, FromFn, HeapView, ImpartialGame, KnownMoves, OptionList, Options,
    Parts, PartsIter,
};
pub use limits::Limits;
pub use nimber::heap_size::{AsHeap, HeapSize};
pub use nimber::mex::mex;
pub use nimber::Nimber;
pub use outcome::Outcome;
pub use play::opponent::Opponent;
pub use search::Search;
pub use solver::Solver;
pub use tables::bottom_up::{grundy_table, outcome_table, OptionValues};
pub use tables::printout::Printout;

// Some of the manual's examples need the features.
#[cfg(all(doc, any(not(doctest), all(feature = "proptest", feature = "serde"))))]
pub mod manual;
