//! Comparing a user's formula with an engine.

use std::fmt;

use crate::error::Error;
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// What a formula says of a position. Only this crate can name it, which seals [`Guess`].
#[derive(Debug)]
pub enum Claim {
    Value(u128),
    Outcome(Outcome),
}

impl Claim {
    /// The value, or 1 for a win and 0 for a loss.
    pub(crate) fn as_number(&self) -> u128 {
        match *self {
            Self::Value(value) => value,
            Self::Outcome(outcome) => outcome.is_win().into(),
        }
    }
}

/// What a formula or a table may give: a value, as a [`Nimber`], a misère value or an unsigned
/// integer, or else who wins, as an [`Outcome`] or as `true` for the player to move.
pub trait Guess {
    #[doc(hidden)]
    fn claim(self) -> Claim;
}

impl Guess for Nimber {
    fn claim(self) -> Claim {
        Claim::Value(self.get())
    }
}

impl<T: HeapSize> Guess for T {
    fn claim(self) -> Claim {
        Claim::Value(self.widen())
    }
}

impl Guess for Outcome {
    fn claim(self) -> Claim {
        Claim::Outcome(self)
    }
}

impl Guess for bool {
    fn claim(self) -> Claim {
        Claim::Outcome(Outcome::win_if(self))
    }
}

/// The position at which [`check_guess`](crate::sum::Engine::check_guess) stopped.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuessError<P> {
    /// The position.
    pub position: P,
    /// The engine's error there. `None` means that it has an answer, and that the guess is wrong.
    pub error: Option<Error>,
    reason: String,
}

impl<P: fmt::Debug> fmt::Display for GuessError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {:?}, {}", self.position, self.reason)
    }
}

/// The same as `Display`, so that `unwrap` reads well.
impl<P: fmt::Debug> fmt::Debug for GuessError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: fmt::Debug> std::error::Error for GuessError<P> {}

impl<P> GuessError<P> {
    pub(crate) fn wrong(position: P, guessed: &str, solved: &str) -> Self {
        let reason = format!("the guess gives {guessed}, but the solver gives {solved}");
        Self { position, error: None, reason }
    }

    pub(crate) fn failed(position: P, error: Error) -> Self {
        Self { position, reason: format!("the solver failed: {error}"), error: Some(error) }
    }
}
