//! The canonical parts of a batch of options.
//!
//! An option is pruned, split into components, and each of those made canonical. Doing one stage
//! for a whole batch before the next lets the work overlap. For the same reason, lists grow without
//! branches: an item is always written, and the length advances only if the item is wanted.

use crate::game::Options;
use crate::games::cram::grid::Grid;
use crate::games::cram::{FreeCells, MOST_CELLS, MOST_DOMINOES};

/// How many options are split together.
const BATCH: usize = 8;
/// How many parts are made canonical together.
const LANES: usize = 4;

/// A domino in the corner, which stands for every part that is a single move.
pub(super) const DOMINO: u64 = 0b11;

/// The most large parts of one option, which are those that last longer than one move.
/// Each has at least four cells.
const MOST_PARTS: usize = MOST_CELLS / 4;

/// The working space for splitting options.
pub(super) struct Splitter<'a> {
    grid: &'a Grid,
    /// The next large part of each option, round by round. Zero once an option has no more.
    rounds: [[u64; BATCH]; MOST_PARTS],
    /// The large parts, option by option, with room for the padding of the last lanes.
    large: [u64; MOST_PARTS * BATCH + LANES],
}

impl<'a> Splitter<'a> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid) -> Self {
        Self { grid, rounds: [[0; BATCH]; MOST_PARTS], large: [0; MOST_PARTS * BATCH + LANES] }
    }

    /// Pushes the options of the `free` cells, until `options` is full.
    #[inline(always)]
    pub(super) fn push_all(&mut self, free: u64, options: &mut impl Options<FreeCells>) {
        // What each domino leaves. The remainder spares a bounds check.
        let mut rests = [0; MOST_DOMINOES];
        let mut count = 0;
        for (mut firsts, domino) in self.grid.dominoes(free) {
            while firsts != 0 {
                rests[count % MOST_DOMINOES] = free ^ (domino << firsts.trailing_zeros());
                count += 1;
                firsts &= firsts - 1;
            }
        }
        for first in (0..count).step_by(BATCH) {
            let mut batch = [0; BATCH];
            batch.copy_from_slice(&rests[first..first + BATCH]);
            self.push(batch, count - first, options);
            if options.is_full() {
                break;
            }
        }
    }

    /// Makes the first `count` large parts canonical.
    #[inline(always)]
    fn make_canonical(&mut self, count: usize) {
        self.large[count..count + LANES].fill(DOMINO);
        let chunks = self.large.chunks_exact_mut(LANES).take(count.div_ceil(LANES));
        for chunk in chunks.flat_map(TryInto::try_into) {
            self.grid.make_canonical::<LANES>(chunk);
        }
    }

    /// Pushes a batch of shapes as options, or only the first `count` of them.
    #[inline(always)]
    fn push(
        &mut self,
        mut rests: [u64; BATCH],
        count: usize,
        options: &mut impl Options<FreeCells>,
    ) {
        // For each option, a bit for each of its parts that is a single move.
        let mut singles = [0; BATCH];
        for i in 0..BATCH {
            (rests[i], singles[i]) = self.grid.pruned(rests[i]);
        }
        let mut rounds = 0;
        while rests.iter().fold(0, |all, rest| all | rest) != 0 {
            self.rounds[rounds] = self.grid.components(rests);
            for (rest, part) in rests.iter_mut().zip(self.rounds[rounds]) {
                *rest ^= part;
            }
            rounds += 1;
        }
        // For each option, where its large parts end.
        let mut ends = [0; BATCH];
        let mut end = 0;
        for i in 0..BATCH {
            for round in &self.rounds[..rounds] {
                self.large[end] = round[i];
                end += usize::from(round[i] != 0);
            }
            ends[i] = end;
        }
        self.make_canonical(end);
        let mut start = 0;
        for i in 0..count.min(BATCH) {
            let large = &self.large[start..ends[i]];
            start = ends[i];
            let part = |index: usize| FreeCells(*large.get(index).unwrap_or(&DOMINO));
            options.push_split((0..large.len() + singles[i].count_ones() as usize).map(part));
        }
    }
}
