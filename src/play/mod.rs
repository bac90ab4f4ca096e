//! Playing a game out: the trait of a game in progress, the computer player, and the length of play.

pub(crate) mod opponent;
pub(crate) mod playable;
pub(crate) mod position_index;
pub(crate) mod remoteness;
