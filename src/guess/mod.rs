//! From a table of values to a rule: finding one, and testing one.
//!
//! | To | Use |
//! |---|---|
//! | Look at a table | [`Printout`](crate::Printout), [`Engine::lost_positions`](crate::sum::Engine::lost_positions) |
//! | Have a rule found for you | [`Conjecture::fit`] |
//! | Test a formula of your own | [`Engine::check_guess`](crate::sum::Engine::check_guess) |
//! | Prove a period | [`prove_period`](crate::heap::prove_period) |

mod conjecture;
mod elimination;
mod evidence;
mod formula;
mod periods;
mod regular;
mod residues;
mod wide;

pub use crate::engine::guess::{Guess, GuessError};
pub use conjecture::Conjecture;
