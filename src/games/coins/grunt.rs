//! Grunt.

use crate::error::Error;
use crate::games::coins::rule::{CoinRule, Turn};
use crate::heap::{HeapGame, HeapTable};
use crate::nimber::Nimber;

/// Turn four coins that lie symmetrically, the first of the row among them.
///
/// Coin n + 1 has the value of heap n in Grundy's game, which has no known closed form. A value
/// takes O(1) from the table, and a winning move O(n).
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, Grunt};
///
/// assert_eq!(CoinTurning::new(Grunt::new(20)?).grundy(&[14].into())?.get(), 3);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grunt(Vec<u32>);

impl Grunt {
    /// The rule for a row of this many coins, at the cost of a [`HeapTable`].
    ///
    /// # Errors
    ///
    /// Those of [`HeapTable::extend_to`].
    pub fn new(coins: usize) -> Result<Self, Error> {
        let mut table = HeapTable::new(HeapGame::grundys_game());
        table.extend_to(coins)?;
        Ok(Self(table.values().take(coins).map(|value| value.get() as u32).collect()))
    }
}

impl CoinRule for Grunt {
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn> {
        (1..coin / 2).map(move |gap| Turn::new([1, 1 + gap, coin - gap, coin]))
    }

    fn value(&self, coin: u64) -> Nimber {
        Nimber::new(self.0[coin as usize - 1].into())
    }

    fn last_coin(&self) -> u64 {
        self.0.len() as u64
    }

    fn allows(&self, _: u64, turn: &Turn) -> bool {
        let coins: Vec<u64> = turn.coins().take(5).collect();
        matches!(coins[..], [1, second, third, last] if second - 1 == last - third)
    }
}
