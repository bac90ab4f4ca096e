//! Nim in which whoever takes the last counter loses.

use std::fmt;
use std::marker::PhantomData;

use crate::game::{ImpartialGame, KnownMoves};
use crate::games::nim::NimMove;
use crate::misere::nim_rule::Tally;
use crate::nimber::heap_size::{between, AsHeap, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Misère Nim: whoever takes the last counter loses.
///
/// Play as in Nim until no heap would exceed one, and then leave an odd number of ones. The
/// functions here take all the heaps at once, need O(heaps) time and never allocate.
///
/// The winning rule is the misère half of Bouton's theorem.
///
/// # Examples
///
/// ```
/// use impartial::games::MisereNim;
///
/// let heaps: [u32; 3] = [1, 1, 2];
/// assert!(MisereNim::outcome(heaps).is_win());
/// assert_eq!(MisereNim::winning_move(heaps).unwrap().to_string(), "2 -> 1");
/// ```
///
/// As an [`ImpartialGame`], a position is all the heaps, a [`MisereHeaps`]. Once they are empty,
/// the player to move has won, and says so with one closing move, which no engine offers. That makes
/// the solver's value the textbook misère value. Misère heaps do not add by XOR, so a sum of such positions is an
/// [`Error::Invalid`](crate::Error::Invalid), and a lone number is no position:
///
/// ```compile_fail,E0271
/// use impartial::{games::MisereNim, Solver};
///
/// Solver::new(MisereNim::<u32>::new()).sum([1u32, 1, 2]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MisereNim<T = u64>(PhantomData<T>);

/// All the heaps of one game of [`MisereNim`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: serde::Deserialize<'de>")))]
pub struct MisereHeaps<T>(
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::numbers"))]
    Vec<T>,
);

impl<T: HeapSize> MisereHeaps<T> {
    /// Collects the heaps, in O(heaps).
    pub fn new(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> Self {
        Self(heaps.into_iter().map(AsHeap::heap).collect())
    }

    /// The heaps, in their given order.
    #[must_use]
    pub fn heaps(&self) -> &[T] {
        &self.0
    }

    fn closing_move(&self) -> Option<MisereNimMove<T>> {
        let finished = self.0.iter().all(|&heap| heap == T::zero());
        finished.then_some(MisereNimMove::Close)
    }
}

/// A move of [`MisereNim`] as an [`ImpartialGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum MisereNimMove<T> {
    /// Take counters from a heap.
    Take(NimMove<T>),
    /// Claim the win, when the opponent has taken the last counter.
    Close,
}

impl<T: fmt::Display> fmt::Display for MisereNimMove<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(mv) => fmt::Display::fmt(mv, f),
            Self::Close => f.write_str("claim the win"),
        }
    }
}

fn tally<T: HeapSize>(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> Tally {
    Tally::of(heaps.into_iter().map(|heap| heap.heap().widen()))
}

/// The move in one heap that leaves the misère value `wanted`.
fn move_to<T: HeapSize>(tally: Tally, heap: usize, from: T, wanted: u128) -> Option<NimMove<T>> {
    let others = tally.without(Tally::of([from.widen()]));
    others.lowered(from.widen(), wanted).map(|to| NimMove { heap, from, to: T::narrow(to) })
}

impl<T: HeapSize> MisereNim<T> {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    /// Whether the player to move wins. With no counters left, that player has won.
    pub fn outcome(heaps: impl IntoIterator<Item = impl AsHeap<T>>) -> Outcome {
        Outcome::win_if(tally(heaps).value() != 0)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the heaps are lost
    /// or empty.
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
        let tally = tally(heaps.clone());
        heaps.enumerate().filter_map(move |(heap, from)| move_to(tally, heap, from.heap(), 0))
    }
}

impl<T: HeapSize> ImpartialGame for MisereNim<T> {
    type Position = MisereHeaps<T>;
    type Move = MisereNimMove<T>;

    fn moves(&self, position: &MisereHeaps<T>) -> impl Iterator<Item = Self::Move> {
        let takes = position.0.iter().enumerate().flat_map(|(heap, &from)| {
            between(T::one(), from).map(move |amount| NimMove { heap, from, to: from - amount })
        });
        takes.map(MisereNimMove::Take).chain(position.closing_move())
    }

    fn play(
        &self,
        position: &MisereHeaps<T>,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = MisereHeaps<T>> {
        let MisereNimMove::Take(take) = mv else {
            return None;
        };
        let mut next = position.clone();
        *next.0.get_mut(take.heap)? = take.to;
        Some(next)
    }

    fn is_legal(&self, position: &MisereHeaps<T>, mv: &Self::Move) -> bool {
        match mv {
            MisereNimMove::Take(take) => {
                position.0.get(take.heap) == Some(&take.from) && take.to < take.from
            }
            MisereNimMove::Close => position.closing_move().is_some(),
        }
    }

    fn known_value(&self, position: &MisereHeaps<T>) -> Option<Nimber> {
        Some(Nimber::new(tally::<T>(&position.0).value()))
    }

    fn known_moves<'a>(
        &self,
        position: &'a MisereHeaps<T>,
        _: Nimber,
    ) -> KnownMoves<'a, Self::Move> {
        let tally = tally::<T>(&position.0);
        let heaps = position.0.iter().enumerate();
        KnownMoves::candidates(move |change| {
            let wanted = tally.value() ^ change.get();
            let takes = heaps.filter_map(move |(heap, &from)| move_to(tally, heap, from, wanted));
            takes.map(MisereNimMove::Take).chain(position.closing_move())
        })
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn is_misere(&self) -> bool {
        true
    }
}
