//! Heap games: take-and-break codes, subtraction games and Grundy's game.
//!
//! A [`HeapGame`] is the rules. A [`HeapTable`] computes their values far faster than the general
//! solver, proves periods, and then answers for heaps of any size.
//!
//! ```
//! use impartial::heap::HeapTable;
//!
//! let mut table = HeapTable::new("0.07".parse()?);
//! let period = table.find_period(1000)?.proved().expect("Dawson's Kayles is periodic");
//! assert_eq!((period.preperiod(), period.period()), (53, 34));
//! assert!(table.winning_move(&10u128.pow(30))?.is_some());
//! # Ok::<(), impartial::Error>(())
//! ```

mod checkpoint;
mod engine;
mod methods;
mod moves;
mod pattern;
pub(crate) mod period;
mod recurrence;
mod row;
pub(crate) mod stride;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use crate::game::heap_game::HeapGame;
pub use moves::HeapMove;
pub use pattern::Pattern;
pub use period::{Period, PeriodSearch};
pub use recurrence::{prove_period, recurrence, Periodic};
pub use row::{Row, RowUndo};
pub use table::HeapTable;
