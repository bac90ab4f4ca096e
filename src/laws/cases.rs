//! Drawing the cases of a law, and judging each.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{Config, Reason, RngAlgorithm, TestRng, TestRunner};

use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::judge::{Breach, Judge, Verdict};
use crate::laws::law::{Law, Repeat, Violation};
use crate::laws::report::Coverage;
use crate::laws::shrink::{explain, Shrinker};

/// How many large cases are also simplified, and by how many steps at most.
const SIMPLIFIED_CASES: u32 = 4;
const SIMPLIFICATIONS: usize = 256;

type Drawn<'a> = Box<dyn ValueTree<Value = Hidden> + 'a>;

/// A user's strategy, which may borrow.
#[derive(Clone, Copy)]
pub(super) struct Draws<'a>(pub(super) &'a dyn Fn(&mut TestRunner) -> Result<Drawn<'a>, Reason>);

impl<'a> Strategy for Draws<'a> {
    type Tree = Drawn<'a>;
    type Value = Hidden;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        (self.0)(runner)
    }
}

impl fmt::Debug for Draws<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draws").finish_non_exhaustive()
    }
}

/// It only makes cases and never runs one, so proptest's settings for forking do not matter.
pub(super) fn runner(seed: u64) -> TestRunner {
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    TestRunner::new_with_rng(Config { failure_persistence: None, ..Config::default() }, random)
}

pub(super) fn run_laws(
    game: AnyGame<'_>,
    draws: Draws<'_>,
    laws: &[Law],
    budget: usize,
    repeat: Repeat,
) -> Result<Vec<Coverage>, Violation<Hidden>> {
    let mut judge = Judge::new(game, budget);
    laws.iter().map(|&law| run_law(&mut judge, draws, law, repeat)).collect()
}

fn run_law(
    judge: &mut Judge<'_>,
    draws: Draws<'_>,
    law: Law,
    repeat: Repeat,
) -> Result<Coverage, Violation<Hidden>> {
    let violation = |positions, reason| Violation { law, positions, reason, repeat: Some(repeat) };
    let mut runner = runner(repeat.seed);
    let strategy = vec(draws, law.arity());
    let mut coverage = Coverage { law, checked: 0, reduced: 0, skipped: 0 };
    judge.begin_law();
    for _ in 0..repeat.cases {
        let trees = strategy
            .new_tree(&mut runner)
            .and_then(|tree| Ok((tree, any::<u64>().new_tree(&mut runner)?)));
        let (mut tree, seed) = trees.map_err(|reason| violation(Vec::new(), reason.to_string()))?;
        let seed = seed.current();
        let mut verdict = judge.case(law, &tree.current(), seed);
        let is_large = matches!(verdict, Ok(Verdict::Reduced | Verdict::Skipped));
        if law == Law::HooksAgree
            && is_large
            && coverage.reduced + coverage.skipped < SIMPLIFIED_CASES
        {
            verdict = check_simpler(judge, &mut tree).and(verdict);
        }
        match verdict {
            Ok(Verdict::Checked) => coverage.checked += 1,
            Ok(Verdict::Reduced) => coverage.reduced += 1,
            Ok(Verdict::Skipped) => coverage.skipped += 1,
            Err(breach) => {
                let is_drawn = breach.positions == tree.current();
                let mut shrinker = Shrinker::new(judge, law, seed, breach);
                if is_drawn {
                    shrinker.by_strategy(&mut tree);
                }
                shrinker.by_play();
                let mut best = shrinker.best;
                if law != Law::HooksAgree {
                    best.reason = explain(judge, law, &best);
                }
                return Err(violation(best.positions, best.reason));
            }
        }
    }
    if let Some(reason) = judge.unconfirmed.take() {
        return Err(violation(Vec::new(), reason));
    }
    let done = coverage.checked + coverage.reduced;
    if done < repeat.cases.div_ceil(4) {
        let reason = format!(
            "only {done} of {} cases were small enough to check; use smaller positions",
            repeat.cases
        );
        return Err(violation(Vec::new(), reason));
    }
    Ok(coverage)
}

/// Checks the hooks on the way down to the strategy's simplest value. That is the edge of its range,
/// where a formula often changes.
fn check_simpler(
    judge: &mut Judge<'_>,
    tree: &mut dyn ValueTree<Value = Vec<Hidden>>,
) -> Result<(), Breach> {
    for _ in 0..SIMPLIFICATIONS {
        if !tree.simplify() {
            break;
        }
        judge.hooks_hold_at(&tree.current()[0])?;
    }
    Ok(())
}

/// Checks one case that a user gives.
pub(super) fn run_case(
    game: AnyGame<'_>,
    law: Law,
    positions: &[Hidden],
) -> Result<(), Violation<Hidden>> {
    let violation = |positions, reason| Violation { law, positions, reason, repeat: None };
    let count = if law == Law::HooksAgree { positions.len().max(1) } else { law.arity() };
    let Some(positions) = positions.get(..count) else {
        return Err(violation(Vec::new(), format!("it needs {} positions", law.arity())));
    };
    let mut judge = Judge::of_one_case(game);
    match judge.case(law, positions, 0) {
        Ok(Verdict::Skipped) => {
            Err(violation(Vec::new(), "the case is too large; use smaller positions".to_owned()))
        }
        Ok(_) => judge.unconfirmed.map_or(Ok(()), |reason| Err(violation(Vec::new(), reason))),
        Err(breach) => {
            let reason = explain(&mut judge, law, &breach);
            Err(violation(breach.positions, reason))
        }
    }
}
