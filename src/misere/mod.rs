//! Misère play, where whoever makes the last move loses.
//!
//! | Need | Use |
//! |---|---|
//! | Any game, small positions and sums | [`MisereSolver`] |
//! | A sum of different games, or the fastest tool chosen for you | [`MixedMisereSum`] |
//! | Which games are equal, and their genus | [`Forms`] |
//! | A heap game, with many or huge heaps | [`Quotient`] |
//! | Your own game, with many summands | [`GameQuotient`] |
//!
//! Misère values do not add, so neither of these compiles:
//!
//! ```compile_fail,E0369
//! # use impartial::{games::Kayles, misere::MisereSolver};
//! let mut solver = MisereSolver::new(Kayles::<u32>::new());
//! let total = solver.value(&8).unwrap() ^ solver.value(&9).unwrap();
//! ```
//!
//! ```compile_fail,E0271
//! # use impartial::{games::Kayles, misere::MisereSolver, sum::MixedSum};
//! MixedSum::new().push(MisereSolver::new(Kayles::<u32>::new()), [8]);
//! ```

mod best_play;
mod by_forms;
mod by_heaps;
mod census;
mod forms;
mod genus;
mod judge;
mod mixed;
mod mixed_term;
pub(crate) mod nim_rule;
mod node;
mod quotient;
#[cfg(feature = "serde")]
mod saving;
mod solver;
mod sums;
mod translate;
mod value;

pub use forms::{Form, Forms};
pub use genus::Genus;
pub use mixed::MixedMisereSum;
pub use quotient::of_game::GameQuotient;
pub use quotient::{Element, Quotient};
pub use solver::MisereSolver;
pub use value::MisereValue;
