//! Games made from closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::game::listing::{has_option, lazy_moves, window_bytes};
use crate::game::parts::Parts;
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;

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
pub fn from_fn<P, F>(
    rules: F,
) -> FromFn<P, F, impl Fn(&P) -> Option<Nimber> + Copy, impl Fn(&P) -> Option<usize> + Copy>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, &mut OptionList<'_, P>),
{
    FromFn { rules, known: |_: &P| None, index: |_: &P| None, position: PhantomData }
}

/// A game made by [`from_fn`]. Each hook of [`ImpartialGame`] is added by a `with_` method,
/// and that trait has an example of each.
#[derive(Clone)]
#[must_use]
pub struct FromFn<P, F, K, I> {
    pub(super) rules: F,
    pub(super) known: K,
    pub(super) index: I,
    pub(super) position: PhantomData<fn(P) -> P>,
}

impl<P, F, K, I> FromFn<P, F, K, I> {
    /// Adds a closed form, as [`ImpartialGame::known_value`].
    pub fn with_known_value<N: Fn(&P) -> Option<Nimber>>(self, known: N) -> FromFn<P, F, N, I> {
        FromFn { rules: self.rules, known, index: self.index, position: PhantomData }
    }

    /// Numbers the positions, as [`ImpartialGame::dense_index`].
    pub fn with_dense_index<N: Fn(&P) -> usize + Clone>(
        self,
        index: N,
    ) -> FromFn<P, F, K, impl Fn(&P) -> Option<usize> + Clone> {
        FromFn {
            rules: self.rules,
            known: self.known,
            index: move |position: &P| Some(index(position)),
            position: PhantomData,
        }
    }
}

impl<P, F, K, I> fmt::Debug for FromFn<P, F, K, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

impl<P, F, K, I> ImpartialGame for FromFn<P, F, K, I>
where
    P: Clone + Eq + Hash,
    F: Fn(&P, &mut OptionList<'_, P>),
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
        has_option(self, position, mv)
    }

    #[inline(always)]
    fn options(&self, position: &P, options: &mut impl Options<P>) {
        (self.rules)(position, &mut OptionList(options));
    }

    #[inline]
    fn known_value(&self, position: &P) -> Option<Nimber> {
        (self.known)(position)
    }

    #[inline]
    fn dense_index(&self, position: &P) -> Option<usize> {
        (self.index)(position)
    }

    fn listing_bytes(&self, position: &P, listed: usize) -> usize {
        window_bytes(position, listed)
    }
}

/// Collects the options, which is handy in tests.
impl<P> Options<P> for Vec<Parts<P>> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        Vec::push(self, Parts::from_copies(parts));
    }

    fn is_full(&self) -> bool {
        false
    }
}

/// [`Options`] without generics, which a closure cannot have. The usual arities have their own
/// methods, so that an option costs one indirect call at most.
trait Sink<P> {
    fn one(&mut self, part: P);
    fn two(&mut self, first: P, second: P);
    fn many(&mut self, parts: &mut dyn Iterator<Item = (P, u64)>);
    fn full(&self) -> bool;
}

impl<P, O: Options<P>> Sink<P> for O {
    #[inline(always)]
    fn one(&mut self, part: P) {
        self.push_parts([part]);
    }

    #[inline(always)]
    fn two(&mut self, first: P, second: P) {
        self.push_parts([first, second]);
    }

    fn many(&mut self, parts: &mut dyn Iterator<Item = (P, u64)>) {
        self.push_copies(parts);
    }

    fn full(&self) -> bool {
        self.is_full()
    }
}

/// Receives the options of a position from the closure of [`from_fn`].
pub struct OptionList<'a, P>(&'a mut dyn Sink<P>);

impl<'a, P> OptionList<'a, P> {
    #[inline(always)]
    pub(super) fn new(options: &'a mut impl Options<P>) -> Self {
        Self(options)
    }
}

impl<P> OptionList<'_, P> {
    /// Adds one option, as the independent parts that its move leaves: `[next]`, `[left, right]`,
    /// or `[]` for a move that leaves nothing.
    ///
    /// It takes only an array, so that a range of options or an absent one cannot pass for parts.
    ///
    /// # Examples
    ///
    /// ```compile_fail,E0308
    /// impartial::from_fn(|&heap: &u32, options| options.push(heap.checked_sub(3)));
    /// ```
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, parts: [P; N]) {
        self.push_parts(parts);
    }

    /// Adds one option with any number of parts.
    #[inline(always)]
    pub fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        let mut parts = parts.into_iter();
        let Some(first) = parts.next() else { return self.push_copies([]) };
        let Some(second) = parts.next() else { return self.0.one(first) };
        let Some(third) = parts.next() else { return self.0.two(first, second) };
        self.push_many([first, second, third], parts);
    }

    /// Kept apart, since an unoptimised build gives each of these adapters its own copy of the
    /// parts, and the rules would carry them all on the thread's stack.
    fn push_many(&mut self, head: [P; 3], rest: impl Iterator<Item = P>) {
        self.push_copies(head.into_iter().chain(rest).map(|part| (part, 1)));
    }

    /// Adds an option whose parts each come with a number of copies, which are never listed.
    pub fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        self.0.many(&mut parts.into_iter());
    }

    /// Whether further options will be ignored, so that a very long loop may stop.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.0.full()
    }
}

impl<P> Options<P> for OptionList<'_, P> {
    #[inline(always)]
    fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        OptionList::push_parts(self, parts);
    }

    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        OptionList::push_copies(self, parts);
    }

    fn is_full(&self) -> bool {
        OptionList::is_full(self)
    }
}

impl<P> fmt::Debug for OptionList<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptionList").finish_non_exhaustive()
    }
}
