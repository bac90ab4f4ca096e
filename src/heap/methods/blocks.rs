//! The sparse-space method in blocks: guess that no heap of a block is rare, then check the guess.
//!
//! A common heap's value is the least common value that no split with a rare part has. Those
//! splits are listed as [`Pair`]s. The farther back a pair reaches, the more heaps it can mark at
//! once, because the heaps that it reads must be known:
//!
//! | Distance | Marked |
//! |---|---|
//! | From `HISTORY` on | For a block, from the table, since the planes end there |
//! | From `BLOCK` on | For a block, from the planes |
//! | Below `BLOCK` | For `STEP` heaps, from the planes as they stand before that step |
//! | Below `STEP` | Also by each heap as it is guessed, for the later heaps of its step |
//!
//! A guess is right if the earlier ones are and the heap has every smaller rare value as an
//! option. So a block is kept up to the first heap that lacks one, and the result is exact.
//!
//! Invariant: between blocks, `marks` is clear, and the planes and the witnesses hold just the
//! recent heaps below `entered`.

use crate::heap::methods::mask::{Mask, Sparse};
use crate::heap::methods::planes::{Groups, Marks, Pair, Planes};
use crate::heap::methods::scan::Splits;
use crate::heap::methods::window::{oldest_heap, BLOCK, HISTORY};
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::values::{each_width, wide, Values};
use crate::nimber::mex::first_unmarked;
use crate::support::cpu::Cpu;

/// The largest bound on the values for which blocks are used.
pub(super) const BOUND: usize = 1024;
/// The number of codes under that bound.
const CODES: usize = BOUND / 2;
/// How many heaps of a block the pairs nearer than a block mark at once.
const STEP: usize = 32;
/// The most heaps that are sampled to see how frequent each value is.
const SAMPLE: usize = 4096;

/// What the options of a large heap come from.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub(super) splits: &'a Splits,
    /// The amounts that may leave one heap.
    pub(super) singles: &'a [usize],
    pub(super) sparse: &'a Sparse,
}

/// The state for one mask and one bound on the values.
pub(super) struct Blocks {
    pub(super) mask: Mask,
    /// Every pair, nearest first.
    pub(super) pairs: Vec<Pair>,
    /// How many rare heaps `pairs` covers, once it has been listed.
    rare_listed: Option<usize>,
    /// The pairs nearer than a block.
    near: Groups,
    /// Entry `code` has, at `STEP + distance`, the marks that a heap with that code leaves in
    /// plane 0 for the heap that much larger. For plane p, they are in entry `code ^ (8 * p)`.
    echoes: Vec<[u8; 2 * STEP]>,
    planes: Planes,
    witnesses: Witnesses,
    /// The first heap that is not yet in `planes` and `witnesses`.
    entered: usize,
    /// The common value of each code, in even and in odd heaps.
    decoded: [Vec<u16>; 2],
    /// The reverse. A rare value gets `CODES`, which is past every code.
    encoded: [[u16; BOUND]; 2],
    /// The options of the block in hand. The highest planes may be left out.
    pub(super) marks: Marks,
}

impl Blocks {
    pub(super) fn new(splits: &Splits, mask: Mask, values: &Values) -> Self {
        let length = values.len();
        let sampled = SAMPLE.min(length / 2);
        let mut frequencies = vec![0; values.bound];
        for heap in length - sampled..length {
            frequencies[values.get(heap) as usize] += 1;
        }
        // A plane that few heaps reach costs more than marking those few one by one. So the marks
        // stop at the largest value that over one heap in 64 reaches.
        let mut reaching = 0;
        let top = (0..values.bound).rfind(|&value| {
            reaching += frequencies[value];
            reaching > sampled / 64
        });
        let codes = values.bound / 2;
        Self {
            mask,
            pairs: Vec::new(),
            rare_listed: None,
            near: Groups::default(),
            echoes: vec![[0; 2 * STEP]; codes.max(8)],
            planes: Planes::new(values.bound, length),
            witnesses: Witnesses::new(splits, mask, values, &frequencies),
            entered: oldest_heap(length),
            decoded: [0, 1]
                .map(|heap| (0..codes).map(|code| mask.decode(heap, code) as u16).collect()),
            encoded: [0, 1].map(|heap| {
                std::array::from_fn(|value| {
                    (if mask.is_common(heap, value) { mask.code(value) } else { CODES }) as u16
                })
            }),
            marks: vec![[0; BLOCK]; mask.code(top.unwrap_or(0)) / 8 + 1],
        }
    }

    /// The number of pairs nearer than `distance`.
    pub(super) fn nearer(&self, distance: usize) -> usize {
        self.pairs.partition_point(|pair| pair.distance < distance)
    }

    fn list_pairs(&mut self, moves: Moves<'_>) {
        let mask = self.mask;
        let split = moves.sparse.rare.iter().flat_map(|rare| {
            let code = mask.code(rare.value);
            moves
                .splits
                .amounts
                .iter()
                .map(move |amount| Pair { distance: rare.heap + amount, code })
        });
        // A common heap left whole is a common option, unless parity counts and has changed.
        let whole = moves
            .singles
            .iter()
            .filter(|&amount| mask.parity.is_none() || amount % 2 == 0)
            .map(|&distance| Pair { distance, code: 0 });
        self.pairs = split.chain(whole).collect();
        self.pairs.sort();
        self.pairs.dedup();
        self.near = Groups::new(&self.pairs[..self.nearer(BLOCK)]);
        for pair in &self.pairs[..self.nearer(STEP)] {
            for low in 0..8 {
                self.echoes[pair.code ^ low][STEP + pair.distance] |= 1 << low;
            }
        }
        self.rare_listed = Some(moves.sparse.rare.len());
    }

