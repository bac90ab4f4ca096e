//! The traits of num-traits that fit a field. Bundles leave these out.

use crate::nimber::Nimber;

impl num_traits::Zero for Nimber {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl num_traits::One for Nimber {
    fn one() -> Self {
        Self::new(1)
    }
}

/// Panics on zero. [`Nimber::inverse`] does not.
impl num_traits::Inv for Nimber {
    type Output = Self;

    fn inv(self) -> Self {
        Self::new(1) / self
    }
}

impl<T: crate::nimber::heap_size::HeapSize> num_traits::Pow<T> for Nimber {
    type Output = Self;

    fn pow(self, exponent: T) -> Self {
        Self::pow(self, exponent.widen())
    }
}
