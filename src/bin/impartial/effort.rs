//! How hard a command may work, and showing how far it has got.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use impartial::heap::{HeapGame, HeapTable, PeriodSearch};
use impartial::{Error, Limits};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::failure::Failure;
use crate::input::number::number;
use crate::input::span::Span;

/// How long a period is looked for when no `--limit` says how far.
const PATIENCE: Duration = Duration::from_secs(10);
/// A larger heap is reached through a period or not at all.
const TABLE: u128 = 1 << 29;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);

/// Reads a number in an option.
pub fn count(text: &str) -> Result<usize, String> {
    match number(Span::argument(text)) {
        Ok(number) => usize::try_from(number).map_err(|_| format!("the most is {}", usize::MAX)),
        Err(Failure::Input(reason) | Failure::Stopped(reason)) => Err(reason),
        Err(Failure::ClosedPipe) => Err(String::new()),
    }
}

#[derive(clap::Args, Clone, Default)]
pub struct Effort {
    /// Use up to this many threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Look for a period up to this heap [default: for 10 seconds]
    #[arg(long, value_name = "HEAPS", value_parser = count)]
    limit: Option<usize>,
    /// Use up to this many MiB for each table [default: 896]
    #[arg(long, value_name = "MIB", value_parser = count)]
    memory: Option<usize>,
    /// Whether values of normal play are of no use.
    #[arg(skip)]
    pub misere: bool,
}

/// A bar on standard error. It shows only on a terminal, and only once the work has taken a while.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub fn new(unit: &str, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => format!("{{bar:40}} {{human_pos}} of {{human_len}} {unit}, {{elapsed}}"),
            None => format!("{{spinner}} {{human_pos}} {unit}, {{elapsed}}"),
        };
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            start: Instant::now(),
        }
    }

    /// Limits that show `done` plus the steps of a query, and cancel it after `patience`.
    pub fn watch(&self, limits: Limits, done: u64, patience: Option<Duration>) -> Limits {
        let progress = self.clone();
        limits.with_progress(move |steps| {
            let elapsed = progress.start.elapsed();
            if elapsed > Duration::from_millis(300) {
                progress.bar.set_position(done + steps);
            }
            if patience.is_some_and(|patience| elapsed > patience) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Effort {
    pub fn in_play(&self, misere: bool) -> Self {
        Self { misere, ..self.clone() }
    }

    pub fn threads(&self) -> usize {
        self.threads.into()
    }

    pub fn limits(&self) -> Limits {
        self.memory.map_or(Limits::new(), |mebibytes| {
            Limits::new().with_memory(mebibytes.saturating_mul(1 << 20))
        })
    }

    /// Limits for an engine that visits positions, with a count of them on a terminal.
    pub fn steps(&self) -> Limits {
        Progress::new("positions", None).watch(self.limits(), 0, None)
    }

    /// The same, but they cancel work that might never end.
    pub fn steps_for_a_while(&self) -> Limits {
        Progress::new("positions", None).watch(self.limits(), 0, Some(PATIENCE))
    }

    pub fn table(&self, rules: &HeapGame, checkpoint: Option<&Path>) -> Result<HeapTable, Error> {
        let table =
            HeapTable::new(rules.clone()).with_threads(self.threads()).with_limits(self.limits());
        match checkpoint {
            Some(path) => table.with_checkpoint(path, CHECKPOINT_EVERY),
            None => Ok(table),
        }
    }

    /// Runs a query on a table with a progress bar.
    fn watched<T>(
        &self,
        table: HeapTable,
        last: Option<usize>,
        query: impl FnOnce(&mut HeapTable) -> T,
    ) -> (HeapTable, T) {
        let (progress, done) =
            (Progress::new("heaps", last.map(|last| last as u64)), table.values().len() as u64);
        let mut table = table.with_limits(progress.watch(
            self.limits(),
            done,
            last.is_none().then_some(PATIENCE),
        ));
        let result = query(&mut table);
        progress.clear();
        (table.with_limits(self.limits()), result)
    }

    pub fn find_period(&self, table: HeapTable) -> Result<(HeapTable, PeriodSearch), Error> {
        match self
            .watched(table, self.limit, |table| table.find_period(self.limit.unwrap_or(usize::MAX)))
        {
            (mut table, Err(Error::Cancelled)) => {
                table.find_period(0).map(|search| (table, search))
            }
            (table, search) => Ok((table, search?)),
        }
    }

    /// Refuses a heap that neither a table nor a period will reach.
    pub fn reach(&self, table: HeapTable, heap: u128) -> Result<HeapTable, Failure> {
        if heap <= TABLE.max(self.limit.unwrap_or(0) as u128) {
            return Ok(table);
        }
        match self.find_period(table)? {
            (table, PeriodSearch::Proved(_)) => Ok(table),
            (_, PeriodSearch::NotFound { last }) => Err(Failure::Stopped(format!(
                "heap {heap} needs a period, and heaps 0 to {last} prove none; --limit HEAPS looks further"
            ))),
        }
    }

    /// Grows a table until it knows a heap that is within [`reach`](Self::reach).
    pub fn grow(&self, table: HeapTable, heap: u128) -> Result<HeapTable, Error> {
        let (table, value) = self.watched(table, Some(heap as usize), |table| table.grundy(&heap));
        value.map(|_| table)
    }
}
