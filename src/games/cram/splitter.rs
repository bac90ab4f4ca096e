//! The canonical parts of a batch of options.
//!
//! An option is pruned, split into components, and each of those made canonical. Doing one stage
//! for a whole batch before the next lets the work overlap. For the same reason, lists grow without
//! branches: an item is always written, and the length advances only if the item is wanted.

use crate::game::Options;
use crate::games::cram::grid::Grid;
use crate::games::cram::FreeCells;

/// How many options are split together.
pub(super) const BATCH: usize = 8;
/// How many parts are made canonical together.
const LANES: usize = 4;

/// A domino in the corner, which stands for every part that is a single move.
pub(super) const DOMINO: u64 = 0b11;
/// A part of up to this many cells is a single move. Any other is large.
const SINGLE_MOVE_CELLS: u32 = 3;

/// The most parts of one option. Once it is pruned, each has at least two cells.
const MOST_PARTS: usize = 64 / 2;
/// Room for the large parts of a batch, and for the padding of the last lanes.
const LARGE_PARTS: usize = 64 / (SINGLE_MOVE_CELLS as usize + 1) * BATCH + LANES;

/// The working space for splitting options.
pub(super) struct Splitter<'a> {
    grid: &'a Grid,
    /// The next part of each option, round by round. Zero once an option has no more.
    rounds: [[u64; BATCH]; MOST_PARTS],
    /// The large parts, option by option.
    large: [u64; LARGE_PARTS],
}

impl<'a> Splitter<'a> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid) -> Self {
        Self { grid, rounds: [[0; BATCH]; MOST_PARTS], large: [0; LARGE_PARTS] }
    }

    /// Fills `rounds` with the parts that each domino leaves, and returns the number of rounds.
    #[inline(always)]
    fn find_parts(&mut self, free: u64, dominoes: &[u64]) -> usize {
        // A short batch is padded with moves that cover everything.
        let mut rests: [u64; BATCH] = std::array::from_fn(|i| *dominoes.get(i).unwrap_or(&free));
        for rest in &mut rests {
            *rest = self.grid.pruned(free ^ *rest);
        }
        let mut rounds = 0;
        while rests.iter().fold(0, |all, rest| all | rest) != 0 {
            self.rounds[rounds] = self.grid.components(rests);
            for (rest, part) in rests.iter_mut().zip(self.rounds[rounds]) {
                *rest ^= part;
            }
            rounds += 1;
        }
        rounds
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

    /// Pushes the option that each of up to [`BATCH`] dominoes leaves of the `free` cells.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        free: u64,
        dominoes: &[u64],
        options: &mut impl Options<FreeCells>,
    ) {
        debug_assert!(dominoes.len() <= BATCH);
        let rounds = self.find_parts(free, dominoes);
        // For each option, where its large parts end, and how many of its parts are single moves.
        let mut ends = [0; BATCH];
        let mut singles = [0; BATCH];
        let mut count = 0;
        for i in 0..BATCH {
            for round in &self.rounds[..rounds] {
                let is_large = round[i].count_ones() > SINGLE_MOVE_CELLS;
                self.large[count] = round[i];
                count += usize::from(is_large);
                singles[i] += usize::from(!is_large & (round[i] != 0));
            }
            ends[i] = count;
        }
        self.make_canonical(count);
        let mut start = 0;
        for i in 0..dominoes.len().min(BATCH) {
            let large = &self.large[start..ends[i]];
            start = ends[i];
            let part = |index: usize| FreeCells(*large.get(index).unwrap_or(&DOMINO));
            options.push_split((0..large.len() + singles[i]).map(part));
        }
    }
}
