//! From a point of the grid back to its position, for loading.
//!
//! The grid keeps no position of a primitive type, but loading needs them to check entries against
//! the rules and to merge two tables. Such a type reads its integer fields from a deserializer in
//! the order in which it hashes them, so the point can stand in for one.
//!
//! There is one difference. An array of anything but integers also hashes its length, and to a
//! deserializer it looks like a tuple. So each reading is tried, and the one is taken whose
//! position has the point that it came from.

use std::hash::Hash;

use serde::de::value::Error;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, SeqAccess, Visitor};

use crate::solver::point::Point;

struct Fields<'a> {
    fields: &'a [i64],
    /// A bit for each tuple to come, which is set if it starts with its length.
    lengths: u16,
}

impl Fields<'_> {
    fn next_field(&mut self) -> Result<i64, Error> {
        let (&first, rest) =
            self.fields.split_first().ok_or_else(|| Error::custom("too few fields"))?;
        self.fields = rest;
        Ok(first)
    }

    fn next_wide_field(&mut self) -> Result<u128, Error> {
        Ok((self.next_field()? as u128) << 64 | u128::from(self.next_field()? as u64))
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.next_field()? as _)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Fields<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    integers!(deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32);
    integers!(deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32);
    integers!(deserialize_u64 visit_u64, deserialize_i64 visit_i64);

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u128(self.next_wide_field()?)
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i128(self.next_wide_field()? as i128)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.next_field()? != 0)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_char(char::from_u32(self.next_field()? as u32).unwrap_or_default())
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        if self.lengths % 2 == 1 {
            self.next_field()?;
        }
        self.lengths /= 2;
        visitor.visit_seq(self)
    }

    serde::forward_to_deserialize_any! {
        f32 f64 str string bytes byte_buf option unit unit_struct newtype_struct seq tuple_struct
        map struct enum identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        seed.deserialize(self).map(Some)
    }
}

/// The position of a primitive type that has this point. `reading` is the one that worked last.
pub(super) fn position_at<P: DeserializeOwned + Hash>(
    point: Point,
    reading: &mut u16,
) -> Option<P> {
    let fields = &point.fields[..point.axes];
    [*reading].into_iter().chain(0..=u16::MAX).find_map(|lengths| {
        let position = P::deserialize(&mut Fields { fields, lengths }).ok()?;
        let own = Point::of(&position)?;
        *reading = lengths;
        (own.fields[..own.axes] == *fields).then_some(position)
    })
}
