//! A user's own coin-turning rule.

use std::fmt;

use crate::error::Error;
use crate::games::coins::rule::{CoinRule, Turn};
use crate::nimber::Nimber;
use crate::tables::bottom_up::grundy_table;

/// A rule given by a closure, with a table of its values.
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, CustomRule};
///
/// // Turn a coin and one of the three before it.
/// let rule = CustomRule::new(100, |coin| (coin.saturating_sub(3).max(1)..coin).map(|other| [other]))?;
/// assert_eq!(CoinTurning::new(rule).grundy(&[100].into())?.get(), 3);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct CustomRule<F> {
    others: F,
    values: Vec<u32>,
}

impl<F: Fn(u64) -> I, I: IntoIterator<Item = C>, C: IntoIterator<Item = u64>> CustomRule<F> {
    /// `others(coin)` lists, for each move whose highest coin that is, the other coins that it
    /// turns. Takes time about linear in all those lists, for coins 1 to `coins`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if another coin is 0 or is not lower, and those of [`grundy_table`].
    pub fn new(coins: usize, others: F) -> Result<Self, Error> {
        // The first coin with a move that breaks the rule.
        let mut fault = None;
        let values = grundy_table(coins, |coin, values, options| {
            // There is no coin 0.
            if coin == 0 {
                return;
            }
            for turn in others(coin as u64).into_iter().map(Turn::new) {
                let lower =
                    |other: u64| (1..coin as u64).contains(&other).then(|| values[other as usize]);
                match turn.coins().try_fold(0, |total, other| Some(total ^ lower(other)?)) {
                    Some(value) => options.push(value),
                    None => fault = fault.or(Some(coin)),
                }
            }
        })?;
        match fault {
            Some(coin) => Err(Error::invalid(format!(
                "a move from coin {coin} may turn only other coins from 1 to {}",
                coin - 1
            ))),
            None => Ok(Self { others, values }),
        }
    }
}

impl<F: Fn(u64) -> I, I: IntoIterator<Item = C>, C: IntoIterator<Item = u64>> CoinRule
    for CustomRule<F>
{
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        (self.others)(coin)
            .into_iter()
            .map(move |others| Turn::new(others.into_iter().chain([coin])))
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new(self.values[coin as usize].into())
    }

    fn last_coin(&self) -> u64 {
        self.values.len() as u64 - 1
    }
}

impl<F> fmt::Debug for CustomRule<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomRule").field("values", &&self.values[1..]).finish_non_exhaustive()
    }
}
