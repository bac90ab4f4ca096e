//! All-but subtraction games, with a proof of their arithmetic period.
//!
//! Let M be the largest amount that may not be taken. Every heap more than M below the current one
//! is an option. So a value can come again only within M heaps of its first appearance, and
//! otherwise the mex is the next value that has not appeared yet.
//!
//! Call the *lag* of a heap the number of different values below that heap, less its own value. The
//! last M lags say all that matters of the values in reach, shifted by the count so far. So they
//! decide the next lag, and once M of them repeat, they repeat for ever. Each period of the lags
//! adds its number of new values, the *saltus*, to the values.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::game::{HeapView, KnownMoves};
use crate::heap::period::prove;
use crate::heap::{HeapGame, HeapMove};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::support::budget::Budget;
use crate::support::room::reserve;

/// The most memory that a heap takes while the proof is looked for.
const HEAP_BYTES: usize = 32;

/// The values so far.
#[derive(Default)]
struct Progress {
    values: Vec<usize>,
    lags: Vec<usize>,
    /// For each value, the first heap that has it, and how many do.
    first_heaps: Vec<usize>,
    counts: Vec<u32>,
}

impl Progress {
    fn add_heap(&mut self, excluded: &[usize]) -> Result<(), Error> {
        let heap = self.values.len();
        let barred = &excluded[..excluded.partition_point(|&amount| amount <= heap)];
        let mut mex = self.counts.len();
        for amount in barred {
            let value = self.values[heap - amount];
            self.counts[value] -= 1;
            if self.counts[value] == 0 {
                mex = mex.min(value);
            }
        }
        for amount in barred {
            self.counts[self.values[heap - amount]] += 1;
        }
        reserve(&mut self.values, 1)?;
        reserve(&mut self.lags, 1)?;
        self.values.push(mex);
        self.lags.push(self.counts.len() - mex);
        if mex == self.counts.len() {
            self.counts.push(0);
            self.first_heaps.push(heap);
        }
        self.counts[mex] += 1;
        Ok(())
    }
}

/// An all-but subtraction game: take any positive amount from a heap, except a few.
///
/// Its values are always *arithmetic-periodic*: from some heap on, adding the period to a heap adds
/// the saltus to its value. Building the game proves that. Any `u128` heap then has its value in
/// O(1), and its winning moves in time proportional to the excluded amounts.
///
/// # Examples
///
/// ```
/// use impartial::{games::AllBut, Solver};
///
/// let game = AllBut::new([2, 3])?;
/// assert_eq!((game.period(), game.saltus()), (4, 2));
/// assert!(Solver::new(game).winning_move(&10u128.pow(18))?.is_some());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllBut {
    code: HeapGame,
    excluded: Vec<usize>,
    /// The values of the heaps, and the first heap of each value, through one period of the lags.
    values: Vec<usize>,
    first_heaps: Vec<usize>,
    period: usize,
    saltus: usize,
}

/// Reads a list on past its end, where each `length` further places add `gain` to an entry.
fn continued(list: &[usize], index: u128, length: usize, gain: usize) -> Option<u128> {
    let rounds = index.saturating_sub(list.len() as u128 - 1).div_ceil(length as u128);
    let entry = list[index.wrapping_sub(rounds.wrapping_mul(length as u128)) as usize];
    rounds.checked_mul(gain as u128)?.checked_add(entry as u128)
}

impl AllBut {
    /// The game in which these amounts may not be taken, proved within the default [`Limits`].
    ///
    /// # Errors
    ///
    /// Those of [`HeapGame::all_but`] and of [`from_code`](Self::from_code).
    pub fn new(excluded: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        Self::from_code(HeapGame::all_but(excluded)?, Limits::new())
    }

    /// The game of a code such as `0.300[3]`. The proof takes a step for each heap of about one
    /// preperiod and period, and each step looks at every excluded amount.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the code is not that of an all-but game, and the errors of the limits.
    pub fn from_code(code: HeapGame, limits: Limits) -> Result<Self, Error> {
        let excluded = code.excluded_amounts().ok_or_else(|| {
            Error::invalid(
                "the code of an all-but game has only the digits 0 and 3, and ends in [3]",
            )
        })?;
        let window = excluded.last().copied().unwrap_or(0);
        let mut budget = Budget::new(limits);
        let mut progress = Progress::default();
        let lag_period = loop {
            // Growing by half between attempts at a proof keeps their total time linear.
            for _ in 0..progress.values.len() / 2 + 16 {
                budget.step()?;
                budget.work(excluded.len())?;
                budget.limits.allow(progress.values.len().saturating_mul(HEAP_BYTES))?;
                progress.add_heap(&excluded)?;
            }
            if let Some(period) = prove(&progress.lags, (1, window), |&lag| lag as u64) {
                break period;
            }
        };
        let Progress { mut values, mut first_heaps, lags, .. } = progress;
        let period = lag_period.period();
        let end = lag_period.preperiod() + period;
        let saltus = lags[end - period..end].iter().filter(|&&lag| lag == 0).count();
        values.truncate(end);
        first_heaps.retain(|&heap| heap < end);
        Ok(Self { code, excluded, values, first_heaps, period, saltus })
    }

    /// The least heap from which the period holds. Takes O(preperiod).
    #[must_use]
    pub fn preperiod(&self) -> usize {
        let later = &self.values[self.period..];
        let is_exception = |(value, later): (&usize, &usize)| value + self.saltus != *later;
        self.values.iter().zip(later).rposition(is_exception).map_or(0, |heap| heap + 1)
    }

    /// The least period.
    #[must_use]
    pub fn period(&self) -> usize {
        self.period
    }

    /// What one period adds to a value. It is always positive.
    #[must_use]
    pub fn saltus(&self) -> usize {
        self.saltus
    }

    /// The Grundy value of a heap, in O(1).
    #[must_use]
    pub fn grundy(&self, heap: u128) -> Nimber {
        // No value exceeds its heap, so there is no overflow.
        Nimber::new(continued(&self.values, heap, self.period, self.saltus).unwrap_or(heap))
    }

    /// The moves that leave a value. A heap that has it is an excluded amount above the first one.
    fn moves_leaving(&self, heap: u128, value: Nimber) -> Vec<HeapMove> {
        let first = continued(&self.first_heaps, value.get(), self.saltus, self.period);
        let distances = self.excluded.iter().rev().chain([&0]);
        let rests = distances.filter_map(|&distance| first?.checked_add(distance as u128));
        let moves = rests
            .filter(|&rest| rest < heap && self.grundy(rest) == value)
            .filter_map(|rest| HeapMove::new(heap - rest, &[rest]));
        moves.filter(|mv| self.is_legal(&heap, mv)).collect()
    }
}

impl ImpartialGame for AllBut {
    type Position = u128;
    type Move = HeapMove;

    fn moves(&self, heap: &u128) -> impl Iterator<Item = HeapMove> {
        self.code.moves(heap)
    }

    fn play(&self, heap: &u128, mv: &HeapMove) -> impl IntoIterator<Item = u128> {
        self.code.play(heap, mv)
    }

    fn is_legal(&self, heap: &u128, mv: &HeapMove) -> bool {
        self.code.is_legal(heap, mv)
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn known_value(&self, &heap: &u128) -> Option<Nimber> {
        Some(self.grundy(heap))
    }

    fn known_moves(&self, &heap: &u128, value: Nimber) -> KnownMoves<'_, HeapMove> {
        KnownMoves::All(self.moves_leaving(heap, value))
    }

    fn heap_view(&self) -> Option<HeapView<u128, HeapMove>> {
        self.code.heap_view()
    }
}
