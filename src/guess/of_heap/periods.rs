//! Guessing a period, with or without a saltus.
//!
//! If each period adds a constant to the values, then their differences are plainly periodic.

use crate::guess::of_heap::evidence::{longest_gap, LEAST_CONFIRMED, LEAST_REPEATS, QUIET_GAPS};
use crate::guess::of_heap::observed::Observed;
use crate::heap::period::repeat;

/// The most repeats that are asked of a period which an irrational slope could feign.
const MOST_REPEATS: usize = 64;

/// g(pn + r) = `starts[r]` + n `saltus`, where p is the length of `starts`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repeating {
    pub(crate) starts: Vec<i128>,
    pub(crate) saltus: i64,
}

impl Repeating {
    pub(crate) fn gives(&self, table: Observed<'_>, heap: usize) -> bool {
        let period = self.starts.len();
        let value = self.starts[heap % period] + (heap / period) as i128 * i128::from(self.saltus);
        Some(value) == table.at(heap).map(i128::from)
    }
}

/// Whether a cycle has two letters at most, and they are spread as evenly as can be.
fn is_balanced(cycle: &[i64]) -> bool {
    let mut others = cycle.iter().filter(|&&letter| letter != cycle[0]);
    let length = cycle.len() as i64;
    let count = others.clone().count() as i64;
    let surpluses = cycle.iter().scan(0, |surplus: &mut i64, &letter| {
        *surplus += if letter == cycle[0] { -count } else { length - count };
        Some(*surplus)
    });
    let other = others.next();
    others.all(|letter| Some(letter) == other)
        && surpluses.clone().max() < surpluses.min().map(|least| least + length)
}

/// How often a period must be seen, given the values in one round and the steps between them.
///
/// For an irrational x, the steps of floor(xn) seem to have the period of each convergent of x, about
/// as many times over as the next partial quotient. Those periods are balanced, so more is asked of
/// any that is.
fn repeats_needed(round: Observed<'_>, steps: &[i64]) -> usize {
    if is_balanced(round.values) || is_balanced(steps) {
        return (2 * round.turns().count()).clamp(LEAST_REPEATS, MOST_REPEATS);
    }
    LEAST_REPEATS
}

/// Whether a table that ends in one run has stopped turning. Runs can grow as fast as squares do,
/// so this one must be far longer than the square of any before it.
fn has_straightened(table: Observed<'_>) -> bool {
    let longest_run = longest_gap(table.first, table.turns());
    table.values.len() / QUIET_GAPS >= longest_run.saturating_mul(longest_run)
}

/// The shortest period that the table confirms, with its exceptions.
pub(crate) fn fit_period(table: Observed<'_>) -> Option<(Repeating, Vec<usize>)> {
    let values = table.values;
    let differences: Vec<i64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let compared = values.len() / 2;
    let longest = values.len() / LEAST_REPEATS;
    let (skipped, period) = repeat(&differences, compared, longest, |&step| step as u64)?;
    let round = Observed { first: table.first + skipped, values: &values[skipped..][..period] };
    let saltus = values[skipped + period] - values[skipped];
    let needed = repeats_needed(round, &differences[skipped..][..period]);
    let seen = values.len() - skipped;
    if saltus < 0 || seen / period < needed || seen < period + LEAST_CONFIRMED {
        return None;
    }
    let mut starts = vec![0; period];
    for (heap, &value) in (round.first..).zip(round.values) {
        starts[heap % period] = i128::from(value) - (heap / period) as i128 * i128::from(saltus);
    }
    let rule = Repeating { starts, saltus };
    let early = table.first..round.first;
    let exceptions = table.exceptions(early, usize::MAX, |heap| rule.gives(table, heap))?;
    let is_earned = match period {
        1 => has_straightened(table),
        _ => table.pays_for(0, &exceptions, 1),
    };
    (is_earned && table.has_settled(&exceptions)).then_some((rule, exceptions))
}
