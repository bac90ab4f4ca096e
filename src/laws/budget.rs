//! Counting the work of a case, and the ways in which a case can end early.

use crate::error::Error;

/// Why a case did not pass.
pub(super) enum Stop {
    TooLarge,
    Broken(String),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::StepLimit { .. }
            | Error::AllocationFailed
            | Error::MemoryLimit { .. }
            | Error::TooLarge { .. } => Self::TooLarge,
            _ => Self::Broken(format!("the solver failed: {error}")),
        }
    }
}

pub(super) fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Stop> {
    holds.then_some(()).ok_or_else(|| Stop::Broken(reason()))
}

/// How many more moves may be looked at.
#[derive(Clone, Copy)]
pub(super) struct MoveBudget(pub(super) usize);

impl MoveBudget {
    pub(super) fn spend(&mut self, moves: usize) -> Result<(), Stop> {
        let left = self.0.checked_sub(moves);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Stop::TooLarge)
    }

    /// Collects some items, at one move each.
    pub(super) fn list<T>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Stop> {
        let items: Vec<T> = items.into_iter().take(self.0.saturating_add(1)).collect();
        self.spend(items.len()).map(|()| items)
    }
}

/// A seeded choice below `count`, by Knuth's linear congruential generator.
pub(super) fn pick(count: usize, seed: &mut u64) -> Option<usize> {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    ((*seed >> 33) as usize).checked_rem(count)
}

/// A panic in the game's own code breaks the case.
pub(super) fn survive<T>(work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Stop::Broken(format!("the game panicked: {text}")))
    })
}
