//! The classic games. `docs/rulesets.md` lists what is computed for each, and at what cost.

mod binary_columns;
mod bounded_nim;
mod chomp;
pub mod coins;
mod cram;
mod euclid;
mod fibonacci_nim;
mod hackenbush;
mod kayles;
mod laskers_nim;
mod misere_nim;
mod moores_nim;
mod nim;
mod node_kayles;
mod staircase_nim;
mod transfinite_nim;
mod wythoff;
mod zeckendorf;

pub use binary_columns::BinaryColumns;
pub use bounded_nim::BoundedNim;
pub use chomp::{Bar, Bite, Chomp};
pub use cram::{Cram, Domino, FreeCells};
pub use euclid::Euclid;
pub use fibonacci_nim::FibonacciNim;
pub use hackenbush::{Cut, Drawing, Hackenbush};
pub use kayles::{Kayles, Pins};
pub use laskers_nim::{LaskersMove, LaskersNim};
pub use misere_nim::{MisereHeaps, MisereNim, MisereNimMove};
pub use moores_nim::MooresNim;
pub use nim::{Nim, NimMove, Take};
pub use node_kayles::NodeKayles;
pub use staircase_nim::{Descent, Staircase, StaircaseNim};
pub use transfinite_nim::{Ordinal, TransfiniteNim};
pub use wythoff::{TakeBoth, Wythoff};
