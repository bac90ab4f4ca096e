//! Making a counterexample small: first by its strategy, and then by playing on from it.

use proptest::strategy::ValueTree;

use crate::game::ImpartialGame;
use crate::laws::budget::{survive, MoveBudget};
use crate::laws::hidden::Hidden;
use crate::laws::judge::{Breach, Depth, Judge};
use crate::laws::law::Law;

/// How many simpler values a strategy may offer.
pub(super) const MOST_SHRINKS: usize = 10_000;
/// In budgets of a case, the work of each stage.
const STAGE: usize = 8;

pub(super) struct Shrinker<'a, 'b> {
    judge: &'a mut Judge<'b>,
    law: Law,
    seed: u64,
    work_left: usize,
    pub(super) best: Breach,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub(super) fn new(judge: &'a mut Judge<'b>, law: Law, seed: u64, best: Breach) -> Self {
        Self { work_left: judge.budget.saturating_mul(STAGE), judge, law, seed, best }
    }

    /// Takes a case as the best so far, if it fails too.
    fn improves(&mut self, positions: Vec<Hidden>, depth: Depth) -> bool {
        let allowed = self.judge.budget.min(self.work_left);
        let mut budget = MoveBudget(allowed);
        let result = self.judge.judge(self.law, &positions, depth, &mut budget);
        self.work_left = self.work_left.saturating_sub(allowed - budget.0 + 1);
        // A clash with an earlier attempt is no smaller than what has been found.
        let breach = result.err().filter(|breach| breach.positions == positions);
        breach.map(|breach| self.best = breach).is_some()
    }

    fn improves_at(&mut self, slot: usize, position: Hidden, depth: Depth) -> bool {
        let mut positions = self.best.positions.clone();
        positions[slot] = position;
        self.improves(positions, depth)
    }

    /// `tree` must stand at the best case so far.
    pub(super) fn by_strategy(&mut self, tree: &mut dyn ValueTree<Value = Vec<Hidden>>) {
        let mut has_next = tree.simplify();
        for _ in 0..MOST_SHRINKS {
            if !has_next || self.work_left == 0 {
                return;
            }
            let fails = self.improves(tree.current(), self.best.depth);
            has_next = if fails { tree.simplify() } else { tree.complicate() };
        }
    }

    /// A strategy shrinks by bisection, which can pass over a smaller failure, and never leaves its
    /// range. So each position is replaced by the earliest one that play reaches and that fails.
    pub(super) fn by_play(&mut self) {
        for slot in 0..self.best.positions.len() {
            self.work_left = self.judge.budget.saturating_mul(STAGE);
            if self.law == Law::HooksAgree && self.best.depth == Depth::Step {
                let start = self.best.positions[slot].clone();
                if let Some(suspect) = self.judge.walk(&start, self.seed).suspect {
                    self.improves_at(slot, suspect, Depth::Step);
                }
                while self.step_down(slot) {}
                self.work_left = self.judge.budget.saturating_mul(STAGE);
            }
            self.go_to_culprit();
            for position in self.reachable(slot) {
                if self.work_left == 0 || self.improves_at(slot, position, Depth::Full) {
                    break;
                }
            }
        }
    }

    /// Moves to the position where the failure was found. It may be a part that play never reaches.
    fn go_to_culprit(&mut self) {
        if let Some(culprit) = self.best.culprit.take().filter(|_| self.best.positions.len() == 1) {
            self.improves(vec![culprit], self.best.depth);
        }
    }

    /// Moves to an option whose hooks fail too, if there is one.
    fn step_down(&mut self, slot: usize) -> bool {
        self.go_to_culprit();
        let game = self.judge.theory.brute.game;
        let position = &self.best.positions[slot];
        let parts = survive(|| {
            let mut budget = MoveBudget(self.judge.budget);
            let moves = budget.list(game.moves(position))?;
            budget.list(moves.iter().flat_map(|mv| game.play(position, mv)))
        });
        let mut parts = parts.into_iter().flatten();
        parts.any(|part| self.work_left > 0 && self.improves_at(slot, part, Depth::Step))
    }

    /// What play reaches from one position of the case, smallest first. Nothing if that is much.
    fn reachable(&mut self, slot: usize) -> Vec<Hidden> {
        let brute = &mut self.judge.theory.brute;
        brute.budget = MoveBudget(self.judge.budget);
        let start = brute.number(&self.best.positions[slot]);
        let order = survive(|| brute.reachable(start, |_, _| false)).unwrap_or_default();
        order.into_iter().filter_map(|number| brute.position(number).cloned()).collect()
    }
}

/// What went wrong in a case, with the hook at fault if one is found.
pub(super) fn explain(judge: &mut Judge<'_>, law: Law, breach: &Breach) -> String {
    let cases = breach.positions.chunks(1).chain([&breach.positions[..]]);
    let mut tries = cases.flat_map(|case| [(case, Depth::Full), (case, Depth::Step)]);
    let Some(fault) = tries
        .find_map(|(case, depth)| judge.alone(Law::HooksAgree, case, depth, &mut MoveBudget(0)))
    else {
        return breach.reason.clone();
    };
    let mut shrinker = Shrinker::new(judge, Law::HooksAgree, 0, fault);
    shrinker.by_play();
    match law {
        Law::HooksAgree => shrinker.best.reason,
        _ => format!("{}; {}", breach.reason, shrinker.best.reason),
    }
}
