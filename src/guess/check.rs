//! Comparing a user's formula with the solver.

use std::fmt;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::solver::Solver;

/// What a formula says of a position. Only this crate can name it, which seals [`Guess`].
#[derive(Debug)]
pub enum Claim {
    Value(Nimber),
    Outcome(Outcome),
}

/// What a formula or a table may give: a value, as a [`Nimber`] or an unsigned integer, or else who wins, as
/// an [`Outcome`] or as `true` for the player to move.
pub trait Guess {
    #[doc(hidden)]
    fn claim(self) -> Claim;
}

impl Guess for Nimber {
    fn claim(self) -> Claim {
        Claim::Value(self)
    }
}

impl<T: HeapSize> Guess for T {
    fn claim(self) -> Claim {
        Claim::Value(Nimber::new(self.widen()))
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

/// The position at which [`Solver::check_guess`] stopped.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuessError<P> {
    /// The position.
    pub position: P,
    /// The solver's error there. `None` means that it has an answer, and that the guess is wrong.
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

fn difference<T: PartialEq + fmt::Display>(guessed: T, solved: T) -> Option<String> {
    (guessed != solved).then(|| format!("the guess gives {guessed}, but the solver gives {solved}"))
}

impl<G: ImpartialGame> Solver<G> {
    /// Compares a formula for values or for outcomes with the solver, on each of these positions.
    ///
    /// The solver trusts the game's closed forms, so give it the rules without your formula.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// // Take one, two or three counters.
    /// let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// }));
    /// assert!(solver.check_guess(0..1000, |heap| heap % 4).is_ok());
    ///
    /// let wrong = solver.check_guess(0..1000, |heap| heap % 2 == 1).unwrap_err();
    /// assert_eq!(wrong.to_string(), "at 2, the guess gives loss, but the solver gives win");
    /// ```
    ///
    /// # Errors
    ///
    /// The first position where the two differ, or where the solver fails.
    pub fn check_guess<A: Guess>(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
        mut guess: impl FnMut(&G::Position) -> A,
    ) -> Result<(), GuessError<G::Position>> {
        for position in positions {
            let compared = match guess(&position).claim() {
                Claim::Value(guessed) => {
                    self.grundy(&position).map(|solved| difference(guessed, solved))
                }
                Claim::Outcome(guessed) => {
                    self.outcome(&position).map(|solved| difference(guessed, solved))
                }
            };
            match compared {
                Ok(None) => {}
                Ok(Some(reason)) => return Err(GuessError { position, error: None, reason }),
                Err(error) => {
                    let reason = format!("the solver failed: {error}");
                    return Err(GuessError { position, error: Some(error), reason });
                }
            }
        }
        Ok(())
    }

    /// Those of these positions that the player to move loses, in their given order.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Wythoff, Solver};
    ///
    /// let pairs = (0..8).flat_map(|small| (small..8).map(move |large| (small, large)));
    /// assert_eq!(Solver::new(Wythoff::new()).lost_positions(pairs)?, [(0, 0), (1, 2), (3, 5), (4, 7)]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`outcome`](Self::outcome).
    pub fn lost_positions(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<Vec<G::Position>, Error> {
        let mut lost = Vec::new();
        for position in positions {
            if self.outcome(&position)?.is_loss() {
                lost.push(position);
            }
        }
        Ok(lost)
    }
}
