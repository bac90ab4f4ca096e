//! The Ruler game.

use crate::games::coins::rule::{CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn any run of neighbouring coins. A coin's value is the largest power of two that divides
/// its number. A value and a winning move take O(1).
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, Ruler};
///
/// assert_eq!(CoinTurning::new(Ruler).grundy(&[12].into())?.get(), 4);
/// # Ok::<(), impartial::Error>(())
/// ```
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
        if wanted >= self.value(coin) {
            return None;
        }
        // The values of coins 1 to n add up to the Gray code of n, which is linear. So decoding
        // `wanted` gives the XOR of `coin - 1` and the last coin before the run.
        let decoded = [1, 2, 4, 8, 16, 32]
            .iter()
            .fold(wanted.get() as u64, |code, shift| code ^ code >> shift);
        let before_run = (coin - 1) ^ decoded;
        Some(Turn::run(before_run + 1..=coin))
    }

    fn allows(&self, _: u64, turn: &Turn) -> bool {
        turn.runs().len() == 1
    }

    fn longest_turn(&self, coin: u64) -> u64 {
        coin
    }
}
