//! Naive twins and helpers that several tests share.
pub mod listed;

use std::collections::{HashMap, HashSet};

use impartial::ImpartialGame;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn naive_mex(values: impl IntoIterator<Item = u128>) -> u128 {
    let values: HashSet<u128> = values.into_iter().collect();
    (0..).find(|value| !values.contains(value)).unwrap()
}

/// A recursive memo on `moves` and `play` alone.
pub struct Naive<G: ImpartialGame>(pub G, HashMap<G::Position, u128>);

impl<G: ImpartialGame + Clone> Naive<G> {
    pub fn new(game: G) -> Self {
        Self(game, HashMap::new())
    }

    pub fn after(&mut self, position: &G::Position, mv: &G::Move) -> u128 {
        let parts: Vec<_> = self.0.play(position, mv).into_iter().collect();
        parts.iter().fold(0, |total, part| total ^ self.value(part))
    }

    pub fn value(&mut self, position: &G::Position) -> u128 {
        if let Some(&value) = self.1.get(position) {
            return value;
        }
        let moves: Vec<_> = self.0.moves(position).collect();
        let value = naive_mex(moves.iter().map(|mv| self.after(position, mv)));
        self.1.insert(position.clone(), value);
        value
    }

    pub fn moves_to(&mut self, position: &G::Position, value: u128) -> Vec<G::Move> {
        let mut moves: Vec<_> = self.0.moves(position).collect();
        moves.retain(|mv| self.after(position, mv) == value);
        moves
    }
}

/// The rows of a file in `tests/data`, without its header.
pub fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/tests/data/{file}", crate::ROOT)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

pub fn numbers(list: &str) -> Vec<u128> {
    list.split(',').map(|number| number.parse().unwrap()).collect()
}

/// The position, quantity and value of each row of `values.tsv` in a family.
pub fn family(name: &str) -> Vec<[String; 3]> {
    let found: Vec<_> = rows("values.tsv")
        .into_iter()
        .filter(|row| row[0].starts_with(name))
        .map(|row| [1, 2, 3].map(|i| row[i].clone()))
        .collect();
    assert!(!found.is_empty());
    found
}

/// The whole numbers in a text.
pub fn integers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}
