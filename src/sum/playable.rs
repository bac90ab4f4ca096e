//! What every game in progress has in common, whatever kind of sum it is.

use crate::error::Error;
use crate::limits::Limits;
use crate::outcome::Outcome;

/// How many moves the first window of a listing holds.
const FIRST_HINTS: usize = 64;

/// The methods of [`Playable`] that only this crate calls. `M` is a move, and `U` takes one back.
pub trait Board<M, U> {
    /// About the number of summands, on which the cost of a listing depends.
    #[doc(hidden)]
    fn breadth(&self) -> usize;

    /// The legal moves, from a summand on that any number picks. Zero picks the first.
    #[doc(hidden)]
    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = M> + '_>;

    #[doc(hidden)]
    fn verdict(&mut self) -> Result<Outcome, Error>;

    #[doc(hidden)]
    fn one_win(&mut self) -> Result<Option<M>, Error>;

    /// The number of winning moves, or `most` if there are more.
    #[doc(hidden)]
    fn count_wins(&mut self, most: usize) -> Result<u64, Error>;

    /// Plays a move. One that `is_listed` came from this position, and needs no check.
    #[doc(hidden)]
    fn make(&mut self, mv: &M, is_listed: bool) -> Result<U, Error>;

    /// Replaces the limits of each engine in turn.
    #[doc(hidden)]
    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits);
}

/// A game in progress: any of this crate's sums, in either convention, or a
/// [`Row`](crate::heap::Row). An [`Opponent`](crate::Opponent) can play in it.
///
/// Each type has the first four methods as its own too, so the trait is needed for those only in
/// generic code. Only this crate's types implement it.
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
pub trait Playable: Board<Self::Move, Self::Undo> {
    /// A move, with the place where it is made.
    type Move;

    /// What is needed to take one move back.
    type Undo;

    /// Every legal move, lazily. There is none once the game is over.
    fn moves(&self) -> Box<dyn Iterator<Item = Self::Move> + '_> {
        self.moves_from(0)
    }

    /// Whether the player to move wins, in the game's own convention. That holds when the game is
    /// over too, so it tells who has won.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    fn outcome(&mut self) -> Result<Outcome, Error> {
        self.verdict()
    }

    /// A winning move, or `None` if the game is lost or over.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a cycle or a limit.
    fn winning_move(&mut self) -> Result<Option<Self::Move>, Error> {
        self.one_win()
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. Nothing has then changed.
    fn play(&mut self, mv: &Self::Move) -> Result<(), Error> {
        self.make(mv, false).map(drop)
    }

    /// Plays a move as [`play`](Self::play) does, and returns what [`undo`](Self::undo) needs.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. Nothing has then changed.
    fn play_undoably(&mut self, mv: &Self::Move) -> Result<Self::Undo, Error> {
        self.make(mv, false)
    }

    /// Takes back a move. Take several back in the reverse order of their play.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if what that move left is no longer in its place.
    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error>;

    /// Every legal move, lazily, with the outcome for the player who makes it.
    ///
    /// Each move costs one query for an outcome, and has its errors. An error is the last item.
    fn hints(&mut self) -> Box<dyn Iterator<Item = Result<(Self::Move, Outcome), Error>> + '_> {
        // A listing borrows the sum, so moves are collected in windows that double in length.
        let mut window = Vec::new().into_iter();
        let mut next_start = Some(0);
        Box::new(std::iter::from_fn(move || {
            if window.len() == 0 {
                let start = next_start?;
                let length = FIRST_HINTS.max(start);
                window = Vec::from_iter(self.moves_from(0).skip(start).take(length)).into_iter();
                next_start = (window.len() == length).then_some(start + length);
            }
            let mv = window.next()?;
            let reply = ask_after(self, &mv, |sum| sum.verdict());
            if reply.is_err() {
                window = Vec::new().into_iter();
                next_start = None;
            }
            Some(reply.map(|reply| (mv, Outcome::win_if(reply.is_loss()))))
        }))
    }
}

/// Asks a question about the position after a listed move, and takes the move back.
pub(crate) fn ask_after<S: Playable + ?Sized, T>(
    sum: &mut S,
    mv: &S::Move,
    question: impl FnOnce(&mut S) -> Result<T, Error>,
) -> Result<T, Error> {
    let undo = sum.make(mv, true)?;
    let answer = question(sum);
    sum.undo(undo)?;
    answer
}
