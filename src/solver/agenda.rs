//! The positions that a query has still to solve, and what it may spend on them.

use std::hash::Hash;
use std::mem::{needs_drop, size_of};

use crate::error::Error;
use crate::limits::Limits;
use crate::solver::memo::Memo;
use crate::support::budget::{Budget, REPORT_WORK};
use crate::support::footprint::owned_bytes;
use crate::support::room::{reserve, table_bytes};

#[derive(Clone)]
pub(crate) struct Agenda<P> {
    /// The unknown parts that the passes in progress have listed, with the next to solve last. Each
    /// comes with the value of the rest of its option.
    pub(super) waiting: Vec<(P, u32)>,
    /// The line of play of a recursion that has been interrupted, from its far end.
    pub(super) path: Vec<P>,
    /// The explicit stack. It holds the open positions, each a part of an option of the one before,
    /// and above some of them more of their parts.
    pub(super) stack: Vec<P>,
    /// The memory that the positions in these lists and in the recursion own, but for `path`.
    pub(super) owned: usize,
    /// The error that has interrupted the recursion, if one has.
    pub(super) fault: Option<Error>,
    pub(crate) budget: Budget,
    /// The positions that all queries have solved.
    pub(crate) solved: u64,
}

impl<P: Hash> Agenda<P> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            waiting: vec![],
            path: vec![],
            stack: vec![],
            owned: 0,
            fault: None,
            budget: Budget::new(Limits::new()),
            solved: 0,
        }
    }

    /// All the memory in use. What the agenda's positions own counts twice: unlike the memo's
    /// clones, they may have spare capacity.
    #[inline]
    pub(super) fn used(&self, memo: &Memo<P>) -> usize {
        let lists = self.stack.len() * size_of::<P>() + self.waiting.len() * size_of::<(P, u32)>();
        let maps = table_bytes(&memo.hashed) + table_bytes(&memo.lost);
        lists + 2 * self.owned + maps + memo.owned + self.budget.elsewhere
    }

    /// Makes an error the fault, and gives `None` for it.
    #[inline]
    pub(super) fn check(&mut self, result: Result<(), Error>) -> Option<()> {
        result.map_err(|error| self.fault = Some(error)).ok()
    }

    /// Whether a part can be listed with no look at the memory.
    #[inline]
    pub(super) fn has_room(&self) -> bool {
        !needs_drop::<P>() && self.waiting.len() < self.waiting.capacity()
    }

    /// Lists a part, unless that would pass the memory limit.
    #[inline(always)]
    pub(super) fn defer(&mut self, part: P, memo: &Memo<P>) {
        if self.has_room() || self.make_room(memo).is_some() {
            self.owned += owned_bytes(&part);
            self.waiting.push((part, 0));
        }
    }

    #[cold]
    fn make_room(&mut self, memo: &Memo<P>) -> Option<()> {
        self.check(self.budget.limits.allow(self.used(memo)))?;
        let reserved = reserve(&mut self.waiting, 1);
        self.check(reserved)
    }

    /// Reports progress from within a pass, if it has had very many options.
    #[inline]
    pub(super) fn watch(&mut self, options: usize) {
        if options % REPORT_WORK == 0 && self.fault.is_none() {
            self.check(self.budget.report_options(options));
        }
    }

    /// Drops the waiting parts from `first` on.
    #[inline]
    pub(super) fn cut(&mut self, first: usize) {
        for (part, _) in self.waiting.iter().skip(first) {
            self.owned -= owned_bytes(part);
        }
        self.waiting.truncate(first);
    }
}
