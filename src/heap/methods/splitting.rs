//! Games whose moves may split a heap in two, by the sparse-space method.
//!
//! A heap has about half as many splits as counters, but its mex rarely needs them all. The splits
//! with a rare part (see `mask`) give every common option, so the least common value that they
//! lack is a candidate. It stands if each smaller rare value turns up among the other splits,
//! which mostly happens early in a scan. Without a good mask, every unmarked value is scanned for.
//!
//! Heaps are computed one at a time while rare ones keep coming, and otherwise in `blocks`.
//!
//! Invariants: `sparse` lists every rare heap of the table, and `blocks` was built for its mask.

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::methods::blocks::{Blocks, Moves, BOUND};
use crate::heap::methods::mask::{Census, Sparse};
use crate::heap::methods::scan::{Splits, BAND};
use crate::heap::methods::window::BLOCK;
use crate::heap::methods::{Context, Method, Usage};
use crate::heap::values::{each_width, wide, Values};

/// The fewest heaps since the last rare one for which blocks are tried.
const QUIET_FOR_BLOCKS: usize = 48;
/// The same for threads, which cost more to start again after a wrong guess.
const QUIET_FOR_THREADS: usize = 1 << 14;

/// The table as it was when the mask was last chosen.
struct Planned {
    heaps: usize,
    value_bound: usize,
    rare_heaps: usize,
}

pub(in crate::heap) struct Splitting {
    splits: Splits,
    /// The amounts that may leave one heap.
    singles: Vec<usize>,
    census: Census,
    /// `None` if no mask leaves few enough heaps rare.
    sparse: Option<Sparse>,
    blocks: Option<Blocks>,
    planned: Planned,
    /// Blocks are not tried before this heap.
    wait_until: usize,
    /// Scratch space for `mex`: 1 for each value that is known to be an option, and otherwise 0.
    seen: Vec<u8>,
    usage: Usage,
}

