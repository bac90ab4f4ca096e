//! The rules of a heap game.

use std::ops::RangeInclusive;

use crate::error::Error;

/// The most digits in a code, and the most amounts in a set.
pub(crate) const DIGITS: usize = 1 << 22;

/// The digit of a subtraction game: a move leaves nothing or one heap.
pub(crate) const SUBTRACT: u8 = 3;

/// Whether a digit of a code allows leaving this many heaps.
#[inline]
pub(crate) fn may_leave(digit: u8, parts: usize) -> bool {
    digit >> parts & 1 == 1
}

/// A game in which a move takes counters from one heap and may split the rest.
///
/// In a code `d0.d1d2...`, digit `dk` says what taking k counters may leave. It is the sum of 1
/// for nothing, 2 for one heap, 4 for two heaps and 8 for three, so Kayles is `0.77`. Digits in
/// square brackets repeat for ever, so Nim is `0.[3]`.
///
/// The rules parse from and print as a code, `subtract[1,3,4]` or `grundy`. As an
/// [`ImpartialGame`](crate::ImpartialGame), a position is one heap; a
/// [`HeapTable`](crate::heap::HeapTable) is the fast way to solve it. Building the rules takes
/// time about linear in their digits, of which there may be 2^22.
///
/// # Examples
///
/// ```
/// use impartial::heap::HeapGame;
///
/// assert_eq!("0.137".parse::<HeapGame>()?, HeapGame::dawsons_chess());
/// assert_eq!(HeapGame::take_adjacent(1..=2)?.to_string(), "0.77");
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapGame {
    /// The non-zero digits before the cycle, as `(amount, digit)`, in order.
    pub(crate) digits: Vec<(u64, u8)>,
    /// The digits that repeat, from the amount `cycle_start` on.
    pub(crate) cycle: Vec<u8>,
    pub(crate) cycle_start: u64,
    /// Whether the two parts of a split must differ.
    pub(crate) unequal: bool,
}

impl HeapGame {
    fn finite(digits: Vec<(u64, u8)>) -> Self {
        Self { digits, cycle: Vec::new(), cycle_start: 0, unequal: false }
    }

    /// The code with these digits, `d0` first, and then `repeating` for ever if it is not empty.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a digit exceeds 15, or `d0` is missing or is not 0, 4, 8 or 12.
    /// [`Error::TooLarge`] beyond 2^22 digits.
    pub fn from_digits(digits: &[u8], repeating: &[u8]) -> Result<Self, Error> {
        Error::check_size(
            "the number of digits",
            (digits.len() + repeating.len()) as u128,
            DIGITS as u128,
        )?;
        if let Some(digit) = digits.iter().chain(repeating).find(|&&digit| digit > 15) {
            return Err(Error::invalid(format!(
                "{digit} is not a digit of a code, which go up to 15"
            )));
        }
        if !matches!(digits.first(), Some(0 | 4 | 8 | 12)) {
            return Err(Error::invalid(
                "a move that takes nothing must split the heap, so the first digit must be 0, 4, 8 or C",
            ));
        }
        let listed = (0..).zip(digits.iter().copied()).filter(|&(_, digit)| digit > 0);
        let mut game = Self::finite(listed.collect());
        if repeating.iter().any(|&digit| digit > 0) {
            game.cycle = repeating.to_vec();
            game.cycle_start = digits.len() as u64;
        }
        Ok(game)
    }

    /// Take any one of these amounts. Their order and repeats do not matter.
    ///
    /// For an infinite set such as the primes, give its members up to the largest heap of
    /// interest; a period is then that of the finite game.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an amount is zero, and [`Error::TooLarge`] beyond 2^22 amounts.
    pub fn subtraction(amounts: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let mut digits: Vec<(u64, u8)> =
            amounts.into_iter().take(DIGITS + 1).map(|amount| (amount, SUBTRACT)).collect();
        Error::check_size("the number of amounts", digits.len() as u128, DIGITS as u128)?;
        digits.sort_unstable();
        digits.dedup();
        if digits.first() == Some(&(0, SUBTRACT)) {
            return Err(Error::invalid("an amount must be positive: taking 0 would be a pass"));
        }
        Ok(Self::finite(digits))
    }

    /// Take any positive amount but these.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if an amount exceeds 2^21.
    pub fn all_but(amounts: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let mut digits = vec![0];
        for amount in amounts {
            Error::check_size("an excluded amount", amount.into(), DIGITS as u128 / 2)?;
            digits.resize(digits.len().max(amount as usize + 1), SUBTRACT);
            digits[amount as usize] = 0;
        }
        Self::from_digits(&digits, &[SUBTRACT])
    }

