//! Wythoff's game.

use std::fmt;

use crate::game::closed_forms::KnownMoves;
use crate::game::ImpartialGame;
use crate::games::zeckendorf::terms;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// What a move of [`Wythoff`] takes from the first heap and from the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TakeBoth(pub u64, pub u64);

impl fmt::Display for TakeBoth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(count, 0) => write!(f, "take {count} from the first heap"),
            Self(0, count) => write!(f, "take {count} from the second heap"),
            Self(first, second) => write!(f, "take {first} and {second}"),
        }
    }
}

/// Wythoff's game: take from one of two heaps, or equally from both.
///
/// The lost pairs are (floor(kφ), floor(kφ) + k), found here in exact integer arithmetic. Only
/// the outcome has this closed form; a Grundy value takes a [`Solver`](crate::Solver) and small
/// heaps.
///
/// The lost positions are the Wythoff pairs, which form two Beatty sequences.
///
/// # Examples
///
/// ```
/// use impartial::games::Wythoff;
///
/// assert!(Wythoff::outcome((1618033988749894848, 2618033988749894848)).is_loss());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Wythoff;

/// Replaces each Zeckendorf term by the next Fibonacci number.
fn shifted(number: u128) -> u128 {
    terms(number).map(|term| term.size + term.before).sum()
}

/// The heap that makes a lost pair with this one. The smaller of a pair ends in a term of even
/// index, and the larger is its shift.
fn partner(heap: u64) -> u128 {
    match terms(heap.into()).last() {
        Some(term) if term.index % 2 == 1 => terms(heap.into()).map(|term| term.before).sum(),
        _ => shifted(heap.into()),
    }
}

impl Wythoff {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }

    /// Whether the player to move wins, in O(log heap).
    #[must_use]
    pub fn outcome((first, second): (u64, u64)) -> Outcome {
        Outcome::win_if(partner(first) != second.into())
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the pair is lost.
    #[must_use]
    pub fn winning_move(heaps: (u64, u64)) -> Option<TakeBoth> {
        Self::winning_moves(heaps).next()
    }

    /// Every winning move, of which there are at most three, in O(log heap).
    pub fn winning_moves((first, second): (u64, u64)) -> impl Iterator<Item = TakeBoth> {
        let down_to = |heap: u64, to: u128| (to < heap.into()).then(|| heap - to as u64);
        // The smaller heap of the lost pair with the same difference.
        let smaller =
            first.abs_diff(second).checked_sub(1).map_or(0, |gap| shifted(gap.into()) + 1);
        let moves = [
            down_to(first, partner(second)).map(|count| TakeBoth(count, 0)),
            down_to(second, partner(first)).map(|count| TakeBoth(0, count)),
            down_to(first.min(second), smaller).map(|count| TakeBoth(count, count)),
        ];
        moves.into_iter().flatten()
    }
}

impl ImpartialGame for Wythoff {
    type Position = (u64, u64);
    type Move = TakeBoth;

    fn moves(&self, &(first, second): &(u64, u64)) -> impl Iterator<Item = TakeBoth> {
        let single = (1..=first)
            .map(|count| TakeBoth(count, 0))
            .chain((1..=second).map(|count| TakeBoth(0, count)));
        single.chain((1..=first.min(second)).map(|count| TakeBoth(count, count)))
    }

    fn play(
        &self,
        &(first, second): &(u64, u64),
        mv: &TakeBoth,
    ) -> impl IntoIterator<Item = (u64, u64)> {
        [(first.saturating_sub(mv.0), second.saturating_sub(mv.1))]
    }

    fn is_legal(&self, &(first, second): &(u64, u64), &TakeBoth(a, b): &TakeBoth) -> bool {
        a <= first && b <= second && a | b > 0 && (a == b || a == 0 || b == 0)
    }

    fn known_outcome(&self, &heaps: &(u64, u64)) -> Option<Outcome> {
        Some(Self::outcome(heaps))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn known_moves(&self, &heaps: &(u64, u64), value: Nimber) -> KnownMoves<'_, TakeBoth> {
        let winning = || KnownMoves::All(Self::winning_moves(heaps).collect());
        KnownMoves::from_outcome(Self::outcome(heaps), value, winning)
    }

    fn difficulty(&self, &(first, second): &(u64, u64)) -> u64 {
        first.saturating_add(1).saturating_mul(second.saturating_add(1))
    }
}
