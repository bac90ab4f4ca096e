//! Searching a huge range with a test that is periodic over most of it.

use std::ops::{Range, RangeInclusive};

/// The members of `range` that pass `test`, in order.
///
/// Within `zone` the test must have the given period. After a whole period of misses there, the
/// rest of the zone is skipped, so each item costs at most a period and the ends of the range.
pub(crate) fn passing(
    range: RangeInclusive<u128>,
    zone: Range<u128>,
    period: u128,
    mut test: impl FnMut(u128) -> bool,
) -> impl Iterator<Item = u128> {
    let mut range = range;
    std::iter::from_fn(move || {
        let mut misses = 0;
        loop {
            let next = range.next()?;
            if test(next) {
                return Some(next);
            }
            misses += u128::from(zone.contains(&next));
            if misses == period && zone.contains(&next) && !range.is_empty() {
                range = zone.end..=*range.end();
            }
        }
    })
}
