//! The values of a heap game, computed on demand.

use std::fmt;

use crate::cpu::Cpu;
use crate::error::Error;
use crate::heap::game::HeapGame;
use crate::heap::methods::Threads;
use crate::heap::methods::{Context, Method};
use crate::heap::moves::HeapMove;
use crate::heap::period::{prove, Period, PeriodSearch};
use crate::heap::values::{each_width, wide, Values};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::{Engine, Solve};
use crate::sum::{Sum, SumMove};

/// Told of the table as it grows, and with `true` when it stops growing.
pub(super) type Saver = Box<dyn FnMut(&Values, bool) -> Result<(), Error> + Send + Sync>;

/// The Grundy values of a [`HeapGame`], from heap 0 as far as they are needed.
///
/// # Cost
///
/// A heap takes one byte while the values fit, then two, then four. Where few heaps have rare
/// values, as in most octal games, a heap takes about constant time; otherwise time grows with
/// the heap, and with its square if moves may leave three heaps. The table notices a period as
/// it grows, and from then on any `u128` heap takes O(1).
///
/// # Errors
///
/// A query that grows the table can end with an error of its [`Limits`], where a step is one
/// heap, or with [`Error::Checkpoint`]. The values so far are kept. A heap that could never fit
/// in memory is [`Error::TooLarge`] at once unless a few hundred heaps prove a period, so call
/// [`find_period`](Self::find_period) first for games that need more.
pub struct HeapTable {
    pub(super) game: HeapGame,
    pub(super) values: Values,
    pub(super) limits: Limits,
    pub(super) cpu: Cpu,
    pub(super) threads: Option<Threads>,
    pub(super) saver: Option<Saver>,
    /// Built from the values on first use, and dropped after an error.
    pub(super) method: Option<Method>,
    period: Option<Period>,
    /// The length at which a period was last looked for.
    examined: usize,
}

impl HeapTable {
    /// An empty table, with the default [`Limits`] and one thread.
    #[must_use]
    pub fn new(game: HeapGame) -> Self {
        let (values, limits, cpu) = (Values::new(), Limits::new(), Cpu::detect());
        Self {
            game,
            values,
            limits,
            cpu,
            threads: None,
            saver: None,
            method: None,
            period: None,
            examined: 0,
        }
    }

