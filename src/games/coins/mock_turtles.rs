//! Mock Turtles.

use crate::games::coins::rule::{odious, with_others, CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn up to three coins. The values are the numbers with an odd number of ones, in order.
/// A value and a winning move take O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MockTurtles;

impl CoinRule for MockTurtles {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        with_others(coin, 2)
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new(odious(coin.saturating_sub(1)))
    }

    #[inline]
    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        // With an even number of ones, the top one and the rest are each a coin's value.
        let wanted = Some(wanted).filter(|&wanted| wanted < self.value(coin))?.get();
        let top = wanted
            .checked_ilog2()
            .filter(|_| wanted.count_ones() % 2 == 0)
            .map_or(0, |bit| 1 << bit);
        let others = [top, wanted ^ top].into_iter().filter(|&value| value > 0);
        Some(Turn::new(others.map(|value| (value / 2) as u64 + 1).chain([coin])))
    }
}
