//! What all engines share, in both conventions.
//!
//! An engine only has to judge parts: see `judge.rs`. Every query then takes the same way. The
//! `ledger` vets the summands and asks the judge who wins, and a `listing` tries their moves.

pub(crate) mod guess;
pub(crate) mod judge;
pub(crate) mod ledger;
pub(crate) mod listing;
pub(crate) mod normal;
pub(crate) mod queries;
pub(crate) mod solved;
pub(crate) mod view;
