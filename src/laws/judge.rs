//! Judging one case of a law, within the work that a run may do.
//!
//! A case is first played out in full. If that needs more than the budget, it is checked on smaller
//! positions that a random walk reaches, or else one step deep. Work is counted in moves and never
//! in time, so a run is the same on every machine.
//!
//! Cases share what brute force has found. So a case that fails is tried again by a fresh judge, and
//! is reported only if it fails there too.

use crate::laws::budget::{survive, MoveBudget, Stop};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::hooks::Hooks;
use crate::laws::law::Law;
use crate::laws::theory::Theory;
use crate::laws::walk::{walk, Walk};

/// The budget of a case, unless the user sets it.
pub(super) const BUDGET: usize = 200_000;
/// In budgets: what a run may waste on cases that prove too large, what each law may spend on
/// cases that do not, and what a run may spend on walks.
const WASTE: usize = 3;
const PER_LAW: usize = 4;
const WALKS: usize = 30;
/// Once one of the first two is used up, a case gets the budget divided by this.
const THRIFT: usize = 64;
/// One step deep, values that no closed form gives may take the budget divided by this.
const SPARE: usize = 8;
/// How far from the end of the game a smaller position is first taken.
const FIRST_DISTANCE: usize = 8;

pub(super) enum Verdict {
    Checked,
    Reduced,
    Skipped,
}

/// A case that breaks a law.
pub(super) struct Breach {
    pub(super) positions: Vec<Hidden>,
    pub(super) reason: String,
    pub(super) depth: Depth,
    /// For the law of the hooks, the position where the failure was found.
    pub(super) culprit: Option<Hidden>,
}

/// How a case is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Full,
    /// Against the closed forms of what lies a move or two away.
    Step,
}

