//! The sum by its definition.

use crate::engine::view::SumMove;
use crate::error::Error;
use crate::game::vetting::vet_sum;
use crate::game::ImpartialGame;

/// The sum of positions of a game as one undivided position, played move by move.
///
/// It uses no XOR and none of the game's short cuts, so it is what the Sprague-Grundy theorem can be
/// tested against. Solving it takes time exponential in the number of summands. For different
/// games, take the literal sum of a tuple.
///
/// # Examples
///
/// ```
/// use impartial::{games::Nim, sum::LiteralSum, Solver};
///
/// let mut solver = Solver::new(LiteralSum::new(Nim::<u8>::new()));
/// assert_eq!(solver.grundy(&vec![3, 5, 7])?.get(), 3 ^ 5 ^ 7);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LiteralSum<G>(G);

impl<G: ImpartialGame> LiteralSum<G> {
    /// The game whose positions are lists of positions of `game`.
    pub const fn new(game: G) -> Self {
        Self(game)
    }
}

impl<G: ImpartialGame> ImpartialGame for LiteralSum<G> {
    type Position = Vec<G::Position>;
    type Move = SumMove<G::Move>;

    fn moves(&self, summands: &Self::Position) -> impl Iterator<Item = Self::Move> {
        summands.iter().enumerate().flat_map(|(summand, position)| {
            self.0.moves(position).map(move |mv| SumMove { summand, mv })
        })
    }

    fn play(
        &self,
        summands: &Self::Position,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = Self::Position> {
        let mut next = summands.clone();
        if let Some(position) = summands.get(mv.summand) {
            next.splice(mv.summand..=mv.summand, self.0.play(position, &mv.mv));
        }
        [next]
    }

    fn validate(&self, summands: &Self::Position) -> Result<(), Error> {
        vet_sum(&self.0, summands, true)
    }

    fn is_misere(&self) -> bool {
        self.0.is_misere()
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends()
    }

    fn working_bytes(
        &self,
        summands: &Self::Position,
        listed: usize,
        mv: Option<&Self::Move>,
    ) -> usize {
        let bytes = |position| self.0.working_bytes(position, listed, mv.map(|mv| &mv.mv));
        summands.iter().map(bytes).max().unwrap_or(0)
    }
}
