//! Any game in misère play.

use std::fmt;

use crate::error::Error;
use crate::game::remoteness::Remoteness;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::misere::forms::Forms;
use crate::misere::genus::Genus;
use crate::misere::query::{vet, Backlog, Context};
use crate::misere::sums::FormSum;
use crate::misere::translate::Translation;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::solver::evaluator::Evaluator;
use crate::sum::solved::Listed;
use crate::sum::summands::View;
use crate::sum::trials::count;

/// Solves a game in misère play, with no change to the game.
///
/// It reduces each part to its canonical form, and plays out sums of those. Only to say who wins a
/// game that never falls into parts does it need no forms. Closed forms and other hooks of normal play are never consulted. A finished game is a win with no move.
///
/// # Complexity
///
/// Every reachable part is visited once, and so is every reachable sum of forms. Sums make this
/// exponential in general; for a heap game, a [`Quotient`](crate::misere::Quotient) avoids them.
///
/// # Errors
///
/// As for [`Solver`](crate::Solver), and [`Error::TooLarge`] for over 2^24 copies of a part.
///
/// # Examples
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
    pub(super) game: G,
    pub(super) forms: Forms,
    pub(super) translation: Translation<G::Position>,
    /// The outcomes of parts that stand alone, which need no forms.
    pub(super) outcomes: Evaluator<G::Position>,
    /// `None` until a query needs it.
    pub(super) remoteness: Option<Box<Remoteness<G::Position>>>,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// A solver that knows nothing yet, with the default [`Limits`].
    #[must_use]
    pub fn new(game: G) -> Self {
        Self {
            game,
            forms: Forms::new(),
            translation: Translation::new(),
            outcomes: Evaluator::new(),
            remoteness: None,
        }
    }

    /// Replaces the limits, and keeps what is known.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a solver that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.forms.set_limits(limits);
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    fn context(&mut self) -> Context<'_, G, &mut Forms> {
        Context { game: &self.game, translation: &mut self.translation, forms: &mut self.forms }
    }

    pub(super) fn begin_query(&mut self) {
        self.forms.begin_query();
        self.translation.cycle.clear();
    }

    /// Begins a query for the value of a sum, whose forms are `whole` but for a backlog.
    pub(super) fn sum_value(
        &mut self,
        view: View<'_, G::Position>,
        backlog: &mut Backlog<G::Position>,
        whole: &mut FormSum,
    ) -> Result<MisereValue, Error> {
        self.begin_query();
        self.context().update(view, backlog, whole)?;
        self.forms.value_of(whole)
    }

    /// Begins a query for the outcome of a sum. Unless that is one position, `whole` then has its forms.
    pub(super) fn sum_outcome(
        &mut self,
        view: View<'_, G::Position>,
        backlog: &mut Backlog<G::Position>,
        whole: &mut FormSum,
    ) -> Result<Outcome, Error> {
        match view.only() {
            Some(position) => self.outcome(position),
            None => self.sum_value(view, backlog, whole).map(MisereValue::outcome),
        }
    }

    /// The winning moves of a sum whose outcome has just been asked for.
    pub(super) fn sum_winning_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        outcome: Result<Outcome, Error>,
        whole: FormSum,
    ) -> Listed<'a, G::Move> {
        match view.only() {
            Some(position) => Box::new(self.lone_winning_moves(position, outcome)),
            None => {
                let whole = outcome.map(|outcome| outcome.is_win().then_some(whole));
                Box::new(self.context().winning_moves(view, whole))
            }
        }
    }

    /// The misère value of `position`. [`MisereSolver`] gives the cost.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn value(&mut self, position: &G::Position) -> Result<MisereValue, Error> {
        self.sum_value(View::lone(position), &mut Backlog::Everything, &mut FormSum::default())
    }

    /// Whether the player to move wins.
    ///
    /// While every move leaves one part at most, it stops at the first lost option of each position.
    /// In any other game it has the cost of [`value`](Self::value).
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.begin_query();
        vet(&self.game, std::slice::from_ref(position))?;
        self.apart().outcome([(position.clone(), 1)])
    }

    /// The genus of `position`, at about the cost of [`value`](Self::value).
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn genus(&mut self, position: &G::Position) -> Result<Genus, Error> {
        self.begin_query();
        vet(&self.game, std::slice::from_ref(position))?;
        let id = self.translation.whole(&self.game, &mut self.forms, position.clone())?;
        self.forms.genus(self.forms.handle(id))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the position is lost
    /// or finished.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::{Nim, Take};
    /// use impartial::misere::MisereSolver;
    ///
    /// assert_eq!(MisereSolver::new(Nim::<u8>::new()).winning_move(&5)?, Some(Take(4)));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        self.winning_moves(position).next().transpose()
    }

    /// Every move to a lost position, lazily and in the order of [`ImpartialGame::moves`]. An
    /// error is the last item.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        let outcome = self.outcome(position);
        self.lone_winning_moves(position, outcome).map(|found| found.map(|found| found.mv))
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// Those of every query of a [`MisereSolver`]: a cycle, a limit, or a game or position that it
    /// refuses.
    pub fn count_winning_moves(&mut self, position: &G::Position) -> Result<u64, Error> {
        count(self.winning_moves(position))
    }

    /// After [`Error::Cycle`], the positions of the cycle, as [`Solver::cycle`](crate::Solver::cycle).
    pub fn cycle(&self) -> &[G::Position] {
        &self.translation.cycle
    }

    /// The steps of all queries: one for each position and each sum whose options were examined.
    pub fn steps(&self) -> u64 {
        self.forms.steps() + self.outcomes.agenda.solved
    }
}

impl<G: ImpartialGame + Clone> Clone for MisereSolver<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            forms: self.forms.duplicate(),
            translation: self.translation.clone(),
            outcomes: self.outcomes.clone(),
            remoteness: self.remoteness.clone(),
        }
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
