//! The exact check of a candidate.
//!
//! A candidate predicts every outcome rightly if no move leads from a P-element to a P-element,
//! and every N-position that is not finished has a move to a P-element.

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::quotient::monoid::{with_heap, Monoid, Position};

/// For each heap, the heaps that each of its options has, padded with zeros.
pub(super) type Moves = [Vec<[u32; 3]>];

/// A set of elements, a bit each.
type Set = Vec<u64>;

fn has(set: &[u64], element: u16) -> bool {
    set[usize::from(element) / 64] >> (element % 64) & 1 == 1
}

fn set_of(count: usize, member: impl Fn(usize) -> bool) -> Set {
    let word = |first: usize| {
        (first..count.min(first + 64))
            .fold(0, |word, index| word | u64::from(member(index)) << (index % 64))
    };
    (0..count).step_by(64).map(word).collect()
}

fn covers(larger: &[u64], smaller: &[u64]) -> bool {
    larger.len() >= smaller.len()
        && larger.iter().zip(smaller).all(|(larger, smaller)| smaller & !larger == 0)
}

/// A heap, with the elements whose sum with it is an N-element that no move in it wins.
struct Heap {
    size: u32,
    element: u16,
    stuck: Set,
    /// How many elements the heaps up to this one generate.
    generated: usize,
}

/// The least position at which the candidate breaks a rule. All that lack the heap `from` or a
/// larger one must be known to pass.
#[inline]
pub(super) fn least_failure(
    monoid: &Monoid,
    moves: &Moves,
    from: u32,
    limits: &Limits,
    steps: &mut u64,
) -> Result<Option<Position>, Error> {
    let (mut heaps, mut failure): (Vec<Heap>, Option<Position>) = (Vec::new(), None);
    for (size, options) in (0..).zip(moves) {
        let mut options: Vec<u16> = options.iter().map(|parts| monoid.of(parts)).collect();
        options.sort_unstable();
        options.dedup();
        let (element, lost) =
            (monoid.heaps[size as usize], |element: u16| monoid.lost[usize::from(element)]);
        let mut wins = vec![false; monoid.order()];
        for &option in &options {
            wins.iter_mut().zip(monoid.row(option)).for_each(|(wins, &sum)| *wins |= lost(sum));
        }
        let sums = monoid.row(element);
        let lost_to_lost = (0..monoid.order()).find(|&rest| wins[rest] && lost(sums[rest]));
        let finished_is_wrong = options.is_empty() && (element != 0 || lost(0));
        let found = lost_to_lost
            .or(finished_is_wrong.then_some(0))
            .map(|rest| with_heap(&monoid.least[rest], size));
        failure = failure.into_iter().chain(found).min();
        // If a smaller heap has the same element and is stuck as often, it would fail first.
        let stuck = set_of(monoid.order(), |rest| !wins[rest] && !lost(sums[rest]));
        if !options.is_empty()
            && !heaps.iter().any(|other| other.element == element && covers(&other.stuck, &stuck))
        {
            let generated = monoid.least.partition_point(|least| least.first() <= Some(&size));
            heaps.push(Heap { size, element, stuck, generated });
        }
    }
    Ok(least_stuck(monoid, &heaps, from, failure.as_ref(), limits, steps)?.or(failure))
}

/// The least N-position below `bound` that has no move to a P-element.
///
/// Positions are built in order, largest heap first. Of a position's options, all that matters is
/// the set of elements that could complete it to an N-position which no move in it wins. That set
/// only shrinks. A position is dropped once the set is empty, or lies within that of an earlier
/// position with the same element.
#[inline]
fn least_stuck(
    monoid: &Monoid,
    heaps: &[Heap],
    from: u32,
    bound: Option<&Position>,
    limits: &Limits,
    steps: &mut u64,
) -> Result<Option<Position>, Error> {
    // For each element, the sets met so far, with the last heap that was added to each.
    let mut met: Vec<Vec<(usize, Set)>> = vec![Vec::new(); monoid.order()];
    let everything = vec![u64::MAX; monoid.order().div_ceil(64)];
    let mut stack =
        vec![(0u16, everything, heaps.partition_point(|heap| heap.size < from)..heaps.len())];
    let (mut position, mut bytes) = (Position::new(), 2 * monoid.table.len());
    while let Some((element, stuck, choices)) = stack.last_mut() {
        let Some(index) = choices.next() else {
            stack.pop();
            position.pop();
            continue;
        };
        limits.step(steps)?;
        let heap = &heaps[index];
        let (with_heap, with_rest) = (monoid.row(heap.element), monoid.row(*element));
        let mut next = set_of(heap.generated, |rest| {
            has(stuck, with_heap[rest]) & has(&heap.stuck, with_rest[rest])
        });
        next.truncate(next.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        let sum = with_rest[usize::from(heap.element)];
        let earlier = &mut met[usize::from(sum)];
        if next.is_empty()
            || earlier.iter().rev().any(|(last, set)| *last >= index && covers(set, &next))
        {
            continue;
        }
        position.push(heap.size);
        if bound.is_some_and(|bound| position >= *bound) {
            return Ok(None);
        }
        if has(&next, 0) {
            return Ok(Some(position));
        }
        earlier.retain(|(last, set)| *last > index || !covers(&next, set));
        earlier.push((index, next.clone()));
        bytes += 8 * next.len() + 64;
        limits.allow(bytes)?;
        next.resize(heap.generated.div_ceil(64), 0);
        stack.push((sum, next, 0..index + 1));
    }
    Ok(None)
}
