//! Stores a [`HeapMove`], [`Staircase`] or [`Descent`] with its numbers as decimal strings.
//!
//! Inside a `#[serde(tag)]` enum or a `#[serde(flatten)]` struct, serde cannot read a number from
//! 2^64 on. Smaller numbers need no adapter.
//!
//! ```
//! use impartial::heap::HeapMove;
//!
//! #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
//! #[serde(tag = "event")]
//! enum Event {
//!     Played {
//!         #[serde(with = "impartial::as_text")]
//!         mv: HeapMove,
//!     },
//! }
//!
//! let event = Event::Played { mv: HeapMove::new(2, &[1 << 70]).unwrap() };
//! let text = serde_json::to_string(&event)?;
//! assert_eq!(text, r#"{"event":"Played","mv":["2","1180591620717411303424"]}"#);
//! assert_eq!(serde_json::from_str::<Event>(&text)?, event);
//! # Ok::<(), serde_json::Error>(())
//! ```

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::games::{Descent, Staircase};
use crate::heap::HeapMove;
use sealed::Numbers;

mod sealed {
    /// A type that a list of numbers describes.
    pub trait Numbers: Sized {
        fn to_numbers(&self) -> Vec<u128>;
        fn from_numbers(numbers: &[u128]) -> Option<Self>;
    }
}

impl Numbers for HeapMove {
    fn to_numbers(&self) -> Vec<u128> {
        [&[self.taken()], self.parts()].concat()
    }

    fn from_numbers(numbers: &[u128]) -> Option<Self> {
        let (&taken, parts) = numbers.split_first()?;
        Self::new(taken, parts)
    }
}

impl Numbers for Staircase {
    fn to_numbers(&self) -> Vec<u128> {
        self.steps().to_vec()
    }

    fn from_numbers(numbers: &[u128]) -> Option<Self> {
        Self::new::<u128>(numbers).ok()
    }
}

impl Numbers for Descent {
    fn to_numbers(&self) -> Vec<u128> {
        vec![self.step as u128, self.count]
    }

    fn from_numbers(numbers: &[u128]) -> Option<Self> {
        let &[step, count] = numbers else {
            return None;
        };
        Some(Self { step: step.try_into().ok()?, count })
    }
}

/// Writes the value's numbers, in the order of its fields, as a list of decimal strings.
///
/// # Errors
///
/// Those of the format.
pub fn serialize<T: Numbers, S: Serializer>(value: &T, output: S) -> Result<S::Ok, S::Error> {
    let texts: Vec<String> = value.to_numbers().iter().map(u128::to_string).collect();
    texts.serialize(output)
}

/// Reads what [`serialize`] wrote.
///
/// # Errors
///
/// Those of the format, and one of its own if the strings describe no such value.
pub fn deserialize<'de, T: Numbers, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    let texts: Vec<String> = Vec::deserialize(input)?;
    let numbers: Result<Vec<u128>, _> = texts.iter().map(|text| text.parse()).collect();
    T::from_numbers(&numbers.map_err(D::Error::custom)?)
        .ok_or_else(|| D::Error::custom("these numbers describe no such move or position"))
}
