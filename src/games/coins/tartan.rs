//! Coins in two dimensions.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Error;
use crate::game::closed_forms::KnownMoves;
use crate::game::ImpartialGame;
use crate::games::coins::rule::{check_coin, checked_value, head_bytes, CoinRule, Turn};
use crate::nimber::field::multiply;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// How many values the search for a winning move may try.
const TRIES: u128 = 1 << 24;
/// How many coins the moves of one rule may turn in all, when winning moves are counted.
const COUNTED_COINS: u128 = 1 << 26;

/// For each of these coins, how many of its moves change a row's value by each amount.
fn histograms(
    rule: &impl CoinRule,
    coins: impl Iterator<Item = u64>,
) -> Result<BTreeMap<u64, BTreeMap<Nimber, u64>>, Error> {
    let mut histograms = BTreeMap::new();
    let mut turned = 0;
    for coin in coins.collect::<BTreeSet<u64>>() {
        let histogram: &mut BTreeMap<Nimber, u64> = histograms.entry(coin).or_default();
        for turn in rule.turns(coin) {
            turned += u128::from(turn.len());
            Error::check_size(
                "the number of coins that a rule's moves turn",
                turned,
                COUNTED_COINS,
            )?;
            *histogram.entry(turn.coins().map(|coin| rule.value(coin)).sum()).or_default() += 1;
        }
    }
    Ok(histograms)
}

/// The product of two rules: a move picks a turn of rows and a turn of columns, and turns the
/// coins where they cross.
///
/// By the Tartan theorem, the value of a head is the nim product of the values of its row and its
/// column. A position is the set of heads, as `(row, column)`. Costs and errors are as for
/// [`CoinTurning`](crate::games::coins::CoinTurning).
///
/// # Errors
///
/// [`Error::Invalid`] for coin 0, and [`Error::TooLarge`] for a coin beyond a rule's table.
///
/// # Examples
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

    fn row_rule(&self) -> &R {
        &self.0
    }

    fn column_rule(&self) -> &C {
        &self.1
    }

    /// The Grundy value.
    pub fn grundy(&self, heads: &BTreeSet<(u64, u64)>) -> Result<Nimber, Error> {
        heads
            .iter()
            .map(|&(row, column)| {
                Ok(multiply(
                    checked_value(self.row_rule(), row)?,
                    checked_value(self.column_rule(), column)?,
                ))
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
        self.lowering(heads, self.grundy(heads)?)
    }

    /// The number of winning moves, without going through them.
    ///
    /// A move changes the value by the nim product of what its two turns change, so a histogram of
    /// those changes for each row and each column is enough.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::coins::{Ruler, Tartan};
    ///
    /// assert_eq!(Tartan::new(Ruler, Ruler).count_winning_moves(&[(4, 4)].into())?, 1);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also [`Error::TooLarge`] if the moves from the heads' rows,
    /// or those from their columns, turn more than 2^26 coins in all.
    pub fn count_winning_moves(&self, heads: &BTreeSet<(u64, u64)>) -> Result<u64, Error> {
        let total = self.grundy(heads)?;
        if total.is_zero() {
            return Ok(0);
        }
        let rows = histograms(self.row_rule(), heads.iter().map(|&(row, _)| row))?;
        let columns = histograms(self.column_rule(), heads.iter().map(|&(_, column)| column))?;
        let mut count = 0;
        for (&row, changes) in &rows {
            for (&change, &turns) in changes {
                let Some(needed) = total.checked_div(change) else {
                    continue;
                };
                let in_row = heads.range((row, 0)..=(row, u64::MAX));
                let partners: u64 =
                    in_row.filter_map(|(_, column)| columns[column].get(&needed)).sum();
                count += turns * partners;
            }
        }
        Ok(count)
    }

    /// A move that changes the value by XOR with `change`, if that lowers the value of some head.
    fn lowering(
        &self,
        heads: &BTreeSet<(u64, u64)>,
        change: Nimber,
    ) -> Result<Option<(Turn, Turn)>, Error> {
        let is_lowered = |&&(row, column): &&(u64, u64)| {
            let value = multiply(self.row_rule().value(row), self.column_rule().value(column));
            value ^ change < value
        };
        let Some(&(row, column)) = heads.iter().find(is_lowered) else {
            return Ok(None);
        };
        // Turns that leave the values a' and b' change the total by (a + a')(b + b').
        let a = self.row_rule().value(row);
        let b = self.column_rule().value(column);
        let small = a.min(b);
        let large = a.max(b);
        let found = (0..small.get().min(TRIES)).map(Nimber::new).find_map(|lower| {
            let other = large ^ change.checked_div(small ^ lower)?;
            (other < large).then_some(if a <= b { (lower, other) } else { (other, lower) })
        });
        let (row_wanted, column_wanted) = found.ok_or(Error::TooLarge {
            what: "the smaller value of a head",
            size: small.get(),
            most: TRIES,
        })?;
        Ok(self
            .row_rule()
            .turn_to(row, row_wanted)
            .zip(self.column_rule().turn_to(column, column_wanted)))
    }
}

impl<R: CoinRule, C: CoinRule> ImpartialGame for Tartan<R, C> {
    type Position = BTreeSet<(u64, u64)>;
    type Move = (Turn, Turn);

    fn moves(&self, heads: &Self::Position) -> impl Iterator<Item = (Turn, Turn)> {
        heads.iter().filter(|&&(row, column)| row > 0 && column > 0).flat_map(
            move |&(row, column)| {
                self.row_rule().turns(row).flat_map(move |rows| {
                    self.column_rule().turns(column).map(move |columns| (rows.clone(), columns))
                })
            },
        )
    }

    fn play(
        &self,
        heads: &Self::Position,
        (rows, columns): &(Turn, Turn),
    ) -> impl IntoIterator<Item = Self::Position> {
        let crossings =
            rows.coins().flat_map(|row| columns.coins().map(move |column| (row, column)));
        [heads ^ &crossings.collect()]
    }

    fn known_value(&self, heads: &Self::Position) -> Option<Nimber> {
        self.grundy(heads).ok()
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, heads: &Self::Position) -> Result<(), Error> {
        heads.iter().try_for_each(|&(row, column)| check_coin(row.min(column)))
    }

    fn is_legal(&self, heads: &Self::Position, (rows, columns): &(Turn, Turn)) -> bool {
        rows.highest().zip(columns.highest()).is_some_and(|(row, column)| {
            heads.contains(&(row, column))
                && self.row_rule().allows(row, rows)
                && self.column_rule().allows(column, columns)
        })
    }

    fn known_moves<'a>(
        &'a self,
        heads: &'a Self::Position,
        value: Nimber,
    ) -> KnownMoves<'a, (Turn, Turn)> {
        match self.grundy(heads).and_then(|own| self.lowering(heads, own ^ value)) {
            Err(_) => KnownMoves::Unknown,
            Ok(mv) if value.is_zero() => {
                KnownMoves::Counted(mv, Box::new(|| self.count_winning_moves(heads).ok()))
            }
            Ok(mv) => KnownMoves::Any(mv),
        }
    }

    fn working_bytes(&self, heads: &Self::Position, _: usize, mv: Option<&(Turn, Turn)>) -> usize {
        let longest = |&(row, column): &(u64, u64)| {
            self.row_rule()
                .longest_turn(row)
                .saturating_mul(self.column_rule().longest_turn(column))
        };
        head_bytes(match mv {
            Some((rows, columns)) => rows.len().saturating_mul(columns.len()),
            None => heads.iter().map(longest).max().unwrap_or(0),
        })
    }
}
