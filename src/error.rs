//! The one error type.

/// Why a question got no answer.
///
/// The type is not generic, so `?` turns it into `Box<dyn std::error::Error + Send + Sync>`.
/// An engine that has returned an error stays usable, and its later answers are right.
///
/// # Examples
///
/// ```
/// use impartial::{heap::HeapGame, Error};
///
/// let error = "0.7z".parse::<HeapGame>().unwrap_err();
/// assert!(matches!(error, Error::Parse { column: 4, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Play can return to an earlier position, so there is no Grundy value.
    /// [`Solver::cycle`](crate::Solver::cycle) shows the positions.
    #[error("play can go round a cycle of length {length}, so the game need not end")]
    Cycle {
        /// The number of moves in the cycle.
        length: usize,
    },
    /// The work needs more memory than [`Limits`](crate::Limits) allows.
    #[error("out of memory, with a limit of {bytes} bytes: the game is too large or never ends")]
    MemoryLimit {
        /// The limit in force.
        bytes: usize,
    },
    /// The system refused memory, before any limit of [`Limits`](crate::Limits) was reached.
    #[error("out of memory: the system refused more")]
    AllocationFailed,
    /// The query needs more steps than [`Limits`](crate::Limits) allows.
    #[error("no answer within the limit of {steps} steps")]
    StepLimit {
        /// The limit in force.
        steps: u64,
    },
    /// The progress callback of [`Limits`](crate::Limits) asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The move cannot be played in the position.
    #[error("illegal move: {reason}")]
    IllegalMove {
        /// What is wrong with it.
        reason: String,
    },
    /// The arguments describe no game or no position.
    #[error("{reason}")]
    Invalid {
        /// What is wrong, and what would work.
        reason: String,
    },
    /// A size lies beyond a fixed limit.
    #[error("{what} is {size}, but at most {most} is supported")]
    TooLarge {
        /// The quantity that is too large.
        what: &'static str,
        /// Its size.
        size: u128,
        /// The largest size that works.
        most: u128,
    },
    /// A checkpoint cannot be read or written.
    #[error("checkpoint {path}: {reason}")]
    Checkpoint {
        /// The file.
        path: String,
        /// What went wrong.
        reason: String,
    },
    /// A read-only view of an engine was asked about a position that the engine has not solved.
    #[error("this position has not been solved yet")]
    Unsolved,
    /// Saved bytes are damaged, belong to other rules, or come from a newer release.
    #[error("cannot load: {reason}")]
    Unreadable {
        /// Which of those it is.
        reason: String,
    },
    /// Text does not follow its notation.
    #[error("{text:?}, column {column}: {reason}")]
    Parse {
        /// The text, or an excerpt around the fault if it is long.
        text: String,
        /// The place of the fault, in characters from 1.
        column: usize,
        /// What is wrong, and what would work.
        reason: String,
    },
}

impl Error {
    pub(crate) fn invalid(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Invalid { reason }
    }

    pub(crate) fn illegal(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::IllegalMove { reason }
    }

    pub(crate) fn unreadable(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Unreadable { reason }
    }

    pub(crate) fn check_size(what: &'static str, size: u128, most: u128) -> Result<(), Self> {
        if size > most {
            return Err(Self::TooLarge { what, size, most });
        }
        Ok(())
    }

    /// A fault in `text` at the byte `offset`.
    pub(crate) fn at(text: &str, offset: usize, reason: impl Into<String>) -> Self {
        let before = text.char_indices().take_while(|c| c.0 < offset).count();
        let excerpt = text.chars().skip(before.saturating_sub(40)).take(80);
        Self::Parse { text: excerpt.collect(), column: before + 1, reason: reason.into() }
    }
}
