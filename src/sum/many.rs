//! Many positions of one game.

use std::fmt;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::Engine;

pub(crate) type PositionOf<E> = <<E as Engine>::Game as ImpartialGame>::Position;
pub(crate) type MoveOf<E> = <<E as Engine>::Game as ImpartialGame>::Move;

/// A move in one summand of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SumMove<M> {
    /// The index of the summand, from 0.
    pub summand: usize,
    /// The move made there.
    pub mv: M,
}

impl<M: fmt::Display> fmt::Display for SumMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in summand {}", self.mv, self.summand)
    }
}

/// Many positions of one game, with the engine that values them.
///
/// A query costs the engine's query on each summand, and has the engine's errors.
///
/// ```
/// use impartial::{games::{Nim, Take}, sum::SumMove, Solver};
///
/// let mut solver = Solver::new(Nim::<u64>::new());
/// let mut sum = solver.sum([15, 5, 8]);
/// let best = SumMove { summand: 0, mv: Take(2) };
/// assert_eq!(sum.winning_move()?, Some(best));
/// sum.play(&best)?;
/// assert_eq!(sum.positions(), [13, 5, 8]);
/// assert!(sum.play(&SumMove { summand: 1, mv: Take(6) }).is_err());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sum<E: Engine> {
    engine: E,
    pub(super) positions: Vec<PositionOf<E>>,
    copies: Vec<u64>,
}

impl<E: Engine> Sum<E> {
    /// The sum of `positions`, in O(n). It owns or borrows the engine, as given.
    pub fn new(engine: E, positions: impl IntoIterator<Item = PositionOf<E>>) -> Self {
        let positions: Vec<_> = positions.into_iter().collect();
        let copies = vec![1; positions.len()];
        Self { engine, positions, copies }
    }

    /// The rules.
    pub fn game(&self) -> &E::Game {
        self.engine.rules()
    }

    /// The summands.
    pub fn positions(&self) -> &[PositionOf<E>] {
        &self.positions
    }

    /// How many copies of each summand there are: one, unless a move left more.
    pub fn copies(&self) -> &[u64] {
        &self.copies
    }

    /// Every legal move, lazily and summand by summand. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = SumMove<MoveOf<E>>> + '_ {
        moves_in(self.engine.rules(), &self.positions)
    }

    /// The Grundy value: the XOR of the summands' values.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.engine.sum_grundy(&self.positions, &self.copies)
    }

    /// Whether the player to move wins.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        let lost = self.engine.sum_equals(&self.positions, &self.copies, Nimber::ZERO)?;
        Ok(Outcome::win_if(!lost))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<MoveOf<E>>>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost sum, those that raise a summand's value included.
    pub fn winning_moves(
        &mut self,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        self.moves_to(Nimber::ZERO)
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        self.winning_moves().try_fold(0, |count, found| found.map(|_| count + 1))
    }

    /// Every move that leaves the sum with the given value, lazily, by summand and then in the
    /// order of [`ImpartialGame::moves`]. An error is the last item.
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<MoveOf<E>>, Error>> + '_ {
        self.engine.sum_moves_to(&self.positions, &self.copies, value)
    }

    /// Plays a move, in O(summands) after the game's own check. The parts that it leaves take
    /// the place of its summand, so later summands may change their index.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such summand or move. The sum is then unchanged.
    pub fn play(&mut self, mv: &SumMove<MoveOf<E>>) -> Result<(), Error>
    where
        MoveOf<E>: PartialEq,
    {
        self.play_in(mv.summand, &mv.mv)
    }

    pub(crate) fn play_in(&mut self, summand: usize, mv: &MoveOf<E>) -> Result<(), Error>
    where
        MoveOf<E>: PartialEq,
    {
        play_in(self.engine.rules(), &mut self.positions, &mut self.copies, summand, mv)
    }
}

pub(crate) fn moves_in<'a, G: ImpartialGame>(
    game: &'a G,
    positions: &'a [G::Position],
) -> impl Iterator<Item = SumMove<G::Move>> + 'a {
    positions.iter().enumerate().flat_map(move |(summand, position)| {
        game.moves(position).map(move |mv| SumMove { summand, mv })
    })
}

/// Plays a move in one copy of a summand, if it is legal.
pub(crate) fn play_in<G: ImpartialGame>(
    game: &G,
    positions: &mut Vec<G::Position>,
    copies: &mut Vec<u64>,
    summand: usize,
    mv: &G::Move,
) -> Result<(), Error>
where
    G::Move: PartialEq,
{
    let Some(position) = positions.get(summand) else {
        let count = positions.len();
        return Err(Error::illegal(format!(
            "no summand {summand} in a sum of {count}, counted from 0"
        )));
    };
    let parts = game.try_play(position, mv)?;
    copies[summand] -= 1;
    let replaced = summand + usize::from(copies[summand] > 0)..summand + 1;
    positions.splice(replaced.clone(), parts.counted().map(|part| part.0.clone()));
    copies.splice(replaced, parts.counted().map(|part| part.1));
    Ok(())
}

impl<E: Engine> fmt::Debug for Sum<E>
where
    PositionOf<E>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summands = self.positions.iter().zip(self.copies.iter().copied());
        crate::game::Parts::from_copies(summands).fmt(f)
    }
}
