//! What the threads of the general search have in common.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::limits::Limits;
use crate::search::table::Table;
#[cfg(feature = "serde")]
use crate::solver::evaluator::Evaluator;

/// The size of the table of busy positions.
const BUSY: usize = 4096;

pub(super) struct Shared<P> {
    pub(super) table: Table<P>,
    /// The values and winners of a saved file. Unlike the table, this never drops one.
    #[cfg(feature = "serde")]
    pub(super) loaded: Evaluator<P>,
    pub(super) limits: Limits,
    /// The steps of the current query.
    pub(super) steps: AtomicU64,
    /// Set by the first thread of a team to stop, for whatever reason.
    pub(super) finished: AtomicBool,
    /// The hashes of positions that some thread is in. Others try those last; it is only a hint.
    /// A lone thread has no such table.
    busy: Vec<AtomicU64>,
}

impl<P: Clone + Eq + Hash> Shared<P> {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            table: Table::new(limits.memory),
            #[cfg(feature = "serde")]
            loaded: Evaluator::new(),
            limits,
            steps: AtomicU64::new(0),
            finished: AtomicBool::new(false),
            busy: Vec::new(),
        }
    }

    pub(super) fn expect_threads(&mut self) {
        self.busy.resize_with(BUSY, AtomicU64::default);
    }

    fn busy_slot(&self, hash: u64) -> Option<&AtomicU64> {
        self.busy.get((hash >> 20) as usize % BUSY)
    }

    pub(super) fn is_busy(&self, hash: u64) -> bool {
        self.busy_slot(hash).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    pub(super) fn set_busy(&self, hash: u64, is_busy: bool) {
        if let Some(slot) = self.busy_slot(hash) {
            slot.store(if is_busy { hash } else { 0 }, Relaxed);
        }
    }
}
