//! Computing blocks of heaps on the guess that none is rare, and then checking the guess.
//!
//! A common heap's value is the least common value that no split with a rare part has. Rare heaps
//! far enough back are marked for a whole block at once, nearer ones for 32 heaps, and within
//! those 32 each heap marks the later ones. A block is kept up to the first heap that lacks a smaller rare value.

use crate::cpu::Cpu;
use crate::heap::methods::mask::{Mask, Sparse};
use crate::heap::methods::planes::{Groups, Pair, Window, COLUMNS, HISTORY};
use crate::heap::methods::scan::Splits;
use crate::heap::methods::threads::Threads;
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::values::{each_width, wide, Values};

pub(super) const BLOCK: usize = 256;
/// The largest bound on the values for which blocks are used.
pub(super) const BOUND: usize = 1024;
const STEP: usize = 32;

/// The ways to split, the amounts that may leave one heap, and the rare heaps.
pub(super) type Moves<'a> = (&'a Splits, &'a [usize], &'a Sparse);
/// The common options of a block's heaps: a plane for each eight codes.
pub(super) type Marks = Vec<[u8; BLOCK]>;

pub(super) struct Blocks {
    pub(super) mask: Mask,
    /// Every pair, nearest first.
    pub(super) pairs: Vec<Pair>,
    /// How many rare heaps `pairs` covers.
    rare: Option<usize>,
    /// The pairs nearer than a block.
    middle: Groups,
    /// Entry `code` has, at `STEP + distance`, the marks that a heap with that code leaves in
    /// plane 0 for the heap that much larger. Another plane's are those of another code.
    echoes: Vec<[u8; 2 * STEP]>,
    planes: Window,
    witnesses: Witnesses,
    /// The heaps below this are in both windows.
    entered: usize,
    /// The common value of each code, in even and in odd heaps.
    decoded: [Vec<u16>; 2],
    /// The reverse. A rare value has a code past all others.
    encoded: [[u16; BOUND]; 2],
    pub(super) marks: Marks,
}

impl Blocks {
    pub(super) fn new(splits: &Splits, sparse: &Sparse, values: &Values) -> Self {
        let (mask, length, codes) = (sparse.mask, values.len(), (values.bound / 2).max(8));
        let (mut frequencies, recent) = (vec![0; values.bound], length.min(8192) / 2);
        (length - recent..length).for_each(|heap| frequencies[values.get(heap) as usize] += 1);
        // A plane that few heaps reach costs more than marking those few one by one.
        let mut above = 0;
        let top = (0..values.bound).rfind(|&value| {
            above += frequencies[value];
            above > recent / 64
        });
        Self {
            mask,
            pairs: Vec::new(),
            rare: None,
            middle: Groups::default(),
            echoes: vec![[0; 2 * STEP]; codes],
            planes: Window::new(codes / 8, 1, length),
            witnesses: Witnesses::new(splits, mask, values, &frequencies),
            entered: length.saturating_sub(HISTORY).max(1),
            decoded: [0, 1].map(|heap| {
                (0..values.bound / 2).map(|code| mask.decode(heap, code) as u16).collect()
            }),
            encoded: [0, 1].map(|heap| {
                std::array::from_fn(|value| {
                    (if mask.is_common(heap, value) { mask.code(value) } else { BOUND / 2 }) as u16
                })
            }),
            marks: vec![[0; BLOCK]; mask.code(top.unwrap_or(0)) / 8 + 1],
        }
    }

    /// The number of pairs nearer than `distance`.
    pub(super) fn nearer(&self, distance: usize) -> usize {
        self.pairs.partition_point(|pair| pair.distance < distance)
    }

    fn list_pairs(&mut self, (splits, singles, sparse): Moves<'_>) {
        let mask = self.mask;
        let parts = sparse.rare.iter().flat_map(|&(part, value)| {
            splits.amounts.iter().map(move |amount| (part + amount, value))
        });
        // A common heap left whole is a common option, unless parity counts and has changed.
        let whole = singles
            .iter()
            .filter(|&amount| mask.parity.is_none() || amount % 2 == 0)
            .map(|&amount| (amount, 0));
        self.pairs = parts
            .chain(whole)
            .map(|(distance, value)| Pair { distance, code: mask.code(value) })
            .collect();
        self.pairs.sort();
        self.pairs.dedup();
        self.middle = Groups::new(&self.pairs[..self.nearer(BLOCK)]);
        for pair in &self.pairs[..self.nearer(STEP)] {
            for low in 0..8 {
                self.echoes[pair.code ^ low][STEP + pair.distance] |= 1 << low;
            }
        }
        self.rare = Some(sparse.rare.len());
    }

