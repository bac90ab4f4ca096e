//! Brute force: literal sums and minimax, sharing nothing with the engines.

use std::collections::{BTreeSet, HashSet};

use crate::game::ImpartialGame;
use crate::laws::budget::{ensure, MoveBudget, Stop};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::nimber::Nimber;
use crate::support::hash::Map;

/// With a horizon, the number of moves after which closed forms take over.
const HORIZON: usize = 2;

/// A literal sum: the sorted numbers of its summands.
pub(super) type State = Vec<usize>;

/// What is known of a state.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// By the mex rule.
    pub(super) value: usize,
    /// By minimax.
    pub(super) wins: bool,
    /// By minimax, when the last move loses.
    pub(super) wins_misere: bool,
    /// Equal exactly for equal game trees.
    pub(super) tree: usize,
}

struct Node {
    /// `None` for a nim-heap.
    position: Option<Hidden>,
    /// One for each move, once they are listed.
    options: Option<Vec<State>>,
    /// The number of moves after which it was first met.
    depth: usize,
}

pub(super) struct Brute<'a> {
    pub(super) game: AnyGame<'a>,
    pub(super) budget: MoveBudget,
    /// A budget for values that a check can do without.
    pub(super) spare: MoveBudget,
    /// Whether a position that is a few moves away stands for the nim-heap of its closed form.
    /// That cuts a huge game down to size, and keeps its value if the closed form is right.
    pub(super) has_horizon: bool,
    /// Whether the parts that a move leaves are split. That trusts a hook, and reaches far larger
    /// positions.
    pub(super) follows_split: bool,
    numbers: Map<Hidden, usize>,
    nodes: Vec<Node>,
    nim_heaps: Vec<usize>,
    facts: Map<State, Facts>,
    trees: Map<BTreeSet<usize>, usize>,
    /// The Grundy values of single nodes, with parts added by XOR.
    values: Map<usize, usize>,
}

impl<'a> Brute<'a> {
    pub(super) fn new(game: AnyGame<'a>) -> Self {
        Self {
            game,
            budget: MoveBudget(0),
            spare: MoveBudget(0),
            has_horizon: false,
            follows_split: false,
            numbers: Map::default(),
            nodes: Vec::new(),
            nim_heaps: Vec::new(),
            facts: Map::default(),
            trees: Map::default(),
            values: Map::default(),
        }
    }

    pub(super) fn position(&self, number: usize) -> Option<&Hidden> {
        self.nodes[number].position.as_ref()
    }

    fn number_at(&mut self, position: Hidden, depth: usize) -> usize {
        let number = *self.numbers.entry(position.clone()).or_insert(self.nodes.len());
        if number == self.nodes.len() {
            self.nodes.push(Node { position: Some(position), options: None, depth });
        }
        number
    }

    pub(super) fn number(&mut self, position: &Hidden) -> usize {
        self.number_at(position.clone(), 0)
    }

    fn state_at(
        &mut self,
        parts: impl IntoIterator<Item = Hidden>,
        depth: usize,
    ) -> Result<State, Stop> {
        let parts = self.budget.list(parts)?;
        let mut state: State = parts.into_iter().map(|part| self.number_at(part, depth)).collect();
        state.sort_unstable();
        Ok(state)
    }

    pub(super) fn state(&mut self, parts: impl IntoIterator<Item = Hidden>) -> Result<State, Stop> {
        self.state_at(parts, 0)
    }

    pub(super) fn nim_heap(&mut self, size: Nimber) -> Result<usize, Stop> {
        while self.nim_heaps.len() as u128 <= size.get() {
            self.budget.spend(self.nim_heaps.len())?;
            let smaller = self.nim_heaps.iter().map(|&heap| vec![heap]).collect();
            self.nim_heaps.push(self.nodes.len());
            self.nodes.push(Node { position: None, options: Some(smaller), depth: 0 });
        }
        Ok(self.nim_heaps[size.as_index()])
    }

    fn list_options(&mut self, position: &Hidden, depth: usize) -> Result<Vec<State>, Stop> {
        let game = self.game;
        if let Some(value) =
            game.known_value(position).filter(|_| self.has_horizon && depth >= HORIZON)
        {
            let heap = self.nim_heap(value)?;
            return Ok(self.nodes[heap].options.clone().unwrap_or_default());
        }
        let mut options = Vec::new();
        game.0.play_each(position, &mut |left| {
            self.budget.spend(1)?;
            options.push(match self.follows_split {
                true => self.state_at(left.flat_map(|whole| game.split(whole)), depth + 1)?,
                false => self.state_at(left, depth + 1)?,
            });
            Ok(())
        })?;
        Ok(options)
    }

