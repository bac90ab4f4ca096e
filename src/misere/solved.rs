//! Misère sums that only look things up, in a solver or in a quotient.
//!
//! Both give each part a class, and tell the outcome of a sum from the classes of its parts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use crate::error::Error;
use crate::game::vetting::lone_part;
use crate::game::{ImpartialGame, Parts};
use crate::hash::Map;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::misere::query::vet;
use crate::misere::solver::MisereSolver;
use crate::misere::sums::FormSum;
use crate::outcome::Outcome;
use crate::sum::playable::{Board, Playable};
use crate::sum::solved::{Listed, MOST_PASSED_OVER};
use crate::sum::summands::{SumMove, Summands, Undo};
use crate::sum::trials::{count, passing_moves, Candidate};

/// How many parts of a sum have each class.
pub(super) type Census = BTreeMap<u32, u64>;

/// A table that answers misère questions through a shared reference.
pub trait Classify<G: ImpartialGame> {
    fn ruleset(&self) -> &G;

    fn bounds(&self) -> &Limits;

    /// The class of a part, if it has been met.
    fn class_of(&self, part: &G::Position) -> Option<u32>;

    fn outcome_of_census(&self, census: &Census) -> Result<Outcome, Error>;

    /// The outcome of a part that stands alone, if that is known without its class.
    fn outcome_of_part(&self, _: &G::Position) -> Option<Outcome> {
        None
    }
}

impl<G: ImpartialGame> Classify<G> for MisereSolver<G> {
    fn ruleset(&self) -> &G {
        &self.game
    }

    fn bounds(&self) -> &Limits {
        self.forms.limits()
    }

    fn class_of(&self, part: &G::Position) -> Option<u32> {
        *self.translation.forms.get(part)?
    }

    fn outcome_of_census(&self, census: &Census) -> Result<Outcome, Error> {
        let mut sum = FormSum::default();
        for (&id, &copies) in census {
            sum.add(id, copies);
        }
        // The solver may have met this sum only as an option, which it turned into one form.
        let as_one_form = |_| self.forms.recalled_sum(&sum).ok_or(Error::Unsolved);
        self.forms.recalled_value(&sum).map(|value| value.outcome()).or_else(as_one_form)
    }

    fn outcome_of_part(&self, part: &G::Position) -> Option<Outcome> {
        self.outcomes.stored_outcome(&self.game, part)
    }
}

/// Adds the classes of some summands to a census, or takes them out.
fn recount<G: ImpartialGame>(
    table: &impl Classify<G>,
    census: &mut Census,
    summands: impl IntoIterator<Item = (G::Position, u64)>,
    change: fn(u64, u64) -> Option<u64>,
) -> Result<(), Error> {
    for (whole, copies) in summands.into_iter().filter(|&(_, copies)| copies > 0) {
        for part in table.ruleset().split(whole) {
            let count = census.entry(table.class_of(&part).ok_or(Error::Unsolved)?).or_default();
            *count = change(*count, copies).ok_or(Error::TooLarge {
                what: "the number of copies of a part",
                size: u128::from(*count) + u128::from(copies),
                most: u64::MAX.into(),
            })?;
        }
    }
    Ok(())
}

/// The census once some summands have gone and others have come.
fn exchanged<G: ImpartialGame>(
    table: &impl Classify<G>,
    census: &Census,
    gone: impl IntoIterator<Item = (G::Position, u64)>,
    come: impl IntoIterator<Item = (G::Position, u64)>,
) -> Result<Census, Error> {
    let mut census = census.clone();
    recount(table, &mut census, gone, u64::checked_sub)?;
    recount(table, &mut census, come, u64::checked_add)?;
    Ok(census)
}

/// The outcome of some summands with nothing beside them.
fn outcome_alone<G: ImpartialGame>(
    table: &impl Classify<G>,
    summands: impl IntoIterator<Item = (G::Position, u64)>,
) -> Result<Outcome, Error> {
    let summands = Vec::from_iter(summands);
    let part = lone_part(table.ruleset(), summands.clone());
    match part.and_then(|part| table.outcome_of_part(&part)) {
        Some(outcome) => Ok(outcome),
        None => table.outcome_of_census(&exchanged(table, &Census::new(), [], summands)?),
    }
}

