//! A verified quotient that grows one heap at a time, whatever game the heaps come from.

use std::mem::size_of_val;

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::quotient::enlarge::{enlarge, repair};
use crate::misere::quotient::monoid::{Monoid, IDENTITY};
use crate::misere::quotient::verify::least_failure;

/// The most elements that a candidate may have.
pub(super) const ORDER: usize = 1 << 14;
const DEFAULT_ORDER_LIMIT: usize = 2048;
/// The least memory of a list on the heap.
const LIST_BYTES: usize = 32;

#[derive(Clone)]
pub(super) struct Growth {
    pub(super) monoid: Monoid,
    /// For each heap of the monoid, the heaps that each of its options has. They are all smaller.
    pub(super) moves: Vec<Vec<Vec<u32>>>,
    move_bytes: usize,
    pub(super) limits: Limits,
    pub(super) order_limit: usize,
    /// The steps of all queries.
    pub(super) steps: u64,
}

pub(super) fn option_bytes(options: &[Vec<u32>]) -> usize {
    let lists = options.iter().map(|parts| size_of_val(&parts[..]).max(LIST_BYTES));
    size_of_val(options) + lists.sum::<usize>()
}

impl Growth {
    /// The quotient of heap 0 alone.
    pub(super) fn new() -> Self {
        Self {
            monoid: Monoid::trivial(),
            moves: vec![Vec::new()],
            move_bytes: 0,
            limits: Limits::new(),
            order_limit: DEFAULT_ORDER_LIMIT,
            steps: 0,
        }
    }

    /// Takes a quotient that was saved, if the limits allow it.
    #[cfg(feature = "serde")]
    pub(super) fn adopt(&mut self, monoid: Monoid, moves: Vec<Vec<Vec<u32>>>) -> Result<(), Error> {
        let move_bytes = moves.iter().map(|options| option_bytes(options)).sum();
        self.limits.allow(move_bytes + size_of_val(&monoid.table[..]))?;
        *self = Self { monoid, moves, move_bytes, limits: self.limits.clone(), ..*self };
        Ok(())
    }

    /// Adds a heap with these options. After an error, only the counts of steps have changed.
    #[inline]
    pub(super) fn add_heap(
        &mut self,
        options: Vec<Vec<u32>>,
        steps: &mut u64,
    ) -> Result<(), Error> {
        self.limits.report(*steps)?;
        let move_bytes = self.move_bytes + option_bytes(&options);
        self.limits.allow(move_bytes)?;
        self.moves.push(options);
        let steps_before = *steps;
        let extended = self.with_last_heap(steps);
        self.steps += *steps - steps_before;
        if extended.is_err() {
            self.moves.pop();
        }
        self.monoid = extended?;
        self.move_bytes = move_bytes;
        Ok(())
    }

    /// The monoid, extended to the heap whose options have just been added.
    #[inline]
    fn with_last_heap(&self, steps: &mut u64) -> Result<Monoid, Error> {
        let heap = self.monoid.heaps.len() as u32;
        let limits = &self.limits;
        let mut candidate = self.monoid.clone();
        // The new heap starts as the identity, and is counted unless it has no moves.
        candidate.heaps.push(IDENTITY);
        let most = (4 * self.order_limit).min(ORDER);
        if !self.moves[heap as usize].is_empty() {
            candidate = enlarge(&candidate, &self.moves, &[heap; 2], most, limits)?;
        }
        while let Some(failure) = least_failure(&candidate, &self.moves, heap, limits, steps)? {
            limits.report(*steps)?;
            candidate = repair(&candidate, &self.moves, &failure, most, limits)?;
        }
        let order = candidate.order() as u128;
        Error::check_size("the order of the quotient", order, self.order_limit as u128)?;
        Ok(candidate)
    }
}