/// A bit for each value of a band that is not marked.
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
            // No mask is chosen until the table is longer than this.
            planned: Planned { heaps: 128, value_bound: 0, rare_heaps: 0 },
            wait_until: 0,
            seen: Vec::new(),
            usage: Usage::default(),
        }
    }

    fn rare_heaps(&self) -> usize {
        self.sparse.as_ref().map_or(0, |sparse| sparse.rare.len())
    }

    /// Whether the table has changed enough for the mask to be chosen again.
    fn is_stale(&self, values: &Values) -> bool {
        let Planned { heaps, value_bound, rare_heaps } = self.planned;
        let has_drifted = values.bound > value_bound || self.rare_heaps() > 2 * rare_heaps + 64;
        values.len() >= 4 * heaps || values.len() > heaps && has_drifted
    }

    /// Chooses the mask, or to go without one.
    fn plan(&mut self, values: &Values) {
        let heaps = values.len();
        // The list of rare heaps must stay well below the table in size.
        let too_many = (heaps / 8).min(heaps / 64 + 4096);
        let best = self.census.best_mask(values, &self.splits.amounts);
        let mask = best.and_then(|(mask, rare_heaps)| (rare_heaps < too_many).then_some(mask));
        if mask != self.sparse.as_ref().map(|sparse| sparse.mask) {
            self.sparse = mask.map(|mask| Sparse::new(mask, values));
            self.usage.masks += 1;
        }
        self.blocks = None;
        self.planned = Planned { heaps, value_bound: values.bound, rare_heaps: self.rare_heaps() };
    }

    /// Fills `seen` with the options of the next heap that are cheap to find. If there is a mask,
    /// they include every common one.
    #[inline]
    fn mark_options(&mut self, game: &HeapGame, values: &Values) {
        let heap = values.len();
        self.seen.clear();
        self.seen.resize(values.bound.max(BAND), 0);
        let seen = &mut self.seen[..];
        seen[0] = game.may_take_all(heap).into();
        for &amount in self.singles.iter().take_while(|&&amount| amount < heap) {
            seen[values.get(heap - amount) as usize] = 1;
        }
        // Marking is cheaper than searching for as long as most splits bring a new value.
        let marked = 2 * values.bound;
        let rare = self.sparse.as_ref().map_or(&[][..], |sparse| &sparse.rare);
        each_width!(&values.cells, cells => for (rest, end) in self.splits.remainders(heap) {
            // The most even splits.
            let first = end.saturating_sub(marked).max(1);
            let rights = cells[..=rest - first].iter().rev();
            for (&left, &right) in cells[first..end].iter().zip(rights) {
                seen[wide(left ^ right)] = 1;
            }
            // The splits with a rare part. No part is 0, so that forbids none.
            let forbidden = if self.splits.unequal && rest % 2 == 0 { rest / 2 } else { 0 };
            for part in rare.iter().take_while(|part| part.heap < rest) {
                if part.heap != forbidden {
                    seen[part.value ^ wide(cells[rest - part.heap])] = 1;
                }
            }
        });
    }

    /// The value of the next heap.
    fn mex(&mut self, context: &Context<'_>, values: &Values) -> usize {
        self.mark_options(context.game, values);
        let heap = values.len();
        // No other split has a value past the bound, or a common one.
        let needs_no_scan = |value: usize| {
            value >= values.bound
                || self.sparse.as_ref().is_some_and(|sparse| sparse.mask.is_common(heap, value))
        };
        for base in (0..values.bound).step_by(BAND) {
            let open = unmarked(&self.seen[base..base + BAND]);
            // The first open value that needs no scan is the candidate. Only those below it matter.
            let mut from_candidate = open;
            while from_candidate != 0
                && !needs_no_scan(base + from_candidate.trailing_zeros() as usize)
            {
                from_candidate &= from_candidate - 1;
            }
            let below = open ^ from_candidate;
            let missing =
                from_candidate | self.splits.lacking(context.cpu, values, heap, base, below);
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
        let Some(sparse) = &self.sparse else {
            return Ok(());
        };
        let start = values.len();
        let most_taken = context.game.reach().map_or(usize::MAX, |(_, most_taken)| most_taken);
        let quiet = start - sparse.last_rare();
        if quiet < QUIET_FOR_BLOCKS
            || quiet / 2 < most_taken
            || start < self.wait_until.max(4 * BLOCK)
            || end - start < BLOCK
            || values.bound > BOUND
        {
            return Ok(());
        }
        let blocks =
            self.blocks.get_or_insert_with(|| Blocks::new(&self.splits, sparse.mask, values));
        let threads = context.threads.filter(|_| quiet >= QUIET_FOR_THREADS);
        // A run ends to let progress be reported. Threads need a longer one to repay their start.
        let longest_run = if threads.is_some() { 1 << 18 } else { 1 << 15 };
        let count = (end - start).min(longest_run) / BLOCK;
        values.reserve(count * BLOCK, context.limits)?;

        let moves = Moves { splits: &self.splits, singles: &self.singles, sparse };
        blocks.catch_up(moves, values);
        if threads.is_some_and(|threads| threads.run(blocks, context.cpu, moves, values, count)) {
            self.usage.helped += values.len() - start;
        } else {
            blocks.run(context.cpu, moves, values, count);
        }
        let gained = values.len() - start;
        self.usage.in_blocks += gained;
        // If the run stopped short, the next heap is one that blocks cannot guess.
        self.wait_until = values.len() + usize::from(gained < count * BLOCK);
        Ok(())
    }
}

impl Method for Splitting {
    /// Appends a run of blocks, or failing that one value.
    fn append_values(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let start = values.len();
        if self.is_stale(values) {
            self.plan(values);
        }
        self.try_blocks(context, values, end)?;
        if values.len() == start {
            let value = self.mex(context, values);
            values.push(value, context.limits)?;
            if let Some(sparse) = &mut self.sparse {
                sparse.note(start, value);
            }
        }
        Ok(())
    }

    #[cfg(test)]
    fn usage(&self) -> Usage {
        self.usage
    }
}
