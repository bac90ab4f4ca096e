#![doc = include_str!("../README.md")]

pub mod counting;
mod cpu;
mod error;
mod game;
pub mod games;
pub mod graph;
mod hash;
pub mod heap;
mod heap_size;
#[cfg(feature = "proptest")]
pub mod laws;
mod limits;
mod mex;
pub mod misere;
mod nimber;
mod outcome;
mod printout;
mod search;
#[cfg(feature = "serde")]
mod serialization;
mod solver;
pub mod sum;
mod table;

pub use error::Error;
pub use game::{from_fn, FromFn, ImpartialGame, OptionList, Options, Parts};
pub use heap_size::{AsHeap, HeapSize};
pub use limits::Limits;
pub use mex::mex;
pub use nimber::Nimber;
pub use outcome::Outcome;
pub use printout::Printout;
pub use search::Search;
pub use solver::Solver;
pub use table::{grundy_table, outcome_table, OptionValues};

#[cfg(all(doctest, feature = "proptest", feature = "serde"))]
mod manual;
