//! Who wins.

use std::fmt;

/// The result of best play, for the player to move.
///
/// # Examples
///
/// ```
/// use impartial::{games::Nim, Outcome};
///
/// assert_eq!(Nim::<u8>::outcome([2, 2]), Outcome::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The player to move loses: a P-position.
    Loss,
    /// The player to move wins: an N-position.
    Win,
}

impl Outcome {
    #[inline]
    pub(crate) const fn win_if(wins: bool) -> Self {
        if wins {
            Self::Win
        } else {
            Self::Loss
        }
    }

    /// Whether the player to move wins.
    #[must_use]
    #[inline]
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win)
    }

    /// Whether the player to move loses.
    #[must_use]
    #[inline]
    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss)
    }
}

/// Prints `win` or `loss`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_win() { "win" } else { "loss" })
    }
}
