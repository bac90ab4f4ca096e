//! Checking the hooks at one position, or wherever play can go from it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use crate::game::ImpartialGame;
use crate::laws::brute::{Brute, State};
use crate::laws::budget::{ensure, MoveBudget, Stop};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::pushed::{check_same_options, Pushed};
use crate::laws::step::Step;

/// How many options of a position have their numbers noted, and how many are noted in all.
const NOTED_OPTIONS: usize = 64;
const MOST_NOTED: usize = 200_000;
/// What a case that has passed one step deep may spend on the parts that it relies on.
const FOR_PARTS: usize = 4096;

/// What the checks remember from case to case.
pub(super) struct Hooks {
    /// For each dense index, its part and the position that was split into that.
    owners: HashMap<usize, (Hidden, Hidden)>,
    difficulties: HashMap<Hidden, u64>,
    /// The positions that have passed with true values, and the parts that have passed one step deep.
    passed: HashSet<Hidden>,
    stepped: HashSet<Hidden>,
    /// After a failure: the position where it was found, or the two positions that clash.
    pub(super) culprits: Vec<Hidden>,
}

/// The positions that engines take in the place of this one.
fn stand_ins(
    game: AnyGame<'_>,
    position: &Hidden,
    budget: &mut MoveBudget,
) -> Result<Vec<Hidden>, Stop> {
    let reduced = game.reduce(position.clone());
    let parts = game.split(position.clone()).into_iter().chain([reduced]);
    budget.list(parts.filter(|part| part != position))
}

impl Hooks {
    pub(super) fn new() -> Self {
        Self {
            owners: HashMap::new(),
            difficulties: HashMap::new(),
            passed: HashSet::new(),
            stepped: HashSet::new(),
            culprits: Vec::new(),
        }
    }

    /// Checks one position, with true values if `is_exact` and otherwise with the closed forms.
    /// With true values, it gives the parts that `options` pushes.
    fn check_one(
        &mut self,
        brute: &mut Brute<'_>,
        position: &Hidden,
        is_exact: bool,
    ) -> Result<Vec<Hidden>, Stop> {
        let game = brute.game;
        self.culprits = vec![position.clone()];
        let mut check = || {
            self.note(game, position)?;
            let mut step = Step::new(brute, position, is_exact)?;
            step.check()?;
            let parts = step.options.iter().flatten().take(NOTED_OPTIONS);
            parts.chain([position]).try_for_each(|part| self.note(game, part))?;
            if is_exact {
                return check_trees(brute, position);
            }
            Ok(Vec::new())
        };
        check().map_err(|stop| match stop {
            Stop::Broken(reason) => Stop::Broken(format!("at {position:?}, {reason}")),
            Stop::TooLarge => Stop::TooLarge,
        })
    }

    /// Checks a position one step deep, and then the parts whose closed forms that check believed.
    /// If both fail, the fault lies with the part.
    pub(super) fn check_step(
        &mut self,
        brute: &mut Brute<'_>,
        position: &Hidden,
    ) -> Result<(), Stop> {
        let own = self.check_one(brute, position, false).map(drop);
        let own_culprits = self.culprits.clone();
        let spared = if own.is_ok() { brute.budget.0.saturating_sub(FOR_PARTS) } else { 0 };
        brute.budget.0 -= spared;
        let of_parts = self.check_parts(brute, position);
        brute.budget.0 += spared;
        if let Err(Stop::Broken(_)) = of_parts {
            return of_parts;
        }
        self.culprits = own_culprits;
        own
    }

    /// Checks the stand-ins of a position and of its options, one step deep.
    fn check_parts(&mut self, brute: &mut Brute<'_>, position: &Hidden) -> Result<(), Stop> {
        let game = brute.game;
        let mut check = |whole: &Hidden| {
            for part in stand_ins(game, whole, &mut brute.budget)? {
                if !self.stepped.contains(&part) {
                    self.check_one(brute, &part, false)?;
                    self.stepped.insert(part);
                }
            }
            Ok(())
        };
        check(position)?;
        let mut moves = game.moves(position).take(FOR_PARTS);
        moves.try_for_each(|mv| {
            game.play(position, &mv).into_iter().try_for_each(|left| check(&left))
        })
    }

