//! One search for a game's rule: tabulating, fitting, and testing near the table.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::guess::heaps::Sizes;
use crate::guess::rule::{Question, Rule, FIRST_BOUND};
use crate::guess::search::far_test::{FarTest, Verdict};
use crate::guess::search::meter::Meter;
use crate::guess::search::oracle::Oracle;
use crate::guess::search::table::Tabulated;
use crate::limits::Limits;

/// The positions of the first table, for one heap and for two.
const FIRST_TABLES: [usize; 2] = [1 << 8, 1 << 12];
/// The positions of the last table that is fitted, for one heap and for two.
const LAST_TABLES: [usize; 2] = [1 << 20, 1 << 18];
/// Each table has this many times the positions of the one before.
const GROWTH: usize = 4;
/// No table is begun or continued once the rules have taken this long.
const PATIENCE: Duration = Duration::from_secs(4);
/// A rule is compared with a table that is this many times as long as its own,
const COMPARED_GROWTH: usize = 16;
/// and that has at least this many positions,
const LEAST_COMPARED: usize = 1 << 17;
/// as far as this much time goes.
const COMPARING_TIME: Duration = Duration::from_millis(250);
/// The memory for one position of the table, with its share of the solver and of the fitting.
const POSITION_BYTES: usize = 128;
/// How often the progress callback hears from slow rules.
const REPORT_TIME: Duration = Duration::from_millis(20);

pub(crate) struct Inquiry<'a> {
    pub(crate) oracle: &'a mut dyn Oracle,
    pub(crate) question: Question,
    pub(crate) table: Tabulated,
    /// The largest heap that the game may be asked about.
    pub(crate) last: u128,
    pub(crate) limits: &'a Limits,
    pub(crate) meter: Meter,
    steps: u64,
    /// The meter's reading at the last report of progress.
    reported: Duration,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(
        oracle: &'a mut dyn Oracle,
        question: Question,
        is_of_pairs: bool,
        heaps: RangeInclusive<u128>,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let (first, last) = heaps.into_inner();
        if first > last {
            return Err(Error::invalid(format!("there are no heaps from {first} to {last}")));
        }
        Error::check_size("the first heap", first, FIRST_BOUND as u128 - 1)?;
        let table = Tabulated { first: first as usize, is_of_pairs, numbers: Vec::new() };
        let meter = Meter::new()?;
        Ok(Self {
            oracle,
            question,
            table,
            last,
            limits,
            meter,
            steps: 0,
            reported: Duration::ZERO,
        })
    }

    /// Counts work that began at `start` against the limits.
    pub(crate) fn account_for(&mut self, steps: u64, start: Instant) -> Result<(), Error> {
        self.meter.charge_since(start);
        (0..steps).try_for_each(|_| self.limits.step(&mut self.steps))?;
        if self.meter.spent > self.reported + REPORT_TIME {
            self.reported = self.meter.spent;
            self.limits.report(self.steps)?;
        }
        Ok(())
    }

    pub(crate) fn solved_number(&mut self, sizes: Sizes) -> Result<u128, Error> {
        let start = Instant::now();
        let (number, steps) = self.oracle.solve(sizes)?;
        self.account_for(steps, start)?;
        Ok(number)
    }

    /// Adds the next position to the table, unless that lies beyond the heaps or the memory.
    fn tabulate_one(&mut self) -> Result<Option<(Sizes, u128)>, Error> {
        let index = self.table.numbers.len();
        let sizes = self.table.position_at(index);
        if sizes[0].max(sizes[1]) > self.last || index > self.limits.memory / POSITION_BYTES {
            return Ok(None);
        }
        let number = self.solved_number(sizes)?;
        Error::check_size("a value of the table", number, i64::MAX as u128)?;
        self.table.numbers.push(number as i64);
        Ok(Some((sizes, number)))
    }

    /// Grows the table to so many positions, and says whether it has got there.
    pub(crate) fn tabulate(&mut self, positions: usize) -> Result<bool, Error> {
        while self.table.numbers.len() < positions {
            if self.meter.spent > PATIENCE || self.tabulate_one()?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Grows the table for as long as it agrees with the rule. Gives the heap at which it does not.
    fn failure_in_table(&mut self, rule: &Rule) -> Result<Option<u128>, Error> {
        let positions = LEAST_COMPARED.max(COMPARED_GROWTH * self.table.numbers.len());
        let deadline = self.meter.spent + COMPARING_TIME;
        while self.table.numbers.len() < positions && self.meter.spent < deadline {
            let Some((sizes, number)) = self.tabulate_one()? else { break };
            let start = Instant::now();
            if rule.number_at(sizes) != Ok(number) {
                return Ok(Some(sizes[0].max(sizes[1])));
            }
            self.account_for(0, start)?;
        }
        Ok(None)
    }

    /// Tests a rule that fits the table so far: at some far heaps, and then on a longer table.
    pub(crate) fn test(&mut self, rule: &Rule) -> Result<Verdict, Error> {
        match FarTest::new(self, rule).run()? {
            passed @ Verdict::Passed(_) => {
                Ok(self.failure_in_table(rule)?.map_or(passed, Verdict::Refuted))
            }
            refuted => Ok(refuted),
        }
    }

    /// The first rule that passes its tests, or else the rule of the longest table, if it has one.
    pub(crate) fn search(&mut self) -> Result<Option<(Rule, Verdict)>, Error> {
        let kind = usize::from(self.table.is_of_pairs);
        let mut positions = FIRST_TABLES[kind];
        loop {
            let is_whole = self.tabulate(positions)?;
            let fitted = self.table.numbers.len();
            let is_last = !is_whole || fitted >= LAST_TABLES[kind];
            match self.table.fitted_rule() {
                Some(rule) => match self.test(&rule)? {
                    Verdict::Refuted(_) if !is_last => {}
                    verdict => return Ok(Some((rule, verdict))),
                },
                None if is_last => return Ok(None),
                None => {}
            }
            positions = LAST_TABLES[kind].min(GROWTH * fitted);
        }
    }
}
