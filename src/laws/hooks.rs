//! Checking the hooks at one position, or wherever play can go from it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use crate::game::ImpartialGame;
use crate::laws::brute::{Brute, State};
use crate::laws::budget::{ensure, Stop};
use crate::laws::pushed::Pushed;
use crate::laws::step::Step;

/// How many options of a position have their numbers noted, and how many are noted in all.
const NOTED_OPTIONS: usize = 64;
const MOST_NOTED: usize = 200_000;

/// What the checks remember from case to case.
pub(super) struct Hooks<P> {
    owners: HashMap<usize, P>,
    difficulties: HashMap<P, u64>,
    /// The positions that have passed with true values.
    passed: HashSet<P>,
}

/// Says where a check failed.
pub(super) fn located(position: &impl Debug, stop: Stop) -> Stop {
    match stop {
        Stop::Broken(reason) => Stop::Broken(format!("at {position:?}, {reason}")),
        Stop::TooLarge => Stop::TooLarge,
    }
}

impl<P: Clone + Eq + Hash + Debug> Hooks<P> {
    pub(super) fn new() -> Self {
        Self { owners: HashMap::new(), difficulties: HashMap::new(), passed: HashSet::new() }
    }

    /// Checks one position, with true values if `is_exact` and otherwise with the closed forms.
    pub(super) fn check_step<G>(
        &mut self,
        brute: &mut Brute<'_, G>,
        position: &P,
        is_exact: bool,
    ) -> Result<(), Stop>
    where
        G: ImpartialGame<Position = P>,
        G::Move: PartialEq + Debug,
    {
        let game = brute.game;
        let mut check = || {
            self.note(game, position)?;
            let mut step = Step::new(brute, position, is_exact)?;
            step.check()?;
            let parts = step.options.iter().flatten().take(NOTED_OPTIONS);
            parts.chain([position]).try_for_each(|part| self.note(game, part))?;
            if is_exact {
                check_trees(brute, position)?;
            }
            Ok(())
        };
        check().map_err(|stop| located(position, stop))
    }

    /// Checks every position that play can reach from `start`, smallest first.
    pub(super) fn check_all<G>(&mut self, brute: &mut Brute<'_, G>, start: &P) -> Result<(), Stop>
    where
        G: ImpartialGame<Position = P>,
        G::Move: PartialEq + Debug,
    {
        brute.value(start)?;
        let start = brute.number(start);
        let has_passed = |brute: &Brute<'_, G>, number| {
            brute.position(number).is_some_and(|one| self.passed.contains(one))
        };
        let order = brute.reachable(start, has_passed)?;
        let order: Vec<P> =
            order.iter().filter_map(|&number| brute.position(number).cloned()).collect();
        // Listing the positions has shown that they are few enough, and each costs about as much again.
        let left = brute.budget;
        for position in order {
            brute.budget.0 = brute.budget.0.saturating_add(left.0 / 64);
            self.check_step(brute, &position, true)?;
            self.passed.insert(position);
        }
        Ok(())
    }

    /// An index must belong to one position, and equal positions must be equally difficult,
    /// however play has reached them.
    fn note(&mut self, game: &impl ImpartialGame<Position = P>, position: &P) -> Result<(), Stop> {
        if self.difficulties.len() + self.owners.len() > MOST_NOTED {
            self.difficulties.clear();
            self.owners.clear();
        }
        let difficulty = game.difficulty(position);
        let earlier = *self.difficulties.entry(position.clone()).or_insert(difficulty);
        ensure(earlier == difficulty, || {
            format!("difficulty gives both {earlier} and {difficulty} to {position:?}")
        })?;
        // Engines index canonical parts only, so mirror images may share an index.
        for part in game.split(position.clone()) {
            if let Some(index) = game.dense_index(&part) {
                let owner = self.owners.entry(index).or_insert_with(|| part.clone());
                ensure(*owner == part, || {
                    format!("dense_index gives {index} to both {owner:?} and {part:?}")
                })?;
            }
        }
        Ok(())
    }
}

/// `split` and `options` must keep the game tree, and not the value alone.
fn check_trees<G: ImpartialGame>(
    brute: &mut Brute<'_, G>,
    position: &G::Position,
) -> Result<(), Stop> {
    let game = brute.game;
    let whole = brute.state([position.clone()])?;
    let parts = brute.state(game.split(position.clone()))?;
    let same = parts == whole || brute.facts(&parts)?.tree == brute.facts(&whole)?.tree;
    ensure(same, || "split changes the game tree".to_owned())?;

    let pushed = Pushed::by(game, position, &mut brute.budget)?.options;
    let pushed = pushed.into_iter().map(|(parts, _)| brute.state(parts));
    let pushed: BTreeSet<State> = pushed.collect::<Result<_, _>>()?;
    let played: BTreeSet<State> = brute.options(whole[0])?.iter().cloned().collect();
    let mut trees = |options: &BTreeSet<State>| -> Result<BTreeSet<usize>, Stop> {
        options.iter().map(|option| Ok(brute.facts(option)?.tree)).collect()
    };
    let same = pushed == played || trees(&pushed)? == trees(&played)?;
    ensure(same, || "options disagrees with moves and play".to_owned())
}
