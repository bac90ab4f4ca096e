//! Signed integers of 192 bits, so that a rule can pass through numbers beyond `u128`.

/// The number `high` times 2^64, plus `low`.
#[derive(Clone, Copy)]
pub(crate) struct Wide {
    high: i128,
    low: u64,
}

impl Wide {
    pub(crate) fn of_unsigned(number: u128) -> Self {
        Self { high: (number >> 64) as i128, low: number as u64 }
    }

    pub(crate) fn of_signed(number: i128) -> Self {
        Self { high: number >> 64, low: number as u64 }
    }

    /// Adds `factor` times another number. `None` on overflow.
    pub(crate) fn plus_multiple(self, factor: i64, other: Self) -> Option<Self> {
        // This is at most 2^63 (2^64 - 1) + 2^64 - 1 in size, so it fits.
        let low = i128::from(factor) * i128::from(other.low) + i128::from(self.low);
        let high = other.high.checked_mul(factor.into())?.checked_add(self.high)?;
        Some(Self { high: high.checked_add(low >> 64)?, low: low as u64 })
    }

    /// The quotient by a positive number, if that is whole.
    pub(crate) fn divided_exactly(self, divisor: i64) -> Option<Self> {
        let divisor = i128::from(divisor);
        let rest = self.high.rem_euclid(divisor) << 64 | i128::from(self.low);
        (rest % divisor == 0)
            .then(|| Self { high: self.high.div_euclid(divisor), low: (rest / divisor) as u64 })
    }

    pub(crate) fn is_negative(self) -> bool {
        self.high < 0
    }

    pub(crate) fn to_unsigned(self) -> Option<u128> {
        Some(u128::from(u64::try_from(self.high).ok()?) << 64 | u128::from(self.low))
    }
}
