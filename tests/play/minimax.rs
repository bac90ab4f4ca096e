//! Small random games whose sums can be played out, and plain minimax on them.

use std::collections::HashMap;
use std::sync::Arc;

use impartial::ImpartialGame;
use proptest::prelude::*;

pub const POSITIONS: usize = 10;

/// For each position, the parts that each move leaves. They add up to less than the position.
#[derive(Clone, Debug)]
pub struct Small(pub Arc<Vec<Vec<Vec<usize>>>>);

pub fn small_games() -> impl Strategy<Value = Small> {
    let options = prop::collection::vec(prop::collection::vec(0..100usize, 0..4), 0..4);
    prop::collection::vec(options, POSITIONS).prop_map(|mut rules| {
        rules[0].clear();
        for (position, options) in rules.iter_mut().enumerate() {
            for parts in options {
                let mut room = position - 1;
                for part in parts {
                    *part %= room + 1;
                    room -= *part;
                }
            }
        }
        Small(Arc::new(rules))
    })
}

pub fn small_sums() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..POSITIONS, 0..4)
}

impl ImpartialGame for Small {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &position: &usize) -> impl Iterator<Item = usize> {
        0..self.0[position].len()
    }

    fn play(&self, &position: &usize, &mv: &usize) -> impl IntoIterator<Item = usize> {
        self.0[position][mv].clone()
    }
}

pub struct Minimax {
    game: Small,
    is_misere: bool,
    memo: HashMap<Vec<usize>, (bool, u64)>,
}

impl Minimax {
    pub fn new(game: &Small, is_misere: bool) -> Self {
        Self { game: game.clone(), is_misere, memo: HashMap::new() }
    }

    pub fn options(&self, sum: &[usize]) -> Vec<Vec<usize>> {
        let mut options = Vec::new();
        for (index, &position) in sum.iter().enumerate() {
            for parts in &self.game.0[position] {
                options.push([&sum[..index], parts, &sum[index + 1..]].concat());
            }
        }
        options
    }

    /// Whether the player to move wins, and after how many moves the game ends.
    pub fn solve(&mut self, sum: &[usize]) -> (bool, u64) {
        let mut key = sum.to_vec();
        key.retain(|&position| !self.game.0[position].is_empty());
        key.sort();
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let replies: Vec<_> = self.options(&key).iter().map(|next| self.solve(next)).collect();
        let quickest_win = replies.iter().filter(|reply| !reply.0).map(|reply| reply.1).min();
        let result = match (quickest_win, replies.iter().map(|reply| reply.1).max()) {
            (Some(moves), _) => (true, moves + 1),
            (None, Some(moves)) => (false, moves + 1),
            (None, None) => (self.is_misere, 0),
        };
        self.memo.insert(key, result);
        result
    }

    pub fn wins(&mut self, sum: &[usize]) -> bool {
        self.solve(sum).0
    }

    pub fn winning_moves(&mut self, sum: &[usize]) -> usize {
        self.options(sum).iter().filter(|next| !self.wins(next)).count()
    }
}
