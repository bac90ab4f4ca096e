//! Showing how far the work has got, and ending it on a signal or when patience runs out.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use impartial::Limits;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::interrupt;

/// How long work that might never end is given, when no option says how far to go.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Quicker work shows no bar.
const QUIET: Duration = Duration::from_millis(300);

/// A bar on standard error. It shows only on a terminal, and only once the work has taken a while.
pub struct Progress {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// The count before the work began.
    pub done: u64,
    /// The count at which the work will end, if that is known.
    pub total: Option<u64>,
    /// The time after which the work is cancelled.
    pub patience: Option<Duration>,
}

impl Progress {
    /// A count from zero that has no end.
    pub fn of(unit: &'static str) -> Self {
        Self { unit, done: 0, total: None, patience: None }
    }

    fn bar(&self) -> ProgressBar {
        let unit = self.unit;
        let template = match self.total {
            Some(_) => format!("{{bar:40}} {{human_pos}} of {{human_len}} {unit}, {{elapsed}}"),
            None => format!("{{spinner}} {{human_pos}} {unit}, {{elapsed}}"),
        };
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::with_draw_target(self.total, ProgressDrawTarget::stderr())
            .with_style(style)
            .with_finish(ProgressFinish::AndClear)
    }

    /// Starts the clock, and makes the limits report to the bar. Dropping them clears it.
    pub fn watch(self, limits: Limits) -> Limits {
        let start = Instant::now();
        let bar = OnceLock::new();
        limits.with_progress(move |steps| {
            let elapsed = start.elapsed();
            if elapsed > QUIET {
                let bar = bar.get_or_init(|| self.bar().with_elapsed(elapsed));
                bar.set_position(self.done + steps);
            }
            let is_late = self.patience.is_some_and(|patience| elapsed > patience);
            if is_late || interrupt::is_pending() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
