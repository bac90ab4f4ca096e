//! Testing a rule at heaps that no table reaches.
//!
//! By induction, a rule is right if it gives each position the mex of what it gives the position's
//! options. That can be tried at any one heap for the cost of its own moves. Nothing tells that cost
//! beforehand, and a closure cannot be stopped. So the heaps double, until one has been too slow.

use std::cmp::Ordering;
use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::guess::heaps::Sizes;
use crate::guess::of_heap::{Failed, HeapRule, Shape};
use crate::guess::rule::{Question, Rule};
use crate::guess::search::inquiry::Inquiry;
use crate::guess::search::samples::Sampler;
use crate::guess::search::tally::Tally;
use crate::nimber::mex::mex;

/// The time for the heaps between two powers of two.
const ROUND_TIME: Duration = Duration::from_millis(8);
/// So many of them are tried even after that time.
const LEAST_HEAPS: usize = 4;
/// No larger heap is tried after one that took this long.
const SLOW_HEAP: Duration = Duration::from_millis(40);
/// Nor after one with more options than this.
const MOST_OPTIONS: usize = 1 << 20;

pub(crate) enum Verdict {
    /// It holds the largest heap beyond the table at which the rule could be tried.
    Passed(Option<u128>),
    /// It holds a heap at which the rule fails, or the larger of a pair.
    Refuted(u128),
}

/// What one position says of the rule.
enum Finding {
    /// For a rule with long runs, it holds a hash of the numbers of the position and its options.
    Agrees(u64),
    Differs,
    /// The position is not valid, or the rule does not decide all of its options.
    Silent,
    /// The rule or the memory does not reach this far.
    OutOfReach,
}

pub(crate) struct FarTest<'a, 'b> {
    inquiry: &'a mut Inquiry<'b>,
    rule: &'a Rule,
    /// The true numbers of the small positions below the table that options have held.
    below: BTreeMap<Sizes, u128>,
    sampler: Sampler,
    /// The largest heap at which the rule has agreed.
    tested: Option<u128>,
}

impl<'a, 'b> FarTest<'a, 'b> {
    pub(crate) fn new(inquiry: &'a mut Inquiry<'b>, rule: &'a Rule) -> Self {
        Self { inquiry, rule, below: BTreeMap::new(), sampler: Sampler::default(), tested: None }
    }

    /// The numbers of a position's options by the rule, or `None` if there are too many.
    fn option_numbers(&mut self, sizes: Sizes) -> Result<Option<Vec<Option<u128>>>, Error> {
        let Self { inquiry, rule, below, .. } = self;
        let table = &inquiry.table;
        let mut unsolved = Vec::new();
        let mut number_of = |part: Sizes| match table.stored(part) {
            Some(number) => Some(number as u128),
            None if table.lies_before(part) => {
                unsolved.extend(Some(part).filter(|part| !below.contains_key(part)));
                below.get(&part).copied()
            }
            None => rule.number_at(part).ok(),
        };
        let most = MOST_OPTIONS.min(inquiry.limits.memory / Tally::OPTION_BYTES);
        let mut tally = Tally::new(inquiry.question, most, &mut number_of);
        inquiry.oracle.list_options(sizes, &mut tally);
        let numbers = (!tally.has_overflowed()).then_some(tally.numbers);
        if unsolved.is_empty() {
            return Ok(numbers);
        }
        // The rules may not be called while they run, so these had to wait.
        for part in unsolved {
            below.insert(part, inquiry.solved_number(part)?);
        }
        self.option_numbers(sizes)
    }

    fn finding_at(&mut self, sizes: Sizes) -> Result<Finding, Error> {
        if !self.inquiry.oracle.is_valid(sizes) {
            return Ok(Finding::Silent);
        }
        let claimed = match self.rule.number_at(sizes) {
            Ok(claimed) => claimed,
            Err(Failed::Impossible | Failed::BeforeStart) => return Ok(Finding::Differs),
            Err(Failed::Beyond(_) | Failed::Overflow) => return Ok(Finding::OutOfReach),
        };
        let known = self.inquiry.oracle.known_number(sizes);
        let options = match known {
            Some(_) => Some(Vec::new()),
            None => self.option_numbers(sizes)?,
        };
        let Some(options) = options else {
            return Ok(Finding::OutOfReach);
        };
        // Options without a number can only raise this.
        let found = known.unwrap_or_else(|| match self.inquiry.question {
            Question::Values => mex(options.iter().flatten().copied()).get(),
            Question::Outcomes => options.contains(&Some(0)).into(),
        });
        Ok(match (found.cmp(&claimed), options.contains(&None)) {
            (Ordering::Equal, false) => {
                let mut hasher = DefaultHasher::new();
                if self.has_long_runs() {
                    (found, options).hash(&mut hasher);
                }
                Finding::Agrees(hasher.finish())
            }
            (Ordering::Less | Ordering::Equal, true) => Finding::Silent,
            _ => Finding::Differs,
        })
    }

