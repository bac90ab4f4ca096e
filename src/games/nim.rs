//! Nim.

use std::fmt;
use std::marker::PhantomData;

use crate::game::heap_game::HeapGame;
use crate::game::HeapView;
use crate::game::{ImpartialGame, KnownMoves};
use crate::nimber::heap_size::{between, less, AsHeap, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Take this many counters from a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: serde::Deserialize<'de>")))]
pub struct Take<T: HeapSize>(
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub T,
);

impl<T: HeapSize> fmt::Display for Take<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take {}", self.0)
    }
}

/// A change to one heap of a list. It prints as `15 -> 13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: serde::Deserialize<'de>")))]
pub struct NimMove<T> {
    /// The index of the heap, from 0.
    pub heap: usize,
    /// Its size before the move.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub from: T,
    /// Its size after the move.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub to: T,
}

impl<T: fmt::Display> fmt::Display for NimMove<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}

/// Nim: take any positive number of counters from one heap.
///
/// A heap of n has the value `*n`, so by Bouton's theorem a list of heaps is lost exactly when
/// their XOR is zero. The functions here take a slice or an iterator of heaps, need O(heaps)
/// time and never allocate. As an [`ImpartialGame`], a position is one heap.
///
/// # Examples
///
/// ```
/// use impartial::games::Nim;
///
/// let heaps: [u32; 3] = [15, 5, 8];
/// assert_eq!(Nim::grundy(heaps).get(), 2);
/// assert_eq!(Nim::winning_move(heaps).unwrap().to_string(), "15 -> 13");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Nim<T = u64>(PhantomData<T>);

impl<T: HeapSize> Nim<T> {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// The Grundy value of the heaps together.
    pub fn grundy(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> Nimber {
        let total = heaps.into_iter().fold(T::zero(), |total, heap| total ^ heap.heap());
        Nimber::new(total.widen())
    }

    /// Whether the player to move wins.
    pub fn outcome(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> Outcome {
        Self::grundy(heaps).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the heaps are lost.
    pub fn winning_move<I>(heaps: I) -> Option<NimMove<T>>
    where
        I: IntoIterator,
        I::Item: AsHeap<T>,
        I::IntoIter: Clone,
    {
        Self::winning_moves(heaps).next()
    }

    /// Every winning move, in the order of the heaps, which are read twice.
    pub fn winning_moves<I>(heaps: I) -> impl Iterator<Item = NimMove<T>>
    where
        I: IntoIterator,
        I::Item: AsHeap<T>,
        I::IntoIter: Clone,
    {
        let heaps = heaps.into_iter();
        let total = T::narrow(Self::grundy(heaps.clone()).get());
        heaps.map(AsHeap::heap).enumerate().filter_map(move |(heap, from): (usize, T)| {
            let to = from ^ total;
            (to < from).then_some(NimMove { heap, from, to })
        })
    }
}

impl<T: HeapSize> ImpartialGame for Nim<T> {
    type Position = T;
    type Move = Take<T>;

    fn moves(&self, &heap: &T) -> impl Iterator<Item = Take<T>> {
        between(T::one(), heap).map(Take)
    }

    fn play(&self, &heap: &T, mv: &Take<T>) -> impl IntoIterator<Item = T> {
        [less(heap, mv.0)]
    }

    fn is_legal(&self, &heap: &T, mv: &Take<T>) -> bool {
        (T::one()..=heap).contains(&mv.0)
    }

    fn known_value(&self, heap: &T) -> Option<Nimber> {
        Some(Nimber::new(heap.widen()))
    }

    fn known_moves(&self, &heap: &T, value: Nimber) -> KnownMoves<'_, Take<T>> {
        let to = value.get();
        KnownMoves::All(Vec::from_iter((to < heap.widen()).then(|| Take(heap - T::narrow(to)))))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn heap_view(&self) -> Option<HeapView<T, Take<T>>> {
        let view = HeapView::new(HeapGame::all_but([]).ok()?, |heap: &T| heap.widen());
        Some(view.with_moves(|taken, _| vec![Take(T::narrow(taken))]))
    }
}
