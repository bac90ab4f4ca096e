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
    #[inline]
    pub fn grundy(heaps: &[Ordinal]) -> Ordinal {
        Ordinal::nim_sum(heaps)
    }

    /// Whether the player to move wins.
    #[must_use]
    #[inline]
    pub fn outcome(heaps: &[Ordinal]) -> Outcome {
        Outcome::win_if(Self::grundy(heaps) != Ordinal::default())
    }

    /// A winning move, or `None` if the heaps are lost.
    #[must_use]
    #[inline]
    pub fn winning_move(heaps: &[Ordinal]) -> Option<NimMove<Ordinal>> {
        let total = Self::grundy(heaps);
        let (exponent, excess) = total.terms().first()?;
        let lowers = |term: &(Ordinal, u128)| term.0 == *exponent && term.1 ^ excess < term.1;
        let heap = heaps.iter().position(|heap| heap.terms().iter().any(lowers))?;
        Some(NimMove {
            heap,
            from: heaps[heap].clone(),
            to: Ordinal::nim_sum([&heaps[heap], &total]),
        })
    }
}
