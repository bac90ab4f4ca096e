//! A better candidate from a failing position.
//!
//! The candidate is multiplied by counters for the heaps of the position, which tell it apart from
//! every smaller one. Each element then gets the outcome that the options of its least position
//! give, and elements that no sum tells apart are merged. The result is right up to and including
//! that position, so the least failure only grows.

use crate::error::Error;
use crate::hash::Map;
use crate::limits::Limits;
use crate::misere::quotient::monoid::{Monoid, Position};
use crate::misere::quotient::verify::Moves;

const UNSEEN: u32 = u32::MAX;

/// The product of a candidate and counters. A state is `counters * order + element`.
struct Product<'a> {
    monoid: &'a Monoid,
    /// For each heap that is counted, what adding it does to the counters.
    counted: Vec<Option<Vec<u32>>>,
    states: usize,
}

impl<'a> Product<'a> {
    #[inline]
    fn new(monoid: &'a Monoid, position: &[u32], limits: &Limits) -> Result<Self, Error> {
        let mut counters = Vec::new();
        let mut size = 1usize;
        for (index, &heap) in position
            .iter()
            .enumerate()
            .filter(|&(index, heap)| index == 0 || position[index - 1] != *heap)
        {
            let count = position[index..].iter().take_while(|&&other| other == heap).count();
            // Past the count a counter cycles. Most quotients need a period of two; one that
            // needs more shows it by ever larger counts.
            let length = count + [2, 2, 4, 12, 24, 120][(count / 6).min(5)];
            counters.push((heap, size, count, length));
            size = size.saturating_mul(length);
        }
        let states = size.saturating_mul(monoid.order());
        limits.allow(states.saturating_mul(128 + 4 * monoid.heaps.len().min(64)))?;
        let mut counted = vec![None; monoid.heaps.len()];
        for (heap, stride, count, length) in counters {
            let step = |state: usize| {
                if state / stride % length + 1 < length {
                    state + stride
                } else {
                    state - (length - 1 - count) * stride
                }
            };
            counted[heap as usize] = Some((0..size).map(|state| step(state) as u32).collect());
        }
        Ok(Self { monoid, counted, states })
    }

    #[inline]
    fn add(&self, (counters, element): (u32, u16), &heap: &u32) -> (u32, u16) {
        let counters =
            self.counted[heap as usize].as_ref().map_or(counters, |next| next[counters as usize]);
        (counters, self.monoid.times(self.monoid.heaps[heap as usize], element))
    }

    #[inline]
    fn index(&self, (counters, element): (u32, u16)) -> usize {
        counters as usize * self.monoid.order() + usize::from(element)
    }
}

/// The states that occur, in the order of their least positions.
struct Reached {
    states: Vec<(u32, u16)>,
    /// Each least position is an earlier one with a largest heap added.
    origins: Vec<(u32, u32)>,
    lost: Vec<bool>,
    numbers: Vec<u32>,
}

impl Reached {
    #[inline]
    fn new(product: &Product<'_>, moves: &Moves) -> Self {
        let mut reached = Self {
            states: vec![(0, 0)],
            origins: vec![(0, 0)],
            lost: vec![false],
            numbers: vec![UNSEEN; product.states],
        };
        reached.numbers[0] = 0;
        let mut position = Position::new();
        for heap in 1..moves.len() as u32 {
            let mut earlier = 0;
            while let Some(&state) = reached.states.get(earlier) {
                let state = product.add(state, &heap);
                if reached.numbers[product.index(state)] == UNSEEN {
                    reached.numbers[product.index(state)] = reached.states.len() as u32;
                    reached.states.push(state);
                    reached.origins.push((earlier as u32, heap));
                    reached.least(reached.states.len() - 1, &mut position);
                    reached.lost.push(!reached.has_winning_move(product, moves, &position));
                }
                earlier += 1;
            }
        }
        reached
    }

    fn least(&self, mut number: usize, position: &mut Position) {
        position.clear();
        while number > 0 {
            position.push(self.origins[number].1);
            number = self.origins[number].0 as usize;
        }
    }

    /// Options are smaller positions, so their states have outcomes already.
    fn has_winning_move(&self, product: &Product<'_>, moves: &Moves, position: &[u32]) -> bool {
        let add = |state, heap| product.add(state, heap);
        (0..position.len())
            .filter(|&index| index == 0 || position[index - 1] != position[index])
            .any(|index| {
                let rest = position[..index].iter().chain(&position[index + 1..]).fold((0, 0), add);
                let is_lost = |state| self.lost[self.numbers[product.index(state)] as usize];
                moves[position[index] as usize].iter().any(|parts| {
                    is_lost(parts.iter().fold(rest, |state, heap| product.add(state, heap)))
                })
            })
    }
}

