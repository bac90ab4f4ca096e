//! Playing at random from a large position, toward the small ones at the end of the game.

use std::collections::VecDeque;

use crate::laws::budget::{pick, MoveBudget, Stop};
use crate::laws::closed_forms::{check_closed_forms, Valuation};
use crate::laws::hidden::{AnyGame, Hidden};

/// How many of the last positions are kept.
const TAIL: usize = 64;

pub(super) struct Walk {
    /// The last positions, with the end of the game first. Empty if play did not get there.
    pub(super) tail: Vec<Hidden>,
    /// The last position whose closed forms disagreed with those of its options.
    pub(super) suspect: Option<Hidden>,
}

/// Follows one part of a random move at each turn.
///
/// A formula that is shifted from some size on agrees with itself on both sides. Only a walk that
/// crosses the seam shows it.
pub(super) fn walk(
    game: AnyGame<'_>,
    start: &Hidden,
    mut seed: u64,
    budget: &mut MoveBudget,
) -> Walk {
    let mut tail = VecDeque::from([start.clone()]);
    let mut suspect = None;
    let mut valuations = Vec::new();
    let mut parts = Vec::new();
    loop {
        let position = &tail[0];
        valuations.clear();
        let listed = game.0.play_each(position, &mut |left| {
            let first = parts.len();
            parts.extend(left.take(budget.0));
            budget.spend((parts.len() - first).max(1))?;
            if budget.0 == 0 {
                return Err(Stop::TooLarge);
            }
            valuations.push(game.claimed(&parts[first..]));
            Ok(())
        });
        if listed.is_err() {
            return Walk { tail: Vec::new(), suspect };
        }
        if check_closed_forms(game, position, Valuation::of_options(&valuations), false).is_err() {
            suspect = Some(position.clone());
        }
        let Some(chosen) = pick(parts.len(), &mut seed) else {
            return Walk { tail: tail.into(), suspect };
        };
        tail.truncate(TAIL);
        tail.push_front(parts.swap_remove(chosen));
        parts.clear();
    }
}
