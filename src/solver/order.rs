//! Which of a position's unknown parts to solve first. The next one stands last in the list.

use std::hash::Hash;

use crate::solver::point::{Numbering, Point};

/// So few parts are only turned the right way round, and not sorted.
const FEW_PARTS: usize = 4;

/// The farthest part is likely to be the smallest game, whose own options are known. Games whose
/// positions have no points list them either way round, so there the direction keeps changing.
#[inline(never)]
pub(super) fn farthest_first<P: Hash>(
    position: &P,
    parts: &mut [(P, u32)],
    game: &dyn Numbering<P>,
) {
    let point = |part: &P| Point::of(part).or_else(|| Point::numbered(part, game));
    let Some(own) = point(position) else {
        if parts.len() % 2 == 1 {
            parts.reverse();
        }
        return;
    };
    let distance = |(part, _): &(P, u32)| {
        let other = point(part).unwrap_or(own);
        (0..other.axes)
            .fold(0, |sum, axis| own.fields[axis].abs_diff(other.fields[axis]).saturating_add(sum))
    };
    if parts.len() > FEW_PARTS {
        parts.sort_unstable_by_key(distance);
    } else if parts.first().map(distance) > parts.last().map(distance) {
        parts.reverse();
    }
}

/// How many bits a move changes, if it only sets bits or only clears them.
#[inline(always)]
fn bite<P: Hash>(position: &P, option: &P) -> Option<u32> {
    let before = Point::of(position)?;
    let after = Point::of(option)?;
    let mut bits = 0;
    for axis in 0..before.axes {
        let changed = before.fields[axis] ^ after.fields[axis];
        let cleared = changed & before.fields[axis];
        if cleared != 0 && cleared != changed {
            return None;
        }
        bits += changed.count_ones();
    }
    Some(bits)
}

/// In a bit mask, the move that changes the most bits usually leaves the smallest game. In any other
/// single number, the farthest does. Otherwise, and among equals, the order is the rules' own.
pub(super) fn biggest_bite_first<P: Hash>(
    position: &P,
    parts: &mut [(P, u32)],
    game: &dyn Numbering<P>,
) {
    parts.reverse();
    // An option of one part has no rest, so the number beside it is free to hold its bite.
    for (part, bits) in parts.iter_mut() {
        let Some(bite) = bite(position, part) else {
            if Point::of(position).is_some_and(|point| point.axes == 1) {
                farthest_first(position, parts, game);
            }
            return;
        };
        *bits = bite;
    }
    if parts.iter().any(|&(_, bits)| bits != parts[0].1) {
        parts.sort_by_key(|&(_, bits)| bits);
    }
}

/// The order that the game's own `difficulty` gives.
pub(super) fn easiest_first<P>(parts: &mut [(P, u32)], difficulty: &dyn Fn(&P) -> u64) {
    parts.sort_by_cached_key(|(part, _)| difficulty(part));
    parts.reverse();
}
