//! The settings of a run of the laws, on a game of any type.

use std::fmt::Debug;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::game::ImpartialGame;
use crate::guess::{Guess, GuessError};
use crate::laws::cases::{run_case, run_laws, runner, Draws};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::judge::BUDGET;
use crate::laws::law::{Law, Repeat, Violation};
use crate::laws::report::{Coverage, Report};
use crate::laws::shrink::MOST_SHRINKS;
use crate::solver::Solver;

const CASES: u32 = 64;

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok()?.trim().parse().ok()
}

/// Checks a game against the [`Law`]s, on positions from a proptest strategy.
///
/// A case is played out in full if that takes no more than the [budget](Self::with_budget). A
/// larger one is *reduced*. Its hooks are checked one step deep, which needs only the position's
/// own moves. The other laws are checked on smaller positions that play reaches, or else with
/// closed forms standing in for the rest of the game. A law fails if over three quarters of its
/// cases lead to no check at all.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, laws::Laws, Nimber};
///
/// let game = from_fn(|&heap: &u32, options| {
///     for take in [1, 3, 4].into_iter().filter(|&take| take <= heap) {
///         options.push([heap - take]);
///     }
/// });
/// Laws::new(&game, 0..30u32).check()?;
///
/// let guess = game.with_known_value(|&heap| Some(Nimber::from(heap % 2)));
/// assert_eq!(Laws::new(guess, 0..30u32).check().unwrap_err().positions, [4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Laws<G, S> {
    game: G,
    positions: S,
    cases: Option<u32>,
    seed: Option<u64>,
    budget: usize,
}

impl<G: ImpartialGame, S: Strategy<Value = G::Position>> Laws<G, S>
where
    G::Position: Debug + 'static,
    G::Move: PartialEq + Debug + 'static,
{
    /// 64 cases a law, from the seed 0, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` is set.
    pub fn new(game: G, positions: S) -> Self {
        Self { game, positions, cases: None, seed: None, budget: BUDGET }
    }

    /// Sets the number of cases for each law, at least one.
    pub fn with_cases(mut self, cases: u32) -> Self {
        self.cases = Some(cases);
        self
    }

    /// Sets the seed. The same seed gives the same cases.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets how many moves and parts brute force may look at in one case. The default is 200,000.
    ///
    /// So that a run takes seconds, later cases get a 64th of it once their law has spent four
    /// budgets, or once the run has wasted three on cases that were too large.
    pub fn with_budget(mut self, moves: usize) -> Self {
        self.budget = moves;
        self
    }

    /// Checks every law.
    ///
    /// # Errors
    ///
    /// The first law that fails, with its smallest counterexample.
    pub fn check(&self) -> Result<(), Violation<G::Position>> {
        self.report().map(drop)
    }

    /// Checks every law, and says how thoroughly.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check).
    pub fn report(&self) -> Result<Report, Violation<G::Position>> {
        self.run(Law::ALL).map(Report)
    }

    /// Checks one law.
    ///
    /// # Errors
    ///
    /// Its smallest counterexample.
    pub fn check_law(&self, law: Law) -> Result<(), Violation<G::Position>> {
        self.run(&[law]).map(drop)
    }

    /// As [`Solver::check_guess`], on random positions. It shrinks a position where they differ.
    ///
    /// # Errors
    ///
    /// A small position where the guess is wrong, or where the solver failed.
    ///
    /// # Panics
    ///
    /// If the strategy's own filter rejects too many values, as in any proptest.
    pub fn check_guess<A: Guess>(
        &self,
        mut guess: impl FnMut(&G::Position) -> A,
    ) -> Result<(), GuessError<G::Position>> {
        let repeat = self.settings();
        let mut runner = runner(repeat.seed);
        let mut solver = Solver::new(&self.game);
        for _ in 0..repeat.cases {
            let mut tree =
                self.positions.new_tree(&mut runner).unwrap_or_else(|reason| panic!("{reason}"));
            let Err(mut smallest) = solver.check_guess([tree.current()], &mut guess) else {
                continue;
            };
            let mut has_next = smallest.error.is_none() && tree.simplify();
            for _ in 0..MOST_SHRINKS {
                if !has_next {
                    break;
                }
                has_next = match solver.check_guess([tree.current()], &mut guess) {
                    Err(smaller) if smaller.error.is_none() => {
                        smallest = smaller;
                        tree.simplify()
                    }
                    _ => tree.complicate(),
                };
            }
            return Err(smallest);
        }
        Ok(())
    }

    fn run(&self, laws: &[Law]) -> Result<Vec<Coverage>, Violation<G::Position>> {
        let positions = (&self.positions).prop_map(Hidden::position);
        let draw = |runner: &mut TestRunner| Ok(Box::new(positions.new_tree(runner)?) as _);
        run_laws(AnyGame(&self.game), Draws(&draw), laws, self.budget, self.settings())
            .map_err(shown)
    }

    fn settings(&self) -> Repeat {
        let cases = self.cases.or_else(|| setting("PROPTEST_CASES"));
        let seed = self.seed.or_else(|| setting("PROPTEST_RNG_SEED"));
        Repeat {
            cases: cases.unwrap_or(CASES).max(1),
            seed: seed.unwrap_or(0),
            needs_environment: cases != self.cases || seed != self.seed,
        }
    }
}

impl Law {
    /// Checks this law on one case, for use inside a `proptest!` block of your own. The law takes
    /// the first one, two or three `positions`, and [`HooksAgree`](Self::HooksAgree) takes them all.
    /// A case that a run with the default budget has reported fails here too.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, laws::Law};
    ///
    /// proptest::proptest!(|(g in 0..8u8, h in 0..8u8)| {
    ///     Law::SumIsXor.check(Kayles::new(), &[g, h])?;
    /// });
    /// ```
    ///
    /// # Errors
    ///
    /// The law fails, has too few positions, or can be checked on nothing that they lead to.
    pub fn check<G: ImpartialGame>(
        self,
        game: G,
        positions: &[G::Position],
    ) -> Result<(), Violation<G::Position>>
    where
        G::Position: Debug + 'static,
        G::Move: PartialEq + Debug + 'static,
    {
        let positions = Vec::from_iter(positions.iter().cloned().map(Hidden::position));
        run_case(AnyGame(&game), self, &positions).map_err(shown)
    }
}

fn shown<P: Clone + 'static>(violation: Violation<Hidden>) -> Violation<P> {
    let Violation { law, positions, reason, repeat } = violation;
    let positions = positions.iter().map(|position| position.shown::<P>().clone()).collect();
    Violation { law, positions, reason, repeat }
}