/// A misère sum that only looks up what its table knows already. The table `T` is a
/// [`MisereSolver`] or a [`GameQuotient`](crate::misere::GameQuotient).
///
/// It holds a shared reference, so any number of threads can each play a sum from one table.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, misere::MisereSolver, Error};
///
/// let mut solver = MisereSolver::new(Kayles::<u32>::new());
/// solver.sum([5, 8]).outcome()?;
/// assert!(solver.solved_sum([5, 8]).winning_move()?.is_some());
/// assert_eq!(solver.solved_sum([9]).outcome(), Err(Error::Unsolved));
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// Each query gives [`Error::Unsolved`] where the table lacks what it needs. A listing of moves
/// also obeys the table's [`Limits`].
#[must_use]
pub struct SolvedMisereSum<'a, G: ImpartialGame, T> {
    table: &'a T,
    summands: Summands<G::Position>,
    /// Kept up to date move by move, once a query has made it.
    census: Option<Census>,
    limits: Limits,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// The sum of `positions`, answered only from what this solver has solved. Takes O(n).
    ///
    /// After [`value`](Self::value) it knows every part below. After [`outcome`](Self::outcome) or
    /// [`winning_move`](Self::winning_move) it may know no more than the winner needs in order to win.
    pub fn solved_sum(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> SolvedMisereSum<'_, G, Self> {
        SolvedMisereSum::over(self, positions)
    }
}

impl<'a, G: ImpartialGame, T: Classify<G>> SolvedMisereSum<'a, G, T> {
    pub(super) fn over(table: &'a T, positions: impl IntoIterator<Item = G::Position>) -> Self {
        let limits = table.bounds().clone();
        Self { table, summands: Summands::new(positions), census: None, limits }
    }

    /// The summands.
    pub fn positions(&self) -> &[G::Position] {
        self.summands.positions()
    }

    /// How many copies of each summand there are: one, unless a move left more.
    pub fn copies(&self) -> &[u64] {
        self.summands.view().copies
    }

    /// The summands with their numbers of copies. With the feature `serde`, they can be stored.
    pub fn to_parts(&self) -> Parts<G::Position> {
        Parts::from_copies(self.summands.view().counted())
    }

