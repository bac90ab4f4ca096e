//! Heap games as text.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::heap::game::HeapGame;

/// Prints the code, or `grundy`, or for a subtraction game with an amount above 16,
/// `subtract[...]`. Parsing that gives the same rules.
impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.digits.last().map_or(1, |entry| entry.0.max(1));
        if self.unequal {
            return f.write_str("grundy");
        }
        if last > 16 && self.cycle.is_empty() && self.digits.iter().all(|entry| entry.1 == 3) {
            let amounts: Vec<String> =
                self.digits.iter().map(|entry| entry.0.to_string()).collect();
            return write!(f, "subtract[{}]", amounts.join(","));
        }
        write!(f, "{:X}.", self.digit(0))?;
        for amount in 1..=if self.cycle.is_empty() { last } else { self.cycle_start - 1 } {
            write!(f, "{:X}", self.digit(amount.into()))?;
        }
        if !self.cycle.is_empty() {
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
            return Self::subtraction(
                list.split(',').map(amount).collect::<Result<Vec<u64>, _>>()?,
            )
            .map_err(explain);
        }
        let digits = |piece: &str| -> Result<Vec<u8>, Error> {
            let digit = |(offset, c): (usize, char)| {
                let stray = || {
                    fault(
                        &piece[offset..],
                        &format!("{c:?} is not a digit of a take-and-break code (0-9, A-F)"),
                    )
                };
                c.to_digit(16).map(|digit| digit as u8).ok_or_else(stray)
            };
            piece.char_indices().map(digit).collect()
        };
        let (first, rest) = code
            .split_once('.')
            .filter(|halves| halves.0.len() <= 1 && !halves.1.is_empty())
            .ok_or_else(|| {
                fault(
                    code,
                    "expected a code such as 0.77: at most one digit, a point, and more digits",
                )
            })?;
        let (rest, repeating) = match rest.split_once('[') {
            None => (rest, ""),
            Some((rest, open)) => match open.strip_suffix(']') {
                Some(repeating) if !repeating.is_empty() => (rest, repeating),
                _ => {
                    return Err(fault(open, "expected repeating digits and a final ], as in 0.[3]"))
                }
            },
        };
        let first = if first.is_empty() { vec![0] } else { digits(first)? };
        Self::from_digits(&[first, digits(rest)?].concat(), &digits(repeating)?).map_err(explain)
    }
}
