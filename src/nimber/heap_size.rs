//! The integer types that can count a heap.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use num_traits::{PrimInt, Unsigned};

use crate::nimber::Nimber;

/// Conversions that only this crate can name, which also seals [`HeapSize`].
pub trait Widen: Sized {
    fn widen(self) -> u128;

    /// The caller knows that `wide` fits.
    fn narrow(wide: u128) -> Self;
}

/// An unsigned primitive, `u8` to `u128` or `usize`, as the size of a heap.
pub trait HeapSize:
    PrimInt + Unsigned + Widen + Hash + Debug + Display + Default + Send + Sync + 'static
{
}

macro_rules! heap_sizes {
    ($($size:ty)*) => {$(
        impl Widen for $size {
            #[inline]
            fn widen(self) -> u128 {
                self as u128
            }

            #[inline]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }
        }

        impl HeapSize for $size {}
    )*};
}

heap_sizes!(u8 u16 u32 u64 u128 usize);

impl<T: HeapSize> From<T> for Nimber {
    #[inline]
    fn from(heap: T) -> Self {
        Self::new(heap.widen())
    }
}

/// A heap size or a reference to one, so that slices and iterators both serve as lists of heaps.
pub trait AsHeap<T> {
    /// The size.
    fn heap(self) -> T;
}

impl<T: HeapSize> AsHeap<T> for T {
    #[inline]
    fn heap(self) -> T {
        self
    }
}

impl<T: HeapSize> AsHeap<T> for &T {
    #[inline]
    fn heap(self) -> T {
        *self
    }
}

/// `first..=last` for any heap size.
pub(crate) fn between<T: HeapSize>(first: T, last: T) -> impl DoubleEndedIterator<Item = T> {
    (first.widen()..=last.widen()).map(T::narrow)
}

/// `heap - taken`, or zero after an illegal move.
#[inline]
pub(crate) fn less<T: HeapSize>(heap: T, taken: T) -> T {
    heap - taken.min(heap)
}
