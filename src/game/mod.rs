//! What a game is.

mod closure;
mod parts;
mod pointers;

use std::hash::Hash;

pub use closure::{from_fn, FromFn, OptionList};
pub use parts::{Parts, PartsIter};

use crate::error::Error;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The rules of a game in which both players have the same moves and play always ends.
///
/// [`moves`](Self::moves) and [`play`](Self::play) define the game. The other methods are hooks
/// that only make it faster. Engines trust them, and the `laws` module checks them.
///
/// ```
/// use impartial::{ImpartialGame, Solver};
///
/// /// Split a heap into two unequal heaps.
/// struct Splitting;
///
/// impl ImpartialGame for Splitting {
///     type Position = u32;
///     type Move = u32; // the smaller heap
///
///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
///         1..heap.div_ceil(2)
///     }
///
///     fn play(&self, &heap: &u32, &small: &u32) -> impl IntoIterator<Item = u32> {
///         [small, heap - small]
///     }
/// }
///
/// assert_eq!(Solver::new(Splitting).winning_move(&8)?, Some(1));
/// # Ok::<(), impartial::Error>(())
/// ```
pub trait ImpartialGame {
    /// All that decides which moves are open. It does not say whose turn it is.
    type Position: Clone + Eq + Hash;

    /// The name of a move.
    type Move;

    /// Every legal move, mirror images too, in the same order each time.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The independent parts that the move leaves: none, one or several.
    ///
    /// The move must be legal; otherwise the parts mean nothing.
    /// [`try_play`](Self::try_play) checks first.
    fn play(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// The parts of [`play`](Self::play), each with its number of copies.
    ///
    /// Engines call this one, so override it if a move leaves too many equal parts to list.
    #[inline]
    fn play_copies(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = (Self::Position, u64)> {
        self.play(position, mv).into_iter().map(|part| (part, 1))
    }

    /// Whether [`moves`](Self::moves) lists `mv`. The default looks through them all.
    fn is_legal(&self, position: &Self::Position, mv: &Self::Move) -> bool
    where
        Self::Move: PartialEq,
    {
        self.moves(position).any(|legal| legal == *mv)
    }

    /// Plays a move that may be illegal, at the cost of [`is_legal`](Self::is_legal).
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if the position has no such move.
    fn try_play(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> Result<Parts<Self::Position>, Error>
    where
        Self::Move: PartialEq,
    {
        if !self.is_legal(position, mv) {
            return Err(Error::illegal("the position has no such move"));
        }
        Ok(Parts::from_copies(self.play_copies(position, mv)))
    }

    /// Pushes what each move leaves, without naming the moves: the engines' inner loop.
    ///
    /// Override it to use plain `for` loops, or to skip an option that mirrors another.
    #[inline]
    fn options(&self, position: &Self::Position, options: &mut impl Options<Self::Position>) {
        for mv in self.moves(position) {
            options.push_copies(self.play_copies(position, &mv));
            if options.is_full() {
                break;
            }
        }
    }

    /// Breaks a position into independent parts, each in a canonical form under symmetry.
    ///
    /// The sum of the parts must have the same game tree as the position, because misère play
    /// relies on it too. Engines do not split the parts again.
    #[inline]
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// The Grundy value in normal play, where a closed form gives it.
    #[inline]
    fn known_value(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }

    /// The outcome in normal play, where a closed form gives that but not the value.
    ///
    /// It answers for a position on its own, and says nothing of a sum.
    #[inline]
    fn known_outcome(&self, position: &Self::Position) -> Option<Outcome> {
        let _ = position;
        None
    }

    /// Legal moves that include every one which changes the Grundy value by XOR with `change`,
    /// in the order of [`moves`](Self::moves).
    ///
    /// Engines check each, so extra ones do no harm. This is how a winning move among 10^18 is
    /// found without listing them.
    fn candidate_moves(
        &self,
        position: &Self::Position,
        change: Nimber,
    ) -> impl Iterator<Item = Self::Move> {
        let _ = change;
        self.moves(position)
    }

    /// A simpler position with the same Grundy value, which a [`Search`](crate::Search) takes in
    /// its place before splitting. Unlike `split`, it need hold only in normal play.
    #[inline]
    fn reduce(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A guess at the work that a position needs, on any scale that is about proportional to it.
    ///
    /// A [`Search`](crate::Search) tries easy options first. No answer depends on it.
    #[inline]
    fn difficulty(&self, position: &Self::Position) -> u64 {
        let _ = position;
        0
    }

    /// A small number that no other position has, which makes the memo a flat table.
    ///
    /// The table takes four bytes for each index up to the largest met. Positions with no
    /// index, or one of 2^26 or more, are hashed.
    #[inline]
    fn dense_index(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }
}

/// Receives the options of a position from [`ImpartialGame::options`].
pub trait Options<P> {
    /// Adds one option, as the independent parts that its move leaves: `[next]`, `[left, right]`,
    /// or `[]` for a move that leaves nothing.
    ///
    /// It takes only an array, so that a range of options or an absent one cannot pass for parts.
    #[inline(always)]
    fn push<const N: usize>(&mut self, parts: [P; N]) {
        self.push_parts(parts);
    }

    /// Adds one option with any number of parts.
    #[inline(always)]
    fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        self.push_copies(parts.into_iter().map(|part| (part, 1)));
    }

    /// Adds an option whose parts each come with a number of copies.
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>);

    /// Adds an option whose parts are as [`ImpartialGame::split`] would leave them, which spares
    /// a search that call. It pays where the options are cheaper to split together.
    #[inline(always)]
    fn push_split(&mut self, parts: impl IntoIterator<Item = P>) {
        self.push_parts(parts);
    }

    /// Whether further options will be ignored, so that a very long loop may stop.
    fn is_full(&self) -> bool;
}
