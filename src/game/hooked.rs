//! The hooks of a closure game, beyond the two that [`FromFn`] holds itself.
//!
//! Each `with_` method wraps the game's closure in a [`Hooked`] with one more hook. All of that is
//! resolved when compiling, so a hook costs what it would in a trait implementation.

use std::hash::Hash;
use std::iter::Empty;

use crate::error::Error;
use crate::game::closure::{FromFn, OptionList};
use crate::game::known::KnownMoves;
use crate::game::listing::{has_option, lazy_moves, window_bytes};
use crate::game::parts::Parts;
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A closure of rules, one hook, or both together. Each default says nothing.
pub trait Hook<P> {
    fn options(&self, _: &P, _: &mut OptionList<'_, P>) {}

    fn split(&self, position: P) -> impl Iterator<Item = P> {
        std::iter::once(position)
    }

    fn reduce(&self, position: P) -> P {
        position
    }

    fn difficulty(&self, _: &P) -> u64 {
        0
    }

    fn known_outcome(&self, _: &P) -> Option<Outcome> {
        None
    }

    fn known_moves(&self, _: &P, _: Nimber) -> KnownMoves<Parts<P>> {
        KnownMoves::Unknown
    }

    fn candidate_moves(&self, _: &P, _: Nimber) -> Option<impl Iterator<Item = Parts<P>>> {
        None::<Empty<_>>
    }

    fn is_legal(&self, _: &P, _: &Parts<P>) -> Option<bool> {
        None
    }

    fn validate(&self, _: &P) -> Result<(), Error> {
        Ok(())
    }

    fn is_misere(&self) -> bool {
        false
    }

    fn always_ends(&self) -> bool {
        false
    }
}

impl<P, F: Fn(&P, &mut OptionList<'_, P>)> Hook<P> for F {
    #[inline(always)]
    fn options(&self, position: &P, options: &mut OptionList<'_, P>) {
        self(position, options);
    }
}

/// Some rules, and one hook more.
#[derive(Clone, Debug)]
pub struct Hooked<F, H>(F, H);

/// The items of `first` if there is one, or else those of `second`.
fn either<T>(
    mut first: Option<impl Iterator<Item = T>>,
    mut second: Option<impl Iterator<Item = T>>,
) -> impl Iterator<Item = T> {
    // `flatten` has room for three of its iterators, so it would triple in size with each hook.
    std::iter::from_fn(move || match &mut first {
        Some(first) => first.next(),
        None => second.as_mut()?.next(),
    })
}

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

    fn known_moves(&self, position: &P, value: Nimber) -> KnownMoves<Parts<P>> {
        match self.1.known_moves(position, value) {
            KnownMoves::Unknown => self.0.known_moves(position, value),
            known => known,
        }
    }

