//! Games whose moves may split a heap in two: one heap at a time, and in blocks where that works.

use crate::error::Error;
use crate::heap::game::HeapGame;
use crate::heap::methods::blocks::{Blocks, BLOCK, BOUND};
use crate::heap::methods::mask::{Census, Sparse};
use crate::heap::methods::scan::Splits;
use crate::heap::methods::Context;
use crate::heap::values::{each_width, wide, Values};

pub(in crate::heap) struct Splitting {
    splits: Splits,
    /// The amounts that may leave one heap.
    singles: Vec<usize>,
    census: Census,
    sparse: Option<Sparse>,
    blocks: Option<Blocks>,
    /// The length, the bound and the number of rare heaps when the mask was chosen.
    planned: (usize, usize, usize),
    /// Blocks are not tried before this heap.
    wait_until: usize,
    seen: Vec<u8>,
    pub(super) tally: [usize; 3],
}

/// The bits of the values that are not marked, among 128.
#[inline]
fn unmarked(seen: &[u8]) -> u128 {
    // The product gathers the low bits of eight bytes in its top byte.
    let byte = |marks: &[u8]| {
        u64::from_le_bytes(marks.try_into().unwrap_or_default()).wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    !seen.chunks_exact(8).rev().fold(0, |bits, marks| bits << 8 | u128::from(byte(marks)))
}

impl Splitting {
    pub(super) fn new(game: &HeapGame) -> Self {
        Self {
            splits: Splits { amounts: game.amounts(2), unequal: game.unequal },
            singles: game.amounts(1),
            census: Census::default(),
            sparse: None,
            blocks: None,
            planned: (128, 0, 0),
            wait_until: 0,
            seen: Vec::new(),
            tally: [0; 3],
        }
    }

    fn plan(&mut self, values: &Values) {
        let best = self.census.best_mask(values, &self.splits.amounts);
        // The list of rare heaps must stay well below the table in size.
        let mask = best
            .filter(|best| best.1 < (values.len() / 8).min(values.len() / 64 + 4096))
            .map(|best| best.0);
        if mask != self.sparse.as_ref().map(|sparse| sparse.mask) {
            self.sparse = mask.map(|mask| Sparse::new(mask, values));
            self.tally[2] += 1;
        }
        self.blocks = None;
        self.planned = (
            values.len(),
            values.bound,
            self.sparse.as_ref().map_or(0, |sparse| sparse.rare.len()),
        );
    }

    /// The value of the next heap.
    fn mex(&mut self, context: &Context<'_>, values: &Values) -> usize {
        let heap = values.len();
        self.seen.clear();
        self.seen.resize(values.bound.max(128), 0);
        let seen = &mut self.seen[..];
        seen[0] = context.game.digit(heap as u128) & 1;
        for &amount in self.singles.iter().take_while(|&&amount| amount < heap) {
            seen[values.get(heap - amount) as usize] = 1;
        }
        // Marking is cheaper than searching for as long as most splits bring a new value.
        let marked = 2 * values.bound;
        let rare = self.sparse.as_ref().map_or(&[][..], |sparse| &sparse.rare);
        each_width!(&values.cells, cells => for (rest, end) in self.splits.remainders(heap) {
            let half = if self.splits.unequal && rest % 2 == 0 { rest / 2 } else { 0 };
            let first = end.saturating_sub(marked).max(1);
            let rights = cells[..=rest - first].iter().rev();
            for (&left, &right) in cells[first..end].iter().zip(rights) {
                seen[wide(left ^ right)] = 1;
            }
            for &(part, value) in rare.iter().take_while(|rare| rare.0 < rest) {
                if part != half {
                    seen[value ^ wide(cells[rest - part])] = 1;
                }
            }
        });
        for base in (0..values.bound).step_by(128) {
            let mut missing = unmarked(&seen[base..base + 128]);
            // No other split has a value past the bound, or a common one, so the first such ends the search.
            let is_final = |value: usize| {
                value >= values.bound
                    || self.sparse.as_ref().is_some_and(|sparse| sparse.mask.is_common(heap, value))
            };
            let mut rest = missing;
            while rest != 0 && !is_final(base + rest.trailing_zeros() as usize) {
                rest &= rest - 1;
            }
            missing = rest | self.splits.lacking(context.cpu, values, heap, base, missing ^ rest);
            if missing != 0 {
                return base + missing.trailing_zeros() as usize;
            }
        }
        values.bound
    }

    /// Computes whole blocks, if rare heaps have been absent for long enough.
    fn try_blocks(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let (heap, largest) =
            (values.len(), context.game.reach().map_or(usize::MAX, |reach| reach.1));
        let Some(sparse) = &self.sparse else {
            return Ok(());
        };
        let quiet = heap - sparse.last_rare();
        if quiet / 2 < largest.max(24)
            || heap < self.wait_until.max(4 * BLOCK)
            || end - heap < BLOCK
            || values.bound > BOUND
        {
            return Ok(());
        }
        let blocks = self.blocks.get_or_insert_with(|| Blocks::new(&self.splits, sparse, values));
        let threads = context.threads.filter(|_| quiet >= 1 << 14);
        let count = (end - heap).min(if threads.is_some() { 1 << 18 } else { 1 << 15 }) / BLOCK;
        values.reserve(count * BLOCK, context.limits)?;
        let helped =
            blocks.run(context.cpu, threads, (&self.splits, &self.singles, sparse), values, count);
        let gained = values.len() - heap;
        self.wait_until = values.len() + usize::from(gained < count * BLOCK);
        self.tally[0] += gained;
        self.tally[1] += if helped { gained } else { 0 };
        Ok(())
    }

    pub(super) fn advance(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let (start, (length, bound, rare)) = (values.len(), self.planned);
        let many_more_rare =
            self.sparse.as_ref().is_some_and(|sparse| sparse.rare.len() > 2 * rare + 64);
        if start >= 4 * length || start > length && (values.bound > bound || many_more_rare) {
            self.plan(values);
        }
        self.try_blocks(context, values, end)?;
        if values.len() == start {
            let value = self.mex(context, values);
            values.push(value, context.limits)?;
            if let Some(sparse) =
                self.sparse.as_mut().filter(|sparse| !sparse.mask.is_common(start, value))
            {
                sparse.rare.push((start, value));
            }
        }
        Ok(())
    }
}
