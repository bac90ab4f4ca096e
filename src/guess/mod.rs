//! From a game's rules, or from a table of its values, to a formula.
//!
//! | To | Use |
//! |---|---|
//! | Have the rule of a game found, and tested far out | [`find_rule`], [`find_outcome_rule`] |
//! | Have the rule of a bare table found | [`Conjecture::fit`], [`Conjecture::fit_grid`] |
//! | Paste a rule into a program | [`Conjecture::to_rust`] |
//! | Look at a table | [`Printout`](crate::Printout), [`Engine::lost_positions`](crate::sum::Engine::lost_positions) |
//! | Test a formula of your own | [`Engine::check_guess`](crate::sum::Engine::check_guess) |
//! | Prove a period | [`prove_period`](crate::heap::prove_period) |
//!
//! [From the rules to a formula](crate::manual::patterns) lists the kinds of rule.

mod conjecture;
mod heaps;
mod of_heap;
mod of_pair;
mod print;
mod rule;
mod search;

pub use crate::engine::guess::{Guess, GuessError};
pub use conjecture::Conjecture;
pub use heaps::Heaps;
pub use search::{find_outcome_rule, find_rule, RuleSearch};
