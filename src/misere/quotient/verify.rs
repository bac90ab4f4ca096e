//! The exact check of a candidate.
//!
//! A candidate predicts every outcome rightly if no move leads from a P-element to a P-element,
//! and every N-position that is not finished has a move to a P-element.
//!
//! The first rule involves one heap and the element of the rest, so it is checked heap by heap.
//! The second involves every heap of a position, and takes a depth-first search with dominance
//! pruning. Both report the least position that fails, in the order that `monoid` describes.

use std::mem::size_of_val;
use std::ops::Range;

use crate::error::Error;
use crate::misere::quotient::monoid::{with_heap, Monoid, Position, IDENTITY};
use crate::support::budget::Budget;

/// For each heap, the heaps that each of its options has.
pub(super) type Moves = [Vec<Vec<u32>>];

/// The memory that a remembered set is charged, apart from its words.
const SET_BYTES: usize = 64;

/// A set of elements, a bit each. Words that are missing at the end count as empty.
type Set = Vec<u64>;

fn has(set: &[u64], element: u16) -> bool {
    set[usize::from(element) / 64] >> (element % 64) & 1 == 1
}

/// The elements below `count` that pass the test.
fn set_of(count: usize, member: impl Fn(usize) -> bool) -> Set {
    let word = |first: usize| {
        (first..count.min(first + 64))
            .fold(0, |word, index| word | u64::from(member(index)) << (index % 64))
    };
    (0..count).step_by(64).map(word).collect()
}

/// Whether `larger` has every element of `smaller`, and at least as many words.
fn covers(larger: &[u64], smaller: &[u64]) -> bool {
    larger.len() >= smaller.len()
        && larger.iter().zip(smaller).all(|(larger, smaller)| smaller & !larger == 0)
}

/// A heap that the search may add to a position.
#[derive(Clone)]
struct Heap {
    size: u32,
    element: u16,
    /// The elements whose sum with it is an N-element that no move in this heap wins.
    stuck: Set,
    /// How many elements the heaps up to this one generate.
    generated: usize,
}

/// A position on the search's path.
#[derive(Clone)]
struct Frame {
    element: u16,
    /// The elements that complete it to an N-position which no move in its own heaps wins.
    stuck: Set,
    /// The indices of the heaps that are still to be added to it.
    untried: Range<usize>,
}

/// A position that the search has entered.
#[derive(Clone)]
struct Visit {
    /// The index of its smallest heap. Only heaps up to that one were added to it.
    last_heap: usize,
    stuck: Set,
}

/// For each element, whether its sum with one of these options of a heap is a P-element.
fn rests_with_winning_move(monoid: &Monoid, options: &[Vec<u32>]) -> Vec<bool> {
    let mut wins = vec![false; monoid.order()];
    for option in monoid.of_options(options) {
        for (wins, &sum) in wins.iter_mut().zip(monoid.row(option)) {
            *wins |= monoid.is_lost(sum);
        }
    }
    wins
}

/// The search for the least position at which a candidate breaks a rule. One that a step limit or a
/// cancel has stopped can go on.
#[derive(Clone)]
pub(super) struct Verification {
    heaps: Vec<Heap>,
    /// The least position that breaks the first rule.
    bound: Option<Position>,
    visits_by_element: Vec<Vec<Visit>>,
    stack: Vec<Frame>,
    position: Position,
    bytes: usize,
}

impl Verification {
    /// Checks the first rule. All positions that lack the heap `from` or a larger one must be known
    /// to pass.
    pub(super) fn new(monoid: &Monoid, moves: &Moves, from: u32) -> Self {
        let mut heaps: Vec<Heap> = Vec::new();
        let mut failure: Option<Position> = None;
        for (size, options) in (0..).zip(moves) {
            let element = monoid.heaps[size as usize];
            let sums = monoid.row(element);
            let wins = rests_with_winning_move(monoid, options);

            let lost_to_lost =
                (0..monoid.order()).find(|&rest| wins[rest] && monoid.is_lost(sums[rest]));
            // A heap with no moves must act as no heap at all, and a finished position is won.
            let finished_is_wrong =
                options.is_empty() && (element != IDENTITY || monoid.is_lost(IDENTITY));
            if let Some(rest) = lost_to_lost.or(finished_is_wrong.then_some(IDENTITY.into())) {
                let found = with_heap(&monoid.least[rest], size);
                failure = failure.into_iter().chain([found]).min();
            }

            // If a smaller heap has the same element and is stuck as often, it would fail first.
            let stuck = set_of(monoid.order(), |rest| !wins[rest] && !monoid.is_lost(sums[rest]));
            let fails_first =
                |other: &Heap| other.element == element && covers(&other.stuck, &stuck);
            if !options.is_empty() && !heaps.iter().any(fails_first) {
                let generated = monoid.least.partition_point(|least| least.first() <= Some(&size));
                heaps.push(Heap { size, element, stuck, generated });
            }
        }
        let root = Frame {
            element: IDENTITY,
            stuck: vec![u64::MAX; monoid.order().div_ceil(64)],
            untried: heaps.partition_point(|heap| heap.size < from)..heaps.len(),
        };
        Self {
            heaps,
            bound: failure,
            visits_by_element: vec![Vec::new(); monoid.order()],
            stack: vec![root],
            position: Position::new(),
            bytes: size_of_val(&monoid.table[..]),
        }
    }

    /// The least position that breaks the first rule, or is an N-position with no move to a P-element.
    ///
    /// Positions are built in order, largest heap first. Of a position's options, all that matters is
    /// the set of elements that could complete it to an N-position which no move in it wins. That set
    /// only shrinks. A position is dropped once the set is empty, or lies within that of an earlier
    /// position with the same element.
    pub(super) fn least_failure(
        &mut self,
        monoid: &Monoid,
        budget: &mut Budget,
    ) -> Result<Option<Position>, Error> {
        let Self { heaps, bound, visits_by_element, stack, position, bytes } = self;
        while let Some(frame) = stack.last_mut() {
            if frame.untried.is_empty() {
                stack.pop();
                position.pop();
                continue;
            }
            budget.step()?;
            let index = frame.untried.start;
            frame.untried.start += 1;
            let heap = &heaps[index];
            let plus_heap = monoid.row(heap.element);
            let plus_position = monoid.row(frame.element);
            let element = plus_position[usize::from(heap.element)];
            // No move may win, either in the heaps so far or in the new one.
            let mut stuck = set_of(heap.generated, |rest| {
                has(&frame.stuck, plus_heap[rest]) & has(&heap.stuck, plus_position[rest])
            });
            stuck.truncate(stuck.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));

            let visits = &mut visits_by_element[usize::from(element)];
            let dominates =
                |visit: &Visit| visit.last_heap >= index && covers(&visit.stuck, &stuck);
            if stuck.is_empty() || visits.iter().rev().any(dominates) {
                continue;
            }
            position.push(heap.size);
            debug_assert_eq!(position.len(), stack.len(), "each frame adds one heap");
            if bound.as_ref().is_some_and(|bound| *position >= *bound) {
                break;
            }
            if has(&stuck, IDENTITY) {
                return Ok(Some(position.clone()));
            }

            visits.retain(|visit| visit.last_heap > index || !covers(&stuck, &visit.stuck));
            visits.push(Visit { last_heap: index, stuck: stuck.clone() });
            *bytes += size_of_val(&stuck[..]) + SET_BYTES;
            budget.limits.allow(*bytes)?;
            stuck.resize(heap.generated.div_ceil(64), 0);
            stack.push(Frame { element, stuck, untried: 0..index + 1 });
        }
        Ok(bound.clone())
    }
}
