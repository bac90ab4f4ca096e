//! The sparse-space method in blocks: guess that no heap of a block is rare, then check the guess.
//!
//! A common heap's value is the least common value that no split with a rare part has. Those
//! splits are listed as [`Pair`]s. The farther back a pair reaches, the more heaps it can mark at
//! once, because the heaps that it reads must be known:
//!
//! | Distance | Marked |
//! |---|---|
//! | From `REACH` on | For a block, from the table, since the planes end there |
//! | From `BLOCK` on | For a block, from the planes |
//! | Below `BLOCK` | For `STEP` heaps, from the planes as they stand before that step |
//! | Below `STEP` | Also by each heap as it is guessed, for the later heaps of its step |
//!
//! A guess is right if the earlier ones are and the heap has every smaller rare value as an
//! option. So a block is kept up to the first heap that lacks one, and the result is exact.
//!
//! Invariant: between blocks, `marks` is clear, and the planes hold the recent heaps below `entered`
//! and none beyond the table.

use crate::heap::methods::confirmation::Confirmation;
use crate::heap::methods::mask::Mask;
use crate::heap::methods::planes::{
    oldest_heap, pairs_of, Groups, Marks, Pair, Planes, BLOCK, REACH,
};
use crate::heap::methods::scan::{Moves, Splits};
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::values::{each_width, wide, Values};
use crate::nimber::mex::first_unmarked;

/// The largest bound on the values for which blocks are used.
const BOUND: usize = 1024;
/// The most planes for which blocks are faster than one heap at a time.
const MOST_PLANES: usize = 56;
/// How many heaps of a block the pairs nearer than a block mark at once.
const STEP: usize = 32;
/// The most heaps that are sampled to see how large the values are.
const SAMPLE: usize = 4096;

/// How many planes a block should mark, or `None` if the values are too large for blocks.
pub(super) fn marked_planes(mask: Mask, values: &Values) -> Option<usize> {
    let sampled = SAMPLE.min(values.len() / 2);
    let mut counts = [0; BOUND / 16];
    for heap in values.len() - sampled..values.len() {
        *counts.get_mut(mask.code(values.get(heap) as usize) / 8)? += 1;
    }
    // A plane that few heaps reach costs more than marking those few one by one.
    let mut reaching = 0;
    let top = counts.iter().rposition(|count| {
        reaching += count;
        reaching > sampled / 256
    })?;
    (values.bound <= BOUND && top < MOST_PLANES).then_some(top + 1)
}

/// The state for one mask and one bound on the values.
pub(super) struct Blocks {
    mask: Mask,
    /// Every pair with a rare part, nearest first.
    pub(super) pairs: Vec<Pair>,
    /// How many rare heaps `pairs` covers, once it has been listed.
    rare_listed: Option<usize>,
    /// The pairs nearer than a block.
    near: Groups,
    /// The amounts that leave a common heap whole as a common option.
    singles: Vec<usize>,
    /// Entry `code` has, at `STEP + distance`, the marks that a heap with that code leaves in
    /// plane 0 for the heap that much larger. For plane p, they are in entry `code ^ (8 * p)`.
    echoes: Vec<[u8; 2 * STEP]>,
    planes: Planes,
    /// The first heap that is not yet in `planes`.
    entered: usize,
    /// The common value of each code, in even and in odd heaps.
    decoded: [Vec<u16>; 2],
    /// The common options of the block in hand. The highest planes may be left out.
    pub(super) marks: Marks,
    confirmation: Confirmation,
}

impl Blocks {
    pub(super) fn new(moves: Moves<'_>, values: &Values, marked_planes: usize) -> Self {
        let mask = moves.sparse.mask;
        let codes = values.bound / 2;
        let decoded = |heap| (0..codes).map(|code| mask.common_value(heap, code) as u16).collect();
        let keeps_class = |amount: &usize| mask.parity.is_none() || amount % 2 == 0;
        Self {
            mask,
            pairs: Vec::new(),
            rare_listed: None,
            near: Groups::default(),
            singles: moves.singles.iter().copied().filter(keeps_class).collect(),
            echoes: vec![[0; 2 * STEP]; codes.max(8)],
            planes: Planes::new(moves.splits, values.bound, values.len()),
            entered: oldest_heap(values.len()),
            decoded: [0, 1].map(decoded),
            marks: vec![[0; BLOCK]; marked_planes],
            confirmation: Confirmation::new(marked_planes),
        }
    }

