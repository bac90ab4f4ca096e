//! Rules for two heaps, which are made of rules for one.
//!
//! The first few rows and columns are the *edges*. Each is a sequence with a rule of its own. One
//! more rule covers the *interior*.

pub(crate) mod fitting;
pub(crate) mod key;

use crate::guess::of_heap::{Failed, HeapRule};
use crate::guess::of_pair::key::Key;

/// The value of a pair (a, b) that lies on no edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Interior {
    /// f(key(a - `shift`, b - `shift`)).
    Keyed { key: Key, shift: usize, rule: HeapRule },
    /// f(a) XOR h(b), as in a sum of two games.
    Apart([HeapRule; 2]),
    /// The same as with `period` less in each heap that has edges. If both have, then the value
    /// repeats along each diagonal.
    Sliding { period: usize },
}

/// The values of the pairs of heaps from `first` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PairRule {
    /// For a = `first`, `first` + 1 and so on, a rule in b. Then the same with the two exchanged.
    pub(crate) edges: [Vec<HeapRule>; 2],
    pub(crate) interior: Interior,
    pub(crate) first: usize,
}

impl PairRule {
    /// For each heap, the least size that lies on none of its edges.
    pub(crate) fn interior_from(&self) -> [usize; 2] {
        [0, 1].map(|side| self.first + self.edges[side].len())
    }

    /// The value that it gives a pair.
    pub(crate) fn number_at(&self, pair: [u128; 2]) -> Result<u128, Failed> {
        let [a, b] = pair;
        if a.min(b) < self.first as u128 {
            return Err(Failed::BeforeStart);
        }
        let inside = self.interior_from().map(|heap| heap as u128);
        if let Some(side) = (0..2).find(|&side| pair[side] < inside[side]) {
            return self.edges[side][pair[side] as usize - self.first].number_at(pair[1 - side]);
        }
        match &self.interior {
            Interior::Keyed { key, shift, rule } => {
                rule.number_at(key.of(a - *shift as u128, b - *shift as u128)?)
            }
            Interior::Apart([of_a, of_b]) => Ok(of_a.number_at(a)? ^ of_b.number_at(b)?),
            &Interior::Sliding { period } => {
                let slides = |&side: &usize| !self.edges[side].is_empty();
                let depth = (0..2).filter(slides).map(|side| pair[side] - inside[side]).min();
                let period = period as u128;
                let back = (depth.unwrap_or(0) / period + 1) * period;
                self.number_at([0, 1].map(|side| pair[side] - if slides(&side) { back } else { 0 }))
            }
        }
    }
}
