//! What closed forms say of a value, and what the mex rule makes of that.

use std::fmt;

use crate::game::ImpartialGame;
use crate::laws::budget::{ensure, Stop};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// What is known of the value of a position or an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Valuation {
    Value(Nimber),
    NotZero,
    Unknown,
}

impl Valuation {
    /// What the game's closed forms say of a position, or else of its parts.
    pub(super) fn claimed<G: ImpartialGame>(game: &G, whole: &G::Position) -> Self {
        let of_part = |part: &G::Position| match game.known_value(part) {
            Some(value) => Self::Value(value),
            None => match game.known_outcome(part) {
                Some(Outcome::Loss) => Self::Value(Nimber::ZERO),
                Some(Outcome::Win) => Self::NotZero,
                None => Self::Unknown,
            },
        };
        match of_part(whole) {
            Self::Unknown => {
                Self::of_sum(game.split(whole.clone()).into_iter().map(|part| of_part(&part)))
            }
            known => known,
        }
    }

    pub(super) fn of_sum(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(ZERO, Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Value(one), Self::Value(other)) => Self::Value(one ^ other),
            (ZERO, only) | (only, ZERO) => only,
            _ => Self::Unknown,
        }
    }

    /// Whether it is that value, if that can be told.
    pub(super) fn is(self, value: Nimber) -> Option<bool> {
        match self {
            Self::Value(own) => Some(own == value),
            Self::NotZero if value.is_zero() => Some(false),
            _ => None,
        }
    }

    pub(super) fn value(self) -> Option<Nimber> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The mex rule, as far as it goes.
    pub(super) fn of_options(options: &[Self]) -> Self {
        if options.iter().all(|option| option.value().is_some()) {
            let mut seen = vec![false; options.len() + 1];
            for value in options.iter().flat_map(|option| option.value()) {
                seen[value.as_index().min(options.len())] |= value.as_index() < options.len();
            }
            Self::Value(seen.iter().take_while(|&&is_seen| is_seen).count().into())
        } else if options.contains(&ZERO) {
            Self::NotZero
        } else if options.contains(&Self::Unknown) {
            Self::Unknown
        } else {
            ZERO
        }
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => fmt::Display::fmt(value, f),
            Self::NotZero => f.write_str("not *0"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

const ZERO: Valuation = Valuation::Value(Nimber::ZERO);

/// `known_value` and `known_outcome`, against the valuation that the options give a position.
pub(super) fn check_closed_forms<G: ImpartialGame>(
    game: G,
    position: &G::Position,
    valuation: Valuation,
    is_exact: bool,
) -> Result<(), Stop> {
    let truth = || {
        let source = if is_exact { "" } else { " by what the same hooks say of its options" };
        format!("the value is {valuation}{source}")
    };
    if let Some(known) = game.known_value(position) {
        let is_right = valuation.is(known) != Some(false);
        ensure(is_right, || format!("known_value gives {known}, but {}", truth()))?;
    }
    if let Some(known) = game.known_outcome(position) {
        let is_right = valuation.is(Nimber::ZERO) != Some(known.is_win());
        ensure(is_right, || format!("known_outcome gives a {known}, but {}", truth()))?;
    }
    Ok(())
}
