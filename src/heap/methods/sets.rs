//! Any code: long, repeating, or with splits in three.
//!
//! The values of the ways to leave m counters in k heaps form a set that does not depend on the
//! heap they came from. So each set is built once, and a heap's options are a union of sets.
//! The method is dynamic programming over these remainders m. Repeating digits allow every m in a
//! residue class, so they use running unions, one cycle apart.
//!
//! Invariant: when a heap is valued, the newest sets are those of the remainder equal to it, so
//! the set for taking an amount is at that index. The layer for one heap is one remainder behind.

use std::collections::VecDeque;

use crate::error::Error;
use crate::game::heap_game::{may_leave, HeapGame};
use crate::heap::methods::{Context, Method};
use crate::heap::values::{each_width, wide, Values};

/// A set of values, a bit each.
type Set = Vec<u64>;

/// The words that a set is charged besides its bits, for its `Vec` and its allocation.
const OVERHEAD: usize = 5;

fn insert(set: &mut Set, value: usize) {
    set.resize(set.len().max(value / 64 + 1), 0);
    set[value / 64] |= 1 << (value % 64);
}

fn unite_sets(set: &mut Set, other: &Set) {
    set.resize(set.len().max(other.len()), 0);
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// The word whose bit `i ^ by` is bit `i` of `word`.
fn xor_bits(mut word: u64, by: usize) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        // The bits whose index lacks `shift`: 0x5555..., 0x3333..., 0x0F0F... and so on.
        let low = u64::MAX / ((1 << shift) + 1);
        word = if by & shift != 0 { (word & low) << shift | word >> shift & low } else { word };
    }
    word
}

/// The sets for one number of heaps left.
#[derive(Default)]
struct Layer {
    /// The amounts before the repeating digits that may leave this many heaps.
    amounts: Vec<usize>,
    /// The amounts of the first round of the repeating digits.
    repeating: Vec<usize>,
    /// The sets of the latest remainders, newest first.
    recent: VecDeque<Set>,
    /// The same, each united with those of the remainders whole cycles below it.
    united: VecDeque<Set>,
    /// How many recent sets are needed.
    depth: usize,
    /// The memory that the sets take.
    words: usize,
}

impl Layer {
    /// Adds the set of the next remainder. `cycle` is the number of repeating digits.
    fn push(&mut self, set: Set, cycle: usize) {
        let mut keep = |sets: &mut VecDeque<Set>, set: Set, depth: usize| {
            self.words += set.len() + OVERHEAD;
            sets.push_front(set);
            if sets.len() > depth {
                self.words -= sets.pop_back().map_or(0, |old| old.len() + OVERHEAD);
            }
        };
        if let Some(&largest) = self.repeating.last() {
            let mut united = self.united.get(cycle - 1).cloned().unwrap_or_default();
            unite_sets(&mut united, &set);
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
                .filter_map(|(amount, &digit)| may_leave(digit, parts).then_some(amount));
            let amounts = game.amounts(parts);
            let depth = match parts {
                // A single heap's value is read from the table.
                1 => 0,
                // Splits in three need every split in two.
                2 if most_parts == 3 => usize::MAX,
                _ => amounts.last().map_or(0, |largest| largest + 1),
            };
            Layer { amounts, repeating: repeating.collect(), depth, ..Layer::default() }
        });
        Self { layers, built: 0, most_parts }
    }

    /// Adds the sets of the next remainder. That of a single heap lags by one, since the
    /// remainder's own value is not known yet.
    fn build(&mut self, context: &Context<'_>, values: &Values) -> Result<(), Error> {
        let rest = self.built;
        let words = values.bound.div_ceil(64);
        let mut one = Set::new();
        let mut two = Set::new();
        let mut three = Set::new();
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
            // The smallest of three parts is at most a third. The other two are a split of
            // `rest - left`, whose set is `left - 1` behind the newest.
            for left in 1..rest / 3 + 1 {
                let value = values.get(left) as usize;
                for (index, &word) in self.layers[1].recent[left - 1].iter().enumerate() {
                    three[index ^ (value / 64)] |= xor_bits(word, value);
                }
            }
        }
        for (layer, set) in self.layers.iter_mut().zip([one, two, three]) {
            layer.push(set, context.game.cycle.len());
        }
        self.built += 1;
        let kept_words: usize = self.layers.iter().map(|layer| layer.words).sum();
        context.limits.allow(values.bytes() + 8 * kept_words)
    }
}

impl Method for Sets {
    /// Appends one value.
    fn append_values(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        _: usize,
    ) -> Result<(), Error> {
        let heap = values.len();
        // On resuming, the remainders that no amount reaches any more are skipped.
        if self.built == 0 && context.game.cycle.is_empty() {
            self.built = heap.saturating_sub(self.layers[1].depth);
        }
        while self.built <= heap {
            self.build(context, values)?;
        }
        let mut options = vec![u64::from(context.game.may_take_all(heap))];
        for &amount in self.layers[0].amounts.iter().take_while(|&&amount| amount < heap) {
            insert(&mut options, values.get(heap - amount) as usize);
        }
        for (layer, lag) in self.layers.iter().zip([1, 0, 0]) {
            let listed = layer.amounts.iter().map_while(|&amount| layer.recent.get(amount));
            let repeating =
                layer.repeating.iter().map_while(|&amount| layer.united.get(amount - lag));
            listed.chain(repeating).for_each(|set| unite_sets(&mut options, set));
        }
        let full = options.iter().take_while(|&&word| word == u64::MAX).count();
        let mex = 64 * full + options.get(full).map_or(0, |word| word.trailing_ones() as usize);
        values.push(mex, context.limits)
    }
}
