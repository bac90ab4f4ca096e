//! The mex of one heap at a time, which needs no guess.
//!
//! The options that are cheap to find are marked: those of a split with a tiny part, a rare part or
//! a part from `witnesses`. If there is a mask, they include every common one. Each other value that
//! is still unmarked is scanned for, least first, until one is not there.
//!
//! The marks belong to a remainder and not to a heap, so the amounts share them. They are made for
//! a batch of consecutive remainders, where the other parts of one part are a run of the table.

use std::collections::VecDeque;
use std::ops::BitXor;

use crate::heap::methods::mask::{Part, Sparse};
use crate::heap::methods::scan::Splits;
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::methods::Context;
use crate::heap::values::{each_width, wide, Values};
use crate::nimber::mex::first_unmarked;

/// How many remainders are marked together. A part is tiny if it is below this.
const BATCH: usize = 16;
/// How many parts have their options computed before any is marked.
const CHUNK: usize = 16;
/// For how many heaps a part stays among the witnesses.
const LIFE: usize = 2048;

/// The options that the listed parts give some remainders, as far as neither part is tiny.
#[derive(Default)]
struct Batch {
    /// The first remainder, which is a multiple of `BATCH`.
    first: usize,
    /// A row for each remainder, with a mark for each value below the table's bound.
    seen: Vec<bool>,
}

impl Batch {
    /// `cell` turns a value into a cell.
    #[inline(always)]
    fn mark<C>(&mut self, cells: &[C], parts: &[Part], cell: impl Fn(usize) -> C)
    where
        C: Copy + Into<u32> + BitXor<Output = C>,
    {
        let bound = self.seen.len() / BATCH;
        let usable = parts.iter().filter(|part| (BATCH..self.first).contains(&part.heap));
        let mut runs = usable.map(
            #[inline(always)]
            |part| {
                let mut run = [cell(part.value); BATCH];
                let others = &cells[self.first - part.heap..][..BATCH];
                run.iter_mut().zip(others).for_each(|(option, &other)| *option = *option ^ other);
                run
            },
        );
        while let Some(run) = runs.next() {
            // A chunk that is not full repeats its first run, so that its loop can be unrolled.
            let mut chunk = [run; CHUNK];
            for (slot, run) in chunk[1..].iter_mut().zip(&mut runs) {
                *slot = run;
            }
            for (lane, seen) in self.seen.chunks_exact_mut(bound).enumerate().take(BATCH) {
                chunk.iter().for_each(|run| seen[wide(run[lane])] = true);
            }
        }
    }
}

/// The state for one mask.
#[derive(Default)]
pub(super) struct OneHeap {
    /// The latest batches, oldest first.
    batches: VecDeque<Batch>,
    /// For each value, whether it is known to be an option of the heap in hand.
    seen: Vec<bool>,
}

impl OneHeap {
    /// Marks the options that the listed parts give the remainder `rest`. Up to `kept` batches stay.
    #[inline(always)]
    fn mark_listed(&mut self, lists: [&[Part]; 3], values: &Values, rest: usize, kept: usize) {
        let first = rest - rest % BATCH;
        let index = match self.batches.iter().position(|batch| batch.first == first) {
            Some(index) => index,
            None => {
                let oldest = (self.batches.len() == kept).then(|| self.batches.pop_front());
                let mut batch = Batch { first, ..oldest.flatten().unwrap_or_default() };
                batch.seen.clear();
                batch.seen.resize(BATCH * values.bound, false);
                for parts in lists {
                    each_width!(&values.cells, cells => batch.mark(cells, parts, |value| value as _));
                }
                self.batches.push_back(batch);
                self.batches.len() - 1
            }
        };
        let row = &self.batches[index].seen[(rest - first) * values.bound..];
        self.seen.iter_mut().zip(row).for_each(|(seen, &marked)| *seen |= marked);
    }

    /// The value of the next heap. `singles` are the amounts that may leave one heap.
    #[inline(always)]
    pub(super) fn mex(
        &mut self,
        context: &Context<'_>,
        splits: &Splits,
        singles: &[usize],
        sparse: Option<&Sparse>,
        witnesses: &mut Witnesses,
        values: &Values,
    ) -> usize {
        let heap = values.len();
        if self.seen.len() != values.bound {
            self.batches.clear();
        }
        self.seen.clear();
        self.seen.resize(values.bound, false);
        let rare = sparse.map_or(&[][..], |sparse| &sparse.rare);
        let (older, newer) = witnesses.parts.as_slices();
        for rest in splits.remainders(heap) {
            self.mark_listed([rare, older, newer], values, rest, splits.amounts.len() + 1);
            // A batch takes equal parts even if they are forbidden. Their value is 0, which is
            // not common for a heap that has such a split, so the scan decides.
            if splits.unequal && rest % 2 == 0 {
                self.seen[0] = false;
            }
            let end = splits.part_bound(rest).min(BATCH);
            let seen = &mut self.seen[..];
            each_width!(&values.cells, cells => {
                let pairs = cells[1..end].iter().zip(cells[..rest].iter().rev());
                pairs.for_each(|(&tiny, &other)| seen[wide(tiny ^ other)] = true);
            });
        }
        self.seen[0] |= context.game.may_take_all(heap);
        for &amount in singles.iter().take_while(|&&amount| amount < heap) {
            self.seen[values.get(heap - amount) as usize] = true;
        }
        witnesses.age(1, LIFE);

        let mut value = 0;
        loop {
            value += first_unmarked(&self.seen[value..]);
            // No other split has a value past the bound, or a common one.
            let is_common = sparse.is_some_and(|sparse| sparse.mask.is_common(heap, value));
            if value == values.bound || is_common {
                return value;
            }
            let Some(part) = splits.find(context.cpu, values, heap, value) else {
                return value;
            };
            witnesses.add(part, values);
            value += 1;
        }
    }
}
