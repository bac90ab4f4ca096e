//! Turning any few coins.

use crate::error::Error;
use crate::games::coins::rule::{with_others, CoinRule, Turn};
use crate::nimber::Nimber;

/// Turn up to t coins: Turning Turtles for 2, Moebius for 5, Mogul for 7, Moidores for 9.
///
/// A coin's value is the least number that no t - 1 earlier values add up to. The table and a
/// winning move each take O(coins x largest value). For t = 3,
/// [`MockTurtles`](crate::games::coins::MockTurtles) needs no table.
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, TurnUpTo};
///
/// assert_eq!(CoinTurning::new(TurnUpTo::new(2, 20)?).grundy(&[5].into())?.get(), 5);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnUpTo {
    /// How many coins a move may turn besides its highest.
    others: usize,
    /// The value of each coin, from coin 1.
    values: Vec<usize>,
}

const MOST_COINS: u128 = 1 << 15;
/// Values stay below this, since the table has a byte for each.
const VALUE_BOUND: u128 = 1 << 26;
/// The bound on coins times values, which the time follows.
const WORK_BOUND: u128 = 1 << 32;
/// In place of a count: no values add up to this number.
const UNREACHABLE: u8 = u8::MAX;

/// Updates, for each number, how few of the values so far add up to it.
fn include(fewest: &mut Vec<u8>, value: usize) {
    fewest.resize(fewest.len().max((value + 1).next_power_of_two()), UNREACHABLE);
    for number in 0..fewest.len() {
        fewest[number] = fewest[number].min(fewest[number ^ value].saturating_add(1));
    }
}

impl TurnUpTo {
    /// The rule that turns up to `most` coins, for a row of `coins`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `most` is zero. [`Error::TooLarge`] beyond 2^15 coins, or if the
    /// values pass 2^26, or 2^32 / coins.
    pub fn new(most: usize, coins: usize) -> Result<Self, Error> {
        let others = most
            .checked_sub(1)
            .ok_or(Error::invalid("a move must be allowed at least one coin"))?;
        Error::check_size("the number of coins", coins as u128, MOST_COINS)?;
        let mut fewest = vec![0];
        let mut values = Vec::new();
        for _ in 0..coins {
            let value = fewest
                .iter()
                .take_while(|&&count| count < UNREACHABLE && usize::from(count) <= others)
                .count();
            Error::check_size(
                "the value of a coin",
                value as u128,
                (WORK_BOUND / coins as u128).min(VALUE_BOUND) - 1,
            )?;
            include(&mut fewest, value);
            values.push(value);
        }
        Ok(Self { others, values })
    }

    /// The most coins that a move may turn.
    pub(crate) fn most_coins(&self) -> usize {
        self.others + 1
    }
}

impl CoinRule for TurnUpTo {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        with_others(coin, self.others)
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new(self.values[coin as usize - 1] as u128)
    }

    fn last_coin(&self) -> u64 {
        self.values.len() as u64
    }

    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        if wanted >= self.value(coin) {
            return None;
        }
        let earlier = &self.values[..coin as usize - 1];
        let mut fewest = vec![0];
        earlier.iter().for_each(|&value| include(&mut fewest, value));
        // Walks down to zero, each time by a coin that leaves a shorter sum.
        let mut coins = vec![coin];
        let mut rest = wanted.get() as usize;
        while rest != 0 {
            let index = earlier.iter().position(|value| fewest[rest ^ value] < fewest[rest])?;
            coins.push(index as u64 + 1);
            rest ^= earlier[index];
        }
        Some(Turn::new(coins))
    }

    fn allows(&self, _: u64, turn: &Turn) -> bool {
        turn.len() <= self.most_coins() as u64
    }
}
