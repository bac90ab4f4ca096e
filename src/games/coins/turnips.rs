//! Turnips.

use std::collections::BTreeMap;

use crate::games::coins::rule::{odious, CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn three equally spaced coins.
///
/// Coin n + 1 has the value zero if n has no 2 in base 3. If its lowest 2 is in place k, the
/// value is the k-th number with an odd number of ones. A value takes O(log n), and a winning
/// move O(log² n).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turnips;

/// The digits in base 3, lowest first, with their places.
fn digits(number: u64) -> impl Iterator<Item = (u64, u64)> {
    std::iter::successors(Some(number), |&rest| (rest >= 3).then_some(rest / 3))
        .map(|rest| rest % 3)
        .zip(0..)
}

impl CoinRule for Turnips {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        (1..coin.div_ceil(2)).map(move |gap| Turn::new([coin - 2 * gap, coin - gap, coin]))
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new(
            digits(coin.saturating_sub(1))
                .find(|digit| digit.0 == 2)
                .map_or(0, |digit| odious(digit.1)),
        )
    }

    /// Chooses the gap digit by digit. All that matters of the digits so far is, for each of the
    /// two lower coins, the borrow and the value if a 2 has come; and whether the gap is positive.
    #[inline]
    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        let mut gaps = BTreeMap::from([(([(0u64, 0u128); 2], false), 0u128)]);
        for (digit, place) in digits(coin.checked_sub(1)?) {
            for ((lower, _), gap) in std::mem::take(&mut gaps) {
                for choice in 0..3 {
                    let next = [0, 1].map(|index| {
                        let (borrow, value) = lower[index];
                        let difference = 9 + digit - borrow - (index as u64 + 1) * choice;
                        (
                            3 - difference / 3,
                            if value == 0 && difference % 3 == 2 { odious(place) } else { value },
                        )
                    });
                    let gap = gap + u128::from(choice) * 3u128.pow(place as u32);
                    if next[0].1 == 0 || next[1].1 == 0 || next[0].1 ^ next[1].1 == wanted.get() {
                        gaps.entry((next, gap > 0)).or_insert(gap);
                    }
                }
            }
        }
        let fits = |&(([middle, low], positive), _): &(([(u64, u128); 2], bool), u128)| {
            positive && low.0 == 0 && middle.1 ^ low.1 == wanted.get()
        };
        let gap = gaps.into_iter().find(fits)?.1 as u64;
        Some(Turn::new([coin - 2 * gap, coin - gap, coin]))
    }
}
