//! Playing at random from a large position, toward the small ones at the end of the game.

use std::collections::VecDeque;

use crate::laws::budget::{pick, MoveBudget, Stop};
use crate::laws::closed_forms::{check_closed_forms, Valuation};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::pushed::Pushed;

/// How many of the last positions are kept.
const TAIL: usize = 64;
/// One position in so many has its options counted.
const COUNTED: usize = 16;

#[derive(Default)]
pub(super) struct Walk {
    /// The last positions, with the end of the game first. Empty if play did not get there.
    pub(super) tail: Vec<Hidden>,
    /// The last position whose closed forms disagreed with those of its options.
    pub(super) suspect: Option<Hidden>,
    /// The last position that was seen to push more or fewer options than it has moves.
    pub(super) uneven: Option<Hidden>,
}

/// Follows one part of a random move at each turn.
///
/// A formula that is shifted from some size on agrees with itself on both sides. Only a walk that
/// crosses the seam shows it. Likewise, options that are left out from some size on may be mirror
/// images, and only the smallest such position is small enough to tell.
pub(super) fn walk(
    game: AnyGame<'_>,
    start: &Hidden,
    mut seed: u64,
    budget: &mut MoveBudget,
) -> Walk {
    let mut tail = VecDeque::from([start.clone()]);
    let mut suspect = None;
    let mut uneven = None;
    let mut valuations = Vec::new();
    let mut parts = Vec::new();
    let mut turn = 0;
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
            return Walk { tail: Vec::new(), suspect, uneven };
        }
        if check_closed_forms(game, position, Valuation::of_options(&valuations), false).is_err() {
            suspect = Some(position.clone());
        }
        if turn % COUNTED == 0 {
            let pushed = Pushed::by(game, position, &mut budget.clone());
            if pushed.is_ok_and(|pushed| pushed.options.len() != valuations.len()) {
                uneven = Some(position.clone());
            }
        }
        turn += 1;
        let Some(chosen) = pick(parts.len(), &mut seed) else {
            return Walk { tail: tail.into(), suspect, uneven };
        };
        tail.truncate(TAIL);
        tail.push_front(parts.swap_remove(chosen));
        parts.clear();
    }
}