    fn has_long_runs(&self) -> bool {
        matches!(self.rule, Rule::OfHeap(HeapRule { shape: Shape::Scaling(_), .. }))
    }

    /// Tries a position whose larger heap is this one.
    fn try_heap(&mut self, heap: u128) -> Result<Finding, Error> {
        let sizes = match self.rule {
            Rule::OfHeap(_) => [heap, 0],
            Rule::OfPair(_) => self.sampler.pair_with(heap, self.inquiry.table.first as u128),
        };
        let start = Instant::now();
        let finding = self.finding_at(sizes)?;
        self.inquiry.account_for(1, start)?;
        if let Finding::Agrees(_) = finding {
            self.tested = self.tested.max(Some(heap));
        }
        Ok(finding)
    }

    /// Where values come in long runs, a false rule may fail only on the few heaps at which an
    /// option enters a new run. Bisection finds those, between heaps whose hashes differ.
    fn failure_at_changes(&mut self, mut agreed: Vec<(u128, u64)>) -> Result<Option<u128>, Error> {
        let deadline = self.inquiry.meter.spent + ROUND_TIME;
        agreed.sort_unstable();
        let mut gaps: Vec<_> = agreed.windows(2).map(|ends| (ends[0], ends[1])).collect();
        while let Some((low, high)) = gaps.pop().filter(|_| self.inquiry.meter.spent < deadline) {
            let middle = low.0 + (high.0 - low.0) / 2;
            if middle > low.0 && low.1 != high.1 {
                match self.try_heap(middle)? {
                    Finding::Agrees(hash) => {
                        gaps.extend([(low, (middle, hash)), ((middle, hash), high)])
                    }
                    Finding::Differs => return Ok(Some(middle)),
                    Finding::Silent | Finding::OutOfReach => {}
                }
            }
        }
        Ok(None)
    }

    /// Tries some heaps of a range. Gives a verdict if no larger ones are to be tried.
    fn round(&mut self, heaps: RangeInclusive<u128>) -> Result<Option<Verdict>, Error> {
        let period = match self.rule {
            Rule::OfHeap(HeapRule { shape: Shape::Repeating(cycle), .. }) => cycle.starts.len(),
            _ => 0,
        };
        let deadline = self.inquiry.meter.spent + ROUND_TIME;
        let mut agreed = Vec::new();
        for (tried, heap) in (1..).zip(self.sampler.heaps_in(heaps, period)) {
            match self.try_heap(heap)? {
                Finding::Agrees(hash) => agreed.push((heap, hash)),
                Finding::Silent => {}
                Finding::Differs => return Ok(Some(Verdict::Refuted(heap))),
                Finding::OutOfReach => return Ok(Some(Verdict::Passed(self.tested))),
            }
            if self.inquiry.meter.dearest > SLOW_HEAP {
                return Ok(Some(Verdict::Passed(self.tested)));
            }
            if tried >= LEAST_HEAPS && self.inquiry.meter.spent > deadline {
                break;
            }
        }
        Ok(self.failure_at_changes(agreed)?.map(Verdict::Refuted))
    }

    pub(crate) fn run(mut self) -> Result<Verdict, Error> {
        self.inquiry.meter.dearest = Duration::ZERO;
        let last = self.inquiry.last;
        let mut next = Some(self.inquiry.table.end() as u128);
        while let Some(low) = next.filter(|&low| low <= last) {
            let high = low.checked_next_power_of_two().map_or(last, |power| power.min(last));
            if let Some(verdict) = self.round(low..=high)? {
                return Ok(verdict);
            }
            next = high.checked_add(1);
        }
        Ok(Verdict::Passed(self.tested))
    }
}
