//! Any game in misère play.

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};
use crate::limits::Limits;
use crate::misere::forms::{Forms, Id};
use crate::misere::genus::Genus;
use crate::misere::translate::Translation;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::sum::engine::until_error;
use crate::sum::many::{moves_in, play_in};
use crate::sum::SumMove;

/// Solves a game in misère play, with no change to the game.
///
/// It reduces each part to its canonical form, and plays out sums of those. Closed forms and
/// other hooks of normal play are never consulted. A finished game is a win with no move.
///
/// # Cost
///
/// Every reachable part is visited once, and so is every reachable sum of forms. Sums make this
/// exponential in general; for a heap game, a [`Quotient`](crate::misere::Quotient) avoids them.
///
/// # Errors
///
/// As for [`Solver`](crate::Solver), and [`Error::TooLarge`] for over 2^24 copies of a part.
///
/// ```
/// use impartial::{games::Kayles, misere::MisereSolver};
///
/// let mut solver = MisereSolver::new(Kayles::<u32>::new());
/// assert!(solver.outcome(&9)?.is_loss());
/// assert!(solver.sum([5, 8]).winning_move()?.is_some());
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct MisereSolver<G: ImpartialGame> {
    game: G,
    forms: Forms,
    translation: Translation<G::Position>,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// A solver that knows nothing yet, with the default [`Limits`].
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, forms: Forms::new(), translation: Translation::new() }
    }

    /// Replaces the limits, and keeps what is known.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.forms = self.forms.with_limits(limits);
        self
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    fn begin_query(&mut self) {
        self.forms.begin_query();
        self.translation.cycle.clear();
    }

    fn sum_value(
        &mut self,
        positions: &[G::Position],
        copies: &[u64],
    ) -> Result<MisereValue, Error> {
        self.begin_query();
        let sum = self.translation.sum(
            &self.game,
            &mut self.forms,
            positions.iter().cloned().zip(copies.iter().copied()),
        )?;
        self.forms.value_of(sum)
    }

    fn sum_winning_moves<'a>(
        &'a mut self,
        positions: &'a [G::Position],
        copies: &'a [u64],
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a {
        let value = self.sum_value(positions, copies);
        let movable = if value.as_ref().is_ok_and(|value| value.outcome().is_win()) {
            positions
        } else {
            &[]
        };
        let Self { game, forms, translation } = self;
        let game = &*game;
        let moves = moves_in(game, movable);
        let mut others: (usize, Vec<Id>) = (usize::MAX, Vec::new());
        let mut check = move |found: SumMove<G::Move>| {
            if others.0 != found.summand {
                let rest = (0..positions.len()).map(|index| {
                    (positions[index].clone(), copies[index] - u64::from(index == found.summand))
                });
                others = (found.summand, translation.sum(game, forms, rest)?);
            }
            let mut sum = translation.sum(
                game,
                forms,
                game.play_copies(&positions[found.summand], &found.mv),
            )?;
            sum.extend(&others.1);
            Ok(forms.value_of(sum)?.outcome().is_loss().then_some(found))
        };
        until_error(
            value
                .err()
                .map(Err)
                .into_iter()
                .chain(moves.filter_map(move |found| check(found).transpose())),
        )
    }

    /// The misère value of `position`. See [`MisereSolver`] for the cost and the errors.
    pub fn value(&mut self, position: &G::Position) -> Result<MisereValue, Error> {
        self.sum_value(std::slice::from_ref(position), &[1])
    }

    /// Whether the player to move wins, at the cost of [`value`](Self::value) and with its errors.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.value(position).map(MisereValue::outcome)
    }

    /// The genus of `position`, at about the cost of [`value`](Self::value) and with its errors.
    pub fn genus(&mut self, position: &G::Position) -> Result<Genus, Error> {
        self.begin_query();
        let id = self.translation.whole(&self.game, &mut self.forms, position.clone())?;
        self.forms.genus(self.forms.handle(id))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost
    /// or finished.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.winning_moves(position).next().transpose()
    }

    /// Every move to a lost position, lazily and in the order of [`ImpartialGame::moves`]. An
    /// error is the last item.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        self.sum_winning_moves(std::slice::from_ref(position), &[1])
            .map(|found| found.map(|found| found.mv))
    }

    /// The sum of many positions of this game. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> MisereSum<'_, G> {
        let positions: Vec<_> = positions.into_iter().collect();
        MisereSum { solver: self, copies: vec![1; positions.len()], positions }
    }

    /// After [`Error::Cycle`], the positions of the cycle, as [`Solver::cycle`](crate::Solver::cycle).
    pub fn cycle(&self) -> &[G::Position] {
        &self.translation.cycle
    }

    /// The number of positions and sums that have been evaluated, in all queries.
    pub fn steps(&self) -> u64 {
        self.forms.earlier_steps + self.forms.steps + self.forms.sums.solved
    }
}

impl<G: ImpartialGame + fmt::Debug> fmt::Debug for MisereSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MisereSolver")
            .field("game", &self.game)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}

/// Many positions of one game in misère play: the counterpart of [`Sum`](crate::sum::Sum), with
/// the costs and errors of [`MisereSolver`].
#[must_use]
pub struct MisereSum<'a, G: ImpartialGame> {
    solver: &'a mut MisereSolver<G>,
    positions: Vec<G::Position>,
    copies: Vec<u64>,
}

impl<G: ImpartialGame> MisereSum<'_, G> {
    /// The rules.
    pub fn game(&self) -> &G {
        &self.solver.game
    }

    /// The summands.
    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    /// How many copies of each summand there are: one, unless a move left more.
    pub fn copies(&self) -> &[u64] {
        &self.copies
    }

    /// Every legal move, lazily and summand by summand. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = SumMove<G::Move>> + '_ {
        moves_in(&self.solver.game, &self.positions)
    }

    /// The misère value of the whole sum.
    pub fn value(&mut self) -> Result<MisereValue, Error> {
        self.solver.sum_value(&self.positions, &self.copies)
    }

    /// Whether the player to move wins.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        self.value().map(MisereValue::outcome)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost sum, lazily and summand by summand. An error is the last item.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + '_ {
        self.solver.sum_winning_moves(&self.positions, &self.copies)
    }

    /// Plays a move, or gives [`Error::IllegalMove`], as [`Sum::play`](crate::sum::Sum::play).
    pub fn play(&mut self, mv: &SumMove<G::Move>) -> Result<(), Error>
    where
        G::Move: PartialEq,
    {
        play_in(&self.solver.game, &mut self.positions, &mut self.copies, mv.summand, &mv.mv)
    }
}

impl<G: ImpartialGame> fmt::Debug for MisereSum<'_, G>
where
    G::Position: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Parts::from_copies(self.positions.iter().zip(self.copies.iter().copied())).fmt(f)
    }
}