/// Moore's refinement. Classes are numbered in the order of their first members.
#[inline]
fn classes(lost: &[bool], actions: &[Vec<u32>]) -> Vec<u32> {
    let (mut classes, mut count): (Vec<u32>, usize) =
        (lost.iter().map(|&lost| lost.into()).collect(), 0);
    let (mut others, mut stable): (Map<(u32, u32), u32>, usize) = (Map::default(), 0);
    for action in actions.iter().cycle() {
        // Most members of a class agree with its first, which needs no hashing.
        let (mut firsts, mut fresh) = (vec![(UNSEEN, 0); count.max(2)], 0);
        others.clear();
        let mut new_class = || (fresh, fresh += 1).0;
        let refine = |(&class, &next): (&u32, &u32)| {
            let (first, image) = (&mut firsts[class as usize], classes[next as usize]);
            if first.0 == UNSEEN {
                *first = (image, new_class());
            }
            if first.0 == image {
                first.1
            } else {
                *others.entry((class, image)).or_insert_with(&mut new_class)
            }
        };
        classes = classes.iter().zip(action).map(refine).collect();
        stable = if std::mem::replace(&mut count, fresh as usize) == fresh as usize {
            stable + 1
        } else {
            0
        };
        if stable == actions.len() {
            break;
        }
    }
    classes
}

/// A reduced candidate that is right on `failure` and all below it, given one that is right below
/// it and wrong on it.
///
/// Counting all its heaps is sure to work, but each needless counter adds wrong guesses that must
/// be refuted later. So this takes the smallest result from the fewest counters that work.
#[inline]
pub(super) fn repair(
    monoid: &Monoid,
    moves: &Moves,
    failure: &[u32],
    most: usize,
    limits: &Limits,
) -> Result<Monoid, Error> {
    let is_lost = |monoid: &Monoid| monoid.lost[usize::from(monoid.of(failure))];
    let mut heaps = failure.to_vec();
    heaps.dedup();
    for count in 1..heaps.len().min(4) as u32 {
        let mut best: Option<Monoid> = None;
        for subset in (0..1u32 << heaps.len().min(10)).filter(|subset| subset.count_ones() == count)
        {
            let chosen = |heap: &u32| {
                heaps
                    .iter()
                    .take(10)
                    .position(|other| other == heap)
                    .is_some_and(|index| subset >> index & 1 == 1)
            };
            let counted: Position = failure.iter().copied().filter(chosen).collect();
            let smaller = best.as_ref().map_or(most, |best| best.order() - 1);
            best = enlarge(monoid, moves, &counted, smaller, limits)
                .ok()
                .filter(|found| is_lost(found) != is_lost(monoid))
                .or(best);
        }
        if let Some(best) = best {
            return Ok(best);
        }
    }
    enlarge(monoid, moves, failure, most, limits)
}

/// The reduced candidate from counting the heaps of `position`. [`Error::TooLarge`] if it would
/// have more than `most` elements.
#[inline]
pub(super) fn enlarge(
    monoid: &Monoid,
    moves: &Moves,
    position: &[u32],
    most: usize,
    limits: &Limits,
) -> Result<Monoid, Error> {
    let product = Product::new(monoid, position, limits)?;
    let reached = Reached::new(&product, moves);
    let after = |number: usize, heap: &u32| {
        reached.numbers[product.index(product.add(reached.states[number], heap))]
    };
    // Every other heap acts as some sum of these.
    let mut generators: Vec<u32> = reached.origins[1..].iter().map(|origin| origin.1).collect();
    generators.dedup();
    let actions: Vec<Vec<u32>> = generators
        .iter()
        .map(|heap| (0..reached.states.len()).map(|number| after(number, heap)).collect())
        .collect();
    let classes = classes(&reached.lost, &actions);
    let mut firsts: Vec<usize> = Vec::new();
    for (number, &class) in classes.iter().enumerate() {
        firsts.extend((class as usize == firsts.len()).then_some(number));
    }
    let order = firsts.len();
    Error::check_size("the order of a candidate quotient", order as u128, most as u128)?;
    limits.allow(2 * (order * order + monoid.table.len()))?;
    let (mut table, mut least): (Vec<u16>, Vec<Position>) =
        ((0..order).map(|element| element as u16).collect(), vec![Vec::new()]);
    limits.reserve(&mut table, order * (order - 1))?;
    let mut step: (u32, Vec<u16>) = (0, Vec::new());
    for &first in &firsts[1..] {
        let (earlier, heap) = reached.origins[first];
        if step.0 != heap {
            step = (
                heap,
                firsts.iter().map(|&other| classes[after(other, &heap) as usize] as u16).collect(),
            );
        }
        let earlier = classes[earlier as usize] as usize;
        table.extend_from_within(earlier * order..(earlier + 1) * order);
        table[least.len() * order..]
            .iter_mut()
            .for_each(|element| *element = step.1[usize::from(*element)]);
        least.push([&[heap], &least[earlier][..]].concat());
    }
    let heaps =
        (0..moves.len() as u32).map(|heap| classes[after(0, &heap) as usize] as u16).collect();
    Ok(Monoid {
        table,
        lost: firsts.iter().map(|&first| reached.lost[first]).collect(),
        heaps,
        least,
    })
}