    /// The number of pairs nearer than `distance`.
    pub(super) fn nearer(&self, distance: usize) -> usize {
        self.pairs.partition_point(|pair| pair.distance < distance)
    }

    fn list_pairs(&mut self, moves: Moves<'_>) {
        let rare = &moves.sparse.rare;
        self.pairs = rare.iter().flat_map(|part| pairs_of(part, moves.splits, self.mask)).collect();
        self.pairs.sort();
        self.near = Groups::new(&self.pairs[..self.nearer(BLOCK)]);
        let nearest = &self.pairs[..self.nearer(STEP)];
        for_each_move(nearest, moves.splits, &self.singles, |distance, code| {
            for low in (0..8).filter(|_| distance < STEP) {
                self.echoes[code ^ low][STEP + distance] |= 1 << low;
            }
        });
        self.rare_listed = Some(rare.len());
    }

    /// Takes in the heaps that were computed one at a time. Call it before each run of blocks.
    pub(super) fn catch_up(&mut self, moves: Moves<'_>, values: &Values) {
        if self.rare_listed != Some(moves.sparse.rare.len()) {
            self.list_pairs(moves);
        }
        for heap in self.entered..values.len() {
            self.planes.slide_to(heap);
            self.planes.enter(self.mask, heap, values.get(heap) as usize);
        }
        self.entered = values.len();
    }

    /// Appends `count` blocks, or stops at the first wrong guess. No rare heap may lie within the
    /// largest amount of the table's end.
    pub(super) fn run(
        &mut self,
        moves: Moves<'_>,
        witnesses: &mut Witnesses,
        values: &mut Values,
        count: usize,
    ) {
        let far = Groups::new(&self.pairs[self.nearer(BLOCK)..self.nearer(REACH)]);
        (0..count).all(|_| self.block(moves, witnesses, values, &far));
    }

    /// Appends one block, or as much of it as is right, and returns whether it is whole.
    ///
    /// `far` has the pairs at distances from `BLOCK` up to `REACH`, except for any whose options
    /// the caller has put in `marks` already.
    pub(super) fn block(
        &mut self,
        moves: Moves<'_>,
        witnesses: &mut Witnesses,
        values: &mut Values,
        far: &Groups,
    ) -> bool {
        let start = values.len();
        debug_assert_eq!(self.entered, start);
        self.planes.slide_to(start);
        moves.cpu.run(
            #[inline(always)]
            || {
                for pair in &self.pairs[self.nearer(REACH)..] {
                    for shift in &moves.splits.shifts {
                        let first = start - pair.distance - shift;
                        each_width!(&values.cells, cells => {
                            mark_remote(self.mask, pair.code, first, cells, &mut self.marks)
                        });
                    }
                }
                self.planes.mark::<BLOCK>(far, start, &mut self.marks, 0);
                self.guess(moves.splits, values);
            },
        );
        self.marks.fill([0; BLOCK]);
        let end = moves.cpu.run(
            #[inline(always)]
            || self.confirmation.first_wrong(moves, witnesses, &self.planes, values, start),
        );
        self.entered =
            if end < values.len() { self.planes.withdraw(end..values.len()) } else { end };
        values.truncate(end);
        end == start + BLOCK
    }

