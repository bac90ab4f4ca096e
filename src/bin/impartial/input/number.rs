//! Whole numbers as people write them, read exactly.

use crate::failure::Failure;
use crate::input::span::{quote, Span};

const TOO_LARGE: &str = "is too large: the most is 2^128 - 1";
const NO_NUMBER: &str = "is not a number such as 15, 1_000_000, 1e18 or 2^64";
const AMBIGUOUS: &str = "may have a thousands separator: write it as 1000 or 1_000";

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn digits(text: &str) -> Result<u128, &'static str> {
    is_digits(text).then_some(text).ok_or(NO_NUMBER)?.parse().map_err(|_| TOO_LARGE)
}

fn power(base: u128, exponent: u128) -> Result<u128, &'static str> {
    // Beyond 128 the exponent makes no difference: the result is 0, 1 or too large.
    base.checked_pow(exponent.min(128) as u32).ok_or(TOO_LARGE)
}

/// The number that a text is, if its digits are in groups of three, as in `34 567`.
pub fn grouped(text: &str) -> Option<u128> {
    let groups = || text.split(|c: char| c.is_whitespace() || ",.'’".contains(c));
    let first = groups().next().filter(|&first| first != text && !first.starts_with('0'))?;
    let is_grouped = (1..=3).contains(&first.len()) && groups().skip(1).all(|one| one.len() == 3);
    is_grouped.then(|| groups().collect::<String>().parse().ok())?
}

/// `12`, `12.0` or `1.5e3`.
fn decimal(text: &str) -> Result<u128, &'static str> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let significant = digits(&[whole, fraction].concat())?;
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = exponent.checked_sub(fraction.len() as u128).ok_or("is not a whole number")?;
    significant.checked_mul(power(10, zeros)?).ok_or(TOO_LARGE)
}

/// The number, or what is wrong with it.
pub fn value(text: &str) -> Result<u128, &'static str> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(small.into());
    } else if grouped(text).is_some() {
        return Err(AMBIGUOUS);
    } else if text.strip_prefix(['-', '\u{2212}']).is_some_and(is_digits) {
        return Err("is negative");
    }
    let text = text.strip_prefix('+').unwrap_or(text).replace('_', "");
    match text.split_once('^').or_else(|| text.split_once("**")) {
        Some((base, exponent)) => {
            match (digits(base.trim_end())?, digits(exponent.trim_start())?) {
                (0, 0) => Err("has no agreed value"),
                (base, exponent) => power(base, exponent),
            }
        }
        None => decimal(&text),
    }
}

/// Whether a text is written as a number, if not as a whole one.
pub fn is_number(text: &str) -> bool {
    value(text) != Err(NO_NUMBER) || text.parse::<f64>().is_ok()
}

/// Whether a text is what programs and spreadsheets write for a missing number.
pub fn is_missing(text: &str) -> bool {
    let words = ["na", "n/a", "#n/a", "nan", "null", "none", "nil", "inf", "infinity"];
    let is_cell_error = text.starts_with('#') && text.ends_with(['!', '?']);
    is_cell_error || words.iter().any(|word| word.eq_ignore_ascii_case(text))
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
    let number = value(text.trim()).map_err(|reason| format!("it {reason}"))?;
    usize::try_from(number).map_err(|_| format!("the most is {}", usize::MAX))
}
