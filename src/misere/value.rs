//! The misère Grundy value.

use std::fmt;

use crate::engine::guess::{Claim, Guess};
use crate::outcome::Outcome;

/// The mex of the misère values of a position's options, or 1 if it has none.
///
/// It is the size of the one nim-heap that, added to the position, makes it lost. It tells
/// nothing of other sums, so it has no XOR and is no [`Nimber`](crate::Nimber).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MisereValue(pub(crate) u32);

impl MisereValue {
    /// The value as a number.
    #[must_use]
    pub const fn get(self) -> u128 {
        self.0 as u128
    }

    /// Who wins: the player to move, unless it is zero.
    #[must_use]
    pub const fn outcome(self) -> Outcome {
        Outcome::win_if(self.0 != 0)
    }
}

impl fmt::Display for MisereValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Guess for MisereValue {
    fn claim(self) -> Claim {
        Claim::Value(self.get())
    }
}