    /// Guesses each heap of a block, appends it and enters it. Stops at a guess past the bound.
    #[inline(always)]
    fn guess(&mut self, splits: &Splits, values: &mut Values) {
        let start = values.len();
        // The table is brought up to date with these only when it is to be read.
        let mut guesses = [0; BLOCK];
        let mut lane = 0;
        while lane < BLOCK {
            let heap = start + lane;
            let step_start = lane / STEP * STEP;
            if lane == step_start {
                self.planes.mark::<STEP>(&self.near, heap, &mut self.marks, lane);
                values.append(&guesses[values.len() - start..lane]);
                self.mark_singles(values, lane);
            }
            let mut code = least_unmarked(&self.marks, lane);
            if code >= 8 * self.marks.len() {
                values.append(&guesses[values.len() - start..lane]);
                code = self.guess_slowly(splits, values);
            }
            let Some(&value) = self.decoded[heap % 2].get(code) else {
                break;
            };
            guesses[lane] = value;
            // The rest of this step was marked before this heap was known.
            for (plane, marks) in self.marks.iter_mut().enumerate() {
                let marks = &mut marks[step_start..step_start + STEP];
                let mut united = [0; STEP];
                united.copy_from_slice(
                    &self.echoes[(8 * plane) ^ code][STEP - lane % STEP..][..STEP],
                );
                united.iter_mut().zip(&*marks).for_each(|(united, mark)| *united |= mark);
                marks.copy_from_slice(&united);
            }
            self.planes.enter_common(heap, code);
            lane += 1;
        }
        values.append(&guesses[values.len() - start..lane]);
    }

    /// Marks, for the step from `lane` on, the options that leave a heap of the table whole.
    #[inline(always)]
    fn mark_singles(&mut self, values: &Values, lane: usize) {
        for &amount in &self.singles {
            for (heap, lane) in (values.len() - amount..values.len()).zip(lane..lane + STEP) {
                let code = self.mask.code(values.get(heap) as usize);
                if let Some(plane) = self.marks.get_mut(code / 8) {
                    plane[lane] |= 1 << (code % 8);
                }
            }
        }
    }

    /// The code of the next heap, for one that lies beyond the planes of `marks`.
    #[inline(always)]
    fn guess_slowly(&self, splits: &Splits, values: &Values) -> usize {
        let mut seen = [false; BOUND / 2];
        each_width!(&values.cells, cells => {
            for_each_move(&self.pairs, splits, &self.singles, |distance, code| {
                let other = cells.len() - distance;
                if self.mask.is_common(other, wide(cells[other])) {
                    seen[self.mask.code(wide(cells[other])) ^ code] = true;
                }
            })
        });
        first_unmarked(&seen)
    }
}

/// Visits the distance and the code of each pair with each shift, and of each move in `singles`.
#[inline(always)]
fn for_each_move(
    pairs: &[Pair],
    splits: &Splits,
    singles: &[usize],
    mut visit: impl FnMut(usize, usize),
) {
    for shift in &splits.shifts {
        pairs.iter().for_each(|pair| visit(pair.distance + shift, pair.code));
    }
    singles.iter().for_each(|&amount| visit(amount, 0));
}

/// The least code that is not marked in a lane, or the first past the planes if all are.
#[inline(always)]
fn least_unmarked(marks: &Marks, lane: usize) -> usize {
    // The lowest plane that is not full, packed above its byte of marks. Going through every
    // plane and selecting, unlike stopping early, cannot mispredict.
    let mut open = (marks.len() << 8) as u32;
    for (plane, marks) in marks.iter().enumerate().rev() {
        let byte = marks[lane];
        open = if byte == u8::MAX { open } else { (plane << 8) as u32 | u32::from(byte) };
    }
    let plane = open >> 8;
    (8 * plane) as usize + open.trailing_ones() as usize
}

/// Marks the options of a pair that reaches back beyond the planes. `cells` has the values of the
/// heaps that it leaves, from heap `first` on. The loops have no branches, so that they vectorise.
#[inline(always)]
fn mark_remote<C: Copy + Into<u32>>(
    mask: Mask,
    code: usize,
    first: usize,
    cells: &[C],
    marks: &mut Marks,
) {
    let cells = &cells[first..first + BLOCK];
    let mut planes = [0; BLOCK];
    let mut bits = [0; BLOCK];
    for lane in 0..BLOCK {
        let value = usize::from(wide(cells[lane]) as u16);
        let option = (mask.code(value) ^ code) as u16;
        planes[lane] = (option / 8) as u8;
        bits[lane] = u8::from(mask.is_common(first + lane, value)) << (option % 8);
    }
    for (plane, marks) in (0..).zip(marks) {
        for lane in 0..BLOCK {
            marks[lane] |= if planes[lane] == plane { bits[lane] } else { 0 };
        }
    }
}
