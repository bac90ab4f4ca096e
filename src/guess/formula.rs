//! The value of every heap in one residue class, in terms of smaller heaps.

use std::fmt;

/// The heaps `modulus` times n, plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Progression {
    pub(super) modulus: usize,
    pub(super) offset: isize,
}

impl Progression {
    /// Its heap for n, unless that is negative or too large.
    pub(super) fn at(self, n: u128) -> Option<u128> {
        n.checked_mul(self.modulus as u128)?.checked_add_signed(self.offset as i128)
    }

    /// The number of its heaps below `end`, for an offset that is not negative.
    pub(super) fn count_below(self, end: usize) -> usize {
        end.saturating_sub(self.offset as usize).div_ceil(self.modulus)
    }
}

/// g(`heaps`) = (`slope` n + `constant` + the sum of factor times g(term)) / `divisor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Formula {
    pub(super) heaps: Progression,
    pub(super) slope: i64,
    pub(super) constant: i64,
    pub(super) terms: Vec<(i64, Progression)>,
    pub(super) divisor: i64,
}

impl Formula {
    /// About how many numbers it takes to write down.
    pub(super) fn length(&self) -> usize {
        1 + usize::from(self.slope != 0) + 2 * self.terms.len()
    }
}

/// Writes a sum such as `2n - 1 + g(n)`, from each factor and what it multiplies.
pub(super) fn as_sum(terms: impl IntoIterator<Item = (i128, String)>) -> String {
    let mut text = String::new();
    for (factor, name) in terms.into_iter().filter(|&(factor, _)| factor != 0) {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if factor.abs() != 1 || name.is_empty() {
            text += &factor.abs().to_string();
        }
        text += &name;
    }
    if text.is_empty() {
        text.push('0');
    }
    text
}

/// Prints `g(2n + 1)`.
impl fmt::Display for Progression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = [(self.modulus as i128, "n".to_owned()), (self.offset as i128, String::new())];
        write!(f, "g({})", as_sum(terms))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = self.terms.iter().map(|&(factor, term)| (factor.into(), term.to_string()));
        let own = [(self.slope.into(), "n".to_owned()), (self.constant.into(), String::new())];
        let sum = as_sum(others.chain(own));
        match self.divisor {
            1 => write!(f, "{} = {sum}", self.heaps),
            divisor => write!(f, "{} = ({sum}) / {divisor}", self.heaps),
        }
    }
}
