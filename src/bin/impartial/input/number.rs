//! Whole numbers as people write them, read exactly.

use crate::failure::Failure;
use crate::input::span::{quote, Span};

const TOO_LARGE: &str = "is too large: the most is 2^128 - 1";
const NO_NUMBER: &str = "is not a number such as 15, 1_000_000, 1e18 or 2^64";
const FRACTION: &str = "is not a whole number";
const AMBIGUOUS: &str =
    "may have a decimal point or a thousands separator: write whole numbers as 1000 or 1_000";

/// No text has enough digits for a larger exponent of ten to make a difference.
const LARGEST_EXPONENT: u128 = 1 << 64;

fn is_digits(text: &str) -> bool {
    text.split('_')
        .all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()))
}

fn digits(text: &str) -> Result<u128, &'static str> {
    if !is_digits(text) {
        return Err(NO_NUMBER);
    }
    let mut values = text.bytes().filter(u8::is_ascii_digit).map(|byte| u128::from(byte - b'0'));
    values
        .try_fold(0u128, |total, digit| total.checked_mul(10)?.checked_add(digit))
        .ok_or(TOO_LARGE)
}

fn power(base: u128, exponent: u128) -> Result<u128, &'static str> {
    // Beyond 128 the exponent makes no difference: the result is 0, 1 or too large.
    base.checked_pow(exponent.min(128) as u32).ok_or(TOO_LARGE)
}

/// Whether the points may separate thousands, as in `1.000`.
fn has_groups(text: &str) -> bool {
    let Some((first, groups)) = text.split_once('.') else {
        return false;
    };
    let has_exponent = text.contains(['e', 'E']);
    !has_exponent && is_digits(first) && groups.split('.').all(|group| group.len() == 3)
}

/// The `-2` of `1200e-2`.
fn signed_exponent(text: &str) -> Result<i128, &'static str> {
    let size = digits(text.strip_prefix(['+', '-']).unwrap_or(text))?;
    let size = size.min(LARGEST_EXPONENT) as i128;
    Ok(if text.starts_with('-') { -size } else { size })
}

/// `12`, `1.5e3` or `1200e-2`.
fn decimal(text: &str) -> Result<u128, &'static str> {
    if has_groups(text) {
        return Err(AMBIGUOUS);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    if !is_digits(whole) || !is_digits(fraction) {
        return Err(NO_NUMBER);
    }
    let exponent = signed_exponent(exponent)?;
    let whole = whole.replace('_', "");
    let all_digits = whole.clone() + &fraction.replace('_', "");
    let significant = all_digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    // The number is its significant digits and then this many zeros.
    let zeros = exponent + whole.len() as i128 - significant.len() as i128;
    let zeros = u128::try_from(zeros).map_err(|_| FRACTION)?;
    let scale = power(10, zeros)?;
    digits(significant)?.checked_mul(scale).ok_or(TOO_LARGE)
}

fn value(text: &str) -> Result<u128, &'static str> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(small.into());
    }
    if let Some(size) = text.strip_prefix(['-', '\u{2212}']) {
        return Err(if size.starts_with(|c: char| c.is_ascii_digit()) {
            "is negative"
        } else {
            NO_NUMBER
        });
    }
    let text = text.strip_prefix('+').unwrap_or(text);
    match text.split_once('^').or_else(|| text.split_once("**")) {
        Some((base, exponent)) => {
            match (digits(base.trim_end())?, digits(exponent.trim_start())?) {
                (0, 0) => Err("has no agreed value"),
                (base, exponent) => power(base, exponent),
            }
        }
        None => decimal(text),
    }
}

/// The one number in `span`.
pub fn number(span: Span<'_>) -> Result<u128, Failure> {
    let span = span.trim();
    value(span.text()).map_err(|reason| span.error(format!("{} {reason}", quote(span.text()))))
}

/// A size or an index. One that does not fit becomes one that the library refuses as too large.
pub fn saturated(number: u128) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// Reads a number in an option.
pub fn count(text: &str) -> Result<usize, String> {
    match number(Span::argument(text)) {
        Ok(number) => usize::try_from(number).map_err(|_| format!("the most is {}", usize::MAX)),
        Err(Failure::Input(reason) | Failure::Stopped(reason)) => Err(reason),
        Err(Failure::ClosedPipe) => Err(String::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_exactly() {
        let cases = [
            ("1e18", 10u128.pow(18)),
            ("1E+38", 10u128.pow(38)),
            ("10 ^ 18", 10u128.pow(18)),
            ("2**64", 1 << 64),
            ("1^99999999999", 1),
            ("1_000_000", 1_000_000),
            ("9007199254740993.0", 9_007_199_254_740_993),
            ("1.234e3", 1234),
            ("1200e-2", 12),
            ("0e999", 0),
            ("+7", 7),
            ("340282366920938463463374607431768211455", u128::MAX),
        ];
        for (text, expected) in cases {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn what_is_wrong_or_ambiguous_is_named() {
        let cases = [
            ("-3", "negative"),
            ("2.5", "whole"),
            ("1e-1", "whole"),
            ("1.000", "thousands"),
            ("1.000.000", "thousands"),
            ("2^128", "too large"),
            ("4e38", "too large"),
            ("1e99999999999999999999999999999999999999", "too large"),
            ("340282366920938463463374607431768211456", "too large"),
            ("0^0", "no agreed"),
            ("1__0", "not a number"),
            ("2^3^4", "not a number"),
            ("", "not a number"),
            ("e", "not a number"),
        ];
        for (text, cause) in cases {
            assert!(value(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
