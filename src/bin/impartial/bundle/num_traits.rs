// What a bundle has in place of num-traits. The bundler reads this file as text.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Rem, Shl, Shr, Sub};

pub trait Unsigned {}

pub trait PrimInt:
    Copy
    + Ord
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn zero() -> Self;
    fn one() -> Self;
    fn max_value() -> Self;
}

macro_rules! primitives {
    ($($int:ty)*) => {$(
        impl Unsigned for $int {}
        impl PrimInt for $int {
            fn zero() -> Self { 0 }
            fn one() -> Self { 1 }
            fn max_value() -> Self { Self::MAX }
        }
    )*};
}

primitives!(u8 u16 u32 u64 u128 usize);
