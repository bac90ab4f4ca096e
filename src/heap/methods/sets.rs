//! Any code: long, repeating, or with splits in three.
//!
//! The values of the ways to leave m counters in k heaps form a set that does not depend on the
//! heap they came from. So each set is built once, and a heap's options are a union of sets.

use std::collections::VecDeque;

use crate::error::Error;
use crate::heap::game::HeapGame;
use crate::heap::methods::Context;
use crate::heap::values::{each_width, wide, Values};

/// A set of values, a bit each.
type Set = Vec<u64>;

fn insert(set: &mut Set, value: usize) {
    set.resize(set.len().max(value / 64 + 1), 0);
    set[value / 64] |= 1 << (value % 64);
}

fn unite(set: &mut Set, other: &Set) {
    set.resize(set.len().max(other.len()), 0);
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// The word whose bit `i ^ by` is bit `i` of `word`.
fn xor_bits(mut word: u64, by: usize) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        let low = u64::MAX / ((1 << shift) + 1);
        word = if by & shift != 0 { (word & low) << shift | word >> shift & low } else { word };
    }
    word
}

/// The sets for one number of heaps left.
#[derive(Default)]
struct Layer {
    amounts: Vec<usize>,
    /// The amounts of the first round of the repeating digits.
    repeating: Vec<usize>,
    /// The sets of the latest remainders, newest first.
    recent: VecDeque<Set>,
    /// The same, each united with those of the remainders whole cycles below it.
    united: VecDeque<Set>,
    /// How many recent sets are needed.
    depth: usize,
    words: usize,
}

impl Layer {
    fn push(&mut self, set: Set, cycle: usize) {
        let mut keep = |sets: &mut VecDeque<Set>, set: Set, depth: usize| {
            self.words += set.len() + 5;
            sets.push_front(set);
            if sets.len() > depth {
                self.words -= sets.pop_back().map_or(0, |old| old.len() + 5);
            }
        };
        if let Some(&largest) = self.repeating.last() {
            let mut united = self.united.get(cycle - 1).cloned().unwrap_or_default();
            unite(&mut united, &set);
            keep(&mut self.united, united, cycle.max(largest + 1));
        }
        keep(&mut self.recent, set, self.depth);
    }
}

pub(in crate::heap) struct Sets {
    /// For one, two and three heaps.
    layers: [Layer; 3],
    /// The remainders below this have their sets.
    built: usize,
    most_parts: usize,
}

impl Sets {
    pub(super) fn new(game: &HeapGame) -> Self {
        let most_parts = game.most_parts();
        let layers = [1, 2, 3].map(|parts| {
            let repeating = (game.cycle_start as usize..)
                .zip(&game.cycle)
                .filter(|entry| entry.1 >> parts & 1 == 1);
            let amounts = game.amounts(parts);
            let depth = match parts {
                // A single heap's value is read from the table, and splits in three need every split in two.
                1 => 0,
                2 if most_parts == 3 => usize::MAX,
                _ => amounts.last().map_or(0, |largest| largest + 1),
            };
            Layer {
                amounts,
                repeating: repeating.map(|entry| entry.0).collect(),
                depth,
                ..Layer::default()
            }
        });
        Self { layers, built: 0, most_parts }
    }

    /// Adds the sets of the next remainder. That of a single heap lags by one, since the
    /// remainder's own value is not known yet.
    fn build(&mut self, context: &Context<'_>, values: &Values) -> Result<(), Error> {
        let (rest, cycle, words) =
            (self.built, context.game.cycle.len(), values.bound.div_ceil(64));
        let (mut one, mut two, mut three) = (Set::new(), Set::new(), Set::new());
        if rest > 1 {
            insert(&mut one, values.get(rest - 1) as usize);
        }
        if self.most_parts >= 2 {
            two.resize(words, 0);
            each_width!(&values.cells, cells => for left in 1..rest / 2 + 1 {
                let value = wide(cells[left] ^ cells[rest - left]);
                two[value / 64] |= 1 << (value % 64);
            });
        }
        if self.most_parts == 3 {
            three.resize(words, 0);
            // The smallest of three parts is at most a third.
            for left in 1..rest / 3 + 1 {
                let value = values.get(left) as usize;
                for (index, &word) in self.layers[1].recent[left - 1].iter().enumerate() {
                    three[index ^ (value / 64)] |= xor_bits(word, value);
                }
            }
        }
        self.layers
            .iter_mut()
            .zip([one, two, three])
            .for_each(|(layer, set)| layer.push(set, cycle));
        self.built += 1;
        context
            .limits
            .allow(values.bytes() + self.layers.iter().map(|layer| 8 * layer.words).sum::<usize>())
    }

    pub(super) fn advance(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
    ) -> Result<(), Error> {
        let heap = values.len();
        if self.built == 0 && context.game.cycle.is_empty() {
            self.built = heap.saturating_sub(self.layers[1].depth);
        }
        while self.built <= heap {
            self.build(context, values)?;
        }
        let mut options = vec![u64::from(context.game.digit(heap as u128) & 1)];
        for &amount in self.layers[0].amounts.iter().take_while(|&&amount| amount < heap) {
            insert(&mut options, values.get(heap - amount) as usize);
        }
        for (layer, lag) in self.layers.iter().zip([1, 0, 0]) {
            let listed = layer.amounts.iter().map_while(|&amount| layer.recent.get(amount));
            let repeating =
                layer.repeating.iter().map_while(|&amount| layer.united.get(amount - lag));
            listed.chain(repeating).for_each(|set| unite(&mut options, set));
        }
        let full = options.iter().take_while(|&&word| word == u64::MAX).count();
        values.push(
            64 * full + options.get(full).map_or(0, |word| word.trailing_ones() as usize),
            context.limits,
        )
    }
}
