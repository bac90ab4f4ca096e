//! The `with_` methods, which add hooks to a closure game.
//!
//! Each `with_` method wraps the game's closure in a [`Hooked`] with one more hook. All of that is
//! resolved when compiling, so a hook costs what it would in a trait implementation.

use std::marker::PhantomData;

use crate::error::Error;
use crate::game::closure::{FromFn, Hook};
use crate::game::{HeapView, KnownMoves, OptionList, Parts};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Some rules, and one hook more.
#[derive(Clone, Debug)]
pub struct Hooked<F, H>(F, H);

impl<P, F: Hook<P>, H: Hook<P>> Hook<P> for Hooked<F, H> {
    #[inline(always)]
    fn options(&self, position: &P, options: &mut OptionList<'_, P>) {
        self.0.options(position, options);
    }

    #[inline(always)]
    fn split(&self, position: P) -> impl Iterator<Item = P> {
        self.0.split(position).flat_map(|part| self.1.split(part))
    }

    fn reduce(&self, position: P) -> P {
        self.1.reduce(self.0.reduce(position))
    }

    fn difficulty(&self, position: &P) -> u64 {
        self.0.difficulty(position).max(self.1.difficulty(position))
    }

    fn known_outcome(&self, position: &P) -> Option<Outcome> {
        self.1.known_outcome(position).or_else(|| self.0.known_outcome(position))
    }

    fn known_moves<'b>(&'b self, position: &'b P, value: Nimber) -> KnownMoves<'b, Parts<P>> {
        match self.1.known_moves(position, value) {
            KnownMoves::Unknown => self.0.known_moves(position, value),
            known => known,
        }
    }

    #[inline]
    fn known_value(&self, position: &P) -> Option<Nimber> {
        self.1.known_value(position).or_else(|| self.0.known_value(position))
    }

    #[inline]
    fn dense_index(&self, position: &P) -> Option<usize> {
        self.1.dense_index(position).or_else(|| self.0.dense_index(position))
    }

    fn heap_view(&self) -> Option<HeapView<P, Parts<P>>> {
        self.1.heap_view().or_else(|| self.0.heap_view())
    }

    fn is_legal(&self, position: &P, mv: &Parts<P>) -> Option<bool> {
        self.1.is_legal(position, mv).or_else(|| self.0.is_legal(position, mv))
    }

    fn validate(&self, position: &P) -> Result<(), Error> {
        self.0.validate(position).and_then(|()| self.1.validate(position))
    }

    fn is_misere(&self) -> bool {
        self.0.is_misere() || self.1.is_misere()
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends() || self.1.always_ends()
    }
}

#[derive(Clone, Debug)]
pub struct SplitHook<N>(N);

impl<P, S: IntoIterator<Item = P>, N: Fn(P) -> S> Hook<P> for SplitHook<N> {
    #[inline(always)]
    fn split(&self, position: P) -> impl Iterator<Item = P> {
        (self.0)(position).into_iter()
    }
}

#[derive(Clone, Debug)]
pub struct ReduceHook<N>(N);

impl<P, N: Fn(P) -> P> Hook<P> for ReduceHook<N> {
    fn reduce(&self, position: P) -> P {
        (self.0)(position)
    }
}

#[derive(Clone, Debug)]
pub struct DifficultyHook<N>(N);

impl<P, N: Fn(&P) -> u64> Hook<P> for DifficultyHook<N> {
    fn difficulty(&self, position: &P) -> u64 {
        (self.0)(position)
    }
}

#[derive(Clone, Debug)]
pub struct OutcomeHook<N>(N);

impl<P, N: Fn(&P) -> Option<Outcome>> Hook<P> for OutcomeHook<N> {
    fn known_outcome(&self, position: &P) -> Option<Outcome> {
        (self.0)(position)
    }
}

#[derive(Clone, Debug)]
pub struct ValueHook<N>(N);

impl<P, N: Fn(&P) -> Option<Nimber>> Hook<P> for ValueHook<N> {
    #[inline]
    fn known_value(&self, position: &P) -> Option<Nimber> {
        (self.0)(position)
    }
}

#[derive(Clone, Debug)]
pub struct IndexHook<N>(N);

impl<P, N: Fn(&P) -> usize> Hook<P> for IndexHook<N> {
    #[inline]
    fn dense_index(&self, position: &P) -> Option<usize> {
        Some((self.0)(position))
    }
}

/// `'a` is the lifetime of what the closure's candidates borrow.
#[derive(Clone, Debug)]
pub struct MovesHook<'a, N>(N, PhantomData<&'a ()>);

impl<'a, P, N: Fn(&P, Nimber) -> KnownMoves<'a, Parts<P>>> Hook<P> for MovesHook<'a, N> {
    fn known_moves<'b>(&'b self, position: &'b P, value: Nimber) -> KnownMoves<'b, Parts<P>> {
        (self.0)(position, value).renamed(|mv| mv)
    }
}

#[derive(Clone, Debug)]
pub struct HeapHook<P>(HeapView<P, Parts<P>>);

impl<P> Hook<P> for HeapHook<P> {
    fn heap_view(&self) -> Option<HeapView<P, Parts<P>>> {
        Some(self.0.clone())
    }
}

