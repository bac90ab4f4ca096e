//! The far positions at which a rule is tested.

use std::ops::RangeInclusive;

use crate::guess::heaps::Sizes;

/// How many heaps of a range are drawn at random.
const RANDOM_HEAPS: usize = 32;
/// How many neighbouring heaps are tested, beyond one whole period.
const NEIGHBOURS: usize = 64;
/// How far from the edge or from the diagonal a pair lies, if it is near to one.
const NEAR: u128 = 64;

/// A generator with a fixed seed, so that every run tests the same positions.
#[derive(Default)]
pub(crate) struct Sampler(u128);

/// The heap of a range that ends with the most zeros in this base.
fn roundest(heaps: &RangeInclusive<u128>, base: u128) -> u128 {
    let units = std::iter::successors(Some(1), |unit: &u128| unit.checked_mul(base));
    let rounded = units.map(|unit| heaps.end() / unit * unit);
    rounded.take_while(|heap| heaps.contains(heap)).last().unwrap_or(*heaps.end())
}

impl Sampler {
    fn drawn(&mut self, heaps: RangeInclusive<u128>) -> u128 {
        // A linear congruential generator, whose upper half is the random one.
        self.0 = self.0.wrapping_mul(0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645).wrapping_add(1);
        let width = (heaps.end() - heaps.start()).saturating_add(1);
        heaps.start() + self.0.rotate_left(64) % width
    }

    /// Heaps of a range. There may be time for only the first few, so those are the most varied.
    ///
    /// Rules break at round numbers and at squares, and in some classes of a `period`.
    pub(crate) fn heaps_in(&mut self, heaps: RangeInclusive<u128>, period: usize) -> Vec<u128> {
        let root = (self.drawn(heaps.clone()) as f64).sqrt() as u64;
        let square = u128::from(root).pow(2);
        let special = [*heaps.end(), roundest(&heaps, 10), roundest(&heaps, 3), square];
        let nearby = |&shift: &i128| special.map(|heap| heap.saturating_add_signed(shift));
        let mut special = [0, -1, 1].iter().flat_map(nearby);
        let mut chosen = Vec::new();
        for _ in 0..RANDOM_HEAPS {
            chosen.extend(special.next());
            chosen.push(self.drawn(heaps.clone()));
        }
        chosen.extend(heaps.clone().rev().take(NEIGHBOURS + period));
        chosen.retain(|heap| heaps.contains(heap));
        chosen
    }

    /// A pair whose larger heap is given. The other is anywhere, near it, or near the `first`.
    pub(crate) fn pair_with(&mut self, heap: u128, first: u128) -> Sizes {
        let other = match self.drawn(0..=3) {
            0 => self.drawn(first..=heap.min(first + NEAR)),
            1 => self.drawn(first.max(heap.saturating_sub(NEAR))..=heap),
            _ => self.drawn(first..=heap),
        };
        match self.drawn(0..=1) {
            0 => [heap, other],
            _ => [other, heap],
        }
    }
}
