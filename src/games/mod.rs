//! The classic games.

mod binary_columns;
mod bounded_nim;
mod kayles;
mod misere_nim;
mod nim;

pub use binary_columns::BinaryColumns;
pub use bounded_nim::BoundedNim;
pub use kayles::{Kayles, Pins};
pub use misere_nim::{MisereHeaps, MisereNim, MisereNimMove};
pub use nim::{Nim, NimMove, Take};
