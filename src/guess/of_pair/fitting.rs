//! Finding the rule of a grid.

use std::collections::HashMap;

use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::HeapRule;
use crate::guess::of_pair::key::Key;
use crate::guess::of_pair::{Interior, PairRule};

/// The most edges on each side of an interior that has a rule of its own.
const MOST_MARGIN: usize = 2;
/// The most that is taken from both heaps before they make a key.
const MOST_SHIFT: usize = 1;
/// The most edges on each side of an interior that slides to them.
const MOST_EDGES: usize = 48;
/// The edges of a sliding interior take up at most one part in this many of the grid.
const EDGE_SHARE: usize = 4;
/// The side of the square whose bits are interleaved, at most.
const MOST_INTERLEAVED: usize = 128;

/// The values of the pairs in which both heaps lie from `first` to below `end`.
#[derive(Clone, Copy)]
pub(crate) struct Square<'a> {
    pub(crate) first: usize,
    pub(crate) end: usize,
    pub(crate) cell: &'a dyn Fn([usize; 2]) -> i64,
}

fn rule_of_line(first: usize, values: impl Iterator<Item = i64>) -> Option<HeapRule> {
    HeapRule::shortest(Observed { first, values: &values.collect::<Vec<_>>() })
}

impl Square<'_> {
    fn pairs(self) -> impl Iterator<Item = [usize; 2]> {
        let heaps = self.first..self.end;
        heaps.clone().flat_map(move |a| heaps.clone().map(move |b| [a, b]))
    }

    /// The values with one heap fixed: the first for `side` 0, and the second for 1.
    fn line(&self, side: usize, fixed: usize) -> impl Iterator<Item = i64> + '_ {
        let pair = move |other: usize| if side == 0 { [fixed, other] } else { [other, fixed] };
        (self.first..self.end).map(move |other| (self.cell)(pair(other)))
    }

    /// The rules of the first few rows and columns.
    fn edges(self, counts: [usize; 2]) -> Option<[Vec<HeapRule>; 2]> {
        let rules = |side: usize| -> Option<Vec<HeapRule>> {
            let fixed = self.first..self.first + counts[side];
            fixed.map(|fixed| rule_of_line(self.first, self.line(side, fixed))).collect()
        };
        Some([rules(0)?, rules(1)?])
    }

    /// A rule in the key alone, if pairs with one key have one value.
    fn keyed(mut self, key: Key, shift: usize) -> Option<Interior> {
        if key == Key::Interleaved {
            self.end = self.end.min(self.first + MOST_INTERLEAVED);
        }
        let mut values = HashMap::new();
        for [a, b] in self.pairs() {
            let value = (self.cell)([a, b]);
            let number =
                key.of(a.checked_sub(shift)? as u128, b.checked_sub(shift)? as u128).ok()?;
            if *values.entry(number).or_insert(value) != value {
                return None;
            }
        }
        let least = u32::try_from(*values.keys().min()?).ok()?;
        let unbroken = (least.into()..).map_while(|number: u128| values.get(&number).copied());
        Some(Interior::Keyed { key, shift, rule: rule_of_line(least as usize, unbroken)? })
    }

    /// A rule for each heap, if the values are the XOR of those.
    fn apart(self) -> Option<Interior> {
        let Self { first, cell, .. } = self;
        let corner = cell([first, first]);
        let is_xor =
            |[a, b]: [usize; 2]| cell([a, b]) == cell([a, first]) ^ cell([first, b]) ^ corner;
        if !self.pairs().all(is_xor) {
            return None;
        }
        let of_a = rule_of_line(first, self.line(1, first))?;
        let of_b = rule_of_line(first, self.line(0, first).map(|value| value ^ corner))?;
        Some(Interior::Apart([of_a, of_b]))
    }

    /// The rule with the fewest edges whose interior `fit` finds.
    fn with_edges(self, fit: &dyn Fn(Self) -> Option<Interior>) -> Option<PairRule> {
        let mut margins = (0..=MOST_MARGIN).take_while(|margin| self.first + margin < self.end);
        margins.find_map(|margin| {
            let interior = fit(Self { first: self.first + margin, ..self })?;
            let rule = PairRule { edges: self.edges([margin; 2])?, interior, first: self.first };
            self.obeys(&rule).then_some(rule)
        })
    }

    fn by_key(self, key: Key) -> Option<PairRule> {
        (0..=MOST_SHIFT).find_map(|shift| self.with_edges(&|inner| inner.keyed(key, shift)))
    }

    /// The rule with the least period and then the fewest edges in which the values repeat when
    /// both heaps grow, or one does. `slides` has 1 for each heap that grows, and else 0.
    fn sliding(self, slides: [usize; 2]) -> Option<PairRule> {
        let most_edges = MOST_EDGES.min((self.end - self.first) / EDGE_SHARE);
        let (period, count) = (1..=most_edges).find_map(|period| {
            let mut count = period;
            for pair in self.pairs() {
                let sliding = (0..2).filter(|&side| slides[side] == 1);
                let depth = sliding.map(|side| pair[side] - self.first).min()?;
                let earlier = || [0, 1].map(|side| pair[side] - slides[side] * period);
                if depth >= count && (self.cell)(pair) != (self.cell)(earlier()) {
                    count = Some(depth + 1).filter(|&count| count <= most_edges)?;
                }
            }
            Some((period, count))
        })?;
        let edges = self.edges(slides.map(|slide| slide * count))?;
        Some(PairRule { edges, interior: Interior::Sliding { period }, first: self.first })
    }

    fn obeys(self, rule: &PairRule) -> bool {
        let gives = |pair: [usize; 2]| rule.number_at(pair.map(|heap| heap as u128));
        self.pairs().all(|pair| gives(pair) == Ok((self.cell)(pair) as u128))
    }

    /// The shortest rule that the grid confirms.
    pub(crate) fn shortest_rule(self) -> Option<PairRule> {
        let keyed = Key::PLAIN.map(|key| self.by_key(key));
        let sliding = [[1, 1], [1, 0], [0, 1]].map(|slides| self.sliding(slides));
        let rules = keyed.into_iter().chain([self.with_edges(&Self::apart)]).chain(sliding);
        // The formulas of interleaved bits are the hardest to read.
        rules.flatten().min_by_key(PairRule::length).or_else(|| self.by_key(Key::Interleaved))
    }
}

impl PairRule {
    /// About how many numbers it takes to write down.
    fn length(&self) -> usize {
        let interior = match &self.interior {
            Interior::Keyed { rule, .. } => rule.length(),
            Interior::Apart([of_a, of_b]) => of_a.length() + of_b.length(),
            Interior::Sliding { .. } => 1,
        };
        interior + self.edges.iter().flatten().map(HeapRule::length).sum::<usize>()
    }
}
