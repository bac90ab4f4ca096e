//! A pointer to a game is that game, hooks and all.

use std::sync::Arc;

use crate::error::Error;
use crate::game::{HeapView, KnownMoves};
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<G: ImpartialGame + ?Sized> ImpartialGame for $pointer {
            type Position = G::Position;
            type Move = G::Move;

            fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
                G::moves(self, position)
            }

            fn play(&self, position: &G::Position, mv: &G::Move) -> impl IntoIterator<Item = G::Position> {
                G::play(self, position, mv)
            }

            fn play_copies(&self, position: &G::Position, mv: &G::Move) -> impl IntoIterator<Item = (G::Position, u64)> {
                G::play_copies(self, position, mv)
            }

            fn is_legal(&self, position: &G::Position, mv: &G::Move) -> bool where G::Move: PartialEq {
                G::is_legal(self, position, mv)
            }

            fn validate(&self, position: &G::Position) -> Result<(), Error> {
                G::validate(self, position)
            }

            fn is_misere(&self) -> bool {
                G::is_misere(self)
            }

            fn always_ends(&self) -> bool {
                G::always_ends(self)
            }

            #[inline(always)]
            fn options(&self, position: &G::Position, options: &mut impl Options<G::Position>) {
                G::options(self, position, options);
            }

            #[inline(always)]
            fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
                G::split(self, position)
            }

            #[inline(always)]
            fn known_value(&self, position: &G::Position) -> Option<Nimber> {
                G::known_value(self, position)
            }

            fn known_outcome(&self, position: &G::Position) -> Option<Outcome> {
                G::known_outcome(self, position)
            }

            fn known_moves<'a>(&'a self, position: &'a G::Position, value: Nimber) -> KnownMoves<'a, G::Move> {
                G::known_moves(self, position, value)
            }

            fn working_bytes(&self, position: &G::Position, listed: usize, mv: Option<&G::Move>) -> usize {
                G::working_bytes(self, position, listed, mv)
            }

            fn move_words(&self) -> Option<fn(&G::Move) -> String> {
                G::move_words(self)
            }

            fn heap_view(&self) -> Option<HeapView<G::Position, G::Move>> {
                G::heap_view(self)
            }

            #[inline(always)]
            fn reduce(&self, position: G::Position) -> G::Position {
                G::reduce(self, position)
            }

            #[inline(always)]
            fn difficulty(&self, position: &G::Position) -> u64 {
                G::difficulty(self, position)
            }

            #[inline(always)]
            fn dense_index(&self, position: &G::Position) -> Option<usize> {
                G::dense_index(self, position)
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>);
