//! Lazy lists of moves, from rules that cannot be paused: a closure, or a game behind a box.
//!
//! The moves are collected a window at a time, by running the rules again for each. The windows grow
//! geometrically, so the time stays linear if the rules stop when a window is full, and the memory
//! follows the moves that were really asked for.

use std::hash::Hash;
use std::mem::size_of;
use std::ops::Range;

use crate::game::parts::Parts;
use crate::game::{ImpartialGame, Options};
use crate::support::footprint::owned_bytes;

/// A closure may not heed `is_full`, so its first window is long.
const FIRST_WINDOW: usize = 4096;
const FIRST_BOXED_WINDOW: usize = 32;

/// A list whose items at some places `window` gives. Each window is as long as all those before it.
pub(crate) fn in_windows<T>(window: impl Fn(Range<usize>) -> Vec<T>) -> impl Iterator<Item = T> {
    let mut next_start = Some(0);
    let windows = std::iter::from_fn(move || {
        let start = next_start?;
        let end = start + FIRST_BOXED_WINDOW.max(start);
        let items = window(start..end);
        next_start = (items.len() == end - start).then_some(end);
        Some(items)
    });
    windows.flatten()
}

/// Skips some options, and collects some of those that follow.
struct Window<P> {
    skip: usize,
    length: usize,
    moves: Vec<Parts<P>>,
}

impl<P> Options<P> for Window<P> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        if self.skip > 0 {
            self.skip -= 1;
        } else if !self.is_full() {
            self.moves.push(Parts::from_copies(parts));
        }
    }

    fn is_full(&self) -> bool {
        self.moves.len() == self.length
    }
}

/// The options of a position, as moves.
pub(super) fn lazy_moves<G: ImpartialGame>(
    game: &G,
    position: G::Position,
) -> impl Iterator<Item = Parts<G::Position>> + '_ {
    let mut next_start = Some(0);
    let windows = std::iter::from_fn(move || {
        let skip = next_start?;
        let length = FIRST_WINDOW.max(skip / 2);
        let mut window = Window { skip, length, moves: Vec::with_capacity(skip / 2) };
        game.options(&position, &mut window);
        next_start = window.is_full().then_some(skip + length);
        Some(window.moves)
    });
    windows.flatten()
}

/// The memory of the window that follows so many moves.
pub(super) fn window_bytes<P: Hash>(position: &P, listed: usize) -> usize {
    (listed / 2).saturating_mul(size_of::<Parts<P>>() + 2 * owned_bytes(position))
}

/// Looks for one option.
struct Finder<'a, P> {
    wanted: &'a Parts<P>,
    is_found: bool,
}

impl<P: Eq> Options<P> for Finder<'_, P> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        self.is_found = self.is_found || Parts::from_copies(parts) == *self.wanted;
    }

    fn is_full(&self) -> bool {
        self.is_found
    }
}

pub(super) fn has_option<G: ImpartialGame>(
    game: &G,
    position: &G::Position,
    wanted: &Parts<G::Position>,
) -> bool {
    let mut finder = Finder { wanted, is_found: false };
    game.options(position, &mut finder);
    finder.is_found
}
