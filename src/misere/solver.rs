//! Any game in misère play.

use std::fmt;

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::engine::solved::Solved;
use crate::error::Error;
use crate::game::vetting::vet_sum;
use crate::game::{HeapView, ImpartialGame};
use crate::limits::Limits;
use crate::misere::best_play::Filling;
use crate::misere::by_forms::{Findings, FormReader, FormSolver};
use crate::misere::by_heaps::{AsHeaps, ByNimRule};
use crate::misere::forms::Forms;
use crate::misere::genus::Genus;
use crate::misere::judge::MisereJudge;
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::play::remoteness::Remoteness;
use crate::sum::Sum;

/// Solves a game in misère play, with no change to the game.
///
/// It reduces each part to its canonical form, and plays out sums of those. Only to say who wins a
/// game that never falls into parts does it need no forms, and Nim it solves by its rule. Closed forms
/// and other hooks of normal play are never consulted. A finished game is a win with no move.
///
/// # Complexity
///
/// Every reachable part is visited once, and so is every reachable sum of forms. Sums make this
/// exponential in general; for a heap game, a [`Quotient`](crate::misere::Quotient) avoids them.
///
/// # Errors
///
/// As for [`Solver`](crate::Solver), and [`Error::TooLarge`] for over 2^24 copies of a part or
/// a value from 2^32 on.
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
    pub(super) findings: Findings<G::Position>,
    /// The game's view of itself, if it is Nim.
    pub(super) as_nim: Option<HeapView<G::Position, G::Move>>,
    /// `None` until a query needs it.
    pub(super) remoteness: Option<Box<Remoteness<G::Position>>>,
    /// A call of `solve_all` that a step limit or a cancel has stopped.
    pub(super) filling: Option<Box<Filling<G::Position>>>,
    paused: Paused<G::Position, MisereValue>,
}

impl<G: ImpartialGame> MisereSolver<G> {
    /// A solver that knows nothing yet, with the default [`Limits`].
    #[must_use]
    pub fn new(game: G) -> Self {
        Self {
            as_nim: game.heap_view().filter(|view| view.code.is_nim()),
            game,
            forms: Forms::new(),
            findings: Findings::new(),
            remoteness: None,
            filling: None,
            paused: Paused(None),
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

    /// Begins a query that takes no judge.
    pub(super) fn begin_at(&mut self, positions: &[G::Position]) -> Result<(), Error> {
        self.begin_query(positions)?;
        vet_sum(&self.game, positions, false)
    }

    /// The misère value of `position`. [`MisereSolver`] gives the cost.
    pub fn value(&mut self, position: &G::Position) -> Result<MisereValue, Error> {
        Engine::value(self, position)
    }

    /// Whether the player to move wins.
    ///
    /// While every move leaves one part at most, it stops at the first lost option of each position.
    /// In any other game it has the cost of [`value`](Self::value).
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        Engine::outcome(self, position)
    }

    /// The genus of `position`, at about the cost of [`value`](Self::value).
    pub fn genus(&mut self, position: &G::Position) -> Result<Genus, Error> {
        self.begin_at(std::slice::from_ref(position))?;
        if let Some(view) = &self.as_nim {
            let heap = (view.size)(position);
            Error::check_size("a misère value", heap, u32::MAX.into())?;
            return Ok(Genus::of_nim_heap(heap as u32));
        }
        let id = self.findings.translation.whole(&self.game, &mut self.forms, position.clone())?;
        self.forms.genus(self.forms.handle(id))
    }

    /// A move to a lost position, or `None` if there is none, as [`Engine::winning_move`].
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        Engine::winning_move(self, position)
    }

    /// Every move to a lost position, lazily and in the order of [`ImpartialGame::moves`].
    pub fn winning_moves<'a>(
        &'a mut self,
        position: &'a G::Position,
    ) -> impl Iterator<Item = Result<G::Move, Error>> + 'a {
        Engine::winning_moves(self, position)
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&mut self, position: &G::Position) -> Result<u64, Error> {
        Engine::count_winning_moves(self, position)
    }

    /// The sum of many positions of this game. Takes O(n).
    pub fn sum(&mut self, positions: impl IntoIterator<Item = G::Position>) -> Sum<&mut Self> {
        Sum::new(self, positions)
    }

    /// A read-only view of what this solver has solved, which any number of threads can use.
    ///
    /// A query solves only the sums that it needs. After [`solve_all`](Self::solve_all), the view
    /// answers a whole game, whoever plays what.
    pub fn solved(&self) -> Solved<&Self> {
        Solved::new(self)
    }

    /// The sum of `positions` over the view from [`solved`](Self::solved).
    pub fn solved_sum(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Sum<Solved<&Self>> {
        Sum::new(self.solved(), positions)
    }

    /// After [`Error::Cycle`], the positions of the cycle, as [`Solver::cycle`](crate::Solver::cycle).
    pub fn cycle(&self) -> &[G::Position] {
        &self.findings.translation.cycle
    }

    /// The steps of all queries: one for each position and each sum whose options were examined.
    pub fn steps(&self) -> u64 {
        self.forms.steps() + self.findings.outcomes.agenda.solved
    }
}

impl<G: ImpartialGame> Engine for MisereSolver<G> {
    type Game = G;
    type Value = MisereValue;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.forms.limits().clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        Self::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        Self::steps(self)
    }

    fn begin_query(&mut self, _: &[G::Position]) -> Result<(), Error> {
        self.forms.begin_query();
        self.findings.translation.cycle.clear();
        Ok(())
    }

    fn judge(&mut self) -> impl Judge<'_, G, MisereValue> + '_ {
        let Self { game, forms, findings, as_nim, .. } = self;
        let limits = forms.limits().clone();
        match as_nim {
            Some(view) => MisereJudge::new(game, ByNimRule(AsHeaps::Viewed(view)), limits),
            None => MisereJudge::new(game, FormSolver { game, findings, forms }, limits),
        }
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, G, MisereValue> + '_ {
        let Self { game, forms, findings, as_nim, .. } = self;
        match as_nim {
            Some(view) => MisereJudge::new(game, ByNimRule(AsHeaps::Viewed(view)), limits),
            None => MisereJudge::new(game, FormReader { game, findings, forms }, limits),
        }
    }

    fn paused(&mut self) -> &mut Paused<G::Position, MisereValue> {
        &mut self.paused
    }
}

impl<G: ImpartialGame + Clone> Clone for MisereSolver<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            forms: self.forms.duplicate(),
            findings: self.findings.clone(),
            as_nim: self.as_nim.clone(),
            filling: self.filling.clone(),
            paused: self.paused.clone(),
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
