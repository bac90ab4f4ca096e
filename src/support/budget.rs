//! Counting the work of one query against its limits.

use crate::error::Error;
use crate::limits::Limits;

/// How many options are looked at between two reports of progress, at most.
pub(crate) const REPORT_WORK: usize = 1 << 16;

/// So many trials of a query do not count as steps, so that a small limit still allows a move.
const FREE_TRIALS: u32 = 4096;

/// An engine's limits, and what the current query has spent.
#[derive(Clone)]
#[allow(missing_debug_implementations)]
pub struct Budget {
    pub(crate) limits: Limits,
    pub(crate) steps: u64,
    /// The options that have been looked at since their count last caused a report.
    work: usize,
    /// The free trials that have been used.
    trials: u32,
    /// The memory that is in use besides that of the table which is at work.
    pub(crate) elsewhere: usize,
}

impl Budget {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, steps: 0, work: 0, trials: 0, elsewhere: 0 }
    }

    #[inline]
    pub(crate) fn begin_query(&mut self) {
        self.steps = 0;
        self.work = 0;
        self.trials = 0;
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Error> {
        self.limits.step(&mut self.steps)
    }

    /// Counts one move that is tested while moves are listed.
    #[inline]
    pub(crate) fn trial(&mut self) -> Result<(), Error> {
        if self.trials < FREE_TRIALS {
            self.trials += 1;
            return Ok(());
        }
        self.step()
    }

    /// Counts options that were looked at. They have no limit, but a wide game must be heard from.
    #[inline]
    pub(crate) fn work(&mut self, options: usize) -> Result<(), Error> {
        self.work += options;
        if self.work < REPORT_WORK {
            return Ok(());
        }
        self.work = 0;
        self.limits.report(self.steps)
    }

    /// Reports progress from within one position, which has had this many options. Refuses one
    /// with more than memory could list, or with so many that their mex might not fit 31 bits.
    #[cold]
    pub(crate) fn report_options(&self, options: usize) -> Result<(), Error> {
        self.limits.report(self.steps)?;
        self.limits.allow(if options < 1 << 31 { options.saturating_mul(8) } else { usize::MAX })
    }
}
