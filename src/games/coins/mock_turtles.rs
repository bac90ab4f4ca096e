//! Mock Turtles.

use crate::games::coins::rule::{odious, with_others, CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn up to three coins. The values are the numbers with an odd number of ones, in order.
/// A value and a winning move take O(1).
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, MockTurtles};
///
/// assert_eq!(CoinTurning::new(MockTurtles).grundy(&[4].into())?.get(), 7);
/// # Ok::<(), impartial::Error>(())
/// ```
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

    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        if wanted >= self.value(coin) {
            return None;
        }
        let wanted = wanted.get();
        // With an odd number of ones, it is a coin's value. With an even number, the top one and
        // the rest each are.
        let top = match wanted.checked_ilog2() {
            Some(bit) if wanted.count_ones() % 2 == 0 => 1 << bit,
            _ => 0,
        };
        let coin_of = |value: u128| (value / 2) as u64 + 1;
        let others = [top, wanted ^ top].into_iter().filter(|&value| value > 0);
        Some(Turn::new(others.map(coin_of).chain([coin])))
    }

    fn allows(&self, _: u64, turn: &Turn) -> bool {
        turn.len() <= 3
    }
}
