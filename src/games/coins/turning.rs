//! A row of coins.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::game::closed_forms::KnownMoves;
use crate::game::ImpartialGame;
use crate::games::coins::rule::{check_coin, checked_value, head_bytes, CoinRule, Turn};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A coin-turning game. A position is the set of coins that show heads.
///
/// A query takes the rule's time for each head.
///
/// # Errors
///
/// [`Error::Invalid`] for coin 0, and [`Error::TooLarge`] for a coin beyond the rule's table.
///
/// # Examples
///
/// ```
/// use impartial::games::coins::{CoinTurning, Ruler};
///
/// let game = CoinTurning::new(Ruler);
/// assert!(game.outcome(&[2, 6].into())?.is_loss());
/// assert!(game.winning_move(&[2, 3].into())?.is_some());
/// # Ok::<(), impartial::Error>(())
/// ```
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
        Ok(self.lowering(heads, self.grundy(heads)?))
    }

    /// A move that changes the value by XOR with `change`, if that lowers the value of some head.
    fn lowering(&self, heads: &BTreeSet<u64>, change: Nimber) -> Option<Turn> {
        let &coin = heads.iter().find(|&&coin| self.0.value(coin) ^ change < self.0.value(coin))?;
        self.0.turn_to(coin, self.0.value(coin) ^ change)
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

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, heads: &BTreeSet<u64>) -> Result<(), Error> {
        heads.first().map_or(Ok(()), |&lowest| check_coin(lowest))
    }

    fn is_legal(&self, heads: &BTreeSet<u64>, turn: &Turn) -> bool {
        turn.highest().is_some_and(|coin| heads.contains(&coin) && self.0.allows(coin, turn))
    }

    fn known_moves(&self, heads: &BTreeSet<u64>, value: Nimber) -> KnownMoves<'_, Turn> {
        match self.grundy(heads) {
            Ok(own) => KnownMoves::Any(self.lowering(heads, own ^ value)),
            Err(_) => KnownMoves::Unknown,
        }
    }

    fn working_bytes(&self, heads: &BTreeSet<u64>, _: usize, turn: Option<&Turn>) -> usize {
        let longest = || heads.last().map_or(0, |&coin| self.0.longest_turn(coin));
        head_bytes(turn.map_or_else(longest, Turn::len))
    }
}
