//! Running the laws on random cases, and shrinking a failure.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug};

use proptest::prelude::any;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};

use crate::game::ImpartialGame;
use crate::laws::brute::Stop;
use crate::laws::hooks::Hooks;
use crate::laws::theory::Theory;

/// A claim about positions G, H and K of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Every optional method agrees with `moves` and `play`, wherever play can go from G.
    HooksAgree,
    /// The value of G is zero exactly when minimax loses it.
    ZeroIsLoss,
    /// The literal sum G + H has the XOR of their values.
    SumIsXor,
    /// G plus the nim-heap of its value is lost.
    NimHeapCancels,
    /// G + H and H + G both have the value of the literal sum.
    SumsCommute,
    /// (G + H) + K and G + (H + K) both have the value of the literal sum.
    SumsAssociate,
    /// Adding the game with no moves changes nothing.
    EmptyIsNeutral,
    /// G + H + H has the outcome of G.
    PairsCancel,
    /// The second player wins G + G by copying each move.
    MirrorWins,
    /// Following the solver's winning moves in G + H beats any opponent.
    WinningMovesWin,
}

impl Law {
    /// Every law, in the order in which [`Laws::check`] takes them.
    pub const ALL: &'static [Self] = &[
        Self::HooksAgree,
        Self::ZeroIsLoss,
        Self::SumIsXor,
        Self::NimHeapCancels,
        Self::SumsCommute,
        Self::SumsAssociate,
        Self::EmptyIsNeutral,
        Self::PairsCancel,
        Self::MirrorWins,
        Self::WinningMovesWin,
    ];

    fn arity(self) -> usize {
        match self {
            Self::SumsAssociate => 3,
            Self::SumIsXor | Self::SumsCommute | Self::PairsCancel | Self::WinningMovesWin => 2,
            _ => 1,
        }
    }
}

/// A law that does not hold, or could not be checked.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation<P> {
    /// The law.
    pub law: Law,
    /// The smallest counterexample found: G, H and K, as many as the law names.
    /// Empty if the law could not be checked.
    pub positions: Vec<P>,
    /// What went wrong.
    pub reason: String,
}

impl<P: Debug> fmt::Display for Violation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.positions.is_empty() { "could not be checked" } else { "fails" };
        write!(f, "{:?} {verdict}", self.law)?;
        for (name, position) in [" for G", ", H", ", K"].iter().zip(&self.positions) {
            write!(f, "{name} = {position:?}")?;
        }
        write!(f, ": {}", self.reason)
    }
}

/// The same as `Display`, so that `unwrap` reads well.
impl<P: Debug> Debug for Violation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: Debug> std::error::Error for Violation<P> {}

/// Checks a game against the [`Law`]s, on positions from a proptest strategy.
///
/// Sums are played out, so keep the positions small. A case that needs more than 200,000 options
/// is skipped, and a law fails if over three quarters of its cases are.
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
    cases: u32,
    seed: u64,
}