    /// Replaces the limits, and keeps the values.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Uses up to this many threads, where a game has enough rare heaps to share out.
    /// The values do not depend on it.
    #[must_use]
    #[inline]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Threads::at_most(threads);
        self.method = None;
        self
    }

    /// The rules.
    #[must_use]
    pub fn game(&self) -> &HeapGame {
        &self.game
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The values that are stored, from heap 0. Each takes O(1).
    pub fn values(&self) -> impl ExactSizeIterator<Item = Nimber> + DoubleEndedIterator + '_ {
        (0..self.len()).map(|heap| Nimber::new(self.values.get(heap).into()))
    }

    /// The period, once it is proved.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The value of a heap if it is stored or a proved period gives it, in O(1).
    #[must_use]
    pub fn get(&self, heap: u128) -> Option<Nimber> {
        let index =
            if heap < self.len() as u128 { heap as usize } else { self.period?.reduce(heap) };
        Some(Nimber::new(self.values.get(index).into()))
    }

    /// Computes and stores every value up to heap `last`. See [`HeapTable`] for the cost and
    /// the errors.
    pub fn extend_to(&mut self, last: usize) -> Result<(), Error> {
        self.values.reserve(last.saturating_add(1).saturating_sub(self.len()), &self.limits)?;
        self.grow(last, false)?;
        while let (Some(period), true) = (self.period, self.len() <= last) {
            let source = period.reduce(self.len() as u128)..self.len();
            let source = source.start..source.end.min(source.start + (last + 1 - source.end));
            self.values.reserve(source.len(), &self.limits)?;
            each_width!(&mut self.values.cells, cells => cells.extend_from_within(source));
        }
        Ok(())
    }

    /// Grows the table until it proves a period, by the Guy-Smith theorem, or reaches heap `last`.
    ///
    /// A proof takes about twice the preperiod and period in heaps, three times if moves may
    /// leave three heaps, and once in a subtraction game. Looking for it takes O(heaps) in all.
    /// Codes with repeating digits get no proof. See [`HeapTable`] for the errors.
    pub fn find_period(&mut self, last: usize) -> Result<PeriodSearch, Error> {
        self.grow(last, true)?;
        self.examine();
        Ok(self
            .period
            .map_or(PeriodSearch::NotFound { last: self.len() - 1 }, PeriodSearch::Proved))
    }

    fn examine(&mut self) {
        if let (None, Some(reach), true) =
            (self.period, self.game.reach(), self.examined < self.len())
        {
            self.period = each_width!(&self.values.cells, cells => prove(cells, reach, |&cell| wide(cell) as u64));
        }
        self.examined = self.len();
    }

    /// Computes values up to `last`, or until a period is proved. `eager` looks for one often.
    fn grow(&mut self, last: usize, eager: bool) -> Result<(), Error> {
        let first = self.len();
        let mut result = Ok(());
        while result.is_ok() && self.period.is_none() && self.len() <= last {
            let due =
                self.examined + 256.max(if eager { self.examined / 8 } else { 3 * self.examined });
            if self.len() >= due {
                self.examine();
            } else {
                result = self.advance(first, due.min(last.saturating_add(1)));
            }
        }
        let grown = self.len() > first;
        match &mut self.saver {
            Some(save) if grown => save(&self.values, true).and(result),
            _ => result,
        }
    }

    /// Computes a batch of values before `end`, in a query that began at length `first`.
    pub(super) fn advance(&mut self, first: usize, end: usize) -> Result<(), Error> {
        let done = (self.len() - first) as u64;
        self.limits.report(done + 1)?;
        let end = self.len() + ((end - self.len()) as u64).min(self.limits.steps - done) as usize;
        let context = Context {
            game: &self.game,
            limits: &self.limits,
            cpu: self.cpu,
            threads: self.threads,
        };
        let mut method = self.method.take().unwrap_or_else(|| Method::new(&self.game));
        method.advance(&context, &mut self.values, end)?;
        self.method = Some(method);
        self.saver.as_mut().map_or(Ok(()), |save| save(&self.values, false))
    }

    /// The Grundy value of a heap. See [`HeapTable`] for the cost and the errors.
    pub fn grundy(&mut self, &heap: &u128) -> Result<Nimber, Error> {
        if let Some(value) = self.get(heap) {
            return Ok(value);
        }
        self.grow(if heap < self.limits.memory as u128 { heap as usize } else { 512 }, false)?;
        if self.get(heap).is_none() {
            self.examine();
        }
        let what = "a heap that no period reaches (see find_period)";
        let most = self.limits.memory.saturating_sub(1) as u128;
        self.get(heap).ok_or(Error::TooLarge { what, size: heap, most })
    }

    /// Whether the player to move wins, at the cost of [`grundy`](Self::grundy) and with its
    /// errors.
    pub fn outcome(&mut self, heap: &u128) -> Result<Outcome, Error> {
        self.grundy(heap).map(Nimber::outcome)
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the heap is lost.
    pub fn winning_move(&mut self, heap: &u128) -> Result<Option<HeapMove>, Error> {
        self.winning_moves(heap).next().transpose()
    }

    /// Every move to a lost position: [`moves_to`](Self::moves_to) the value zero.
    pub fn winning_moves<'a>(
        &'a mut self,
        heap: &'a u128,
    ) -> impl Iterator<Item = Result<HeapMove, Error>> + 'a {
        self.moves_to(heap, Nimber::ZERO)
    }

    /// Every move that leaves the given value, lazily and in the order of the game's moves.
    ///
    /// It costs [`grundy`](Self::grundy), and then a look-up for each move passed over. With a
    /// period, that is at most a preperiod and a period at each end of a split.
    pub fn moves_to<'a>(
        &'a mut self,
        heap: &'a u128,
        value: Nimber,
    ) -> impl Iterator<Item = Result<HeapMove, Error>> + 'a {
        self.sum_moves_to(std::slice::from_ref(heap), &[1], value)
            .map(|found| found.map(|found| found.mv))
    }

    /// The sum of many heaps, which shares this table. Takes O(n).
    pub fn sum(&mut self, heaps: impl IntoIterator<Item = u128>) -> Sum<&mut Self> {
        Sum::new(self, heaps)
    }
}

impl Engine for HeapTable {
    type Game = HeapGame;
}

impl Solve<HeapGame> for HeapTable {
    fn rules(&self) -> &HeapGame {
        &self.game
    }

    fn sum_grundy(&mut self, heaps: &[u128], copies: &[u64]) -> Result<Nimber, Error> {
        // The largest heap first, so that the table grows once.
        heaps.iter().max().map(|largest| self.grundy(largest)).transpose()?;
        heaps.iter().zip(copies).map(|(heap, &copies)| Ok(self.grundy(heap)?.times(copies))).sum()
    }

    fn sum_moves_to<'a>(
        &'a mut self,
        heaps: &'a [u128],
        copies: &'a [u64],
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<HeapMove>, Error>> + 'a
    where
        HeapGame: 'a,
    {
        let change = self.sum_grundy(heaps, copies).map(|total| (total ^ value).get());
        let (failure, change, table) = (change.clone().err(), change.unwrap_or(0), &*self);
        // Every heap up to the largest now has a value.
        let value = move |heap| table.get(heap).map_or(0, Nimber::get);
        let moves = heaps.iter().enumerate().filter(move |_| change != 0).flat_map(
            move |(summand, &heap)| {
                let wanted = value(heap) ^ change;
                let heap = if wanted < table.values.bound as u128 { heap } else { 0 };
                table
                    .game
                    .moves_where(heap, table.period, move |[a, b, c]| {
                        value(a) ^ value(b) ^ value(c) == wanted
                    })
                    .map(move |mv| Ok(SumMove { summand, mv }))
            },
        );
        failure.map(Err).into_iter().chain(moves)
    }
}

impl fmt::Debug for HeapTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapTable")
            .field("heaps", &self.len())
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
