//! Games made from closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::error::Error;
use crate::game::listing::{has_option, lazy_moves, window_bytes};
use crate::game::parts::Parts;
use crate::game::{HeapView, ImpartialGame, KnownMoves, OptionList, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The game whose options `rules` pushes.
///
/// The closure's first argument needs its type, as a reference: `|&heap: &u32, options|`. It may
/// borrow its surroundings and the position. It must push the same options each time, since an
/// engine may ask twice.
///
/// A move is named by the [`Parts`] that it leaves, in the order pushed. So a function returns
/// such a game as `impl ImpartialGame<Position = P, Move = Parts<P>>`.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, Solver};
///
/// let amounts = vec![1, 3, 4];
/// let game = from_fn(|&heap: &u32, options| {
///     for &amount in &amounts {
///         if amount <= heap {
///             options.push([heap - amount]);
///         }
///     }
/// });
/// assert_eq!(Solver::new(game).winning_move(&10)?, Some([9].into()));
/// # Ok::<(), impartial::Error>(())
/// ```
pub fn from_fn<P, F>(rules: F) -> FromFn<P, F>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, &mut OptionList<'_, P>),
{
    FromFn { rules, position: PhantomData }
}

/// A game made by [`from_fn`]. Each hook of [`ImpartialGame`] is added by a `with_` method,
/// and that trait has an example of each.
#[derive(Clone)]
#[must_use]
pub struct FromFn<P, F> {
    pub(super) rules: F,
    pub(super) position: PhantomData<fn(P) -> P>,
}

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

    fn known_moves<'a>(&'a self, _: &'a P, _: Nimber) -> KnownMoves<'a, Parts<P>> {
        KnownMoves::Unknown
    }

    fn known_value(&self, _: &P) -> Option<Nimber> {
        None
    }

    fn dense_index(&self, _: &P) -> Option<usize> {
        None
    }

    fn heap_view(&self) -> Option<HeapView<P, Parts<P>>> {
        None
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

impl<P: Clone + Eq + Hash, F: Hook<P>> ImpartialGame for FromFn<P, F> {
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
        self.rules.known_value(position)
    }

    fn known_outcome(&self, position: &P) -> Option<Outcome> {
        self.rules.known_outcome(position)
    }

    fn known_moves<'a>(&'a self, position: &'a P, value: Nimber) -> KnownMoves<'a, Parts<P>> {
        self.rules.known_moves(position, value)
    }

    fn heap_view(&self) -> Option<HeapView<P, Parts<P>>> {
        self.rules.heap_view()
    }

    fn reduce(&self, position: P) -> P {
        self.rules.reduce(position)
    }

    fn difficulty(&self, position: &P) -> u64 {
        self.rules.difficulty(position)
    }

    #[inline]
    fn dense_index(&self, position: &P) -> Option<usize> {
        self.rules.dense_index(position)
    }

    fn working_bytes(&self, position: &P, listed: usize, _: Option<&Parts<P>>) -> usize {
        window_bytes(position, listed)
    }
}

impl<P, F> fmt::Debug for FromFn<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
