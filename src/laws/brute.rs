//! Brute force: literal sums and minimax, sharing nothing with the engines.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;

/// How many options one case may generate.
const BUDGET: usize = 200_000;

/// Why a case did not pass.
pub(super) enum Stop {
    TooLarge,
    Broken(String),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Broken(format!("the solver failed: {error}"))
    }
}

pub(super) fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Stop> {
    holds.then_some(()).ok_or_else(|| Stop::Broken(reason()))
}

/// A literal sum: the sorted numbers of its summands.
pub(super) type State = Vec<usize>;

/// What is known of a state.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// By the mex rule.
    pub(super) value: usize,
    /// By minimax.
    pub(super) wins: bool,
    /// Equal exactly for equal game trees.
    pub(super) tree: usize,
}

pub(super) struct Brute<'a, G: ImpartialGame> {
    pub(super) game: &'a G,
    numbers: HashMap<G::Position, usize>,
    /// For each number its position, or `None` for a nim-heap, and its options once listed.
    nodes: Vec<(Option<G::Position>, Option<Vec<State>>)>,
    nim_heaps: Vec<usize>,
    facts: HashMap<State, Facts>,
    trees: HashMap<BTreeSet<usize>, usize>,
    budget: usize,
}

impl<'a, G: ImpartialGame> Brute<'a, G> {
    pub(super) fn new(game: &'a G) -> Self {
        Self {
            game,
            numbers: HashMap::new(),
            nodes: Vec::new(),
            nim_heaps: Vec::new(),
            facts: HashMap::new(),
            trees: HashMap::new(),
            budget: BUDGET,
        }
    }

    pub(super) fn begin_case(&mut self) {
        self.budget = BUDGET;
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.budget = self.budget.checked_sub(work).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    pub(super) fn state(
        &mut self,
        parts: impl IntoIterator<Item = G::Position>,
    ) -> Result<State, Stop> {
        let mut state = Vec::new();
        for part in parts {
            self.spend(1)?;
            let number = *self.numbers.entry(part.clone()).or_insert(self.nodes.len());
            if number == self.nodes.len() {
                self.nodes.push((Some(part), None));
            }
            state.push(number);
        }
        state.sort_unstable();
        Ok(state)
    }

    pub(super) fn nim_heap(&mut self, size: Nimber) -> Result<usize, Stop> {
        while self.nim_heaps.len() as u128 <= size.get() {
            self.spend(self.nim_heaps.len())?;
            let smaller = self.nim_heaps.iter().map(|&heap| vec![heap]).collect();
            self.nim_heaps.push(self.nodes.len());
            self.nodes.push((None, Some(smaller)));
        }
        Ok(self.nim_heaps[size.get() as usize])
    }

    /// One option for each move, in the order of the moves.
    pub(super) fn options(&mut self, number: usize) -> Result<&[State], Stop> {
        if let (Some(position), None) = &self.nodes[number] {
            let (game, position, mut options) = (self.game, position.clone(), Vec::new());
            for mv in game.moves(&position) {
                self.spend(1)?;
                options.push(self.state(game.play(&position, &mv))?);
            }
            self.nodes[number].1 = Some(options);
        }
        Ok(self.nodes[number].1.as_deref().unwrap_or_default())
    }

    /// Every position that play can reach, each after all that it can reach itself.
    pub(super) fn reachable(&mut self, position: &G::Position) -> Result<Vec<G::Position>, Stop> {
        let mut stack = vec![(self.state([position.clone()])?[0], false)];
        let (mut met, mut order) = (HashSet::new(), Vec::new());
        while let Some((number, finished)) = stack.pop() {
            if finished {
                order.extend(self.nodes[number].0.clone());
            } else if met.insert(number) {
                stack.push((number, true));
                let parts = self.options(number)?.concat();
                self.spend(parts.len() / 8)?;
                stack.extend(parts.into_iter().map(|part| (part, false)));
            }
        }
        Ok(order)
    }

    fn followers(&mut self, state: &State) -> Result<Vec<State>, Stop> {
        let mut followers = Vec::new();
        for (place, &number) in state.iter().enumerate() {
            let options = self.options(number)?.len();
            self.spend(options * (1 + state.len() / 16))?;
            for option in self.options(number)?.to_vec() {
                let mut next = [&state[..place], &state[place + 1..]].concat();
                // A part without moves adds nothing to the tree, and would multiply the states.
                for part in option {
                    if !self.options(part)?.is_empty() {
                        next.push(part);
                    }
                }
                next.sort_unstable();
                followers.push(next);
            }
        }
        Ok(followers)
    }

    pub(super) fn facts(&mut self, state: &State) -> Result<Facts, Stop> {
        let mut stack: Vec<(State, Option<Vec<State>>)> = vec![(state.clone(), None)];
        let mut open = HashSet::new();
        while let Some((state, followers)) = stack.pop() {
            if let Some(followers) = followers {
                let facts: Vec<Facts> = followers.iter().map(|next| self.facts[next]).collect();
                let values: BTreeSet<usize> = facts.iter().map(|next| next.value).collect();
                let value = values.iter().zip(0..).take_while(|(a, b)| *a == b).count();
                let wins = facts.iter().any(|next| !next.wins);
                let (shape, fresh) =
                    (facts.iter().map(|next| next.tree).collect(), self.trees.len());
                let tree = *self.trees.entry(shape).or_insert(fresh);
                self.facts.insert(state, Facts { value, wins, tree });
            } else if !self.facts.contains_key(&state) {
                ensure(open.insert(state.clone()), || "play can go round a cycle".to_owned())?;
                let followers = self.followers(&state)?;
                stack.push((state, Some(followers.clone())));
                stack.extend(followers.into_iter().map(|next| (next, None)));
            }
        }
        Ok(self.facts[state])
    }

    /// The facts of the literal sum of these positions.
    pub(super) fn sum(&mut self, positions: &[&G::Position]) -> Result<Facts, Stop> {
        let state = self.state(positions.iter().copied().cloned())?;
        self.facts(&state)
    }

    /// The Grundy value of each of `order`, which comes from [`reachable`](Self::reachable).
    /// Parts are added by XOR here, so that hooks can be checked on larger positions.
    pub(super) fn values(
        &mut self,
        order: &[G::Position],
        values: &mut HashMap<usize, usize>,
    ) -> Result<(), Stop> {
        for position in order {
            let number = self.numbers[position];
            let mut met = HashSet::new();
            for option in self.options(number)? {
                let value =
                    option.iter().try_fold(0, |total, part| Some(total ^ values.get(part)?));
                ensure(value.is_some(), || "play can go round a cycle".to_owned())?;
                met.extend(value);
            }
            values.insert(number, (0..).take_while(|value| met.contains(value)).count());
        }
        Ok(())
    }
}
