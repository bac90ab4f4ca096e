//! Rules for one heap: fitting the shortest to a table, and applying it.

mod elimination;
mod evidence;
pub(crate) mod factors;
pub(crate) mod formula;
pub(crate) mod formulas;
pub(crate) mod observed;
pub(crate) mod periods;
pub(crate) mod primes;
mod regular;
mod residues;
pub(crate) mod scaling;
mod wide;

use std::collections::BTreeMap;

use crate::guess::of_heap::factors::{fit_factors, Factored};
use crate::guess::of_heap::formulas::Formulas;
use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::periods::{fit_period, Repeating};
use crate::guess::of_heap::primes::{Primes, MOST_FACTORED};
use crate::guess::of_heap::regular::fit_regular;
use crate::guess::of_heap::residues::fit_residues;
use crate::guess::of_heap::scaling::{fit_scaling, Scaling};
use crate::guess::of_heap::wide::Wide;

/// A rule this short is taken with no search for a shorter one.
const SHORT_ENOUGH: usize = 6;
/// A shorter prefix of a table is not fitted on its own.
const SHORTEST_PREFIX: usize = 250;

/// Why a rule gives a heap no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failed {
    /// The heap lies below the table.
    BeforeStart,
    /// The rule is not evaluated beyond this heap.
    Beyond(u128),
    /// The value exceeds `u128`.
    Overflow,
    /// The value is negative or a fraction, so the rule is false.
    Impossible,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Repeating(Repeating),
    Scaling(Scaling),
    Formulas(Formulas),
    Factored(Factored),
}

/// The values of the heaps from `first` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapRule {
    pub(crate) shape: Shape,
    /// The heaps whose values the shape does not give.
    pub(crate) exceptions: BTreeMap<u128, i64>,
    pub(crate) first: usize,
}

/// Finds a shape of one kind that a table confirms, with its exceptions.
type Fitter = fn(Observed<'_>) -> Option<(Shape, Vec<usize>)>;

const FITTERS: [Fitter; 6] = [
    |table| fit_period(table).map(|(rule, heaps)| (Shape::Repeating(rule), heaps)),
    |table| fit_scaling(table).map(|(rule, heaps)| (Shape::Scaling(rule), heaps)),
    |table| fit_residues(table).map(|(rule, heaps)| (Shape::Formulas(rule), heaps)),
    |table| fit_regular(table, 2).map(|(rule, heaps)| (Shape::Formulas(rule), heaps)),
    |table| fit_regular(table, 3).map(|(rule, heaps)| (Shape::Formulas(rule), heaps)),
    |table| fit_factors(table).map(|(rule, heaps)| (Shape::Factored(rule), heaps)),
];

impl HeapRule {
    /// The shortest rule that the table confirms. Ever longer prefixes are fitted, so that a rule
    /// which showed early and has held since is not displaced by one that the whole table allows.
    pub(crate) fn shortest(table: Observed<'_>) -> Option<Self> {
        let mut lengths = vec![table.values.len()];
        while let Some(shorter) = lengths.last().map(|n| n / 4).filter(|&n| n >= SHORTEST_PREFIX) {
            lengths.push(shorter);
        }
        let mut best: Option<Self> = None;
        for &length in lengths.iter().rev().filter(|&&length| length > 0) {
            let prefix = Observed { first: table.first, values: &table.values[..length] };
            for fitter in FITTERS {
                let to_beat = best.as_ref().map_or(usize::MAX, Self::length);
                if to_beat <= SHORT_ENOUGH {
                    return best;
                }
                let rule = fitter(prefix).map(|(shape, heaps)| Self::new(shape, &heaps, table));
                let rule = rule.filter(|rule| rule.length() < to_beat);
                best = rule.filter(|rule| rule.holds_from(prefix.end(), table)).or(best);
            }
        }
        best
    }

    fn new(shape: Shape, exceptions: &[usize], table: Observed<'_>) -> Self {
        let valued = exceptions.iter().filter_map(|&heap| Some((heap as u128, table.at(heap)?)));
        Self { shape, exceptions: valued.collect(), first: table.first }
    }

    /// Whether the rule, which holds below the heap `start`, holds on the rest of the table.
    fn holds_from(&self, start: usize, table: Observed<'_>) -> bool {
        let mut heaps = start..table.end();
        match &self.shape {
            Shape::Repeating(rule) => heaps.all(|heap| rule.gives(table, heap)),
            Shape::Scaling(rule) => heaps.all(|heap| rule.gives(table, heap)),
            Shape::Formulas(rule) => heaps.all(|heap| rule.gives(table, heap)),
            Shape::Factored(rule) => {
                let primes = Primes::up_to(table.end());
                heaps.all(|heap| rule.gives(table, heap, &primes))
            }
        }
    }

    /// The exceptions, as runs of neighbouring heaps with one value: the first, the last, the value.
    pub(crate) fn exception_runs(&self) -> Vec<(u128, u128, i64)> {
        let mut runs: Vec<(u128, u128, i64)> = Vec::new();
        for (&heap, &value) in &self.exceptions {
            match runs.last_mut() {
                Some((_, last, shared)) if *last + 1 == heap && *shared == value => *last = heap,
                _ => runs.push((heap, heap, value)),
            }
        }
        runs
    }

    /// The first heap from which there is no exception.
    pub(crate) fn regular_from(&self) -> usize {
        self.exceptions.last_key_value().map_or(self.first, |(&last, _)| last as usize + 1)
    }

    /// About how many numbers it takes to write down.
    pub(crate) fn length(&self) -> usize {
        let shape = match &self.shape {
            Shape::Repeating(rule) => rule.starts.len(),
            Shape::Scaling(_) => 3,
            Shape::Formulas(formulas) => formulas.length(),
            Shape::Factored(rule) => rule.length(),
        };
        shape + self.exception_runs().len()
    }

    /// The value that it gives a heap.
    pub(crate) fn number_at(&self, heap: u128) -> Result<u128, Failed> {
        if heap < self.first as u128 {
            return Err(Failed::BeforeStart);
        }
        if let Some(&value) = self.exceptions.get(&heap) {
            return Ok(value as u128);
        }
        let number = match &self.shape {
            Shape::Repeating(Repeating { starts, saltus }) => {
                let period = starts.len() as u128;
                let start = Wide::of_signed(starts[(heap % period) as usize]);
                let rounds = Wide::of_unsigned(heap / period);
                start.plus_multiple(*saltus, rounds).ok_or(Failed::Overflow)?
            }
            // Each step about halves the heap at least, so this recursion is shallow.
            Shape::Scaling(rule) => {
                let smaller = rule.smaller(heap).ok_or(Failed::Impossible)?;
                Wide::of_unsigned(self.number_at(smaller)? + rule.increment as u128)
            }
            Shape::Formulas(formulas) => formulas.at(heap, &self.exceptions)?,
            Shape::Factored(_) if heap > MOST_FACTORED.into() => {
                return Err(Failed::Beyond(MOST_FACTORED.into()));
            }
            Shape::Factored(rule) => {
                let value = rule.at(heap as u64, Primes::shared()).ok_or(Failed::Impossible)?;
                Wide::of_signed(value.into())
            }
        };
        if number.is_negative() {
            return Err(Failed::Impossible);
        }
        number.to_unsigned().ok_or(Failed::Overflow)
    }
}
