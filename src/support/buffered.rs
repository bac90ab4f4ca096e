//! Reading `u128` from inside a user's tagged enum or flattened struct.
//!
//! There serde first copies the input into a buffer, which holds 64-bit integers and refuses every
//! request for a `u128`. Asking all formats for a `u64` instead would lose larger numbers, and a
//! deserializer cannot be asked twice, so the buffer is recognised by the name of its type.

use std::any::type_name;

use serde::de::{Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer};

/// A `T` that can be read from serde's buffer even if it is a `u128`.
pub(crate) struct Number<T>(pub(crate) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = type_name::<D>();
        let is_buffer = name.starts_with("serde") && name.contains("::content::Content");
        if !is_buffer || type_name::<T>() != "u128" {
            return T::deserialize(input).map(Self);
        }
        let narrow = u64::deserialize(input).map_err(|error| {
            D::Error::custom(format!(
                "{error}; here a number from 2^64 on needs impartial::as_text"
            ))
        })?;
        T::deserialize(narrow.into_deserializer()).map(Self)
    }
}

/// For `deserialize_with`.
pub(crate) fn number<'de, T, D>(input: D) -> Result<T, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    Number::deserialize(input).map(|number| number.0)
}

/// For `deserialize_with`.
pub(crate) fn numbers<'de, T, D>(input: D) -> Result<Vec<T>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let numbers: Vec<Number<T>> = Vec::deserialize(input)?;
    Ok(numbers.into_iter().map(|number| number.0).collect())
}
