//! Telling engines that a game is a take-and-break game.

use crate::game::heap_game::HeapGame;

/// Says that each position of a game is one heap of a [`HeapGame`]: the result of
/// [`heap_view`](crate::ImpartialGame::heap_view), which has an example.
#[derive(Debug)]
#[must_use]
pub struct HeapView<P, M> {
    pub(crate) code: HeapGame,
    pub(crate) size: fn(&P) -> u128,
    pub(crate) moves: Option<fn(u128, &[u128]) -> Vec<M>>,
}

impl<P, M> HeapView<P, M> {
    /// The game has the rules `code`, and `size` gives the heap that a position stands for.
    pub fn new(code: HeapGame, size: fn(&P) -> u128) -> Self {
        Self { code, size, moves: None }
    }

    /// Names the moves, so that a winning one is found in a heap that has too many to try.
    ///
    /// `moves` is given the number of counters taken and the heaps left, from left to right. It
    /// returns each of the game's own moves that does that.
    pub fn with_moves(mut self, moves: fn(u128, &[u128]) -> Vec<M>) -> Self {
        self.moves = Some(moves);
        self
    }
}

impl<P, M> Clone for HeapView<P, M> {
    fn clone(&self) -> Self {
        Self { code: self.code.clone(), ..*self }
    }
}
