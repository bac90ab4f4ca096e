//! Whole numbers as people write them.

use crate::{json, refused};

#[test]
fn every_spelling_is_read_exactly() {
    for (text, expected) in [
        ("1e18", 10u128.pow(18)),
        ("1E+38", 10u128.pow(38)),
        ("10 ^ 18", 10u128.pow(18)),
        ("2**64", 1 << 64),
        ("1^99999999999", 1),
        ("1_000_000", 1_000_000),
        ("9007199254740993.0", 9_007_199_254_740_993),
        ("1.234e3", 1234),
        ("1.500000e+01", 15),
        ("+7", 7),
        ("340282366920938463463374607431768211455", u128::MAX),
    ] {
        assert_eq!(json(&["solve", &format!("nim({text})")])["value"], expected.to_string());
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    for (text, cause) in [
        ("-3", "negative"),
        ("2.5", "whole"),
        ("1e-1", "not a number"),
        ("1.000", "thousands"),
        ("1.000.000", "thousands"),
        ("2^128", "too large"),
        ("4e38", "too large"),
        ("1e99999999999999999999999999999999999999", "too large"),
        ("340282366920938463463374607431768211456", "too large"),
        ("0^0", "no agreed"),
        ("_", "not a number"),
        ("2^3^4", "not a number"),
        ("e", "not a number"),
    ] {
        refused(&["solve", &format!("nim({text})")], "", 2, cause);
    }
}