    fn candidate_moves(
        &self,
        position: &P,
        change: Nimber,
    ) -> Option<impl Iterator<Item = Parts<P>>> {
        let newer = self.1.candidate_moves(position, change);
        let older = self.0.candidate_moves(position, change);
        (newer.is_some() || older.is_some()).then(|| either(newer, older))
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
pub struct MovesHook<N>(N);

impl<P, N: Fn(&P, Nimber) -> KnownMoves<Parts<P>>> Hook<P> for MovesHook<N> {
    fn known_moves(&self, position: &P, value: Nimber) -> KnownMoves<Parts<P>> {
        (self.0)(position, value)
    }
}

#[derive(Clone, Debug)]
pub struct CandidatesHook<N>(N);

impl<P, C: IntoIterator<Item = Parts<P>>, N: Fn(&P, Nimber) -> C> Hook<P> for CandidatesHook<N> {
    fn candidate_moves(
        &self,
        position: &P,
        change: Nimber,
    ) -> Option<impl Iterator<Item = Parts<P>>> {
        Some((self.0)(position, change).into_iter())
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

impl<P, F, K, I> FromFn<P, F, K, I> {
    fn with_hook<H>(self, hook: H) -> FromFn<P, Hooked<F, H>, K, I> {
        let Self { rules, known, index, position } = self;
        FromFn { rules: Hooked(rules, hook), known, index, position }
    }

    /// Breaks positions into canonical parts, as [`ImpartialGame::split`].
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// // Take from either of two heaps, or one counter from each. The order does not matter.
    /// let game = from_fn(|&(a, b): &(u32, u32), options| {
    ///     (0..a).for_each(|to| options.push([(to, b)]));
    ///     (0..b).for_each(|to| options.push([(a, to)]));
    ///     if a.min(b) > 0 {
    ///         options.push([(a - 1, b - 1)]);
    ///     }
    /// });
    /// let mut solver = Solver::new(game.with_split(|(a, b)| [(a.min(b), a.max(b))]));
    /// solver.grundy(&(9, 9))?;
    /// assert_eq!(solver.steps(), 55);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn with_split<S, N>(self, split: N) -> FromFn<P, Hooked<F, SplitHook<N>>, K, I>
    where
        S: IntoIterator<Item = P>,
        N: Fn(P) -> S,
    {
        self.with_hook(SplitHook(split))
    }

    /// Simplifies positions for a search, as [`ImpartialGame::reduce`].
    pub fn with_reduce<N: Fn(P) -> P>(
        self,
        reduce: N,
    ) -> FromFn<P, Hooked<F, ReduceHook<N>>, K, I> {
        self.with_hook(ReduceHook(reduce))
    }

    /// Orders the options of a search, as [`ImpartialGame::difficulty`].
    pub fn with_difficulty<N: Fn(&P) -> u64>(
        self,
        difficulty: N,
    ) -> FromFn<P, Hooked<F, DifficultyHook<N>>, K, I> {
        self.with_hook(DifficultyHook(difficulty))
    }

    /// Adds a closed form for the outcome, as [`ImpartialGame::known_outcome`].
    pub fn with_known_outcome<N: Fn(&P) -> Option<Outcome>>(
        self,
        known: N,
    ) -> FromFn<P, Hooked<F, OutcomeHook<N>>, K, I> {
        self.with_hook(OutcomeHook(known))
    }

    /// Adds a closed form for moves, as [`ImpartialGame::known_moves`].
    pub fn with_known_moves<N: Fn(&P, Nimber) -> KnownMoves<Parts<P>>>(
        self,
        known: N,
    ) -> FromFn<P, Hooked<F, MovesHook<N>>, K, I> {
        self.with_hook(MovesHook(known))
    }

    /// Narrows down the moves to try, as [`ImpartialGame::candidate_moves`].
    pub fn with_candidate_moves<C, N>(
        self,
        candidates: N,
    ) -> FromFn<P, Hooked<F, CandidatesHook<N>>, K, I>
    where
        C: IntoIterator<Item = Parts<P>>,
        N: Fn(&P, Nimber) -> C,
    {
        self.with_hook(CandidatesHook(candidates))
    }

    /// Checks a move without listing the others, as [`ImpartialGame::is_legal`].
    pub fn with_is_legal<N: Fn(&P, &Parts<P>) -> bool>(
        self,
        is_legal: N,
    ) -> FromFn<P, Hooked<F, LegalityHook<N>>, K, I> {
        self.with_hook(LegalityHook(is_legal))
    }

    /// Refuses what is no position of the game, as [`ImpartialGame::validate`].
    pub fn with_validate<N: Fn(&P) -> Result<(), Error>>(
        self,
        validate: N,
    ) -> FromFn<P, Hooked<F, ValidateHook<N>>, K, I> {
        self.with_hook(ValidateHook(validate))
    }

    /// Says whether the rules have misère play built in, as [`ImpartialGame::is_misere`].
    pub fn with_is_misere(self, is_misere: bool) -> FromFn<P, Hooked<F, MisereHook>, K, I> {
        self.with_hook(MisereHook(is_misere))
    }

    /// Says whether the game is free of cycles, as [`ImpartialGame::always_ends`].
    pub fn with_always_ends(self, always_ends: bool) -> FromFn<P, Hooked<F, EndsHook>, K, I> {
        self.with_hook(EndsHook(always_ends))
    }
}

impl<P, F, H, K, I> ImpartialGame for FromFn<P, Hooked<F, H>, K, I>
where
    P: Clone + Eq + Hash,
    F: Hook<P>,
    H: Hook<P>,
    K: Fn(&P) -> Option<Nimber>,
    I: Fn(&P) -> Option<usize>,
{
    type Position = P;
    type Move = Parts<P>;

    fn moves(&self, position: &P) -> impl Iterator<Item = Parts<P>> {
        lazy_moves(self, position.clone())
    }

    fn play(&self, _: &P, mv: &Parts<P>) -> impl IntoIterator<Item = P> {
        mv.iter().cloned()
    }

    fn play_copies(&self, _: &P, mv: &Parts<P>) -> impl IntoIterator<Item = (P, u64)> {
        mv.counted().map(|(part, copies)| (part.clone(), copies))
    }

    fn is_legal(&self, position: &P, mv: &Parts<P>) -> bool {
        self.rules.is_legal(position, mv).unwrap_or_else(|| has_option(self, position, mv))
    }

    fn validate(&self, position: &P) -> Result<(), Error> {
        self.rules.validate(position)
    }

    fn is_misere(&self) -> bool {
        self.rules.is_misere()
    }

    fn always_ends(&self) -> bool {
        self.rules.always_ends()
    }

    #[inline(always)]
    fn options(&self, position: &P, options: &mut impl Options<P>) {
        self.rules.options(position, &mut OptionList::new(options));
    }

    #[inline]
    fn split(&self, position: P) -> impl IntoIterator<Item = P> {
        self.rules.split(position)
    }

    #[inline]
    fn known_value(&self, position: &P) -> Option<Nimber> {
        (self.known)(position)
    }

    fn known_outcome(&self, position: &P) -> Option<Outcome> {
        self.rules.known_outcome(position)
    }

    fn known_moves(&self, position: &P, value: Nimber) -> KnownMoves<Parts<P>> {
        self.rules.known_moves(position, value)
    }

    fn candidate_moves(&self, position: &P, change: Nimber) -> impl Iterator<Item = Parts<P>> {
        either(self.rules.candidate_moves(position, change), Some(self.moves(position)))
    }

    fn reduce(&self, position: P) -> P {
        self.rules.reduce(position)
    }

    fn difficulty(&self, position: &P) -> u64 {
        self.rules.difficulty(position)
    }

    #[inline]
    fn dense_index(&self, position: &P) -> Option<usize> {
        (self.index)(position)
    }

    fn listing_bytes(&self, position: &P, listed: usize) -> usize {
        window_bytes(position, listed)
    }
}
