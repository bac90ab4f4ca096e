//! Checking that the guessed heaps of a block have every smaller rare value among their options.
//!
//! Two common parts add up to a rare value. So splitting the common parts of `witnesses` off the
//! block marks rare options, from the same planes that mark the common ones. A value that they leave
//! open is scanned for among all the splits of that one heap.

use crate::heap::methods::planes::{pairs_of, Groups, Marks, Planes, BLOCK, REACH};
use crate::heap::methods::scan::Moves;
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::values::Values;

/// For how many heaps a part stays among the witnesses. Here it costs less than one by one.
const LIFE: usize = 4096;

/// Working space.
pub(super) struct Confirmation {
    groups: Groups,
    /// The rare options of the block in hand. The highest planes may be left out.
    marks: Marks,
}

impl Confirmation {
    pub(super) fn new(marked_planes: usize) -> Self {
        Self { groups: Groups::default(), marks: vec![[0; BLOCK]; marked_planes] }
    }

    #[inline(always)]
    fn mark(&mut self, moves: Moves<'_>, witnesses: &Witnesses, planes: &Planes, start: usize) {
        let mask = moves.sparse.mask;
        self.groups.clear();
        for part in witnesses.parts.iter().filter(|part| mask.is_common(part.heap, part.value)) {
            for pair in pairs_of(part, moves.splits, mask) {
                // The other part must be larger, where equal ones are forbidden.
                let may_be_equal = moves.splits.unequal && part.heap + pair.distance >= start;
                if pair.distance < REACH && !may_be_equal {
                    self.groups.add(pair);
                }
            }
        }
        self.marks.fill([0; BLOCK]);
        planes.mark::<BLOCK>(&self.groups, start, &mut self.marks, 0);
    }

    /// For each lane, the lowest plane that is not full, or the number of planes if all are.
    #[inline(always)]
    fn full_planes(&self) -> [u8; BLOCK] {
        let mut counts = [self.marks.len() as u8; BLOCK];
        for (plane, marks) in self.marks.iter().enumerate().rev() {
            for (count, &byte) in counts.iter_mut().zip(marks) {
                *count = if byte == u8::MAX { *count } else { plane as u8 };
            }
        }
        counts
    }

    /// The first heap from `start` on whose guess is wrong, or the table's length if none is. The
    /// guesses end the table, and have been entered in the planes.
    #[inline(always)]
    pub(super) fn first_wrong(
        &mut self,
        moves: Moves<'_>,
        witnesses: &mut Witnesses,
        planes: &Planes,
        values: &Values,
        start: usize,
    ) -> usize {
        self.mark(moves, witnesses, planes, start);
        witnesses.age(BLOCK, LIFE);
        for (lane, full) in self.full_planes().into_iter().enumerate().take(values.len() - start) {
            let heap = start + lane;
            let guess = values.get(heap) as usize;
            let marks = |code: usize| self.marks.get(code / 8).map(|marks| marks[lane]);
            let mut code = 8 * usize::from(full);
            loop {
                code += (marks(code).unwrap_or(0) >> (code % 8)).trailing_ones() as usize;
                let value = moves.sparse.mask.rare_value(heap, code);
                if value > guess {
                    break;
                }
                let is_marked = marks(code).is_some_and(|byte| byte >> (code % 8) & 1 == 1);
                let leaves_value = |amount: &usize| values.get(heap - amount) as usize == value;
                if !is_marked && !moves.singles.iter().any(leaves_value) {
                    match moves.splits.find(moves.cpu, values, heap, value) {
                        Some(part) if marks(code).is_some() => witnesses.add(part, values),
                        Some(_) => {}
                        None => return heap,
                    }
                }
                code += 1;
            }
        }
        values.len()
    }
}
