//! What an app needs: best play, an opponent, and engines to hold, share and save.

mod best;
mod engines;
mod explored;
mod held;
mod minimax;
mod opponent;
mod rows;
#[cfg(feature = "serde")]
mod saved;