    /// One option for each move, in the order of the moves.
    pub(super) fn options(&mut self, number: usize) -> Result<&[State], Stop> {
        if let Node { position: Some(position), options: None, depth } = &self.nodes[number] {
            let options = self.list_options(&position.clone(), *depth)?;
            self.nodes[number].options = Some(options);
        }
        Ok(self.nodes[number].options.as_deref().unwrap_or_default())
    }

    /// The nodes that play can reach, each after all that it can reach itself. It does not look at
    /// or beyond those that are `done`.
    pub(super) fn reachable(
        &mut self,
        start: usize,
        done: impl Fn(&Self, usize) -> bool,
    ) -> Result<Vec<usize>, Stop> {
        let mut stack = vec![(start, false)];
        let mut met = HashSet::new();
        let mut order = Vec::new();
        while let Some((number, is_finished)) = stack.pop() {
            if is_finished {
                order.push(number);
            } else if !done(self, number) && met.insert(number) {
                stack.push((number, true));
                let parts = self.options(number)?.concat();
                self.budget.spend(1 + parts.len() / 8)?;
                stack.extend(parts.into_iter().map(|part| (part, false)));
            }
        }
        Ok(order)
    }

    fn cycle_reason(&self) -> String {
        let claim =
            if self.game.always_ends() { ", though always_ends says that it cannot" } else { "" };
        format!("play can go round a cycle{claim}")
    }

    fn followers(&mut self, state: &State) -> Result<Vec<State>, Stop> {
        let mut followers = Vec::new();
        for (place, &number) in state.iter().enumerate() {
            let options = self.options(number)?.len();
            self.budget.spend(options * (1 + state.len() / 16))?;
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
                let wins_misere = facts.is_empty() || facts.iter().any(|next| !next.wins_misere);
                let shape = facts.iter().map(|next| next.tree).collect();
                let fresh = self.trees.len();
                let tree = *self.trees.entry(shape).or_insert(fresh);
                self.facts.insert(state, Facts { value, wins, wins_misere, tree });
            } else if !self.facts.contains_key(&state) {
                ensure(open.insert(state.clone()), || self.cycle_reason())?;
                let followers = self.followers(&state)?;
                stack.push((state, Some(followers.clone())));
                stack.extend(followers.into_iter().map(|next| (next, None)));
            }
        }
        Ok(self.facts[state])
    }

    /// The facts of the literal sum of these positions.
    pub(super) fn sum(&mut self, positions: &[&Hidden]) -> Result<Facts, Stop> {
        let state = self.state(positions.iter().copied().cloned())?;
        self.facts(&state)
    }

    /// The Grundy value of one position. Parts are added by XOR here, so that hooks can be checked
    /// on larger positions.
    pub(super) fn value(&mut self, position: &Hidden) -> Result<Nimber, Stop> {
        let start = self.number(position);
        if let Some(&value) = self.values.get(&start) {
            return Ok(value.into());
        }
        for number in self.reachable(start, |brute, number| brute.values.contains_key(&number))? {
            let mut met = HashSet::new();
            for option in self.nodes[number].options.iter().flatten() {
                let value =
                    option.iter().try_fold(0, |total, part| Some(total ^ self.values.get(part)?));
                ensure(value.is_some(), || self.cycle_reason())?;
                met.extend(value);
            }
            self.values.insert(number, (0..).take_while(|value| met.contains(value)).count());
        }
        Ok(self.values[&start].into())
    }

    /// The value of a sum by way of `split`, if that fits in the `spare` budget.
    pub(super) fn value_by_split(&mut self, wholes: &[Hidden]) -> Option<Nimber> {
        let game = self.game;
        std::mem::swap(&mut self.budget, &mut self.spare);
        let parts = self.budget.list(wholes.iter().flat_map(|whole| game.split(whole.clone())));
        let value = parts.and_then(|parts| parts.iter().map(|part| self.value(part)).sum());
        std::mem::swap(&mut self.budget, &mut self.spare);
        value.ok()
    }

    /// A measure of the memory that it holds.
    pub(super) fn size(&self) -> usize {
        self.nodes.len() + self.facts.len()
    }
}
