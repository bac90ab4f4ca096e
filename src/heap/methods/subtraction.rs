//! Games whose moves never split a heap.

use crate::error::Error;
use crate::heap::game::HeapGame;
use crate::heap::methods::Context;
use crate::heap::values::{each_width, wide, Values};
use crate::mex::{first_unmarked, mark};

pub(in crate::heap) struct Subtraction {
    /// The amounts that may leave a heap.
    amounts: Vec<usize>,
    /// The same as a bitset, if they are dense enough for that to pay.
    set: Vec<u64>,
    /// For each value, the heaps from `base` on that can move to it.
    reach: Vec<Vec<u64>>,
    base: usize,
    /// The first heap whose value is not yet in `reach`.
    spread: usize,
}

impl Subtraction {
    pub(super) fn new(game: &HeapGame) -> Self {
        let (amounts, mut set) = (game.amounts(1), Vec::new());
        let words = amounts.last().map_or(0, |largest| largest / 64 + 2);
        if amounts.len() >= words.max(64) {
            set.resize(words, 0);
            amounts.iter().for_each(|amount| set[amount / 64] |= 1 << (amount % 64));
        }
        Self { amounts, set, reach: Vec::new(), base: 0, spread: 0 }
    }

    /// Notes the heaps that can move to `heap`.
    #[inline(always)]
    fn spread(&mut self, heap: usize, value: usize) {
        let words = self.set.len();
        if value >= self.reach.len() {
            self.reach.resize(value + 1, vec![0; 2 * words + 1]);
        }
        let (offset, shift) = ((heap - self.base) / 64, (heap - self.base) % 64);
        let row = &mut self.reach[value][offset..];
        row[0] |= self.set[0] << shift;
        for (word, pair) in row[1..].iter_mut().zip(self.set.iter().zip(&self.set[1..])) {
            *word |= pair.1 << shift | pair.0 >> 1 >> (63 - shift);
        }
        if heap + 1 - self.base == 64 * words {
            self.base = heap + 1;
            for row in &mut self.reach {
                row.copy_within(words.., 0);
                row[words + 1..].fill(0);
            }
        }
    }

    fn mex_by_bitsets(&mut self, context: &Context<'_>, values: &Values, least: usize) -> usize {
        let heap = values.len();
        if self.reach.is_empty() {
            // Heap 0 is no heap: only a digit's lowest bit allows leaving it.
            self.base = heap.saturating_sub(64 * self.set.len()).max(1);
            self.spread = self.base;
        }
        for earlier in std::mem::replace(&mut self.spread, heap.max(1))..heap {
            context.cpu.run(
                #[inline(always)]
                || self.spread(earlier, values.get(earlier) as usize),
            );
        }
        let place = heap.saturating_sub(self.base);
        let reached = |row: &&Vec<u64>| row[place / 64] >> (place % 64) & 1 == 1;
        least + self.reach.iter().skip(least).take_while(reached).count()
    }

    pub(super) fn advance(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let mut seen = Vec::new();
        for heap in values.len()..end.min(values.len() + 4096) {
            // Taking the whole heap leaves the value 0.
            let least = usize::from(context.game.digit(heap as u128) & 1);
            // With many values the bitsets cost more than looking at each option.
            if !self.set.is_empty()
                && 16 * self.set.len() * values.bound > context.limits.memory / 8
            {
                (self.set, self.reach) = (Vec::new(), Vec::new());
            }
            let value = if self.set.is_empty() {
                let amounts =
                    &self.amounts[..self.amounts.partition_point(|&amount| amount < heap)];
                seen.clear();
                seen.resize(values.bound.min(amounts.len() + 1), false);
                seen[0] = least == 1;
                each_width!(&values.cells, cells => amounts.iter().for_each(|amount| mark(&mut seen, wide(cells[heap - amount]))));
                first_unmarked(&seen)
            } else {
                self.mex_by_bitsets(context, values, least)
            };
            values.push(value, context.limits)?;
        }
        Ok(())
    }
}
