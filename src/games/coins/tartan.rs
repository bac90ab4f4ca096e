//! Coins in two dimensions.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::games::coins::rule::{checked_value, CoinRule, Turn};
use crate::nimber::field::multiply;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// How many values the search for a winning move may try.
const TRIES: u128 = 1 << 24;

/// The product of two rules: a move picks a turn of rows and a turn of columns, and turns the
/// coins where they cross.
///
/// By the Tartan theorem, the value of a head is the nim product of the values of its row and its
/// column. A position is the set of heads, as `(row, column)`. Costs and errors are as for
/// [`CoinTurning`](crate::games::coins::CoinTurning).
///
/// ```
/// use impartial::games::coins::{Ruler, Tartan};
///
/// let rugs = Tartan::new(Ruler, Ruler);
/// assert_eq!(rugs.grundy(&[(4, 4)].into())?.get(), 6);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tartan<R, C>(R, C);

impl<R: CoinRule, C: CoinRule> Tartan<R, C> {
    /// The game with these rules for rows and for columns.
    pub const fn new(rows: R, columns: C) -> Self {
        Self(rows, columns)
    }

    /// The Grundy value.
    pub fn grundy(&self, heads: &BTreeSet<(u64, u64)>) -> Result<Nimber, Error> {
        heads
            .iter()
            .map(|&(row, column)| {
                Ok(multiply(checked_value(&self.0, row)?, checked_value(&self.1, column)?))
            })
            .sum()
    }

    /// Whether the player to move wins.
    pub fn outcome(&self, heads: &BTreeSet<(u64, u64)>) -> Result<Outcome, Error> {
        self.grundy(heads).map(Nimber::outcome)
    }

    /// A winning move, or `None` if the position is lost.
    ///
    /// It tries each value below the smaller of a head's two values. If both exceed 2^24 and that
    /// many tries fail, it gives [`Error::TooLarge`].
    pub fn winning_move(
        &self,
        heads: &BTreeSet<(u64, u64)>,
    ) -> Result<Option<(Turn, Turn)>, Error> {
        let total = self.grundy(heads)?;
        let values =
            |&(row, column): &(u64, u64)| (row, column, self.0.value(row), self.1.value(column));
        let Some((row, column, a, b)) =
            heads.iter().map(values).find(|&(_, _, a, b)| multiply(a, b) ^ total < multiply(a, b))
        else {
            return Ok(None);
        };
        // Turns that leave the values a' and b' change the total by (a + a')(b + b').
        let (small, large) = (a.min(b), a.max(b));
        let found = (0..small.get().min(TRIES)).map(Nimber::new).find_map(|lower| {
            let other = large ^ total.checked_div(small ^ lower)?;
            (other < large).then_some(if a <= b { (lower, other) } else { (other, lower) })
        });
        let (a, b) = found.ok_or(Error::TooLarge {
            what: "the smaller value of a head",
            size: small.get(),
            most: TRIES,
        })?;
        Ok(self.0.turn_to(row, a).zip(self.1.turn_to(column, b)))
    }
}

impl<R: CoinRule, C: CoinRule> ImpartialGame for Tartan<R, C> {
    type Position = BTreeSet<(u64, u64)>;
    type Move = (Turn, Turn);

    fn moves(&self, heads: &Self::Position) -> impl Iterator<Item = (Turn, Turn)> {
        heads.iter().filter(|head| head.0 > 0 && head.1 > 0).flat_map(move |&(row, column)| {
            self.0.turns(row).flat_map(move |rows| {
                self.1.turns(column).map(move |columns| (rows.clone(), columns))
            })
        })
    }

    fn play(
        &self,
        heads: &Self::Position,
        (rows, columns): &(Turn, Turn),
    ) -> impl IntoIterator<Item = Self::Position> {
        [heads
            ^ &rows
                .coins()
                .flat_map(|row| columns.coins().map(move |column| (row, column)))
                .collect()]
    }

    fn known_value(&self, heads: &Self::Position) -> Option<Nimber> {
        self.grundy(heads).ok()
    }
}
