//! Lasker's Nim.

use std::fmt;

use crate::game::{ImpartialGame, KnownMoves};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A move of [`LaskersNim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum LaskersMove {
    /// Take this many counters.
    Take(u64),
    /// Split off a heap of this many.
    Split(u64),
}

impl fmt::Display for LaskersMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(count) => write!(f, "take {count}"),
            Self::Split(count) => write!(f, "split off {count}"),
        }
    }
}

/// Lasker's Nim: take counters from a heap, or split it in two.
///
/// The values are those of Nim with each 4k + 3 and 4k + 4 swapped. The value and each winning
/// move take O(1). Heaps are `u64`, since the value of `u128::MAX` would not fit a nimber.
///
/// As a take-and-break code it is `4.[3]`.
///
/// # Examples
///
/// ```
/// use impartial::{games::LaskersNim, Solver};
///
/// assert!(Solver::new(LaskersNim::new()).sum([1, 2, 4]).outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LaskersNim;

/// Turns a heap into its value, and back.
fn swap(heap: u128) -> u128 {
    match heap % 4 {
        3 => heap.saturating_add(1),
        0 => heap.saturating_sub(1),
        _ => heap,
    }
}

/// The left parts with this residue modulo 4 of the splits that have the wanted value, in order.
///
/// The residue fixes the sum of the two values. With their XOR, that gives the bits that they
/// share, and the other bits go to either side freely.
fn splits_leaving(heap: u128, wanted: u128, residue: u128) -> impl Iterator<Item = u128> {
    // A small split with the same residues shows how far the values' sum is from the heap.
    let sample_left = 4 + residue;
    let sample_right = 4 + (heap + 4 - residue) % 4;
    let total =
        (heap + swap(sample_left) + swap(sample_right)).checked_sub(sample_left + sample_right);
    // a + b = (a ^ b) + 2 (a & b)
    let shared = total
        .and_then(|total| total.checked_sub(wanted))
        .map(|twice| twice / 2)
        .filter(|shared| shared & wanted == 0);
    let free = wanted & !3;
    let low = swap(sample_left) % 4;
    let lefts = shared.into_iter().flat_map(move |shared| {
        let subsets = std::iter::successors(Some(0u128), move |&subset| {
            (subset != free).then(|| subset.wrapping_sub(free) & free)
        });
        subsets.map(move |subset| swap(shared & !3 | subset | low))
    });
    // Only the first and last can be empty parts. If others fail, the low bits fail for them all.
    let proper = lefts.filter(move |&left| 0 < left && left < heap);
    proper.take_while(move |&left| swap(left) ^ swap(heap - left) == wanted)
}

impl LaskersNim {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }

    /// The Grundy value of one heap.
    #[must_use]
    pub fn grundy(heap: u64) -> Nimber {
        Nimber::new(swap(heap.into()))
    }

    /// Whether the player to move wins, in O(1).
    #[must_use]
    pub fn outcome(heap: u64) -> Outcome {
        Self::grundy(heap).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the heap is lost.
    #[must_use]
    pub fn winning_move(heap: u64) -> Option<LaskersMove> {
        Self::winning_moves(heap).next()
    }

    /// Every winning move, lazily and in O(1) each.
    pub fn winning_moves(heap: u64) -> impl Iterator<Item = LaskersMove> {
        Self::changing(heap, Self::grundy(heap))
    }

    /// The moves that change the value by XOR with `change`, in order.
    fn changing(heap: u64, change: Nimber) -> impl Iterator<Item = LaskersMove> {
        let wanted = (Self::grundy(heap) ^ change).get();
        let take =
            (swap(wanted) < heap.into()).then(|| LaskersMove::Take(heap - swap(wanted) as u64));
        let mut streams =
            [0, 1, 2, 3].map(|residue| splits_leaving(heap.into(), wanted, residue).peekable());
        let merged = std::iter::from_fn(move || {
            let least = streams.iter_mut().filter_map(|stream| stream.peek().copied()).min()?;
            streams[(least % 4) as usize].next()
        });
        take.into_iter().chain(merged.map(|left| LaskersMove::Split(left as u64)))
    }
}

impl ImpartialGame for LaskersNim {
    type Position = u64;
    type Move = LaskersMove;

    fn moves(&self, &heap: &u64) -> impl Iterator<Item = LaskersMove> {
        (1..=heap).map(LaskersMove::Take).chain((1..heap).map(LaskersMove::Split))
    }

    fn play(&self, &heap: &u64, mv: &LaskersMove) -> impl IntoIterator<Item = u64> {
        let (LaskersMove::Take(count) | LaskersMove::Split(count)) = *mv;
        let apart = matches!(mv, LaskersMove::Split(_)).then_some(count);
        apart.into_iter().chain([heap.saturating_sub(count)])
    }

    fn is_legal(&self, &heap: &u64, mv: &LaskersMove) -> bool {
        match mv {
            LaskersMove::Take(count) => (1..=heap).contains(count),
            LaskersMove::Split(count) => (1..heap).contains(count),
        }
    }

    fn known_value(&self, &heap: &u64) -> Option<Nimber> {
        Some(Self::grundy(heap))
    }

    fn known_moves(&self, &heap: &u64, _: Nimber) -> KnownMoves<'_, LaskersMove> {
        KnownMoves::candidates(move |change| Self::changing(heap, change))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }
}
