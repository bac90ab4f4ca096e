//! A better candidate from a failing position.
//!
//! The candidate is multiplied by counters for the heaps of the position, which tell it apart from
//! every smaller one. Each element then gets the outcome that the options of its least position
//! give, and elements that no sum tells apart are merged. The result is right up to and including
//! that position, so the least failure only grows.
//!
//! `product` makes the counters and the outcomes, and `refine` finds the elements to merge.

use std::mem::size_of;

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::quotient::monoid::{Monoid, Position};
use crate::misere::quotient::product::{Product, Reached};
use crate::misere::quotient::refine::classes;
use crate::misere::quotient::verify::Moves;
use crate::support::room::reserve;

/// The most counters that [`repair`] tries before it counts every heap.
const FEW_COUNTERS: usize = 3;
/// Those few are chosen among this many of the largest heaps.
const HEAPS_TRIED: usize = 10;

/// A reduced candidate that is right on `failure` and all below it, given one that is right below
/// it and wrong on it.
///
/// Counting all its heaps is sure to work, but each needless counter adds wrong guesses that must
/// be refuted later. So this takes the smallest result from the fewest counters that work.
pub(super) fn repair(
    monoid: &Monoid,
    moves: &Moves,
    failure: &[u32],
    most_elements: usize,
    limits: &Limits,
) -> Result<Monoid, Error> {
    let is_lost = |monoid: &Monoid| monoid.is_lost(monoid.of(failure));
    let mut sizes = failure.to_vec();
    sizes.dedup();
    let tried = &sizes[..sizes.len().min(HEAPS_TRIED)];
    for counters in 1..sizes.len().min(FEW_COUNTERS + 1) as u32 {
        let mut best: Option<Monoid> = None;
        for subset in (0..1u32 << tried.len()).filter(|subset| subset.count_ones() == counters) {
            let is_chosen = |heap: &u32| {
                let index = tried.iter().position(|other| other == heap);
                index.is_some_and(|index| subset >> index & 1 == 1)
            };
            let counted: Position = failure.iter().copied().filter(is_chosen).collect();
            let order_limit = best.as_ref().map_or(most_elements, |best| best.order() - 1);
            match enlarge(monoid, moves, &counted, order_limit, limits) {
                Ok(found) if is_lost(&found) != is_lost(monoid) => best = Some(found),
                // It is too large, or still wrong.
                _ => {}
            }
        }
        if let Some(best) = best {
            return Ok(best);
        }
    }
    enlarge(monoid, moves, failure, most_elements, limits)
}

/// The reduced candidate from counting the heaps of `position`. [`Error::TooLarge`] if it would
/// have more than `most_elements` elements.
pub(super) fn enlarge(
    monoid: &Monoid,
    moves: &Moves,
    position: &[u32],
    most_elements: usize,
    limits: &Limits,
) -> Result<Monoid, Error> {
    let reached = Reached::new(Product::new(monoid, position, limits)?, moves);
    let classes = classes(&reached.lost, &generator_actions(&reached));
    // Each class is an element of the result, and its first state has its least position.
    let mut first_states: Vec<usize> = Vec::new();
    for (state, &class) in classes.iter().enumerate() {
        if class as usize == first_states.len() {
            first_states.push(state);
        }
    }
    let order = first_states.len();
    Error::check_size("the order of a candidate quotient", order as u128, most_elements as u128)?;
    limits.allow(size_of::<u16>() * (order * order + monoid.table.len()))?;

    let element_after = |state, heap| classes[reached.after(state, heap) as usize] as u16;
    // The identity has the first row. Every other element is an earlier one plus a heap, so its
    // row is the earlier row with that heap added to each entry.
    let mut table: Vec<u16> = (0..order).map(|element| element as u16).collect();
    reserve(&mut table, order * (order - 1))?;
    let mut least = vec![Position::new()];
    // What adding `acting_heap` makes of each element. Elements come in runs with the same heap.
    let mut action: Vec<u16> = Vec::new();
    let mut acting_heap = None;
    for &first in &first_states[1..] {
        let origin = reached.origins[first];
        if acting_heap != Some(origin.heap) {
            acting_heap = Some(origin.heap);
            action = first_states.iter().map(|&state| element_after(state, origin.heap)).collect();
        }
        let earlier = classes[origin.earlier as usize] as usize;
        let row_start = table.len();
        table.extend_from_within(earlier * order..(earlier + 1) * order);
        for entry in &mut table[row_start..] {
            *entry = action[usize::from(*entry)];
        }
        least.push([&[origin.heap], &least[earlier][..]].concat());
    }
    debug_assert_eq!(table.len(), order * order);

    let heaps = (0..moves.len() as u32).map(|heap| element_after(0, heap)).collect();
    let lost = first_states.iter().map(|&state| reached.lost[state]).collect();
    Ok(Monoid { table, lost, heaps, least })
}

/// For each heap that occurs in a least position, the state that adding it makes of each state.
/// Every other heap acts as some sum of these.
fn generator_actions(reached: &Reached<'_>) -> Vec<Vec<u32>> {
    let mut generators: Vec<u32> = reached.origins[1..].iter().map(|origin| origin.heap).collect();
    generators.dedup();
    let action = |heap| (0..reached.lost.len()).map(|state| reached.after(state, heap)).collect();
    generators.into_iter().map(action).collect()
}