    /// Takes in the heaps that were computed one at a time. Call it before each run of blocks.
    pub(super) fn catch_up(&mut self, moves: Moves<'_>, values: &Values) {
        if self.rare_listed != Some(moves.sparse.rare.len()) {
            self.list_pairs(moves);
        }
        for heap in self.entered..values.len() {
            self.slide_to(heap);
            self.toggle(heap, values.get(heap) as usize);
        }
        self.entered = values.len();
    }

    /// Appends `count` blocks, or stops at the first wrong guess. No rare heap may lie within the
    /// largest amount of the table's end.
    pub(super) fn run(&mut self, cpu: Cpu, moves: Moves<'_>, values: &mut Values, count: usize) {
        let far = Groups::new(&self.pairs[self.nearer(BLOCK)..self.nearer(HISTORY)]);
        (0..count).all(|_| self.block(cpu, moves, values, &far));
    }

    #[inline]
    fn slide_to(&mut self, heap: usize) {
        self.planes.window.slide_to(heap);
        self.witnesses.bitsets.slide_to(heap);
    }

    /// Enters a heap, or removes one that was entered.
    fn toggle(&mut self, heap: usize, value: usize) {
        self.planes.toggle(self.mask, heap, value);
        self.witnesses.toggle(heap, value);
    }

    /// Appends one block, or as much of it as is right, and returns whether it is whole.
    ///
    /// `far` has the pairs at distances from `BLOCK` up to `HISTORY`, except for any whose options
    /// the caller has put in `marks` already.
    pub(super) fn block(
        &mut self,
        cpu: Cpu,
        moves: Moves<'_>,
        values: &mut Values,
        far: &Groups,
    ) -> bool {
        let start = values.len();
        let mask = self.mask;
        debug_assert_eq!(self.entered, start);
        self.slide_to(start);
        for pair in &self.pairs[self.nearer(HISTORY)..] {
            let first = start - pair.distance;
            each_width!(&values.cells, cells => cpu.run(
                #[inline(always)]
                || mark_remote(mask, pair.code, first, &cells[first..first + BLOCK], &mut self.marks)
            ));
        }
        let mut guesses = [0; BLOCK];
        let guessed = cpu.run(
            #[inline(always)]
            || {
                self.planes.mark::<BLOCK>(far, start, &mut self.marks, 0);
                self.guess(values, &mut guesses)
            },
        );
        self.marks.fill([0; BLOCK]);
        // The heaps after the last guess count as 0, which needs no witness.
        values.append(&guesses);
        let confirmed =
            self.witnesses.confirmed(cpu, moves.splits, moves.singles, mask, values).min(guessed);
        self.entered = start + confirmed;
        values.truncate(self.entered);
        (confirmed..guessed).for_each(|lane| self.toggle(start + lane, guesses[lane].into()));
        confirmed == BLOCK
    }

    /// Guesses each heap of the block, and enters it. Stops at one whose guess is past the bound,
    /// and returns the number guessed.
    #[inline(always)]
    fn guess(&mut self, values: &Values, guesses: &mut [u16; BLOCK]) -> usize {
        let start = values.len();
        for lane in 0..BLOCK {
            let heap = start + lane;
            let step_start = lane / STEP * STEP;
            if lane == step_start {
                self.planes.mark::<STEP>(&self.near, heap, &mut self.marks, lane);
            }
            let mut code = least_unmarked(&self.marks, lane);
            if code >= 8 * self.marks.len() {
                code = self.guess_slowly(values, &guesses[..lane]);
            }
            let Some(&value) = self.decoded[heap % 2].get(code) else {
                return lane;
            };
            guesses[lane] = value;
            // The rest of this step was marked before this heap was known.
            for (plane, marks) in self.marks.iter_mut().enumerate() {
                let echo = &self.echoes[(8 * plane) ^ code][STEP - lane % STEP..][..STEP];
                let united: [u8; STEP] =
                    std::array::from_fn(|index| marks[step_start + index] | echo[index]);
                marks[step_start..step_start + STEP].copy_from_slice(&united);
            }
            self.planes.enter(heap, code);
            self.witnesses.toggle(heap, value.into());
        }
        BLOCK
    }

    /// The code of the heap after `guesses`, for one that lies beyond the planes of `marks`.
    #[cold]
    fn guess_slowly(&self, values: &Values, guesses: &[u16]) -> usize {
        let heap = values.len() + guesses.len();
        // Rare options land in the upper half, which is ignored. `% BOUND` only spares bounds checks.
        let mut seen = [false; BOUND];
        let mut mark = |pair: &Pair, value: usize| {
            let code = self.encoded[(heap - pair.distance) % 2][value % BOUND];
            seen[(usize::from(code) ^ pair.code) % BOUND] = true;
        };
        let (in_block, in_table) = self.pairs.split_at(self.nearer(guesses.len() + 1));
        in_block.iter().for_each(|pair| mark(pair, guesses[guesses.len() - pair.distance].into()));
        each_width!(&values.cells, cells => for pair in in_table {
            mark(pair, wide(cells[heap - pair.distance]));
        });
        first_unmarked(&seen[..CODES])
    }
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
/// heaps that it leaves, from heap `first` on.
#[inline(always)]
fn mark_remote<C: Copy + Into<u32>>(
    mask: Mask,
    code: usize,
    first: usize,
    cells: &[C],
    marks: &mut Marks,
) {
    for (lane, &cell) in cells.iter().enumerate() {
        let option = mask.code(wide(cell)) ^ code;
        if let Some(plane) = marks.get_mut(option / 8) {
            plane[lane] |= u8::from(mask.is_common(first + lane, wide(cell))) << (option % 8);
        }
    }
}