impl<G: ImpartialGame, S: Strategy<Value = G::Position>> Laws<G, S>
where
    G::Position: Debug,
    G::Move: PartialEq + Debug,
{
    /// 64 cases a law, from the seed 0.
    pub fn new(game: G, positions: S) -> Self {
        Self { game, positions, cases: 64, seed: 0 }
    }

    /// Sets the number of cases for each law, at least one.
    pub fn with_cases(mut self, cases: u32) -> Self {
        self.cases = cases.max(1);
        self
    }

    /// Sets the seed. The same seed gives the same cases.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Checks every law.
    ///
    /// # Errors
    ///
    /// The first law that fails, with its smallest counterexample.
    pub fn check(&self) -> Result<(), Violation<G::Position>> {
        let mut judge = Judge::new(&self.game);
        Law::ALL.iter().try_for_each(|&law| self.run(&mut judge, law))
    }

    /// Checks one law.
    ///
    /// # Errors
    ///
    /// Its smallest counterexample.
    pub fn check_law(&self, law: Law) -> Result<(), Violation<G::Position>> {
        self.run(&mut Judge::new(&self.game), law)
    }

    fn run(&self, judge: &mut Judge<'_, G>, law: Law) -> Result<(), Violation<G::Position>> {
        let config = Config { cases: self.cases, failure_persistence: None, ..Config::default() };
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &self.seed.to_le_bytes().repeat(4));
        let cases = (proptest::collection::vec(&self.positions, law.arity()), any::<u64>());
        let (shared, checked) = (RefCell::new(judge), Cell::new(0));
        let result = TestRunner::new_with_rng(config, random).run(&cases, |(positions, seed)| {
            match shared.borrow_mut().case(law, &positions, seed) {
                Ok(()) => checked.set(checked.get() + 1),
                Err(Stop::TooLarge) => {}
                Err(Stop::Broken(reason)) => return Err(TestCaseError::fail(reason)),
            }
            Ok(())
        });
        let reason = match result {
            Ok(()) if checked.get() >= self.cases.div_ceil(4) => return Ok(()),
            Ok(()) => format!(
                "only {} of {} cases were small enough to play out; use smaller positions",
                checked.get(),
                self.cases
            ),
            Err(TestError::Abort(reason)) => reason.to_string(),
            Err(TestError::Fail(reason, (positions, seed))) => {
                let violation = Violation { law, positions, reason: reason.to_string() };
                return Err(shared.into_inner().descend(violation, seed));
            }
        };
        Err(Violation { law, positions: Vec::new(), reason })
    }
}

struct Judge<'a, G: ImpartialGame> {
    theory: Theory<'a, G>,
    hooks: Hooks<G::Position>,
}

impl<'a, G: ImpartialGame> Judge<'a, G>
where
    G::Position: Debug,
    G::Move: PartialEq + Debug,
{
    fn new(game: &'a G) -> Self {
        Self { theory: Theory::new(game), hooks: Hooks::new() }
    }

    fn case(&mut self, law: Law, at: &[G::Position], seed: u64) -> Result<(), Stop> {
        let theory = &mut self.theory;
        theory.brute.begin_case();
        match law {
            Law::HooksAgree => self.hooks.check(&mut theory.brute, &at[0]),
            Law::ZeroIsLoss => theory.zero_is_loss(&at[0]),
            Law::SumIsXor => theory.sum_is_xor(&at[0], &at[1]),
            Law::NimHeapCancels => theory.nim_heap_cancels(&at[0]),
            Law::SumsCommute => theory.commutes(&at[0], &at[1]),
            Law::SumsAssociate => theory.associates(&at[0], &at[1], &at[2]),
            Law::EmptyIsNeutral => theory.empty_is_neutral(&at[0]),
            Law::PairsCancel => theory.pairs_cancel(&at[0], &at[1]),
            Law::MirrorWins => theory.mirror_wins(&at[0], seed),
            Law::WinningMovesWin => theory.winning_moves_win(&at[0], &at[1], seed),
        }
    }

    /// A strategy shrinks by bisection, which can pass over a smaller failure. So each position
    /// is then replaced by the earliest one that play reaches from it and that still fails.
    fn descend(&mut self, mut best: Violation<G::Position>, seed: u64) -> Violation<G::Position> {
        for slot in 0..best.positions.len() {
            self.theory.brute.begin_case();
            let smaller = survive(|| self.theory.brute.reachable(&best.positions[slot]).ok());
            for position in smaller.flatten().into_iter().flatten().take(1000) {
                let mut positions = best.positions.clone();
                positions[slot] = position;
                match survive(|| self.case(best.law, &positions, seed)) {
                    Some(Ok(()) | Err(Stop::TooLarge)) => continue,
                    Some(Err(Stop::Broken(reason))) => best.reason = reason,
                    None => {}
                }
                best.positions = positions;
                break;
            }
        }
        best
    }
}

/// A game that panicked under proptest will do so again while its counterexample shrinks.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}
