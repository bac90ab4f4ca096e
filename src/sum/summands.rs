//! The positions of a sum of one game, as moves change them.

use std::fmt;
use std::ops::Range;

use crate::error::Error;
use crate::game::vetting::refuse_misere;
use crate::game::{ImpartialGame, Parts};

/// A move in one summand of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SumMove<M> {
    /// The index of the summand, from 0.
    pub summand: usize,
    /// The move made there.
    pub mv: M,
}

impl<M: fmt::Display> fmt::Display for SumMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in summand {}", self.mv, self.summand)
    }
}

/// The summands that a query is about.
#[derive(Debug)]
pub struct View<'a, P> {
    pub(crate) positions: &'a [P],
    pub(crate) copies: &'a [u64],
    /// How many summands at the start are known to have no move.
    finished: usize,
}

impl<P> Clone for View<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for View<'_, P> {}

impl<'a, P: Clone> View<'a, P> {
    pub(crate) fn new(positions: &'a [P], copies: &'a [u64]) -> Self {
        Self { positions, copies, finished: 0 }
    }

    /// One position on its own.
    pub(crate) fn lone(position: &'a P) -> Self {
        Self::new(std::slice::from_ref(position), &[1])
    }

    /// The summand, if there is just one copy of just one.
    pub(crate) fn only(self) -> Option<&'a P> {
        self.positions.first().filter(|_| self.copies == [1])
    }

    /// The summands that may have a move.
    pub(crate) fn unfinished(self) -> Range<usize> {
        self.finished..self.positions.len()
    }

    /// Each summand with its number of copies.
    pub(crate) fn counted(self) -> impl Iterator<Item = (P, u64)> + Clone + 'a {
        self.positions.iter().cloned().zip(self.copies.iter().copied())
    }

    /// Every legal move, lazily and summand by summand.
    pub(crate) fn moves<G: ImpartialGame<Position = P>>(
        self,
        game: &'a G,
    ) -> impl Iterator<Item = SumMove<G::Move>> + 'a {
        self.unfinished().flat_map(move |summand| {
            game.moves(&self.positions[summand]).map(move |mv| SumMove { summand, mv })
        })
    }

    /// The same sum, for a listing that skips to a summand which any number picks.
    pub(crate) fn skipping(self, pick: u64) -> Self {
        let unfinished = self.unfinished().len().max(1) as u64;
        Self { finished: self.finished + (pick % unfinished) as usize, ..self }
    }
}

/// What a move did to a sum.
#[derive(Clone, Debug)]
pub(crate) struct Played<P> {
    pub(crate) from: P,
    pub(crate) to: Parts<P>,
}

impl<P: Clone> Played<P> {
    /// The parts that the move left, each with its number of copies.
    pub(crate) fn left(&self) -> impl Iterator<Item = (P, u64)> + '_ {
        self.to.counted().map(|(part, copies)| (part.clone(), copies))
    }
}

/// What is needed to take a move back.
#[derive(Clone, Debug)]
pub struct Undo<P> {
    summand: usize,
    /// Whether other copies of the summand were left in its place.
    had_copies: bool,
    pub(crate) played: Played<P>,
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

    fn position(&self, summand: usize) -> Result<&P, Error> {
        let positions = self.positions();
        positions.get(summand).ok_or_else(|| no_such("summand", summand, positions.len()))
    }

    /// What a move leaves, if it is legal.
    pub(crate) fn left_if_legal<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        summand: usize,
        mv: &G::Move,
    ) -> Result<Parts<P>, Error>
    where
        G::Move: PartialEq,
    {
        game.try_play(self.position(summand)?, mv)
    }

    /// What a move leaves. One that `is_listed` came from the sum itself, and needs no check.
    pub(crate) fn left_by<G: ImpartialGame<Position = P>>(
        &self,
        game: &G,
        summand: usize,
        mv: &G::Move,
        is_listed: bool,
    ) -> Result<Parts<P>, Error>
    where
        G::Move: PartialEq,
    {
        match is_listed {
            true => Ok(Parts::from_copies(game.play_copies(self.position(summand)?, mv))),
            false => self.left_if_legal(game, summand, mv),
        }
    }

    fn replace(&mut self, range: Range<usize>, parts: impl Iterator<Item = (P, u64)>) {
        let (parts, copies) = parts.unzip();
        replace_range(&mut self.positions, self.start, range.clone(), parts);
        self.start = replace_range(&mut self.copies, self.start, range, copies);
    }

    /// Puts what a move has left in the place of one copy of its summand.
    pub(crate) fn apply<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        summand: usize,
        to: Parts<P>,
    ) -> Undo<P> {
        let index = self.start + summand;
        let played = Played { from: self.positions[index].clone(), to };
        self.copies[index] -= 1;
        let had_copies = self.copies[index] > 0;
        self.replace(index + usize::from(had_copies)..index + 1, played.left());

        let unfinished = self.positions[self.start..].iter().skip(self.finished);
        self.finished += unfinished.take_while(|part| game.moves(part).next().is_none()).count();
        Undo { summand, had_copies, played }
    }

    /// Takes a move back, if what it left is still in its place.
    pub(crate) fn take_back(&mut self, undo: &Undo<P>) -> Result<(), Error>
    where
        P: Eq,
    {
        let Undo { summand, had_copies, played } = undo;
        let first = summand + usize::from(*had_copies);
        let count = played.to.counted().count();
        let view = self.view();
        let left = view.positions.iter().zip(view.copies.iter().copied()).skip(first).take(count);
        let is_in_place = first + count <= view.positions.len()
            && left.eq(played.to.counted())
            && (!had_copies || view.positions[*summand] == played.from);
        if !is_in_place {
            return Err(Error::illegal("what that move left is no longer in its place"));
        }
        if *had_copies {
            self.copies[self.start + summand] += 1;
        }
        let restored = (!had_copies).then(|| (played.from.clone(), 1));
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
