//! Misère play, where whoever makes the last move loses.
//!
//! | Need | Use |
//! |---|---|
//! | Any game, small positions and sums | [`MisereSolver`] |
//! | Which games are equal; genus; sums of different games | [`Forms`] |
//! | A heap game, with many or huge heaps | [`Quotient`] |
//!
//! Misère values do not add, so neither of these compiles:
//!
//! ```compile_fail,E0369
//! # use impartial::{games::Kayles, misere::MisereSolver};
//! let mut solver = MisereSolver::new(Kayles::<u32>::new());
//! let total = solver.value(&8).unwrap() ^ solver.value(&9).unwrap();
//! ```
//!
//! ```compile_fail,E0277
//! # use impartial::{games::Kayles, misere::MisereSolver, sum::MixedSum};
//! MixedSum::new().push(MisereSolver::new(Kayles::<u32>::new()), [8]);
//! ```

mod forms;
mod genus;
mod quotient;
mod solver;
mod sums;
mod translate;
mod value;

pub use forms::{Form, Forms};
pub use genus::Genus;
pub use quotient::{Element, Quotient};
pub use solver::{MisereSolver, MisereSum};
pub use value::MisereValue;
