//! What all engines share, in both conventions.
//!
//! An engine has only to be a `judge` of parts. Every query then takes the same way: the `query` vets
//! the summands and asks the judge who wins, and a `listing` tries their moves.

// The public types that no user can name need not be printable.
#![allow(missing_debug_implementations)]

pub(crate) mod guess;
pub(crate) mod interface;
pub(crate) mod judge;
pub(crate) mod ledger;
pub(crate) mod listing;
pub(crate) mod normal;
pub(crate) mod query;
pub(crate) mod solved;
pub(crate) mod view;
