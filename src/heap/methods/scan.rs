//! The splits of one heap, and looking through them for a value.
//!
//! The splits of a remainder pair a run of the table with another, reversed. Neighbouring splits
//! tend to have the same few values, so the runs are scanned in a scattered order.

use std::ops::BitXor;

use crate::game::heap_game::HeapGame;
use crate::heap::methods::mask::Sparse;
use crate::heap::values::{each_width, Values};
use crate::support::cpu::Cpu;

/// How many splits a run has.
const RUN: usize = 512;
/// The order is scattered among this many runs at a time, so small parts still come first.
const SCATTERED: usize = 32;
/// Amounts that differ by less than this share their work.
pub(super) const SPREAD: usize = 64;

/// The first place at which a cell of `left`, and the cell as far from the end of `right`, have
/// the XOR `value`. The slices are equally long.
#[inline(always)]
fn first_match<C>(left: &[C], right: &[C], value: C) -> Option<usize>
where
    C: Copy + Eq + BitXor<Output = C>,
{
    let mut passed = 0;
    // A chunk is compared without a branch, which vectorises. Smaller ones then close in.
    for size in [128, 16, 1] {
        let rights = right[..right.len() - passed].rchunks_exact(size);
        for (left, right) in left[passed..].chunks_exact(size).zip(rights) {
            let pairs = left.iter().zip(right.iter().rev());
            if pairs.fold(false, |any, (&left, &right)| any | (left ^ right == value)) {
                break;
            }
            passed += size;
        }
    }
    (passed < left.len()).then_some(passed)
}

/// The splits of a heap in two.
pub(super) struct Splits {
    /// The amounts whose taking may split the rest, in order. There is at least one.
    pub(super) amounts: Vec<usize>,
    /// The amounts are the sums of a base and a shift. Where they lie close together, the only
    /// base is the least amount. Otherwise the only shift is zero.
    pub(super) bases: Vec<usize>,
    pub(super) shifts: Vec<usize>,
    /// Whether the two parts must differ.
    pub(super) unequal: bool,
}

impl Splits {
    pub(super) fn new(game: &HeapGame) -> Self {
        let amounts = game.amounts(2);
        let least = amounts[0];
        let (bases, shifts) = if amounts.iter().all(|amount| amount - least < SPREAD) {
            (vec![least], amounts.iter().map(|amount| amount - least).collect())
        } else {
            (amounts.clone(), vec![0])
        };
        Self { amounts, bases, shifts, unequal: game.unequal }
    }

    /// The counters that each amount leaves of `heap`, as long as there are two.
    pub(super) fn remainders(&self, heap: usize) -> impl Iterator<Item = usize> + '_ {
        let rest = move |&amount| heap.checked_sub(amount).filter(|&rest| rest > 1);
        self.amounts.iter().map_while(rest)
    }

    /// The smaller part of a split of `rest` is below this.
    #[inline]
    pub(super) fn part_bound(&self, rest: usize) -> usize {
        (rest - usize::from(self.unequal)) / 2 + 1
    }

    /// The smaller part of a split of `heap` that has this value, which is below the table's bound.
    pub(super) fn find(
        &self,
        cpu: Cpu,
        values: &Values,
        heap: usize,
        value: usize,
    ) -> Option<usize> {
        each_width!(&values.cells, cells => cpu.run(
            #[inline(always)]
            || self.scan(cells, heap, value as _)
        ))
    }

    #[inline(always)]
    fn scan<C>(&self, cells: &[C], heap: usize, value: C) -> Option<usize>
    where
        C: Copy + Eq + BitXor<Output = C>,
    {
        let runs = heap / 2 / RUN + 1;
        let scattered = runs.next_power_of_two().min(SCATTERED);
        for turn in 0..runs.next_multiple_of(scattered) {
            // An odd factor permutes the residues modulo a power of two.
            let run = turn & !(scattered - 1) | (13 * turn + heap) & (scattered - 1);
            let first = 1 + RUN * run;
            // The amounts take turns, since a value may come from one of them alone.
            for rest in self.remainders(heap) {
                let end = self.part_bound(rest).min(first + RUN);
                if end <= first {
                    break;
                }
                let larger = &cells[rest + 1 - end..=rest - first];
                if let Some(index) = first_match(&cells[first..end], larger, value) {
                    return Some(first + index);
                }
            }
        }
        None
    }
}

/// What the options of a large heap come from, and the processor that finds them.
#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub(super) splits: &'a Splits,
    /// The amounts that may leave one heap.
    pub(super) singles: &'a [usize],
    pub(super) sparse: &'a Sparse,
    pub(super) cpu: Cpu,
}
