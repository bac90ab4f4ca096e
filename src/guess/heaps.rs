//! The positions that a rule can be about.

use std::hash::Hash;

use crate::nimber::heap_size::HeapSize;

/// The sizes of two heaps, or of one heap and then 0.
pub type Sizes = [u128; 2];

/// Conversions that only this crate can name, which also seals [`Heaps`].
pub trait AsSizes {
    const IS_PAIR: bool;

    fn to_sizes(&self) -> Sizes;

    /// The caller knows that they fit.
    fn of_sizes(sizes: Sizes) -> Self;
}

/// A position that is one heap or two: an unsigned integer, or a tuple or an array of two.
pub trait Heaps: AsSizes + Clone + Eq + Hash {
    /// The type of one heap.
    type Size: HeapSize;

    /// What its [`Conjecture`](crate::guess::Conjecture) is asked about: `u128` or `(u128, u128)`.
    type Asked: Heaps;
}

impl<T: HeapSize> AsSizes for T {
    const IS_PAIR: bool = false;

    fn to_sizes(&self) -> Sizes {
        [self.widen(), 0]
    }

    fn of_sizes([heap, _]: Sizes) -> Self {
        T::narrow(heap)
    }
}

impl<T: HeapSize> Heaps for T {
    type Size = T;
    type Asked = u128;
}

impl<T: HeapSize> AsSizes for (T, T) {
    const IS_PAIR: bool = true;

    fn to_sizes(&self) -> Sizes {
        [self.0.widen(), self.1.widen()]
    }

    fn of_sizes(sizes: Sizes) -> Self {
        sizes.map(T::narrow).into()
    }
}

impl<T: HeapSize> Heaps for (T, T) {
    type Size = T;
    type Asked = (u128, u128);
}

impl<T: HeapSize> AsSizes for [T; 2] {
    const IS_PAIR: bool = true;

    fn to_sizes(&self) -> Sizes {
        self.map(T::widen)
    }

    fn of_sizes(sizes: Sizes) -> Self {
        sizes.map(T::narrow)
    }
}

impl<T: HeapSize> Heaps for [T; 2] {
    type Size = T;
    type Asked = (u128, u128);
}
