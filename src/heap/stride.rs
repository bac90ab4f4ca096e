//! Finding the splits of a huge heap that have a wanted value.

use std::ops::RangeInclusive;

use crate::heap::period::Period;

/// The members of `range` that pass `test`, in order, and a `None` for each that fails, so that
/// the caller can count the work.
///
/// The test must have the period for members that are at least its preperiod and lie `margin`
/// or more below the end. After a whole period of misses there, the rest of that zone is skipped,
/// so each item costs at most a period and the two ends.
pub(crate) fn passing(
    mut range: RangeInclusive<u128>,
    period: Option<Period>,
    margin: u128,
    mut test: impl FnMut(u128) -> bool,
) -> impl Iterator<Item = Option<u128>> {
    let start = period.map_or(u128::MAX, |period| period.preperiod() as u128);
    let zone = start..range.end().saturating_sub(margin);
    let mut misses_in_a_row = 0;
    std::iter::from_fn(move || {
        let next = range.next()?;
        if test(next) {
            misses_in_a_row = 0;
            return Some(Some(next));
        }
        if zone.contains(&next) {
            misses_in_a_row += 1;
            if Some(misses_in_a_row) == period.map(Period::period) {
                range = zone.end..=*range.end();
            }
        }
        Some(None)
    })
}

/// The left parts, `least` or more from either end, of the splits of `rest` in two that pass
/// `test`, as [`passing`] gives them.
pub(crate) fn splits(
    rest: u128,
    least: u128,
    period: Option<Period>,
    test: impl Fn(u128, u128) -> bool,
) -> impl Iterator<Item = Option<u128>> {
    let margin = period.map_or(0, |period| period.preperiod() as u128);
    passing(least..=rest.saturating_sub(least), period, margin, move |left| test(left, rest - left))
}
