//! The Ruler game.

use crate::games::coins::rule::{CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn any run of neighbouring coins. A coin's value is the largest power of two that divides
/// its number. A value and a winning move take O(1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ruler;

impl CoinRule for Ruler {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        (1..=coin).map(move |first| Turn::run(first..=coin))
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new((coin & coin.wrapping_neg()).into())
    }

    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        // The values of coins 1 to n add up to the Gray code of n, which is linear.
        let wanted = Some(wanted).filter(|&wanted| wanted < self.value(coin))?.get() as u64;
        let difference =
            [1, 2, 4, 8, 16, 32].iter().fold(wanted, |code, shift| code ^ code >> shift);
        Some(Turn::run(((coin - 1) ^ difference) + 1..=coin))
    }
}
