//! What every game in progress has in common, whatever kind of sum it is.

use crate::error::Error;
use crate::limits::Limits;
use crate::outcome::Outcome;

/// How many moves the first window of a listing holds.
const FIRST_HINTS: usize = 64;
/// A sample is drawn from at most this many moves of one summand.
const MOST_SAMPLED: usize = 1 << 16;

/// Moves, each with the outcome for the player who makes it. An error is the last item.
pub(crate) type Hints<'a, M> = Box<dyn Iterator<Item = Result<(M, Outcome), Error>> + 'a>;

/// A game in progress: any of this crate's sums, in either convention, or a
/// [`Row`](crate::heap::Row). An [`Opponent`](crate::Opponent) can play in it.
///
/// Each type has the first four methods as its own too, so the trait is needed for those only in
/// generic code, or behind a box such as a [`BoxedSum`](crate::sum::BoxedSum). Only this crate can
/// implement it. Its queries have the errors of the [`Engine`](crate::sum::Engine).
///
/// # Examples
///
/// ```
/// use impartial::{games::Nim, sum::Playable, Solver};
///
/// let mut solver = Solver::new(Nim::<u8>::new());
/// let mut sum = solver.sum([1, 2]);
/// let hints = sum.hints().collect::<Result<Vec<_>, _>>()?;
/// let wins: Vec<bool> = hints.iter().map(|(_, outcome)| outcome.is_win()).collect();
/// assert_eq!(wins, [false, true, false]);
///
/// let undo = sum.play_undoably(&hints[1].0)?;
/// assert_eq!(sum.positions(), [1, 1]);
/// sum.undo(undo)?;
/// assert_eq!(sum.positions(), [1, 2]);
/// # Ok::<(), impartial::Error>(())
/// ```
pub trait Playable {
    /// A move, with the place where it is made.
    type Move;

    /// What is needed to take one move back.
    type Undo;

    /// A copy of the positions: the [`Parts`](crate::Parts) of a sum, the cells of a row, or
    /// [`MixedParts`](crate::sum::MixedParts).
    type Snapshot;

    /// Every legal move, lazily. There is none once the game is over.
    fn moves(&self) -> Box<dyn Iterator<Item = Self::Move> + '_>;

    /// Whether the player to move wins, in the game's own convention. That holds when the game is
    /// over too, so it tells who has won.
    fn outcome(&mut self) -> Result<Outcome, Error>;

    /// A winning move, or `None` if the game is lost or over.
    fn winning_move(&mut self) -> Result<Option<Self::Move>, Error>;

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. Nothing has then changed.
    fn play(&mut self, mv: &Self::Move) -> Result<(), Error> {
        self.play_undoably(mv).map(drop)
    }

    /// Plays a move as [`play`](Self::play) does, and returns what [`undo`](Self::undo) needs.
    fn play_undoably(&mut self, mv: &Self::Move) -> Result<Self::Undo, Error>;

    /// Takes back a move. Take several back in the reverse order of their play.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if what that move left is no longer in its place.
    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error>;

    /// The positions as they stand.
    fn snapshot(&self) -> Self::Snapshot;

    /// Replaces the limits of every engine.
    fn set_limits(&mut self, limits: Limits) {
        self.edit_limits(&mut |_| limits.clone());
    }

    /// Every legal move, lazily, with the outcome for the player who makes it.
    ///
    /// Each move costs one query for an outcome. An error is the last item.
    fn hints(&mut self) -> Hints<'_, Self::Move> {
        // A listing borrows the sum, so moves are collected in windows that double in length.
        let mut window = Vec::new().into_iter();
        let mut next_start = Some(0);
        Box::new(std::iter::from_fn(move || {
            if window.len() == 0 {
                let start = next_start?;
                let length = FIRST_HINTS.max(start);
                window = Vec::from_iter(self.moves().skip(start).take(length)).into_iter();
                next_start = (window.len() == length).then_some(start + length);
            }
            let mv = window.next()?;
            let reply = self.ask_after(&mv, Ask::Outcome);
            if reply.is_err() {
                window = Vec::new().into_iter();
                next_start = None;
            }
            Some(reply.map(|wins| (mv, Outcome::win_if(wins == 0))))
        }))
    }

    /// About the number of summands, on which the cost of a query depends.
    #[doc(hidden)]
    fn breadth(&self) -> usize;

    /// Up to `most` moves from one summand. Any number picks that summand and those moves.
    #[doc(hidden)]
    fn sample(&self, pick: u64, most: usize) -> Vec<Self::Move>;

    /// Answers a query about the position after a legal move, and leaves the game as it was.
    #[doc(hidden)]
    fn ask_after(&mut self, mv: &Self::Move, ask: Ask) -> Result<u64, Error>;

    /// Replaces the limits of each engine in turn.
    #[doc(hidden)]
    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits);
}

/// What may be asked of the position after a move. For an outcome, 1 is a win and 0 a loss.
///
/// Only this crate can name it, which seals [`Playable`].
#[derive(Clone, Copy, Debug)]
pub enum Ask {
    Outcome,
    /// The outcome if it can be looked up, or else [`Error::Unsolved`]. No engine is disturbed.
    KnownOutcome,
    /// The number of winning moves, or this many if there are more.
    Wins(usize),
}

/// Up to `most` items of a list, evenly spread from a start that any number picks.
pub(crate) fn spread<I: Iterator>(list: impl Fn() -> I, pick: u64, most: usize) -> Vec<I::Item> {
    let length = list().take(MOST_SAMPLED).count();
    let stride = length.div_ceil(most).max(1);
    list().take(length).skip((pick % stride as u64) as usize).step_by(stride).collect()
}

/// The places from `first` to `end`, from one that any number picks and round again. What is left of
/// the number can pick something else.
pub(crate) fn rotation(first: usize, end: usize, pick: u64) -> (impl Iterator<Item = usize>, u64) {
    let count = (end - first).max(1) as u64;
    let start = first + (pick % count) as usize;
    ((start..end).chain(first..start), pick / count)
}

impl<S: Playable + ?Sized> Playable for Box<S> {
    type Move = S::Move;
    type Undo = S::Undo;
    type Snapshot = S::Snapshot;

    fn moves(&self) -> Box<dyn Iterator<Item = S::Move> + '_> {
        S::moves(self)
    }

    fn outcome(&mut self) -> Result<Outcome, Error> {
        S::outcome(self)
    }

    fn winning_move(&mut self) -> Result<Option<S::Move>, Error> {
        S::winning_move(self)
    }

    fn play_undoably(&mut self, mv: &S::Move) -> Result<S::Undo, Error> {
        S::play_undoably(self, mv)
    }

    fn undo(&mut self, undo: S::Undo) -> Result<(), Error> {
        S::undo(self, undo)
    }

    fn snapshot(&self) -> S::Snapshot {
        S::snapshot(self)
    }

    fn hints(&mut self) -> Hints<'_, S::Move> {
        S::hints(self)
    }

    fn breadth(&self) -> usize {
        S::breadth(self)
    }

    fn sample(&self, pick: u64, most: usize) -> Vec<S::Move> {
        S::sample(self, pick, most)
    }

    fn ask_after(&mut self, mv: &S::Move, ask: Ask) -> Result<u64, Error> {
        S::ask_after(self, mv, ask)
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        S::edit_limits(self, edit);
    }
}
