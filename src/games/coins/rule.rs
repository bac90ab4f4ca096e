//! What a rule of a coin-turning game provides.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::nimber::Nimber;

/// The coins that one move turns. Runs of neighbours take O(1) space, however long.
///
/// # Examples
///
/// ```
/// use impartial::games::coins::Turn;
///
/// assert_eq!(Turn::new([7, 2, 3]).runs(), [2..=3, 7..=7]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn(pub(crate) Vec<RangeInclusive<u64>>);

impl Turn {
    /// The move that turns these coins, in any order. Takes O(n log n).
    pub fn new(coins: impl IntoIterator<Item = u64>) -> Self {
        let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
        for coin in coins.into_iter().collect::<BTreeSet<u64>>() {
            match runs.last_mut() {
                Some(run) if run.end() + 1 == coin => *run = *run.start()..=coin,
                _ => runs.push(coin..=coin),
            }
        }
        Self(runs)
    }

    pub(super) fn run(coins: RangeInclusive<u64>) -> Self {
        Self(vec![coins])
    }

    /// The runs of neighbouring coins, in increasing order and with gaps between them.
    #[must_use]
    pub fn runs(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    /// The number of coins, or one fewer if that is 2^64.
    pub(super) fn len(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |total, run| total.saturating_add(run.end() - run.start()).saturating_add(1))
    }

    /// The highest coin, if the turn has one and does not have coin 0.
    pub(super) fn highest(&self) -> Option<u64> {
        self.coins().next_back().filter(|_| self.coins().next() != Some(0))
    }

    /// The coins, lazily and in increasing order.
    pub fn coins(&self) -> impl DoubleEndedIterator<Item = u64> + Clone + '_ {
        self.0.iter().cloned().flatten()
    }
}

/// Prints `turn 1, 4 to 9`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |run: &RangeInclusive<u64>| {
            if run.start() == run.end() {
                run.end().to_string()
            } else {
                format!("{} to {}", run.start(), run.end())
            }
        };
        write!(f, "turn {}", self.0.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}

/// Which sets of coins a move may turn. For a rule of your own, use
/// [`CustomRule`](crate::games::coins::CustomRule).
///
/// These methods are called only for coins from 1 to [`last_coin`](Self::last_coin), except that
/// `turns` and `allows` may be called for any coin from 1.
pub trait CoinRule {
    /// The moves whose highest coin is `coin`.
    fn turns(&self, coin: u64) -> impl Iterator<Item = Turn>;

    /// The Grundy value of a row in which `coin` alone is heads.
    fn value(&self, coin: u64) -> Nimber;

    /// The highest coin whose value is known.
    fn last_coin(&self) -> u64 {
        u64::MAX
    }

    /// A move from `coin` whose other coins have the value `wanted`, which is below the coin's.
    /// The default looks through them all.
    fn turn_to(&self, coin: u64, wanted: Nimber) -> Option<Turn> {
        self.turns(coin).find(|turn| {
            turn.coins().rev().skip(1).map(|other| self.value(other)).sum::<Nimber>() == wanted
        })
    }

    /// Whether `turn`, whose highest coin is `coin`, is a move. The default looks through them all.
    fn allows(&self, coin: u64, turn: &Turn) -> bool {
        self.turns(coin).any(|legal| legal == *turn)
    }

    /// How many coins a move from `coin` may turn, if that can be very many.
    #[doc(hidden)]
    fn longest_turn(&self, coin: u64) -> u64 {
        let _ = coin;
        1
    }
}

/// The memory that so many heads take while a move is played, since a position lists every head.
pub(super) fn head_bytes(heads: u64) -> usize {
    heads.saturating_mul(64).try_into().unwrap_or(usize::MAX)
}

pub(super) fn check_coin(coin: u64) -> Result<(), Error> {
    if coin == 0 {
        return Err(Error::invalid("coins are numbered from 1"));
    }
    Ok(())
}

pub(super) fn checked_value(rule: &impl CoinRule, coin: u64) -> Result<Nimber, Error> {
    Error::check_size("the number of a coin", coin.into(), rule.last_coin().into())?;
    check_coin(coin).map(|()| rule.value(coin))
}

/// The moves that turn `coin` and up to `others` lower coins.
pub(super) fn with_others(coin: u64, others: usize) -> impl Iterator<Item = Turn> {
    // The sets of lower coins in lexicographic order: extend the set if possible, or else drop its
    // last coin and go on from the one after that.
    let next = move |chosen: &Vec<u64>| {
        let mut chosen = chosen.clone();
        let mut following = chosen.last().map_or(1, |last| last + 1);
        while chosen.len() >= others || following >= coin {
            following = chosen.pop()? + 1;
        }
        chosen.push(following);
        Some(chosen)
    };
    std::iter::successors(Some(Vec::new()), next)
        .map(move |chosen| Turn::new(chosen.into_iter().chain([coin])))
}

/// The numbers with an odd number of ones, in order: 1, 2, 4, 7, 8, ...
pub(super) fn odious(index: u64) -> u128 {
    2 * u128::from(index) + u128::from(index.count_ones() % 2 == 0)
}
