//! Bounds on a computation, and a way to watch and stop it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::Error;

type Watcher = Arc<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>;

/// How much an engine may spend, and who hears of its progress.
///
/// By default memory is limited to 896 MiB and steps are unlimited. A step is one position
/// whose options are examined. A *trial* is one move that is tested while moves are listed or
/// counted. After the first 4096 of a query, each trial counts against the step limit too.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, Error, Limits, Solver};
///
/// let endless = from_fn(|&n: &u64, options| options.push([n + 1]));
/// let mut solver = Solver::new(endless).with_limits(Limits::new().with_steps(1000));
/// assert_eq!(solver.grundy(&0), Err(Error::StepLimit { steps: 1000 }));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    pub(crate) memory: usize,
    pub(crate) steps: u64,
    watcher: Option<Watcher>,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self {
            // A process that reaches this still fits in a gigabyte.
            memory: 896 << 20,
            steps: u64::MAX,
            watcher: None,
        }
    }

    /// Limits the engine's memory, in bytes; beyond it comes [`Error::MemoryLimit`].
    ///
    /// What a position owns on the heap is estimated from what it hashes, as if every container
    /// were a vector. B-trees, boxes and large enums can take several times as much.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Limits the steps of each query; beyond it comes [`Error::StepLimit`].
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.steps = steps;
        self
    }

    /// Calls `watcher` many times a second, with what the query has counted against the step
    /// limit so far. If it returns `Break`, the query ends with [`Error::Cancelled`].
    ///
    /// # Examples
    ///
    /// Another thread, or a button, cancels through a flag.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use impartial::{from_fn, Error, Limits, Solver};
    ///
    /// static CANCELLED: AtomicBool = AtomicBool::new(true);
    /// let limits = Limits::new().with_progress(|_| match CANCELLED.load(Ordering::Relaxed) {
    ///     true => ControlFlow::Break(()),
    ///     false => ControlFlow::Continue(()),
    /// });
    /// let endless = from_fn(|&n: &u64, options| options.push([n + 1]));
    /// assert_eq!(Solver::new(endless).with_limits(limits).grundy(&0), Err(Error::Cancelled));
    /// ```
    pub fn with_progress(
        mut self,
        watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    /// Counts one step.
    #[inline]
    pub(crate) fn step(&self, steps: &mut u64) -> Result<(), Error> {
        *steps += 1;
        if *steps > self.steps || *steps % 4096 == 0 {
            return self.report(*steps);
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn report(&self, steps: u64) -> Result<(), Error> {
        match &self.watcher {
            _ if steps > self.steps => Err(Error::StepLimit { steps: self.steps }),
            Some(watcher) if watcher(steps).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        Error::MemoryLimit { bytes: self.memory }
    }

    #[inline]
    pub(crate) fn allow(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.memory {
            return Err(Error::MemoryLimit { bytes: self.memory });
        }
        Ok(())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