pub(super) struct Judge<'a> {
    pub(super) theory: Theory<'a>,
    hooks: Hooks,
    pub(super) budget: usize,
    waste_left: usize,
    law_left: usize,
    walks_left: usize,
    /// The end of the last walk that got there.
    tail: Vec<Hidden>,
    distance: usize,
    /// Whether a large case is always checked one step deep, and not only as a last resort.
    is_thorough: bool,
    /// What went wrong in the first case that failed only after others.
    pub(super) unconfirmed: Option<String>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(game: AnyGame<'a>, budget: usize) -> Self {
        let mut judge = Self {
            theory: Self::theory(game, budget),
            hooks: Hooks::new(),
            budget,
            waste_left: budget.saturating_mul(WASTE),
            law_left: 0,
            walks_left: budget.saturating_mul(WALKS),
            tail: Vec::new(),
            distance: 0,
            is_thorough: false,
            unconfirmed: None,
        };
        judge.begin_law();
        judge
    }

    /// A judge that gives its one case every check that a run can. A user may call for hundreds, so
    /// it spends less on smaller positions.
    pub(super) fn of_one_case(game: AnyGame<'a>) -> Self {
        Self {
            waste_left: 2 * BUDGET,
            walks_left: 4 * BUDGET,
            is_thorough: true,
            ..Self::new(game, BUDGET)
        }
    }

    fn theory(game: AnyGame<'a>, budget: usize) -> Theory<'a> {
        Theory::new(game, (budget as u64).saturating_mul(4))
    }

    pub(super) fn begin_law(&mut self) {
        self.law_left = self.budget.saturating_mul(PER_LAW);
        self.distance = FIRST_DISTANCE;
    }

    /// One attempt, which takes what it spends from the `budget`.
    fn attempt(
        &mut self,
        law: Law,
        at: &[Hidden],
        depth: Depth,
        budget: &mut MoveBudget,
    ) -> Result<(), Stop> {
        let game = self.theory.brute.game;
        if self.theory.brute.size() > self.budget {
            self.theory = Self::theory(game, self.budget);
        }
        let mut cut_off;
        let mut theory = &mut self.theory;
        if depth == Depth::Step {
            cut_off = Self::theory(game, self.budget);
            cut_off.brute.has_horizon = law != Law::HooksAgree;
            cut_off.brute.follows_split = law == Law::HooksAgree;
            cut_off.brute.spare = MoveBudget(self.budget / SPARE);
            theory = &mut cut_off;
        }
        theory.brute.budget = *budget;
        let result = survive(|| {
            if law != Law::HooksAgree {
                return theory.check(law, at);
            }
            at.iter().try_for_each(|position| self.hooks.note(game, position))?;
            at.iter().try_for_each(|position| match depth {
                Depth::Full => self.hooks.check_all(&mut theory.brute, position),
                Depth::Step => self.hooks.check_step(&mut theory.brute, position),
            })
        });
        budget.0 = budget.0.min(theory.brute.budget.0);
        result
    }

    /// How a case fails before a fresh judge, if it does. That has a whole budget, and what it spends
    /// is taken from `charged`.
    pub(super) fn alone(
        &self,
        law: Law,
        at: &[Hidden],
        depth: Depth,
        charged: &mut MoveBudget,
    ) -> Option<Breach> {
        let mut fresh = Self::new(self.theory.brute.game, self.budget);
        let mut budget = MoveBudget(self.budget);
        let result = fresh.attempt(law, at, depth, &mut budget);
        charged.0 = charged.0.saturating_sub(self.budget - budget.0);
        let Err(Stop::Broken(reason)) = result else {
            return None;
        };
        let culprit = fresh.hooks.culprits.into_iter().next();
        Some(Breach { positions: at.to_vec(), reason, depth, culprit })
    }

    /// Whether a case could be checked within the `budget`. If it fails, the breach is that case, the
    /// position at fault or the pair that clashes: whichever fails by itself.
    pub(super) fn judge(
        &mut self,
        law: Law,
        at: &[Hidden],
        depth: Depth,
        budget: &mut MoveBudget,
    ) -> Result<bool, Breach> {
        let reason = match self.attempt(law, at, depth, budget) {
            Ok(()) => return Ok(true),
            Err(Stop::TooLarge) => return Ok(false),
            Err(Stop::Broken(reason)) => reason,
        };
        let culprits = std::mem::replace(&mut self.hooks, Hooks::new()).culprits;
        let culprits = Some(&culprits[..]).filter(|culprits| !culprits.is_empty());
        let mut cases = [at].into_iter().chain(culprits.filter(|_| law == Law::HooksAgree));
        if let Some(breach) = cases.find_map(|case| self.alone(law, case, depth, budget)) {
            return Err(breach);
        }
        self.unconfirmed.get_or_insert(format!("{at:?} fails only after other cases: {reason}"));
        self.theory = Self::theory(self.theory.brute.game, self.budget);
        Ok(true)
    }

    /// Whether a case holds, within what the run can still afford. `false` if it is too large.
    fn holds(&mut self, law: Law, at: &[Hidden], depth: Depth) -> Result<bool, Breach> {
        // One step is cheap for its size, and is the only check that a huge case gets.
        let is_thrifty = self.law_left == 0 || self.waste_left == 0 && depth == Depth::Full;
        let allowed = if is_thrifty { self.budget / THRIFT } else { self.budget };
        let mut budget = MoveBudget(allowed);
        let is_checked = self.judge(law, at, depth, &mut budget)?;
        self.law_left = self.law_left.saturating_sub(allowed - budget.0);
        if !is_checked {
            self.waste_left = self.waste_left.saturating_sub(allowed);
        }
        Ok(is_checked)
    }

    /// A walk that may use half of what is left for walks, and always a little.
    pub(super) fn walk(&mut self, start: &Hidden, seed: u64) -> Walk {
        let allowed = (self.walks_left / 2).max(self.budget / THRIFT);
        let mut budget = MoveBudget(allowed);
        let walked = survive(|| Ok(walk(self.theory.brute.game, start, seed, &mut budget)));
        self.walks_left = self.walks_left.saturating_sub(allowed - budget.0);
        walked.unwrap_or_default()
    }

    /// Checks the hooks one step deep. `false` if the position has too many moves even for that.
    pub(super) fn hooks_hold_at(&mut self, position: &Hidden) -> Result<bool, Breach> {
        self.holds(Law::HooksAgree, std::slice::from_ref(position), Depth::Step)
    }

    pub(super) fn case(&mut self, law: Law, at: &[Hidden], seed: u64) -> Result<Verdict, Breach> {
        let is_hooks = law == Law::HooksAgree;
        let mut has_step = is_hooks && self.holds(law, at, Depth::Step)?;
        if self.holds(law, at, Depth::Full)? {
            return Ok(Verdict::Checked);
        }
        has_step |= self.is_thorough && !is_hooks && self.holds(law, at, Depth::Step)?;
        let mut tails = Vec::new();
        for position in at {
            let Walk { tail, suspect, uneven } = self.walk(position, seed);
            if let Some(suspect) = suspect.filter(|_| is_hooks) {
                self.hooks_hold_at(&suspect)?;
            }
            if let Some(uneven) = uneven.filter(|_| is_hooks) {
                self.holds(law, &[uneven], Depth::Full)?;
            }
            if !tail.is_empty() {
                self.tail = tail;
            }
            tails.push(self.tail.clone());
        }
        // The distance from the end of the game settles near the largest that fits.
        while self.distance > 0 && !tails.iter().any(Vec::is_empty) {
            let nearer = |(slot, tail): (usize, &Vec<Hidden>)| {
                tail[self.distance.saturating_sub(slot).max(1).min(tail.len() - 1)].clone()
            };
            let smaller: Vec<Hidden> = tails.iter().enumerate().map(nearer).collect();
            if self.holds(law, &smaller, Depth::Full)? {
                self.distance = (self.distance + 1).min(tails[0].len());
                return Ok(Verdict::Reduced);
            }
            self.distance /= 2;
        }
        self.distance = self.distance.max(1);
        let has_step =
            has_step || !is_hooks && !self.is_thorough && self.holds(law, at, Depth::Step)?;
        Ok(if has_step { Verdict::Reduced } else { Verdict::Skipped })
    }
}
