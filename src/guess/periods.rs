//! Guessing a period, with or without a saltus.
//!
//! If each period adds a constant to the values, then their differences are plainly periodic.

use crate::guess::evidence::{Observed, LEAST_CONFIRMED};
use crate::heap::period::repeat;

/// How often a period must have been seen.
const LEAST_REPEATS: usize = 3;

/// g(pn + r) = `starts[r]` + n `saltus`, where p is the length of `starts`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Repeating {
    pub(super) starts: Vec<i128>,
    pub(super) saltus: i64,
}

impl Repeating {
    fn at(&self, heap: usize) -> i128 {
        let period = self.starts.len();
        self.starts[heap % period] + (heap / period) as i128 * i128::from(self.saltus)
    }
}

/// The shortest period that the table confirms, with its exceptions.
pub(super) fn fit_period(table: &Observed) -> Option<(Repeating, Vec<usize>)> {
    let values = &table.values;
    let differences: Vec<i64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let third = differences.len() / 3;
    let (preperiod, period) = repeat(&differences, third, third, |&difference| difference as u64)?;
    let saltus = values[preperiod + period] - values[preperiod];
    let seen = values.len() - preperiod;
    if saltus < 0 || seen < LEAST_REPEATS * period || seen < period + LEAST_CONFIRMED {
        return None;
    }
    let mut starts = vec![0; period];
    for (heap, &value) in (table.first..).zip(values).skip(preperiod).take(period) {
        starts[heap % period] = i128::from(value) - (heap / period) as i128 * i128::from(saltus);
    }
    let rule = Repeating { starts, saltus };
    let early = (table.first..).zip(&values[..preperiod]);
    let exceptions: Vec<usize> = early
        .filter(|&(heap, &value)| rule.at(heap) != value.into())
        .map(|(heap, _)| heap)
        .collect();
    table.has_settled(&exceptions).then_some((rule, exceptions))
}
