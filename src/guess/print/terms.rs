//! Arithmetic as text, which words and Rust write in nearly the same way.

use crate::guess::of_heap::factors::{Count, Factored};
use crate::guess::of_heap::periods::Repeating;
use crate::guess::of_heap::scaling::Scaling;
use crate::guess::of_heap::{HeapRule, Shape};

/// A factor and what it multiplies. That is empty for a constant.
pub(crate) type Term = (i128, String);

pub(crate) fn constant_term(number: impl Into<i128>) -> Term {
    (number.into(), String::new())
}

/// The pieces of a sum, such as `2n`, `- 1` and `+ g(n)`. `times` stands after each factor.
pub(crate) fn sum_pieces(terms: impl IntoIterator<Item = Term>, times: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for (factor, name) in terms.into_iter().filter(|&(factor, _)| factor != 0) {
        let sign = match (pieces.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => "+ ",
            (false, true) => "- ",
        };
        pieces.push(match factor.abs() {
            size if name.is_empty() => format!("{sign}{size}"),
            1 => format!("{sign}{name}"),
            size => format!("{sign}{size}{times}{name}"),
        });
    }
    if pieces.is_empty() {
        pieces.push("0".to_owned());
    }
    pieces
}

/// Writes `name`, `name + 2` or `name - 2`.
pub(crate) fn plus_constant(name: &str, constant: impl Into<i128>) -> String {
    sum_pieces([(1, name.to_owned()), constant_term(constant)], "").join(" ")
}

/// Writes `name` or `(name - 2)`.
pub(crate) fn lessened(name: &str, less: usize) -> String {
    if less == 0 {
        name.to_owned()
    } else {
        format!("({name} - {less})")
    }
}

/// The heap that a scaling refers to, in terms of n.
pub(crate) fn scaled_heap(rule: Scaling) -> String {
    plus_constant(&format!("{} / {}", lessened("n", rule.less), rule.divisor), rule.nudge as i128)
}

/// An expression as a factor of a product.
fn bracketed(expression: &str) -> String {
    if expression.contains(['+', '-']) {
        format!("({expression})")
    } else {
        expression.to_owned()
    }
}

/// The share of a prime power, from its weight and in terms of its exponent e. `remainder` is the
/// operator for that.
fn share_text(weight: &str, count: Count, remainder: &str) -> String {
    let times = match count {
        Count::Once => return weight.to_owned(),
        Count::Exponent => "e".to_owned(),
        Count::Remainder(modulus) => format!("e {remainder} {modulus}"),
        Count::Quotient(divisor) => format!("e / {divisor}"),
    };
    match weight {
        "0" => weight.to_owned(),
        "1" => times,
        _ if times.len() > 1 => format!("({times}) * {}", bracketed(weight)),
        _ => format!("{times} * {}", bracketed(weight)),
    }
}

/// The shares of the special primes, and then that of any other prime, whose weight is `usual`.
pub(crate) fn shares_of(
    rule: &Factored,
    usual: &str,
    remainder: &str,
) -> (Vec<(u64, String)>, String) {
    let special = rule
        .special
        .iter()
        .map(|&(prime, weight, count)| (prime, share_text(&weight.to_string(), count, remainder)));
    (special.collect(), share_text(usual, rule.count, remainder))
}

/// Whether the rule is g(n) = n.
pub(crate) fn is_identity(rule: &HeapRule) -> bool {
    rule.exceptions.is_empty()
        && rule.shape == Shape::Repeating(Repeating { starts: vec![0], saltus: 1 })
}