    /// Take l to r adjacent counters from anywhere in a row. Kayles is `1..=2`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the range is empty or includes zero, and [`Error::TooLarge`] if it
    /// reaches 2^22.
    pub fn take_adjacent(amounts: RangeInclusive<u64>) -> Result<Self, Error> {
        if amounts.is_empty() || amounts.contains(&0) {
            return Err(Error::invalid(format!(
                "cannot take {amounts:?} counters: the bounds need 1 <= least <= most"
            )));
        }
        Error::check_size("the largest amount", (*amounts.end()).into(), DIGITS as u128 - 1)?;
        Ok(Self::finite(amounts.map(|amount| (amount, 7)).collect()))
    }

    /// Split a heap into two unequal heaps.
    #[must_use]
    pub fn grundys_game() -> Self {
        Self { unequal: true, ..Self::finite(vec![(0, 4)]) }
    }

    /// `0.07`: take two adjacent counters.
    #[must_use]
    pub fn dawsons_kayles() -> Self {
        Self::finite(vec![(2, 7)])
    }

    /// `0.137`: take a counter and its neighbours.
    #[must_use]
    pub fn dawsons_chess() -> Self {
        Self::finite(vec![(1, 1), (2, 3), (3, 7)])
    }

    /// `0.6`: take one counter, and leave one or two heaps.
    #[must_use]
    pub fn officers() -> Self {
        Self::finite(vec![(1, 6)])
    }

    /// `0.007`: take three adjacent counters. An empty Treblecross strip of n cells is the heap
    /// n + 2.
    #[must_use]
    pub fn treblecross() -> Self {
        Self::finite(vec![(3, 7)])
    }

    /// The digit for taking `amount`.
    pub(crate) fn digit(&self, amount: u128) -> u8 {
        match amount.checked_sub(self.cycle_start.into()) {
            Some(past) if !self.cycle.is_empty() => {
                self.cycle[(past % self.cycle.len() as u128) as usize]
            }
            _ => self
                .digits
                .binary_search_by_key(&amount, |&(listed, _)| listed.into())
                .map_or(0, |index| self.digits[index].1),
        }
    }

    /// Whether one move may take the whole of a heap, which leaves the value 0.
    #[inline]
    pub(crate) fn may_take_all(&self, heap: usize) -> bool {
        may_leave(self.digit(heap as u128), 0)
    }

    /// The amounts before the cycle that may leave this many heaps, as far as a table can reach.
    pub(crate) fn amounts(&self, parts: usize) -> Vec<usize> {
        let allowed = self.digits.iter().filter(|&&(_, digit)| may_leave(digit, parts));
        allowed.filter_map(|&(amount, _)| usize::try_from(amount).ok()).collect()
    }

    /// The most heaps that a move leaves, counted as at least one.
    #[must_use]
    pub fn most_parts(&self) -> usize {
        let digits = self.digits.iter().map(|(_, digit)| digit).chain(&self.cycle);
        // Bit k of a digit allows k heaps, so this is the highest bit of any digit, or bit 1.
        digits.fold(2, |all, digit| all | digit).ilog2() as usize
    }

    /// The most parts and the largest amount, as a period proof needs them. `None` if amounts
    /// are unbounded.
    ///
    /// When splits must be unequal, shortening the longer part by a period can make them equal.
    /// The proof then shortens the other, which needs a period more; counting three parts covers it.
    pub(crate) fn reach(&self) -> Option<(usize, usize)> {
        let largest = usize::try_from(self.digits.last().map_or(0, |&(amount, _)| amount)).ok()?;
        self.cycle.is_empty().then(|| (self.most_parts() + usize::from(self.unequal), largest))
    }

    /// The amounts that may not be taken, if a move may take any other and never splits a heap.
    pub(crate) fn excluded_amounts(&self) -> Option<Vec<usize>> {
        let mut digits = self.digits.iter().map(|(_, digit)| digit).chain(&self.cycle);
        let is_all_but = !self.cycle.is_empty() && digits.all(|&digit| digit == SUBTRACT);
        let amounts = 1..self.cycle_start as usize;
        is_all_but.then(|| amounts.filter(|&amount| self.digit(amount as u128) == 0).collect())
    }

    /// Whether these are the rules of Nim, however they are written.
    pub(crate) fn is_nim(&self) -> bool {
        self.excluded_amounts().is_some_and(|amounts| amounts.is_empty())
    }

    /// Whether some digits repeat for ever. [`HeapTable`](crate::heap::HeapTable) proves no period
    /// for such a code.
    #[must_use]
    pub fn has_repeating_digits(&self) -> bool {
        !self.cycle.is_empty()
    }
}
