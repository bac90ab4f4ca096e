//! Games whose moves never split a heap.
//!
//! With few amounts, a heap's value is the mex of one look-up for each. With a dense set of them,
//! the method is a bitset sieve, which works forwards: each value has a bitset of the heaps that
//! can move to it, and a heap that gets the value ORs in the set of amounts, shifted to its place.
//! The mex is then the first bitset that lacks the heap.
//!
//! Invariant of the sieve: the bitsets hold every move to a heap below `unspread`. That heap is
//! less than the length of `set`, in bits, past `base`, so a shifted set always fits.

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::methods::{Context, Method};
use crate::heap::values::{each_width, wide, Values};
use crate::nimber::mex::{first_unmarked, mark};

/// The most heaps that are computed between two reports of progress.
const BATCH: usize = 4096;

pub(in crate::heap) struct Subtraction {
    /// The amounts that may leave a heap.
    amounts: Vec<usize>,
    /// The same as a bitset, if they are dense enough for that to pay, and otherwise empty.
    set: Vec<u64>,
    /// For each value, the heaps from `base` on that can move to it.
    reach: Vec<Vec<u64>>,
    base: usize,
    /// The first heap whose value is not yet in `reach`.
    unspread: usize,
}

impl Subtraction {
    pub(super) fn new(game: &HeapGame) -> Self {
        let amounts = game.amounts(1);
        let mut set = Vec::new();
        // A spare word takes the bits that a shift carries out of the last one.
        let words = amounts.last().map_or(0, |largest| largest / 64 + 2);
        if amounts.len() >= words.max(64) {
            set.resize(words, 0);
            amounts.iter().for_each(|amount| set[amount / 64] |= 1 << (amount % 64));
        }
        Self { amounts, set, reach: Vec::new(), base: 0, unspread: 0 }
    }

    /// Notes the heaps that can move to `heap`.
    #[inline(always)]
    fn spread(&mut self, heap: usize, value: usize) {
        let words = self.set.len();
        if value >= self.reach.len() {
            self.reach.resize(value + 1, vec![0; 2 * words + 1]);
        }
        let place = heap - self.base;
        debug_assert!(place < 64 * words);
        let shift = place % 64;
        let row = &mut self.reach[value][place / 64..];
        row[0] |= self.set[0] << shift;
        for (word, (lower, upper)) in row[1..].iter_mut().zip(self.set.iter().zip(&self.set[1..])) {
            // Two shifts, because a single one by 64 would overflow.
            *word |= upper << shift | lower >> 1 >> (63 - shift);
        }
        // Once the first half of each bitset is in the past, the second takes its place.
        if place + 1 == 64 * words {
            self.base = heap + 1;
            for row in &mut self.reach {
                row.copy_within(words.., 0);
                row[words + 1..].fill(0);
            }
        }
    }

    /// The value of the next heap, which is known to be at least `least`.
    fn mex_by_bitsets(&mut self, context: &Context<'_>, values: &Values, least: usize) -> usize {
        let heap = values.len();
        if self.reach.is_empty() {
            // Heap 0 is no heap: only a digit's lowest bit allows leaving it.
            self.base = heap.saturating_sub(64 * self.set.len()).max(1);
            self.unspread = self.base;
        }
        for earlier in std::mem::replace(&mut self.unspread, heap.max(1))..heap {
            context.cpu.run(
                #[inline(always)]
                || self.spread(earlier, values.get(earlier) as usize),
            );
        }
        let place = heap.saturating_sub(self.base);
        let reached = |row: &&Vec<u64>| row[place / 64] >> (place % 64) & 1 == 1;
        least + self.reach.iter().skip(least).take_while(reached).count()
    }
}

impl Method for Subtraction {
    fn append_values(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let mut seen = Vec::new();
        for heap in values.len()..end.min(values.len() + BATCH) {
            // Taking the whole heap leaves the value 0.
            let least = usize::from(context.game.may_take_all(heap));
            // With many values the bitsets cost more than looking at each option.
            let bitset_bytes = 16 * self.set.len();
            if bitset_bytes * values.bound > context.limits.memory / 8 {
                self.set = Vec::new();
                self.reach = Vec::new();
            }
            let value = if self.set.is_empty() {
                let amounts =
                    &self.amounts[..self.amounts.partition_point(|&amount| amount < heap)];
                seen.clear();
                seen.resize(values.bound.min(amounts.len() + 1), false);
                seen[0] = least == 1;
                each_width!(&values.cells, cells => {
                    amounts.iter().for_each(|amount| mark(&mut seen, wide(cells[heap - amount])));
                });
                first_unmarked(&seen)
            } else {
                self.mex_by_bitsets(context, values, least)
            };
            values.push(value, context.limits)?;
        }
        Ok(())
    }
}
