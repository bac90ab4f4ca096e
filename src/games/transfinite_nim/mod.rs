//! Nim on ordinals.

mod ordinal;

pub use ordinal::Ordinal;

use crate::games::nim::NimMove;
use crate::outcome::Outcome;

/// Transfinite Nim: replace one heap by any smaller ordinal.
///
/// An infinite heap has infinitely many moves, so this is no
/// [`ImpartialGame`](crate::ImpartialGame). The functions here take time about linear in the
/// heaps' written length.
///
/// # Examples
///
/// ```
/// use impartial::games::{Ordinal, TransfiniteNim};
///
/// let heaps: [Ordinal; 2] = ["w^2*3 + w + 5".parse()?, "ω^2*3 + 9".parse()?];
/// assert_eq!(TransfiniteNim::grundy(&heaps).to_string(), "w + 12");
/// assert_eq!(TransfiniteNim::winning_move(&heaps).unwrap().to, heaps[1]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TransfiniteNim;

impl TransfiniteNim {
    /// The nim-sum of the heaps: the XOR of the coefficients of each power of ω.
    #[must_use]
    pub fn grundy(heaps: &[Ordinal]) -> Ordinal {
        Ordinal::nim_sum(heaps)
    }

    /// Whether the player to move wins.
    #[must_use]
    pub fn outcome(heaps: &[Ordinal]) -> Outcome {
        Outcome::win_if(Self::grundy(heaps) != Ordinal::default())
    }

    /// A winning move, or `None` if the heaps are lost.
    #[must_use]
    pub fn winning_move(heaps: &[Ordinal]) -> Option<NimMove<Ordinal>> {
        Self::winning_moves(heaps).next()
    }

    /// Every winning move. Each heap has at most one.
    pub fn winning_moves(heaps: &[Ordinal]) -> impl Iterator<Item = NimMove<Ordinal>> + '_ {
        let total = Self::grundy(heaps);
        heaps.iter().enumerate().filter_map(move |(heap, from)| {
            let (exponent, excess) = total.terms().first()?;
            // As in Nim, the heap must be lowered in the total's leading term.
            let lowers =
                |(power, count): &(Ordinal, u128)| power == exponent && count ^ excess < *count;
            let to = from.terms().iter().any(lowers).then(|| Ordinal::nim_sum([from, &total]))?;
            Some(NimMove { heap, from: from.clone(), to })
        })
    }
}
