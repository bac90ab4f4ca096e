//! The positions of a sum of one game, as moves change them.

use std::fmt;
use std::ops::Range;

use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::vetting::{real_moves, refuse_misere};
use crate::game::{ImpartialGame, Parts};

/// What is needed to take a move back. With the feature `serde`, it can be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Undo<P> {
    summand: usize,
    /// Whether other copies of the summand were left in its place.
    had_copies: bool,
    pub(crate) from: P,
    pub(super) to: Parts<P>,
}

/// A list of positions, each with its number of copies, in which a move near either end is cheap.
#[derive(Clone)]
pub(crate) struct Summands<P> {
    positions: Vec<P>,
    copies: Vec<u64>,
    /// Where the list starts in both vectors. The entries before it are spare room.
    start: usize,
    finished: usize,
}

/// Replaces a range of `items[start..]`, and gives the new start. It shifts the items before the
/// range if they are the fewer and there is room, and otherwise those after it.
fn replace_range<T>(items: &mut Vec<T>, start: usize, range: Range<usize>, new: Vec<T>) -> usize {
    let before = range.start - start;
    let is_near_start = before < items.len() - range.end;
    let Some(new_start) = (start + range.len()).checked_sub(new.len()).filter(|_| is_near_start)
    else {
        items.splice(range, new);
        return start;
    };
    if new_start > start {
        items[start..new_start + before].rotate_right(new_start - start);
    } else {
        items[new_start..range.start].rotate_left(start - new_start);
    }
    for (slot, item) in items[new_start + before..].iter_mut().zip(new) {
        *slot = item;
    }
    new_start
}

impl<P> Summands<P> {
    pub(crate) fn positions(&self) -> &[P] {
        &self.positions[self.start..]
    }
}

impl<P: Clone> Summands<P> {
    pub(crate) fn new(positions: impl IntoIterator<Item = P>) -> Self {
        let positions: Vec<P> = positions.into_iter().collect();
        Self { copies: vec![1; positions.len()], positions, start: 0, finished: 0 }
    }

    /// The summands of a sum in progress.
    pub(crate) fn of_parts<G: ImpartialGame<Position = P>>(
        game: &G,
        parts: Parts<P>,
    ) -> Result<Self, Error> {
        let (positions, copies): (Vec<P>, Vec<u64>) = parts.into_counted().unzip();
        let total = copies.iter().fold(0, |total, &copies| total + u128::from(copies));
        refuse_misere(total > 1 && game.is_misere())?;
        Error::check_size("the number of summands", total, 1 << 63)?;
        Ok(Self { positions, copies, start: 0, finished: 0 })
    }

    pub(crate) fn view(&self) -> View<'_, P> {
        View {
            positions: self.positions(),
            copies: &self.copies[self.start..],
            finished: self.finished,
        }
    }

    pub(crate) fn forget_finished(&mut self) {
        self.finished = 0;
    }

    pub(crate) fn position(&self, summand: usize) -> Result<&P, Error> {
        let positions = self.positions();
        positions.get(summand).ok_or_else(|| no_such("summand", summand, positions.len()))
    }

    /// The legal moves of one summand.
    pub(crate) fn moves_in<'a, G: ImpartialGame<Position = P>>(
        &'a self,
        game: &'a G,
        summand: usize,
    ) -> impl Iterator<Item = SumMove<G::Move>> + 'a {
        real_moves(game, &self.positions()[summand]).map(move |mv| SumMove { summand, mv })
    }

    /// Counts the summands at the start that have no move any more.
    pub(crate) fn skip_finished<G: ImpartialGame<Position = P>>(&mut self, game: &G) {
        let unfinished = self.positions[self.start..].iter().skip(self.finished);
        self.finished += unfinished.take_while(|part| game.moves(part).next().is_none()).count();
    }

    /// Swaps a summand that has a move with the last, and gives the index of that.
    pub(crate) fn swap_with_last(&mut self, summand: usize) -> usize {
        let last = self.positions.len() - 1;
        self.positions.swap(self.start + summand, last);
        self.copies.swap(self.start + summand, last);
        last - self.start
    }

    fn replace(&mut self, range: Range<usize>, parts: impl Iterator<Item = (P, u64)>) {
        let (parts, copies) = parts.unzip();
        replace_range(&mut self.positions, self.start, range.clone(), parts);
        self.start = replace_range(&mut self.copies, self.start, range, copies);
    }

    /// Puts what a move has left in the place of one copy of its summand.
    pub(crate) fn apply(&mut self, summand: usize, to: Parts<P>) -> Undo<P> {
        let index = self.start + summand;
        let from = self.positions[index].clone();
        self.copies[index] -= 1;
        let had_copies = self.copies[index] > 0;
        let left = to.counted().map(|(part, copies)| (part.clone(), copies));
        self.replace(index + usize::from(had_copies)..index + 1, left);
        Undo { summand, had_copies, from, to }
    }

    /// Takes a move back, if what it left is still in its place.
    pub(crate) fn take_back(&mut self, undo: &Undo<P>) -> Result<(), Error>
    where
        P: Eq,
    {
        let Undo { summand, had_copies, from, to } = undo;
        let first = summand.saturating_add(usize::from(*had_copies));
        let count = to.entries();
        let view = self.view();
        let is_left = |(index, (part, copies)): (usize, (&P, u64))| {
            view.positions[first + index] == *part && view.copies[first + index] == copies
        };
        let is_in_place = first.saturating_add(count) <= view.positions.len()
            && to.counted().enumerate().all(is_left)
            && (!had_copies
                || view.positions[*summand] == *from && view.copies[*summand] < u64::MAX);
        if !is_in_place {
            return Err(Error::illegal("what that move left is no longer in its place"));
        }
        if *had_copies {
            self.copies[self.start + summand] += 1;
        }
        let restored = (!had_copies).then(|| (from.clone(), 1));
        self.replace(self.start + first..self.start + first + count, restored.into_iter());
        self.finished = self.finished.min(*summand);
        Ok(())
    }
}

pub(crate) fn no_such(thing: &str, index: usize, count: usize) -> Error {
    Error::illegal(format!("no {thing} {index} in a sum of {count}, counted from 0"))
}

impl<P: Clone + fmt::Debug> fmt::Debug for Summands<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&Parts::from_copies(self.view().counted()), f)
    }
}
