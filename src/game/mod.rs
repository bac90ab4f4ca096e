//! What a game is, and the games that are made of closures, pointers and other games.

mod boxed;
pub(crate) mod closed_forms;
mod closure;
pub(crate) mod heap_game;
mod heap_notation;
mod heap_view;
mod hooked;
pub(crate) mod listing;
mod option_list;
mod options;
mod parts;
mod pointers;
mod rules;
pub(crate) mod tuple;
pub(crate) mod vetting;

pub use boxed::BoxedGame;
pub use closed_forms::KnownMoves;
pub use closure::{from_fn, FromFn};
pub use heap_view::HeapView;
pub use option_list::OptionList;
pub use options::Options;
pub use parts::{Parts, PartsIter};
pub use rules::ImpartialGame;
pub use vetting::try_play;
