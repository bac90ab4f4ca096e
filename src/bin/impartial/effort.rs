//! The options that say how hard a command may work, as limits for the library.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use impartial::Limits;

use crate::input::number::count;
use crate::output::progress::{Progress, PATIENCE};

const MEBIBYTE: usize = 1 << 20;

/// One share of the budget for work that an answer can do without.
const SPARE_STEPS: u64 = 50_000;
/// An engine reports after a fixed number of options, so this bounds games with very many moves.
const SPARE_REPORTS: u64 = 400;
/// The memory for such work, however many shares it has.
const SPARE_MEBIBYTES: usize = 64;

#[derive(clap::Args, Clone, Default)]
pub struct Effort {
    /// Use up to this many threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Look for a period up to this heap [default: for 10 seconds]
    #[arg(long, value_name = "HEAPS", value_parser = count)]
    pub limit: Option<usize>,
    /// Use up to this many MiB for each table [default: 896]
    #[arg(long, value_name = "MIB", value_parser = count)]
    memory: Option<usize>,
}

impl Effort {
    /// The default effort, within that many MiB.
    pub fn with_memory(memory: Option<usize>) -> Self {
        Self { memory, ..Self::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads.into()
    }

    pub fn limits(&self) -> Limits {
        match self.memory {
            Some(mebibytes) => Limits::new().with_memory(mebibytes.saturating_mul(MEBIBYTE)),
            None => Limits::new(),
        }
    }

    /// Limits for an engine that visits positions, with a count of them on a terminal.
    pub fn watched(&self) -> Limits {
        Progress::of("positions").watch(self.limits())
    }

    /// The same, but they cancel work that might never end.
    pub fn watched_for_a_while(&self) -> Limits {
        Progress { patience: Some(PATIENCE), ..Progress::of("positions") }.watch(self.limits())
    }

    /// A small budget. It counts work and not time, so the output is the same on every machine.
    pub fn spare(&self, shares: u64) -> Limits {
        let mebibytes = self.memory.unwrap_or(usize::MAX).min(SPARE_MEBIBYTES);
        let reports = AtomicU64::new(0);
        let watcher = move |_| {
            if reports.fetch_add(1, Relaxed) < shares * SPARE_REPORTS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        Limits::new()
            .with_memory(mebibytes * MEBIBYTE)
            .with_steps(shares * SPARE_STEPS)
            .with_progress(watcher)
    }
}
