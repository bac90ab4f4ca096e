//! A verified quotient that grows one heap at a time, whatever game the heaps come from.

use std::mem::size_of_val;

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::quotient::enlarge::{enlarge, repair};
use crate::misere::quotient::monoid::{Monoid, IDENTITY};
use crate::misere::quotient::verify::Verification;
use crate::support::budget::Budget;
use crate::support::hash::Map;

/// The most elements that a candidate may have.
pub(super) const ORDER: usize = 1 << 14;
pub(in crate::misere) const DEFAULT_ORDER_LIMIT: usize = 2048;
/// The least memory of a list on the heap.
const LIST_BYTES: usize = 32;

/// The work on a new heap.
#[derive(Clone)]
struct Attempt {
    candidate: Monoid,
    verification: Verification,
}

#[derive(Clone)]
pub(super) struct Growth {
    pub(super) monoid: Monoid,
    /// For each heap of the monoid, the heaps that each of its options has. They are all smaller.
    pub(super) moves: Vec<Vec<Vec<u32>>>,
    move_bytes: usize,
    /// The element of a heap, by the elements of its options.
    ///
    /// A new heap whose options have the same elements as an old one's plays as that does in every
    /// sum, by induction on the sum. So it gets the same element, and nothing need be verified.
    transitions: Map<Vec<u16>, u16>,
    /// The options of the heap at which a step limit or a cancel has stopped it, and the work so far.
    stopped: Option<(Vec<Vec<u32>>, Attempt)>,
    pub(super) budget: Budget,
    pub(super) order_limit: usize,
    /// The steps of all queries before the current one.
    earlier_steps: u64,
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
            transitions: Map::from_iter([(Vec::new(), IDENTITY)]),
            stopped: None,
            budget: Budget::new(Limits::new()),
            order_limit: DEFAULT_ORDER_LIMIT,
            earlier_steps: 0,
        }
    }

    pub(super) fn begin_query(&mut self) {
        self.earlier_steps += self.budget.steps;
        self.budget.begin_query();
    }

    pub(super) fn all_steps(&self) -> u64 {
        self.earlier_steps + self.budget.steps
    }

    /// Takes a quotient that was saved, if the limits allow it.
    #[cfg(feature = "serde")]
    pub(super) fn adopt(&mut self, monoid: Monoid, moves: Vec<Vec<Vec<u32>>>) -> Result<(), Error> {
        let move_bytes = moves.iter().map(|options| option_bytes(options)).sum();
        self.budget.limits.allow(move_bytes + size_of_val(&monoid.table[..]))?;
        self.moves = moves;
        self.move_bytes = move_bytes;
        self.stopped = None;
        self.set_monoid(monoid);
        Ok(())
    }

    fn set_monoid(&mut self, monoid: Monoid) {
        let elements = self.moves.iter().map(|options| monoid.of_options(options));
        self.transitions = elements.zip(monoid.heaps.iter().copied()).collect();
        self.monoid = monoid;
    }

    /// Adds a heap with these options. After an error, what is verified has not changed.
    pub(super) fn add_heap(&mut self, options: Vec<Vec<u32>>) -> Result<(), Error> {
        let move_bytes = self.move_bytes + option_bytes(&options);
        self.budget.limits.allow(move_bytes)?;
        let mut attempt =
            self.stopped.take().filter(|stopped| stopped.0 == options).map(|stopped| stopped.1);
        if let Some(&element) = self.transitions.get(&self.monoid.of_options(&options)) {
            self.budget.step()?;
            self.budget.work(options.len())?;
            self.monoid.heaps.push(element);
            self.moves.push(options);
        } else {
            self.moves.push(options);
            match self.with_last_heap(&mut attempt) {
                Ok(monoid) => self.set_monoid(monoid),
                Err(error) => {
                    let is_pause = matches!(error, Error::StepLimit { .. } | Error::Cancelled);
                    self.stopped = self.moves.pop().zip(attempt).filter(|_| is_pause);
                    return Err(error);
                }
            }
        }
        self.move_bytes = move_bytes;
        Ok(())
    }

    /// The monoid, extended to the heap whose options have just been added.
    fn with_last_heap(&mut self, attempt: &mut Option<Attempt>) -> Result<Monoid, Error> {
        let Self { monoid, moves, budget, .. } = self;
        let heap = monoid.heaps.len() as u32;
        let most = (4 * self.order_limit).min(ORDER);
        let attempt_with = |candidate| Attempt {
            verification: Verification::new(&candidate, moves, heap),
            candidate,
        };
        let attempt = match attempt {
            Some(attempt) => attempt,
            None => {
                budget.limits.report(budget.steps)?;
                // The new heap starts as the identity, and is counted.
                let mut candidate = monoid.clone();
                candidate.heaps.push(IDENTITY);
                attempt.insert(attempt_with(enlarge(
                    &candidate,
                    moves,
                    &[heap; 2],
                    most,
                    &budget.limits,
                )?))
            }
        };
        while let Some(failure) = attempt.verification.least_failure(&attempt.candidate, budget)? {
            *attempt =
                attempt_with(repair(&attempt.candidate, moves, &failure, most, &budget.limits)?);
            budget.limits.report(budget.steps)?;
        }
        let order = attempt.candidate.order() as u128;
        Error::check_size("the order of the quotient", order, self.order_limit as u128)?;
        Ok(std::mem::replace(&mut attempt.candidate, Monoid::trivial()))
    }
}
