//! Ordinals below epsilon-zero.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// How deeply exponents may nest.
const DEPTH: usize = 64;

/// An ordinal below epsilon-zero, in Cantor normal form. The default is zero.
///
/// It parses from and prints as `w^2*3 + w + 5` or `w^(w + 1)`. `ω` may stand for `w`, and `·`
/// for `*`. Exponents must decrease from term to term and may nest 64 deep, and coefficients are
/// below 2^128. Anything else is an [`Error::Parse`].
///
/// # Examples
///
/// ```
/// use impartial::games::Ordinal;
///
/// assert!("w^2".parse::<Ordinal>()? > "w*1000 + 5".parse()?);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ordinal(Vec<(Ordinal, u128)>);

impl Ordinal {
    /// The exponent and the positive coefficient of each term, largest first.
    #[must_use]
    pub fn terms(&self) -> &[(Self, u128)] {
        &self.0
    }

    pub(super) fn nim_sum<'a>(ordinals: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sums: BTreeMap<&Self, u128> = BTreeMap::new();
        for (exponent, coefficient) in ordinals.into_iter().flat_map(|ordinal| &ordinal.0) {
            *sums.entry(exponent).or_default() ^= coefficient;
        }
        let terms = sums.into_iter().rev().filter(|&(_, coefficient)| coefficient > 0);
        Self(terms.map(|(exponent, coefficient)| (exponent.clone(), coefficient)).collect())
    }

    fn finite(number: u128) -> Self {
        Self((number > 0).then(|| (Self::default(), number)).into_iter().collect())
    }
}

impl From<u128> for Ordinal {
    fn from(number: u128) -> Self {
        Self::finite(number)
    }
}

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("0");
        }
        for (index, (exponent, coefficient)) in self.0.iter().enumerate() {
            f.write_str(if index > 0 { " + " } else { "" })?;
            match &exponent.0[..] {
                [] => write!(f, "{coefficient}"),
                [(power, 1)] if power.0.is_empty() => f.write_str("w"),
                [(power, factor)] if power.0.is_empty() || *factor == 1 => {
                    write!(f, "w^{exponent}")
                }
                _ => write!(f, "w^({exponent})"),
            }?;
            if *coefficient > 1 && !exponent.0.is_empty() {
                write!(f, "*{coefficient}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A recursive-descent parser, whose recursion [`DEPTH`] bounds.
struct Parser<'a> {
    text: &'a str,
    /// What is left to read, with no space at its start.
    rest: &'a str,
}

impl Parser<'_> {
    fn fault(&self, reason: &str) -> Error {
        Error::at(self.text, self.text.len() - self.rest.len(), reason)
    }

    /// Reads one of these signs, if one comes next.
    fn accept(&mut self, signs: &[char]) -> bool {
        let Some(rest) = self.rest.strip_prefix(signs) else {
            return false;
        };
        self.rest = rest.trim_start();
        true
    }

    fn number(&mut self) -> Result<u128, Error> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        let number = digits
            .parse::<u128>()
            .map_err(|_| self.fault("expected a number below 2^128, as in w^2*3 + 5"))?;
        self.rest = rest.trim_start();
        Ok(number)
    }

    /// The exponent of a power of ω, if one comes next.
    fn power(&mut self, depth: usize) -> Result<Option<Ordinal>, Error> {
        if !self.accept(&['w', 'W', 'ω']) {
            return Ok(None);
        }
        if !self.accept(&['^']) {
            return Ok(Some(Ordinal::finite(1)));
        }
        if depth == DEPTH {
            return Err(self.fault("exponents may nest 64 deep at most"));
        }
        if self.accept(&['(', '{']) {
            let exponent = self.sum(depth + 1)?;
            return if self.accept(&[')', '}']) {
                Ok(Some(exponent))
            } else {
                Err(self.fault("expected a closing bracket"))
            };
        }
        Ok(Some(match self.power(depth + 1)? {
            Some(exponent) => Ordinal(vec![(exponent, 1)]),
            None => Ordinal::finite(self.number()?),
        }))
    }

    fn sum(&mut self, depth: usize) -> Result<Ordinal, Error> {
        let mut terms: Vec<(Ordinal, u128)> = Vec::new();
        loop {
            let start = self.rest;
            let power = self.power(depth)?;
            let has_number = power.is_none() || self.accept(&['*', '·']);
            let coefficient = if has_number { self.number()? } else { 1 };
            let exponent = power.unwrap_or_default();
            if terms.last().is_some_and(|(previous, _)| *previous <= exponent) {
                self.rest = start;
                return Err(self
                    .fault("exponents must decrease, as in w*2 + 1: ordinal sums do not commute"));
            }
            if coefficient > 0 {
                terms.push((exponent, coefficient));
            }
            if !self.accept(&['+']) {
                return Ok(Ordinal(terms));
            }
        }
    }
}

impl FromStr for Ordinal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parser = Parser { text, rest: text.trim_start() };
        let ordinal = parser.sum(0)?;
        if parser.rest.is_empty() {
            Ok(ordinal)
        } else {
            Err(parser.fault("expected + or the end; a coefficient follows its power, as in w*3"))
        }
    }
}
