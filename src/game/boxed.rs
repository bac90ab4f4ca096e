//! A game whose type is forgotten, so that it can be written down.

use std::fmt;
use std::hash::Hash;
use std::mem::size_of;
use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;
use crate::game::listing::in_windows;
use crate::game::option_list::OptionList;
use crate::game::parts::Parts;
use crate::game::{HeapView, KnownMoves};
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// [`ImpartialGame`] with no generics, as a trait object needs it.
trait Erased<P, M>: Send + Sync {
    /// The moves at these places of the list of all moves.
    fn some_moves(&self, position: &P, places: Range<usize>) -> Vec<M>;
    fn left_by(&self, position: &P, mv: &M) -> Parts<P>;
    fn allows(&self, position: &P, mv: &M) -> bool;
    fn vet(&self, position: &P) -> Result<(), Error>;
    fn has_misere(&self) -> bool;
    fn has_no_cycle(&self) -> bool;
    fn push_options(&self, position: &P, options: &mut OptionList<'_, P>);
    /// The first part, and the others. One part then needs no allocation.
    fn pieces(&self, position: P) -> (Option<P>, Vec<P>);
    fn closed_value(&self, position: &P) -> Option<Nimber>;
    fn closed_outcome(&self, position: &P) -> Option<Outcome>;
    fn closed_moves<'a>(&'a self, position: &'a P, value: Nimber) -> KnownMoves<'a, M>;
    fn reduced(&self, position: P) -> P;
    fn rating(&self, position: &P) -> u64;
    fn number(&self, position: &P) -> Option<usize>;
    fn bytes_at_work(&self, position: &P, listed: usize, mv: Option<&M>) -> usize;
    fn words(&self) -> Option<fn(&M) -> String>;
    fn as_heaps(&self) -> Option<HeapView<P, M>>;
}

impl<P, M: PartialEq, G> Erased<P, M> for G
where
    G: ImpartialGame<Position = P, Move = M> + Send + Sync,
{
    fn some_moves(&self, position: &P, places: Range<usize>) -> Vec<M> {
        self.moves(position).take(places.end).skip(places.start).collect()
    }

    fn left_by(&self, position: &P, mv: &M) -> Parts<P> {
        Parts::from_copies(self.play_copies(position, mv))
    }

    fn allows(&self, position: &P, mv: &M) -> bool {
        self.is_legal(position, mv)
    }

    fn vet(&self, position: &P) -> Result<(), Error> {
        self.validate(position)
    }

    fn has_misere(&self) -> bool {
        self.is_misere()
    }

    fn has_no_cycle(&self) -> bool {
        self.always_ends()
    }

    fn push_options(&self, position: &P, options: &mut OptionList<'_, P>) {
        self.options(position, options);
    }

    fn pieces(&self, position: P) -> (Option<P>, Vec<P>) {
        let mut parts = self.split(position).into_iter().fuse();
        (parts.next(), parts.collect())
    }

    fn closed_value(&self, position: &P) -> Option<Nimber> {
        self.known_value(position)
    }

    fn closed_outcome(&self, position: &P) -> Option<Outcome> {
        self.known_outcome(position)
    }

    fn closed_moves<'a>(&'a self, position: &'a P, value: Nimber) -> KnownMoves<'a, M> {
        self.known_moves(position, value)
    }

    fn reduced(&self, position: P) -> P {
        self.reduce(position)
    }

    fn rating(&self, position: &P) -> u64 {
        self.difficulty(position)
    }

    fn number(&self, position: &P) -> Option<usize> {
        self.dense_index(position)
    }

    fn bytes_at_work(&self, position: &P, listed: usize, mv: Option<&M>) -> usize {
        self.working_bytes(position, listed, mv)
    }

    fn words(&self) -> Option<fn(&M) -> String> {
        self.move_words()
    }

    fn as_heaps(&self) -> Option<HeapView<P, M>> {
        self.heap_view()
    }
}

/// Any game with the positions `P` and the moves `M`, under a type that you can write down.
///
/// The type of a closure game has no name, so it cannot be the field of a struct. This type can.
/// It keeps every hook, is `Send` and `Sync`, and is cloned in O(1). Each option costs a few
/// indirect calls more than in the game itself.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, BoxedGame, Solver};
///
/// struct App {
///     solver: Solver<BoxedGame<u32>>,
/// }
///
/// let game = from_fn(|&heap: &u32, options| {
///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
/// });
/// let mut app = App { solver: Solver::new(BoxedGame::new(game)) };
/// assert!(app.solver.outcome(&8)?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct BoxedGame<P, M = Parts<P>>(Arc<dyn Erased<P, M>>);

impl<P, M: PartialEq> BoxedGame<P, M> {
    /// Boxes a game. A closure must own what it uses, so write `move` before it.
    pub fn new(game: impl ImpartialGame<Position = P, Move = M> + Send + Sync + 'static) -> Self {
        Self(Arc::new(game))
    }
}

impl<P, M> Clone for BoxedGame<P, M> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P, M> fmt::Debug for BoxedGame<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoxedGame").finish_non_exhaustive()
    }
}

impl<P: Clone + Eq + Hash, M> ImpartialGame for BoxedGame<P, M> {
    type Position = P;
    type Move = M;

    /// A boxed iterator cannot borrow both the game and the position.
    fn moves(&self, position: &P) -> impl Iterator<Item = M> {
        in_windows(|places| self.0.some_moves(position, places))
    }

    fn play(&self, position: &P, mv: &M) -> impl IntoIterator<Item = P> {
        self.0.left_by(position, mv)
    }

    fn play_copies(&self, position: &P, mv: &M) -> impl IntoIterator<Item = (P, u64)> {
        self.0.left_by(position, mv).into_counted()
    }

    fn is_legal(&self, position: &P, mv: &M) -> bool {
        self.0.allows(position, mv)
    }

    fn validate(&self, position: &P) -> Result<(), Error> {
        self.0.vet(position)
    }

    fn is_misere(&self) -> bool {
        self.0.has_misere()
    }

    fn always_ends(&self) -> bool {
        self.0.has_no_cycle()
    }

    fn options(&self, position: &P, options: &mut impl Options<P>) {
        self.0.push_options(position, &mut OptionList::new(options));
    }

    fn split(&self, position: P) -> impl IntoIterator<Item = P> {
        let (first, others) = self.0.pieces(position);
        first.into_iter().chain(others)
    }

    fn known_value(&self, position: &P) -> Option<Nimber> {
        self.0.closed_value(position)
    }

    fn known_outcome(&self, position: &P) -> Option<Outcome> {
        self.0.closed_outcome(position)
    }

    fn known_moves<'a>(&'a self, position: &'a P, value: Nimber) -> KnownMoves<'a, M> {
        self.0.closed_moves(position, value)
    }

    fn reduce(&self, position: P) -> P {
        self.0.reduced(position)
    }

    fn difficulty(&self, position: &P) -> u64 {
        self.0.rating(position)
    }

    fn dense_index(&self, position: &P) -> Option<usize> {
        self.0.number(position)
    }

    fn working_bytes(&self, position: &P, listed: usize, mv: Option<&M>) -> usize {
        let window = listed.saturating_mul(size_of::<M>());
        self.0.bytes_at_work(position, listed, mv).saturating_add(window)
    }

    fn move_words(&self) -> Option<fn(&M) -> String> {
        self.0.words()
    }

    fn heap_view(&self) -> Option<HeapView<P, M>> {
        self.0.as_heaps()
    }
}
