//! Games whose moves may split a heap in two, by the sparse-space method.
//!
//! A heap has about half as many splits as counters, but its mex rarely needs them all. The splits
//! with a rare part (see `mask`) give every common option, so the least common value that they
//! lack is a candidate. It stands if each smaller rare value turns up among the other splits, and
//! a short list of parts (see `witnesses`) gives most of those. Without a good mask, that list
//! serves for every value, and only the mex itself needs a scan of all the splits.
//!
//! Heaps are computed by `one_heap` while rare ones keep coming, and otherwise in `blocks`.
//!
//! Invariants: `sparse` lists every rare heap of the table, and `blocks` was built for its mask.

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::methods::blocks::{marked_planes, Blocks};
use crate::heap::methods::mask::{Census, Sparse};
use crate::heap::methods::one_heap::OneHeap;
use crate::heap::methods::planes::BLOCK;
use crate::heap::methods::scan::{Moves, Splits};
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::methods::{Context, Method, Usage};
use crate::heap::values::Values;

/// The fewest heaps since the last rare one for which blocks are tried.
const QUIET_FOR_BLOCKS: usize = 256;
/// The same for threads, which cost more to start again after a wrong guess.
const QUIET_FOR_THREADS: usize = 1 << 14;

/// The table as it was when the mask was last chosen.
struct Planned {
    heaps: usize,
    value_bound: usize,
    rare_heaps: usize,
    /// How many planes blocks mark, or `None` if they are not to be used.
    planes: Option<usize>,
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
    one_heap: OneHeap,
    witnesses: Witnesses,
    usage: Usage,
}

impl Splitting {
    pub(super) fn new(game: &HeapGame) -> Self {
        Self {
            splits: Splits::new(game),
            singles: game.amounts(1),
            census: Census::default(),
            sparse: None,
            blocks: None,
            // No mask is chosen until the table is longer than this.
            planned: Planned { heaps: 128, value_bound: 0, rare_heaps: 0, planes: None },
            wait_until: 0,
            one_heap: OneHeap::default(),
            witnesses: Witnesses::default(),
            usage: Usage::default(),
        }
    }

    fn rare_heaps(&self) -> usize {
        self.sparse.as_ref().map_or(0, |sparse| sparse.rare.len())
    }

    /// Whether the table has changed enough for the mask to be chosen again.
    fn is_stale(&self, values: &Values) -> bool {
        let Planned { heaps, value_bound, rare_heaps, .. } = self.planned;
        let has_drifted = values.bound > value_bound || self.rare_heaps() > 2 * rare_heaps + 64;
        // Blocks are slow to build again, and a mask that has served them is likely to stay.
        let due = if self.blocks.is_some() { 4 * heaps } else { heaps + heaps / 4 };
        values.len() >= due || values.len() > heaps && has_drifted
    }

    /// Chooses the mask, or to go without one.
    fn plan(&mut self, values: &Values) {
        let heaps = values.len();
        // The list of rare heaps must stay well below the table in size.
        let too_many = (heaps / 8).min(heaps / 64 + 8192);
        let best = self.census.best_mask(values, &self.splits.amounts);
        let mask = best.and_then(|(mask, rare_heaps)| (rare_heaps < too_many).then_some(mask));
        if mask != self.sparse.as_ref().map(|sparse| sparse.mask) {
            self.sparse = mask.map(|mask| Sparse::new(mask, values));
            self.usage.masks += 1;
            // One by one, the heaps find their witnesses with fewer scans than a block would.
            self.wait_until = heaps + BLOCK;
            self.one_heap = OneHeap::default();
        }
        self.blocks = None;
        self.planned = Planned {
            heaps,
            value_bound: values.bound,
            rare_heaps: self.rare_heaps(),
            planes: mask.and_then(|mask| marked_planes(mask, values)),
        };
    }

    /// Computes whole blocks, if rare heaps have been absent for long enough.
    fn try_blocks(
        &mut self,
        context: &Context<'_>,
        values: &mut Values,
        end: usize,
    ) -> Result<(), Error> {
        let (Some(sparse), Some(planes)) = (&self.sparse, self.planned.planes) else {
            return Ok(());
        };
        let start = values.len();
        let most_taken = context.game.reach().map_or(usize::MAX, |(_, most_taken)| most_taken);
        let quiet = start - sparse.last_rare();
        if quiet < QUIET_FOR_BLOCKS
            || quiet / 2 < most_taken
            || start < self.wait_until.max(4 * BLOCK)
            || end - start < BLOCK
        {
            return Ok(());
        }
        let moves =
            Moves { splits: &self.splits, singles: &self.singles, sparse, cpu: context.cpu };
        let blocks = self.blocks.get_or_insert_with(|| Blocks::new(moves, values, planes));
        let witnesses = &mut self.witnesses;
        let threads = context.threads.filter(|_| quiet >= QUIET_FOR_THREADS);
        // A run ends to let progress be reported. Threads need a longer one to repay their start.
        let longest_run = if threads.is_some() { 1 << 18 } else { 1 << 15 };
        let count = (end - start).min(longest_run) / BLOCK;
        values.reserve(count * BLOCK, context.limits)?;
        blocks.catch_up(moves, values);
        if threads.is_some_and(|threads| threads.run(blocks, moves, witnesses, values, count)) {
            self.usage.helped += values.len() - start;
        } else {
            blocks.run(moves, witnesses, values, count);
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
            let Self { one_heap, splits, singles, sparse, witnesses, .. } = self;
            let value = context.cpu.run(
                #[inline(always)]
                || one_heap.mex(context, splits, singles, sparse.as_ref(), witnesses, values),
            );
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
