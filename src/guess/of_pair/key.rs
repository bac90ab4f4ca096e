//! The ways to make one number of two.

use crate::guess::of_heap::Failed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Xor,
    Or,
    And,
    Sum,
    Distance,
    Least,
    Greatest,
    Gcd,
    /// The bits of both in turn, with those of the second in the lowest place. No two pairs share
    /// this key, so it finds any rule that goes by binary digits.
    Interleaved,
}

impl Key {
    /// All but the last.
    pub(crate) const PLAIN: [Self; 8] = [
        Self::Xor,
        Self::Or,
        Self::And,
        Self::Sum,
        Self::Distance,
        Self::Least,
        Self::Greatest,
        Self::Gcd,
    ];

    pub(crate) fn of(self, mut a: u128, mut b: u128) -> Result<u128, Failed> {
        Ok(match self {
            Self::Xor => a ^ b,
            Self::Or => a | b,
            Self::And => a & b,
            Self::Sum => a.checked_add(b).ok_or(Failed::Beyond(u128::MAX / 2))?,
            Self::Distance => a.abs_diff(b),
            Self::Least => a.min(b),
            Self::Greatest => a.max(b),
            Self::Gcd => {
                while b > 0 {
                    (a, b) = (b, a % b);
                }
                a
            }
            Self::Interleaved if a.max(b) > u64::MAX.into() => {
                return Err(Failed::Beyond(u64::MAX.into()));
            }
            Self::Interleaved => {
                let bits = 0..u128::BITS - (a | b).leading_zeros();
                bits.map(|bit| (2 * (a >> bit & 1) + (b >> bit & 1)) << (2 * bit)).sum()
            }
        })
    }
}
