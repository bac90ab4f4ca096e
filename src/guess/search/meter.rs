//! Timing the calls of a game's rules.
//!
//! Counting options would not do. A closure may try every number below a heap, and push only a few.

use std::time::{Duration, Instant};

use crate::error::Error;

/// What the first call is charged, at most.
const LEAST_CAP: Duration = Duration::from_millis(1);
/// A call is charged at most this many times the dearest before it, beyond that.
const MOST_GROWTH: u32 = 4;

/// The time that calls have taken.
///
/// The cost of rules grows step by step with the heap, but a pause of the whole process comes out
/// of the blue. So a sudden long call is charged only in part, and a pause cuts no test short.
#[derive(Default)]
pub(crate) struct Meter {
    pub(crate) spent: Duration,
    /// The largest charge since this was last cleared.
    pub(crate) dearest: Duration,
}

impl Meter {
    pub(crate) fn new() -> Result<Self, Error> {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Err(Error::invalid(
                "testing a rule needs a clock, which this target lacks; use Conjecture::fit",
            ));
        }
        Ok(Self::default())
    }

    /// Charges a call that began at `start` and has just ended.
    pub(crate) fn charge_since(&mut self, start: Instant) {
        let charge = start.elapsed().min(LEAST_CAP + MOST_GROWTH * self.dearest);
        self.spent += charge;
        self.dearest = self.dearest.max(charge);
    }
}