    /// Every legal move, lazily and summand by summand. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = SumMove<G::Move>> + '_ {
        self.summands.view().moves(self.table.ruleset())
    }

    fn current_census(&mut self) -> Result<Census, Error> {
        if self.census.is_none() {
            vet(self.table.ruleset(), self.positions())?;
            let summands = self.summands.view().counted();
            self.census = Some(exchanged(self.table, &Census::new(), [], summands)?);
        }
        Ok(self.census.clone().unwrap_or_default())
    }

    /// Whether the player to move wins. The first query takes O(n), and later ones O(classes).
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the table lacks what the query needs.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        let view = self.summands.view();
        if view.only().is_some() {
            vet(self.table.ruleset(), view.positions)?;
            return outcome_alone(self.table, view.counted());
        }
        self.table.outcome_of_census(&self.current_census()?)
    }

    /// A move that is known to win, or `None` if the sum is lost or finished.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the table lacks what the query needs.
    pub fn winning_move(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        let first = self.winning_moves().next().transpose();
        let (Err(Error::Unsolved), Some(position)) = (&first, self.summands.view().only()) else {
            return first;
        };
        // The solver stops at one lost option, and may not have looked at those before it.
        let game = self.table.ruleset();
        let wins = |mv: &G::Move| {
            outcome_alone(self.table, game.play_copies(position, mv)) == Ok(Outcome::Loss)
        };
        let mv = game.moves(position).take(MOST_PASSED_OVER).find(wins);
        mv.map_or(first, |mv| Ok(Some(SumMove { summand: 0, mv })))
    }

    /// Every move to a lost sum, lazily and summand by summand. An error is the last item.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the table lacks what the query needs.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + '_ {
        self.boxed_winning_moves()
    }

    /// The box hides the lifetime of the table, which Rust 1.75 lets no `impl` type capture.
    fn boxed_winning_moves(&mut self) -> Listed<'_, G::Move> {
        let outcome = self.outcome();
        let census = self.census.clone().unwrap_or_default();
        let table = self.table;
        let game = table.ruleset();
        let view = self.summands.view();
        let summands =
            outcome.map(|outcome| if outcome.is_win() { view.unfinished() } else { 0..0 });
        // Equal summands have the same winning moves, so one that had none stands for them all.
        let barren = Rc::new(RefCell::new(Map::default()));
        let fruitful = Rc::clone(&barren);
        let open = move |_: &mut Meter, summand: usize| {
            let position = &view.positions[summand];
            let is_barren = *barren.borrow().get(position).unwrap_or(&false);
            barren.borrow_mut().entry(position).or_insert(true);
            let moves = (!is_barren).then(|| game.moves(position));
            Ok(moves.into_iter().flatten().map(Candidate::Untested))
        };
        let passes = move |_: &mut Meter, found: &SumMove<G::Move>, _| {
            let position = &view.positions[found.summand];
            let left = game.play_copies(position, &found.mv);
            if view.only().is_some() {
                return Ok(outcome_alone(table, left)?.is_loss());
            }
            let after = exchanged(table, &census, [(position.clone(), 1)], left)?;
            let wins = table.outcome_of_census(&after)?.is_loss();
            if wins {
                fruitful.borrow_mut().insert(position, false);
            }
            Ok(wins)
        };
        Box::new(passing_moves(Meter::new(self.limits.clone()), summands, open, passes))
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolved`] where the table lacks what the query needs.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    /// Plays a move, as [`Sum::play`](crate::sum::Sum::play).
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if there is no such move. The sum is then unchanged.
    pub fn play(&mut self, mv: &SumMove<G::Move>) -> Result<(), Error>
    where
        G::Move: PartialEq,
    {
        self.make(mv, false).map(drop)
    }

    fn exchange(
        &mut self,
        gone: impl IntoIterator<Item = (G::Position, u64)>,
        come: impl IntoIterator<Item = (G::Position, u64)>,
    ) {
        let census = self.census.take();
        self.census = census.and_then(|census| exchanged(self.table, &census, gone, come).ok());
    }
}

impl<G: ImpartialGame, T: Classify<G>> Playable for SolvedMisereSum<'_, G, T>
where
    G::Move: PartialEq,
{
    type Move = SumMove<G::Move>;
    type Undo = Undo<G::Position>;

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        self.summands.take_back(&undo)?;
        self.exchange(undo.played.left(), [(undo.played.from.clone(), 1)]);
        Ok(())
    }
}

impl<G: ImpartialGame, T: Classify<G>> Board<SumMove<G::Move>, Undo<G::Position>>
    for SolvedMisereSum<'_, G, T>
where
    G::Move: PartialEq,
{
    fn breadth(&self) -> usize {
        self.positions().len()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = SumMove<G::Move>> + '_> {
        Box::new(self.summands.view().skipping(pick).moves(self.table.ruleset()))
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(&mut self, mv: &SumMove<G::Move>, is_listed: bool) -> Result<Undo<G::Position>, Error> {
        let game = self.table.ruleset();
        let left = self.summands.left_by(game, mv.summand, &mv.mv, is_listed)?;
        let undo = self.summands.apply(game, mv.summand, left);
        self.exchange([(undo.played.from.clone(), 1)], undo.played.left());
        Ok(undo)
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.limits = edit(self.limits.clone());
    }
}

impl<G: ImpartialGame, T> fmt::Debug for SolvedMisereSum<'_, G, T>
where
    G::Position: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.summands, f)
    }
}
