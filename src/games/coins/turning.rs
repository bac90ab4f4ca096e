//! A row of coins.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::games::coins::rule::{checked_value, CoinRule, Turn};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A coin-turning game. A position is the set of coins that show heads.
///
/// A query takes the rule's time for each head. It gives [`Error::Invalid`] for coin 0, and
/// [`Error::TooLarge`] for a coin beyond the rule's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CoinTurning<R>(R);

impl<R: CoinRule> CoinTurning<R> {
    /// The game with this rule.
    pub const fn new(rule: R) -> Self {
        Self(rule)
    }

    /// The Grundy value.
    pub fn grundy(&self, heads: &BTreeSet<u64>) -> Result<Nimber, Error> {
        heads.iter().map(|&coin| checked_value(&self.0, coin)).sum()
    }

    /// Whether the player to move wins.
    pub fn outcome(&self, heads: &BTreeSet<u64>) -> Result<Outcome, Error> {
        self.grundy(heads).map(Nimber::outcome)
    }

    /// A winning move, or `None` if the row is lost.
    pub fn winning_move(&self, heads: &BTreeSet<u64>) -> Result<Option<Turn>, Error> {
        let total = self.grundy(heads)?;
        let coin = heads.iter().find(|&&coin| self.0.value(coin) ^ total < self.0.value(coin));
        Ok(coin.and_then(|&coin| self.0.turn_to(coin, self.0.value(coin) ^ total)))
    }
}

impl<R: CoinRule> ImpartialGame for CoinTurning<R> {
    type Position = BTreeSet<u64>;
    type Move = Turn;

    fn moves(&self, heads: &BTreeSet<u64>) -> impl Iterator<Item = Turn> {
        heads.range(1..).flat_map(|&coin| self.0.turns(coin))
    }

    fn play(&self, heads: &BTreeSet<u64>, turn: &Turn) -> impl IntoIterator<Item = BTreeSet<u64>> {
        [heads ^ &turn.coins().collect()]
    }

    fn known_value(&self, heads: &BTreeSet<u64>) -> Option<Nimber> {
        self.grundy(heads).ok()
    }
}
