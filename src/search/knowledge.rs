//! What is known of a position's value.

use std::num::NonZeroU64;

use crate::nimber::Nimber;

/// Computed values are below this, since a position may have no more options.
pub(super) const VALUES: u32 = 1 << 24;

/// The value to confirm or rule out, or `None` to find the value.
pub(super) type Goal = Option<u32>;

/// No computed value comes near `u32::MAX`, so that stands for every larger goal.
pub(super) fn goal_of(wanted: Option<Nimber>) -> Goal {
    wanted.map(|wanted| u32::try_from(wanted.get()).unwrap_or(u32::MAX))
}

/// The least value that is not ruled out, and either that it is the value, or which of the next
/// 31 are ruled out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Knowledge {
    least: u32,
    /// Bit i is set if `least + i` is ruled out. All ones mean that `least` is the value.
    excluded: u32,
}

impl Knowledge {
    #[inline]
    pub(super) fn exactly(value: u32) -> Self {
        Self { least: value, excluded: u32::MAX }
    }

    /// Bit v of `values` rules out the value v.
    #[inline]
    pub(super) fn without(values: u32) -> Self {
        let mut known = Self::default();
        known.exclude_all(values);
        known
    }

    #[inline]
    pub(super) fn least(self) -> u32 {
        self.least
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        (self.excluded == u32::MAX).then_some(self.least)
    }

    #[inline]
    pub(super) fn rules_out(self, value: u32) -> bool {
        match self.value() {
            Some(own) => own != value,
            None => value
                .checked_sub(self.least)
                .map_or(true, |above| self.excluded.checked_shr(above).unwrap_or(0) & 1 == 1),
        }
    }

    #[inline(always)]
    pub(super) fn meets(self, goal: Goal) -> bool {
        self.value().is_some() || goal.is_some_and(|value| self.rules_out(value))
    }

    /// Bit i rules out `least + i`.
    #[inline]
    fn exclude_all(&mut self, bits: u32) {
        if self.value().is_none() {
            let excluded = u64::from(self.excluded | bits);
            self.least += excluded.trailing_ones();
            self.excluded = (excluded >> excluded.trailing_ones()) as u32;
        }
    }

    /// Rules a value out, if it is near enough to be recorded.
    #[inline]
    pub(super) fn exclude(&mut self, value: u32) {
        self.exclude_all(1u32.checked_shl(value.wrapping_sub(self.least)).unwrap_or(0));
    }

    #[inline]
    pub(super) fn merge(&mut self, mut other: Self) {
        if other.value().is_some() || self.value().is_none() && other.least > self.least {
            std::mem::swap(self, &mut other);
        }
        self.exclude_all(
            other.excluded.checked_shr(self.least.wrapping_sub(other.least)).unwrap_or(0),
        );
    }

    /// In one word with `effort`, which is below 64: from the top, 7 bits of effort, 25 of `least`
    /// and 32 of `excluded`. So a word with more effort is greater.
    #[inline]
    pub(super) fn pack(self, effort: u32) -> NonZeroU64 {
        let word =
            u64::from(effort + 1) << 57 | u64::from(self.least) << 32 | u64::from(self.excluded);
        NonZeroU64::new(word).unwrap_or(NonZeroU64::MIN)
    }

    /// The word zero says that nothing is known.
    #[inline]
    pub(super) fn unpack(word: u64) -> (Self, u32) {
        let known = Self { least: (word >> 32) as u32 % (2 * VALUES), excluded: word as u32 };
        (known, ((word >> 57) as u32).saturating_sub(1))
    }

    /// The values above `least` that are ruled out, for a position whose value is not known.
    #[cfg(feature = "serde")]
    pub(super) fn ruled_out_above(self) -> Vec<u32> {
        let above = (1..u32::BITS).filter(|bit| self.excluded >> bit & 1 == 1);
        above.map(|bit| self.least + bit).collect()
    }

    /// Rules out every value below `least`.
    #[cfg(feature = "serde")]
    pub(super) fn at_least(least: u32) -> Self {
        Self { least, excluded: 0 }
    }
}
