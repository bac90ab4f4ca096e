//! A game as a search sees it, for the solver's evaluator.

use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::sum::valuer::closed_value;

/// The game with [`reduce`](ImpartialGame::reduce) applied to every option.
pub(super) struct Reduced<'a, G>(pub(super) &'a G);

impl<G: ImpartialGame> ImpartialGame for Reduced<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(position)
    }

    fn play(&self, position: &G::Position, mv: &G::Move) -> impl IntoIterator<Item = G::Position> {
        self.0.play(position, mv)
    }

    #[inline(always)]
    fn options(&self, position: &G::Position, options: &mut impl Options<G::Position>) {
        self.0.options(position, options);
    }

    #[inline(always)]
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.0.split(self.0.reduce(position))
    }

    #[inline(always)]
    fn known_value(&self, position: &G::Position) -> Option<Nimber> {
        closed_value(self.0, position)
    }

    #[inline(always)]
    fn dense_index(&self, position: &G::Position) -> Option<usize> {
        self.0.dense_index(position)
    }
}