    /// Checks every position that an engine can meet from `start`: first those that play reaches,
    /// smallest first, and then those that the hooks put in their place.
    pub(super) fn check_all(&mut self, brute: &mut Brute<'_>, start: &Hidden) -> Result<(), Stop> {
        let mut starts = VecDeque::from([start.clone()]);
        while let Some(start) = starts.pop_front() {
            brute.value(&start)?;
            let start = brute.number(&start);
            let has_passed = |brute: &Brute<'_>, number| {
                brute.position(number).is_some_and(|one| self.passed.contains(one))
            };
            let order = brute.reachable(start, has_passed)?;
            let order: Vec<Hidden> =
                order.iter().filter_map(|&number| brute.position(number).cloned()).collect();
            // Listing the positions has shown that they are few enough, and each costs about as much again.
            let left = brute.budget;
            for position in order {
                brute.budget.0 = brute.budget.0.saturating_add(left.0 / 64);
                let mut others = self.check_one(brute, &position, true)?;
                others.extend(stand_ins(brute.game, &position, &mut brute.budget)?);
                self.passed.insert(position);
                starts.extend(others.into_iter().filter(|other| !self.passed.contains(other)));
            }
            brute.budget.0 = brute.budget.0.min(left.0);
        }
        Ok(())
    }

    /// An index must belong to one position, and equal positions must be equally difficult,
    /// however play has reached them.
    pub(super) fn note(&mut self, game: AnyGame<'_>, position: &Hidden) -> Result<(), Stop> {
        if self.difficulties.len() + self.owners.len() > MOST_NOTED {
            self.difficulties.clear();
            self.owners.clear();
        }
        let difficulty = game.difficulty(position);
        self.difficulties.entry(position.clone()).or_insert(difficulty);
        let first = self.difficulties.get_key_value(position);
        if let Some((rival, earlier)) = first.filter(|&(_, &earlier)| earlier != difficulty) {
            self.culprits = vec![position.clone(), rival.clone()];
            let reason =
                format!("difficulty gives both {earlier} and {difficulty} to {position:?}");
            return Err(Stop::Broken(reason));
        }
        // Engines index canonical parts only, so mirror images may share an index.
        for part in game.split(position.clone()) {
            let Some(index) = game.dense_index(&part) else { continue };
            let (owner, rival) =
                self.owners.entry(index).or_insert_with(|| (part.clone(), position.clone()));
            if *owner != part {
                self.culprits = vec![position.clone(), rival.clone()];
                let reason = format!("dense_index gives {index} to both {owner:?} and {part:?}");
                return Err(Stop::Broken(reason));
            }
        }
        Ok(())
    }
}

/// `split` and `options` must keep the game tree, and not the value alone. Gives the parts that
/// `options` pushes.
fn check_trees(brute: &mut Brute<'_>, position: &Hidden) -> Result<Vec<Hidden>, Stop> {
    let game = brute.game;
    let whole = brute.state([position.clone()])?;
    let split = || game.split(position.clone()).into_iter().collect::<Vec<_>>();
    let parts = brute.state(game.split(position.clone()))?;
    let same = parts == whole || brute.facts(&parts)?.tree == brute.facts(&whole)?.tree;
    ensure(same, || {
        format!(
            "split changes the game tree: its parts {:?} do not play as the whole does",
            split()
        )
    })?;

    let pushed = Pushed::by(game, position, &mut brute.budget)?.options;
    let parts = pushed.iter().flat_map(|(parts, _)| parts).cloned().collect();
    let pushed = pushed.into_iter().map(|(parts, _)| brute.state(parts));
    let pushed: BTreeSet<State> = pushed.collect::<Result<_, _>>()?;
    let played: BTreeSet<State> = brute.options(whole[0])?.iter().cloned().collect();
    if pushed != played {
        let mut by_tree = |options: BTreeSet<State>| -> Result<BTreeMap<_, _>, Stop> {
            let keyed = options.into_iter().map(|option| {
                let tree = brute.facts(&option)?.tree;
                Ok((tree, option.iter().flat_map(|&part| brute.position(part)).cloned().collect()))
            });
            keyed.collect()
        };
        check_same_options(by_tree(pushed)?, by_tree(played)?)?;
    }
    Ok(parts)
}
