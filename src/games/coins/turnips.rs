//! Turnips.
//!
//! A move from coin n + 1 turns the coins n + 1 - gap and n + 1 - 2 gap. A gap that gives them a
//! wanted value is found by dynamic programming over its digits in base 3, lowest first, doing both
//! subtractions as it goes. Gaps with the same [`Progress`] have the same futures, so one of them is
//! enough to keep.

use std::collections::BTreeMap;

use crate::games::coins::rule::{odious, CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn three equally spaced coins.
///
/// Coin n + 1 has the value zero if n has no 2 in base 3. If its lowest 2 is in place k, the
/// value is the k-th number with an odd number of ones. A value takes O(log n), and a winning
/// move O(log² n).
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, Turnips};
///
/// assert_eq!(CoinTurning::new(Turnips).grundy(&[7].into())?.get(), 2);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turnips;

/// A digit in base 3.
#[derive(Clone, Copy)]
struct Digit {
    digit: u64,
    place: u64,
}

/// The digits of a number, lowest first.
fn digits(number: u64) -> impl Iterator<Item = Digit> {
    std::iter::successors(Some(number), |&rest| (rest >= 3).then_some(rest / 3))
        .zip(0..)
        .map(|(rest, place)| Digit { digit: rest % 3, place })
}

/// The subtraction that gives one of the two lower coins, as far as the digits so far take it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LowerCoin {
    borrow: u64,
    /// Its value, which is zero until a digit 2 has come.
    value: u128,
}

impl LowerCoin {
    /// After taking `amount` from the next digit of the highest coin.
    #[inline]
    fn subtract(self, Digit { digit, place }: Digit, amount: u64) -> Self {
        // Borrows three from the next place, which is always enough, and gives back what is left.
        let difference = 9 + digit - self.borrow - amount;
        let is_lowest_two = self.value == 0 && difference % 3 == 2;
        let value = if is_lowest_two { odious(place) } else { self.value };
        Self { borrow: 3 - difference / 3, value }
    }
}

/// All that matters of the digits of the gap so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    middle: LowerCoin,
    low: LowerCoin,
    gap_is_positive: bool,
}

impl Progress {
    #[inline]
    fn with_gap_digit(self, coin_digit: Digit, gap_digit: u64) -> Self {
        Self {
            middle: self.middle.subtract(coin_digit, gap_digit),
            low: self.low.subtract(coin_digit, 2 * gap_digit),
            gap_is_positive: self.gap_is_positive || gap_digit > 0,
        }
    }

    #[inline]
    fn value(self) -> Nimber {
        Nimber::new(self.middle.value ^ self.low.value)
    }

    /// Whether further digits can no longer change the value.
    #[inline]
    fn is_settled(self) -> bool {
        self.middle.value != 0 && self.low.value != 0
    }

    /// After the last digit, whether the three coins are distinct and all in the row.
    #[inline]
    fn is_move(self) -> bool {
        self.gap_is_positive && self.low.borrow == 0
    }
}

impl CoinRule for Turnips {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        (1..coin.div_ceil(2)).map(move |gap| Turn::new([coin - 2 * gap, coin - gap, coin]))
    }

    fn value(&self, coin: u64) -> Nimber {
        let lowest_two = digits(coin.saturating_sub(1)).find(|found| found.digit == 2);
        Nimber::new(lowest_two.map_or(0, |two| odious(two.place)))
    }

    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        let mut gaps = BTreeMap::from([(Progress::default(), 0u128)]);
        for coin_digit in digits(coin.checked_sub(1)?) {
            let place_value = 3u128.pow(coin_digit.place as u32);
            for (progress, gap) in std::mem::take(&mut gaps) {
                for gap_digit in 0..3 {
                    let next = progress.with_gap_digit(coin_digit, gap_digit);
                    if !next.is_settled() || next.value() == wanted {
                        gaps.entry(next).or_insert(gap + u128::from(gap_digit) * place_value);
                    }
                }
            }
        }
        let (_, gap) = gaps
            .into_iter()
            .find(|(progress, _)| progress.is_move() && progress.value() == wanted)?;
        debug_assert!(2 * gap < u128::from(coin));
        let gap = gap as u64;
        Some(Turn::new([coin - 2 * gap, coin - gap, coin]))
    }

    fn allows(&self, _: u64, turn: &Turn) -> bool {
        let coins: Vec<u64> = turn.coins().take(4).collect();
        matches!(coins[..], [low, middle, high] if middle - low == high - middle)
    }
}