    /// Appends up to `count` blocks. No rare heap may lie within the largest amount
    /// of the table's end. Returns whether other threads helped.
    pub(super) fn run(
        &mut self,
        cpu: Cpu,
        threads: Option<Threads>,
        moves: Moves<'_>,
        values: &mut Values,
        count: usize,
    ) -> bool {
        if self.rare != Some(moves.2.rare.len()) {
            self.list_pairs(moves);
        }
        for heap in self.entered..values.len() {
            self.planes.slide_to(heap);
            self.witnesses.slide_to(heap);
            self.toggle(heap, values.get(heap) as usize);
        }
        let helped = threads.is_some_and(|threads| threads.run(self, cpu, moves, values, count));
        if !helped {
            let far = Groups::new(&self.pairs[self.nearer(BLOCK)..self.nearer(HISTORY)]);
            (0..count).all(|_| self.block(cpu, moves, values, &far));
        }
        self.entered = values.len();
        helped
    }

    fn toggle(&mut self, heap: usize, value: usize) {
        self.planes.toggle(self.mask, heap, value);
        self.witnesses.toggle(heap, value);
    }

    /// Appends one block, or as much of it as is right. `marks` holds the options of the pairs
    /// from a block to `HISTORY` away that `far` lacks. Returns whether the block is whole.
    pub(super) fn block(
        &mut self,
        cpu: Cpu,
        (splits, singles, _): Moves<'_>,
        values: &mut Values,
        far: &Groups,
    ) -> bool {
        let (start, mask) = (values.len(), self.mask);
        self.planes.slide_to(start);
        self.witnesses.slide_to(start);
        for pair in &self.pairs[self.nearer(HISTORY)..] {
            let first = start - pair.distance;
            each_width!(&values.cells, cells => cpu.run(#[inline(always)] || mark_remote(mask, pair.code, first, &cells[first..first + BLOCK], &mut self.marks)));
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
        let confirmed = self.witnesses.confirmed(cpu, splits, singles, mask, values).min(guessed);
        values.truncate(start + confirmed);
        (confirmed..guessed).for_each(|lane| self.toggle(start + lane, guesses[lane].into()));
        confirmed == BLOCK
    }

    /// Guesses each heap of the block, and enters it. Stops at one whose guess is past the bound.
    #[inline(always)]
    fn guess(&mut self, values: &Values, guesses: &mut [u16; BLOCK]) -> usize {
        let start = values.len();
        for lane in 0..BLOCK {
            let (heap, step) = (start + lane, lane / STEP * STEP);
            if lane == step {
                self.planes.mark::<STEP>(&self.middle, heap, &mut self.marks, lane);
            }
            // The first plane with a gap, and the gap. Selecting, unlike stopping, cannot mispredict.
            let mut open = (self.marks.len() << 8) as u32;
            for (plane, marks) in self.marks.iter().enumerate().rev() {
                open = if marks[lane] == u8::MAX {
                    open
                } else {
                    (plane << 8) as u32 | u32::from(marks[lane])
                };
            }
            let mut code = (open >> 8 << 3) as usize + open.trailing_ones() as usize;
            if code >= 8 * self.marks.len() {
                code = self.guess_slowly(values, &guesses[..lane]);
            }
            let Some(&value) = self.decoded[heap % 2].get(code) else {
                return lane;
            };
            guesses[lane] = value;
            for (plane, marks) in self.marks.iter_mut().enumerate() {
                let echo = &self.echoes[(8 * plane) ^ code][STEP - lane % STEP..][..STEP];
                let united: [u8; STEP] =
                    std::array::from_fn(|index| marks[step + index] | echo[index]);
                marks[step..step + STEP].copy_from_slice(&united);
            }
            let column = self.planes.column(heap);
            self.planes.bytes[code / 8 * COLUMNS + column] = 1 << (code % 8);
            self.witnesses.toggle(heap, value.into());
        }
        BLOCK
    }

    /// The code of the heap after `guesses`, for one that lies beyond the planes of `marks`.
    #[cold]
    fn guess_slowly(&self, values: &Values, guesses: &[u16]) -> usize {
        let (heap, mut seen) = (values.len() + guesses.len(), [false; BOUND]);
        let mut mark = |pair: &Pair, value: usize| {
            let code = self.encoded[(heap - pair.distance) % 2][value % BOUND];
            seen[(usize::from(code) ^ pair.code) % BOUND] = true;
        };
        let (near, far) = self.pairs.split_at(self.nearer(guesses.len() + 1));
        near.iter().for_each(|pair| mark(pair, guesses[guesses.len() - pair.distance].into()));
        each_width!(&values.cells, cells => for pair in far {
            mark(pair, wide(cells[heap - pair.distance]));
        });
        crate::mex::first_unmarked(&seen[..BOUND / 2])
    }
}

/// Marks the options of a pair that reaches back beyond the planes, to `cells` from heap `first`.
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