#[derive(Clone, Debug)]
pub struct LegalityHook<N>(N);

impl<P, N: Fn(&P, &Parts<P>) -> bool> Hook<P> for LegalityHook<N> {
    fn is_legal(&self, position: &P, mv: &Parts<P>) -> Option<bool> {
        Some((self.0)(position, mv))
    }
}

#[derive(Clone, Debug)]
pub struct ValidateHook<N>(N);

impl<P, N: Fn(&P) -> Result<(), Error>> Hook<P> for ValidateHook<N> {
    fn validate(&self, position: &P) -> Result<(), Error> {
        (self.0)(position)
    }
}

#[derive(Clone, Debug)]
pub struct MisereHook(bool);

impl<P> Hook<P> for MisereHook {
    fn is_misere(&self) -> bool {
        self.0
    }
}

#[derive(Clone, Debug)]
pub struct EndsHook(bool);

impl<P> Hook<P> for EndsHook {
    fn always_ends(&self) -> bool {
        self.0
    }
}

impl<P, F> FromFn<P, F> {
    fn with_hook<H>(self, hook: H) -> FromFn<P, Hooked<F, H>> {
        FromFn { rules: Hooked(self.rules, hook), position: PhantomData }
    }

    /// Adds a closed form for the value, as [`known_value`](crate::ImpartialGame::known_value).
    pub fn with_known_value<N: Fn(&P) -> Option<Nimber>>(
        self,
        known: N,
    ) -> FromFn<P, Hooked<F, ValueHook<N>>> {
        self.with_hook(ValueHook(known))
    }

    /// Numbers the positions, as [`dense_index`](crate::ImpartialGame::dense_index).
    pub fn with_dense_index<N: Fn(&P) -> usize>(
        self,
        index: N,
    ) -> FromFn<P, Hooked<F, IndexHook<N>>> {
        self.with_hook(IndexHook(index))
    }

    /// Breaks positions into canonical parts, as [`split`](crate::ImpartialGame::split).
    pub fn with_split<S, N>(self, split: N) -> FromFn<P, Hooked<F, SplitHook<N>>>
    where
        S: IntoIterator<Item = P>,
        N: Fn(P) -> S,
    {
        self.with_hook(SplitHook(split))
    }

    /// Simplifies positions for a search, as [`reduce`](crate::ImpartialGame::reduce).
    pub fn with_reduce<N: Fn(P) -> P>(self, reduce: N) -> FromFn<P, Hooked<F, ReduceHook<N>>> {
        self.with_hook(ReduceHook(reduce))
    }

    /// Orders the options of a search, as [`difficulty`](crate::ImpartialGame::difficulty).
    pub fn with_difficulty<N: Fn(&P) -> u64>(
        self,
        difficulty: N,
    ) -> FromFn<P, Hooked<F, DifficultyHook<N>>> {
        self.with_hook(DifficultyHook(difficulty))
    }

    /// Adds a closed form for the outcome, as [`known_outcome`](crate::ImpartialGame::known_outcome).
    pub fn with_known_outcome<N: Fn(&P) -> Option<Outcome>>(
        self,
        known: N,
    ) -> FromFn<P, Hooked<F, OutcomeHook<N>>> {
        self.with_hook(OutcomeHook(known))
    }

    /// Adds a closed form for moves, as [`known_moves`](crate::ImpartialGame::known_moves).
    pub fn with_known_moves<'a, N: Fn(&P, Nimber) -> KnownMoves<'a, Parts<P>>>(
        self,
        known: N,
    ) -> FromFn<P, Hooked<F, MovesHook<'a, N>>> {
        self.with_hook(MovesHook(known, PhantomData))
    }

    /// Says that the game is a take-and-break code, as [`heap_view`](crate::ImpartialGame::heap_view).
    pub fn with_heap_view(self, view: HeapView<P, Parts<P>>) -> FromFn<P, Hooked<F, HeapHook<P>>> {
        self.with_hook(HeapHook(view))
    }

    /// Checks a move without listing the others, as [`is_legal`](crate::ImpartialGame::is_legal).
    pub fn with_is_legal<N: Fn(&P, &Parts<P>) -> bool>(
        self,
        is_legal: N,
    ) -> FromFn<P, Hooked<F, LegalityHook<N>>> {
        self.with_hook(LegalityHook(is_legal))
    }

    /// Refuses what is no position of the game, as [`validate`](crate::ImpartialGame::validate).
    pub fn with_validate<N: Fn(&P) -> Result<(), Error>>(
        self,
        validate: N,
    ) -> FromFn<P, Hooked<F, ValidateHook<N>>> {
        self.with_hook(ValidateHook(validate))
    }

    /// Says whether the rules have misère play built in, as [`is_misere`](crate::ImpartialGame::is_misere).
    pub fn with_is_misere(self, is_misere: bool) -> FromFn<P, Hooked<F, MisereHook>> {
        self.with_hook(MisereHook(is_misere))
    }

    /// Says whether the game is free of cycles, as [`always_ends`](crate::ImpartialGame::always_ends).
    pub fn with_always_ends(self, always_ends: bool) -> FromFn<P, Hooked<F, EndsHook>> {
        self.with_hook(EndsHook(always_ends))
    }
}
