//! Heap games as text.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::game::heap_game::{HeapGame, SUBTRACT};

/// A subtraction game with a larger amount prints as a list, since its code would be long.
const LONGEST_SUBTRACTION_CODE: u64 = 16;

/// Prints the code, or `grundy`, or for a subtraction game with an amount above 16,
/// `subtract[...]`. Parsing that gives the same rules.
impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unequal {
            return f.write_str("grundy");
        }
        let is_finite = self.cycle.is_empty();
        // The amount of the last digit before any brackets.
        let last = if is_finite {
            self.digits.last().map_or(1, |&(amount, _)| amount.max(1))
        } else {
            self.cycle_start - 1
        };
        let only_subtracts = || self.digits.iter().all(|&(_, digit)| digit == SUBTRACT);
        if is_finite && last > LONGEST_SUBTRACTION_CODE && only_subtracts() {
            let amounts: Vec<_> =
                self.digits.iter().map(|(amount, _)| amount.to_string()).collect();
            return write!(f, "subtract[{}]", amounts.join(","));
        }
        write!(f, "{:X}.", self.digit(0))?;
        for amount in 1..=last {
            write!(f, "{:X}", self.digit(amount.into()))?;
        }
        if !is_finite {
            f.write_str("[")?;
            self.cycle.iter().try_for_each(|digit| write!(f, "{digit:X}"))?;
            f.write_str("]")?;
        }
        Ok(())
    }
}

/// Reads `0.77`, `.137`, `4.3`, `0.3F`, `0.[3]`, `subtract[1,3,4]` or `grundy`, in either letter
/// case. Anything else is an [`Error::Parse`].
impl FromStr for HeapGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.to_ascii_lowercase();
        let code = lower.trim();
        // Every piece is a slice of `lower`, which has the offsets of `text`.
        let fault = |piece: &str, reason: &str| {
            Error::at(text, piece.as_ptr() as usize - lower.as_ptr() as usize, reason)
        };
        let explain = |error: Error| fault(code, &error.to_string());
        if code == "grundy" {
            return Ok(Self::grundys_game());
        }
        if let Some(list) = code.strip_prefix("subtract[").and_then(|rest| rest.strip_suffix(']')) {
            let amount = |word: &str| {
                word.trim().parse().map_err(|_| fault(word, "expected an amount below 2^64"))
            };
            let amounts: Result<Vec<u64>, _> = list.split(',').map(amount).collect();
            return Self::subtraction(amounts?).map_err(explain);
        }
        let digits = |piece: &str| -> Result<Vec<u8>, Error> {
            let digit = |(offset, c): (usize, char)| {
                c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
                    let reason =
                        format!("{c:?} is not a digit of a take-and-break code (0-9, A-F)");
                    fault(&piece[offset..], &reason)
                })
            };
            piece.char_indices().map(digit).collect()
        };
        let halves = code.split_once('.');
        let Some((first, rest)) =
            halves.filter(|(first, rest)| first.len() <= 1 && !rest.is_empty())
        else {
            let reason =
                "expected a code such as 0.77: at most one digit, a point, and more digits";
            return Err(fault(code, reason));
        };
        let (listed, repeating) = match rest.split_once('[') {
            None => (rest, ""),
            Some((listed, after_bracket)) => {
                let repeating = after_bracket.strip_suffix(']').filter(|inside| !inside.is_empty());
                let reason = "expected repeating digits and a final ], as in 0.[3]";
                (listed, repeating.ok_or_else(|| fault(after_bracket, reason))?)
            }
        };
        let first = if first.is_empty() { vec![0] } else { digits(first)? };
        Self::from_digits(&[first, digits(listed)?].concat(), &digits(repeating)?).map_err(explain)
    }
}
