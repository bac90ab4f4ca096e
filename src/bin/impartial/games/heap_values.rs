//! A heap game's table of values, grown with a progress bar and perhaps a checkpoint.

use std::path::Path;
use std::time::Duration;

use impartial::games::AllBut;
use impartial::guess::Conjecture;
use impartial::heap::{HeapGame, HeapTable, PeriodSearch};
use impartial::{Error, Nimber};

use crate::effort::Effort;
use crate::failure::Failure;
use crate::interrupt;
use crate::output::progress::{Progress, PATIENCE};

/// A larger heap is reached through a period or not at all.
const LARGEST_TABLE: u128 = 1 << 29;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);
/// Up to this heap a table is as quick as a proof.
const SMALL_HEAP: u128 = 4096;
/// How far the values of a code are looked at, if no plain period can be expected of it.
const GLANCE: usize = 512;
/// The longest code, as text, whose pattern shows within a glance.
const SHORT_CODE: usize = 16;
/// A longer table is not searched for a rule unless that is asked for.
const MOST_FITTED: usize = 1 << 20;

/// The rules with their arithmetic period, if they are an all-but game and a proof is the quicker
/// way to `heap`.
pub fn proved_all_but(
    rules: &HeapGame,
    heap: u128,
    effort: &Effort,
) -> Result<Option<AllBut>, Failure> {
    if heap <= SMALL_HEAP || !rules.has_repeating_digits() {
        return Ok(None);
    }
    let limits = match effort.limit {
        _ if heap <= LARGEST_TABLE => effort.watched().with_steps(heap as u64),
        Some(limit) => effort.watched().with_steps(limit as u64),
        None => effort.watched_for_a_while(),
    };
    match AllBut::from_code(rules.clone(), limits) {
        Ok(game) => Ok(Some(game)),
        Err(Error::Cancelled) => Err(Failure::Stopped(
            "ten seconds prove no arithmetic period; --limit HEAPS looks further".to_owned(),
        )),
        Err(_) => Ok(None),
    }
}

pub struct HeapValues<'a> {
    pub table: HeapTable,
    effort: &'a Effort,
}

impl<'a> HeapValues<'a> {
    pub fn new(
        rules: HeapGame,
        effort: &'a Effort,
        checkpoint: Option<&Path>,
    ) -> Result<Self, Failure> {
        let mut table =
            HeapTable::new(rules).with_threads(effort.threads()).with_limits(effort.limits());
        if let Some(path) = checkpoint {
            interrupt::listen()
                .map_err(|error| Failure::Stopped(format!("cannot catch signals: {error}")))?;
            table = table.with_checkpoint(path, CHECKPOINT_EVERY)?;
        }
        Ok(Self { table, effort })
    }

    /// Runs a query with a progress bar. One with no `last` heap is cancelled after a while.
    fn watched<T>(
        &mut self,
        last: Option<usize>,
        query: impl FnOnce(&mut HeapTable) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let progress = Progress {
            unit: "heaps",
            done: self.table.values().len() as u64,
            total: last.map(|last| last as u64),
            patience: last.is_none().then_some(PATIENCE),
        };
        self.table.set_limits(progress.watch(self.effort.limits()));
        interrupt::deferred(|| {
            let result = query(&mut self.table);
            self.table.set_limits(self.effort.limits());
            result
        })
    }

    /// Whether a longer search has no hope. No theorem covers a code with repeating digits, and
    /// values that keep growing have no plain period. Only splits in three can make them grow so.
    fn is_hopeless(&mut self) -> Result<bool, Error> {
        let rules = self.table.game();
        let repeats = rules.has_repeating_digits();
        let may_grow = rules.most_parts() > 2 && rules.to_string().len() <= SHORT_CODE;
        if !repeats && !may_grow {
            return Ok(false);
        }
        if self.table.find_period(GLANCE)?.proved().is_some() {
            return Ok(false);
        }
        Ok(repeats || self.table.observe_pattern().is_some_and(|seen| seen.saltus > 0))
    }

    /// A rule that the values so far suggest, unless the game refutes it further on.
    pub fn conjecture(&self) -> Option<Conjecture> {
        let values = Some(self.table.values()).filter(|values| values.len() <= MOST_FITTED)?;
        let rule = Conjecture::fit(&values.collect::<Vec<Nimber>>())?;
        let tested = rule.clone().test_against(self.table.game(), u128::MAX, self.effort.limits());
        tested.ok().flatten().map(|_| rule)
    }

    pub fn find_period(&mut self) -> Result<PeriodSearch, Error> {
        let limit = self.effort.limit;
        if limit.is_none() && self.is_hopeless()? {
            return self.table.find_period(0);
        }
        match self.watched(limit, |table| table.find_period(limit.unwrap_or(usize::MAX))) {
            // Patience has run out, so the values so far have to do.
            Err(Error::Cancelled) => self.table.find_period(0),
            search => search,
        }
    }

    /// Refuses a heap that neither a table nor a period will reach.
    pub fn reach(&mut self, heap: u128) -> Result<(), Failure> {
        if heap <= LARGEST_TABLE.max(self.effort.limit.unwrap_or(0) as u128) {
            return Ok(());
        }
        let PeriodSearch::NotFound { last } = self.find_period()? else {
            return Ok(());
        };
        let mut message = format!(
            "heap {heap} needs a period, and heaps 0 to {last} prove none; --limit HEAPS looks further"
        );
        if let Some(rule) = self.conjecture() {
            message += &format!("\n{rule}");
            if let Ok(value) = rule.conjectured_value(heap) {
                message += &format!("\nBy this conjecture, heap {heap} has the value {value}.");
            }
        }
        Err(Failure::Stopped(message))
    }

    /// Grows the table until it knows a heap that is within [`reach`](Self::reach).
    pub fn grow(&mut self, heap: u128) -> Result<(), Error> {
        self.watched(Some(heap as usize), |table| table.grundy(&heap))?;
        Ok(())
    }
}
