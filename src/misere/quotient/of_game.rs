//! The misère quotient of any game with finitely many parts.
//!
//! Each part that play can reach is taken as a heap of its own, after all its options. Parts with
//! the same options share a heap, which folds symmetric boards together with no help from the game.

use std::fmt;
use std::hash::Hash;
use std::mem::size_of;

use crate::error::Error;
use crate::footprint::{make_room, table_bytes};
use crate::game::atlas::{Atlas, Place};
use crate::game::vetting::refuse_misere;
use crate::game::ImpartialGame;
use crate::hash::Map;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::misere::quotient::growth::{Growth, ORDER};
use crate::misere::solved::{Census, Classify, SolvedMisereSum};
use crate::outcome::Outcome;

/// The most parts that one move may leave, counting copies.
const MOST_PARTS: u128 = 1 << 16;

/// The misère quotient of a game of your own: a small table that answers for any sum of its parts.
///
/// It is to any game what a [`Quotient`](crate::misere::Quotient) is to a heap game. It covers the
/// positions that it was [extended to](Self::extend_to) and all that play can reach from them, in
/// any number of copies. It is verified exactly.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, misere::GameQuotient};
///
/// // Take one counter or two.
/// let mut quotient = GameQuotient::new(from_fn(|&heap: &u32, options| {
///     (1..=heap.min(2)).for_each(|take| options.push([heap - take]));
/// }));
/// quotient.extend_to([10])?;
/// assert_eq!(quotient.order(), 6);
/// assert!(quotient.solved_sum(vec![8; 1_000_000]).outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct GameQuotient<G: ImpartialGame> {
    game: G,
    pub(super) growth: Growth,
    /// The heap that stands for each part.
    pub(super) heaps: Map<G::Position, u32>,
}

/// A part on the current line of play.
struct OpenPart {
    place: Place,
    options: Vec<Place>,
    /// The parts of its options that have not been looked at.
    waiting: Vec<Place>,
}

impl OpenPart {
    fn bytes(&self) -> usize {
        2 * size_of::<Self>()
            + (self.options.capacity() + self.waiting.capacity()) * size_of::<Place>()
    }
}

/// The state of one extension.
struct Extension<P> {
    atlas: Atlas<P>,
    meter: Meter,
    line: Vec<OpenPart>,
    line_bytes: usize,
    /// The depth of each part that is or was on the line.
    depths: Map<Place, usize>,
    /// The heap that has each list of options.
    by_options: Map<Vec<Vec<u32>>, u32>,
}

impl<P: Clone + Eq + Hash> Extension<P> {
    fn heap_at(&self, heaps: &Map<P, u32>, place: Place) -> Option<u32> {
        heaps.get(self.atlas.position_at(place)?).copied()
    }

    fn open_part(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        place: Place,
    ) -> Result<(), Error> {
        if let Some(depth) = self.depths.insert(place, self.line.len()) {
            return Err(Error::Cycle { length: self.line.len() - depth });
        }
        self.atlas.elsewhere = self.line_bytes + table_bytes(&self.depths);
        let options = self.atlas.options_at(game, &mut self.meter, place)?;
        let parts = options.iter().flat_map(|&option| self.atlas.parts_at(option));
        let waiting: Vec<Place> = parts.map(|(part, _)| part).collect();
        let part = OpenPart { place, options, waiting };
        self.line_bytes += part.bytes();
        self.line.push(part);
        Ok(())
    }
}

/// Some options as sorted lists of heaps, given the heap and the copies of each of their parts.
/// A part that has no heap has no moves.
pub(super) fn as_heaps(
    options: impl Iterator<Item = impl Iterator<Item = (Option<u32>, u64)>>,
) -> Result<Vec<Vec<u32>>, Error> {
    let mut lists = Vec::new();
    for parts in options {
        let mut list = Vec::new();
        for (heap, copies) in parts.filter(|&(heap, _)| heap > Some(0)) {
            let count = list.len() as u128 + u128::from(copies);
            Error::check_size("the number of parts that a move leaves", count, MOST_PARTS)?;
            list.resize(count as usize, heap.unwrap_or(0));
        }
        list.sort_unstable();
        lists.push(list);
    }
    lists.sort_unstable();
    lists.dedup();
    Ok(lists)
}

impl<G: ImpartialGame> GameQuotient<G> {
    /// A quotient that covers no position yet, with the default [`Limits`] and an order limit of 2048.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self { game, growth: Growth::new(), heaps: Map::default() }
    }

    /// Replaces the limits, and keeps what is verified.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a quotient that you have only borrowed.
    pub fn set_limits(&mut self, limits: Limits) {
        self.growth.limits = limits;
    }

    /// Sets the largest order, at most 16,384.
    #[must_use]
    pub fn with_order_limit(mut self, order: usize) -> Self {
        self.growth.order_limit = order.min(ORDER);
        self
    }

    /// The steps that all extensions have taken.
    pub fn steps(&self) -> u64 {
        self.growth.steps
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of elements: the kinds of sum that some other sum tells apart.
    pub fn order(&self) -> usize {
        self.growth.monoid.order()
    }

    /// Extends the quotient to these positions, and to every part that play can reach from them.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] at the order limit, since a quotient may be infinite, or if a move leaves
    /// over 2^16 parts. [`Error::Cycle`], and the errors of its [`Limits`]. What was verified until
    /// then is kept.
    ///
    /// # Complexity
    ///
    /// It visits each part once. Each part with new options costs a verification, whose time grows
    /// steeply with the order.
    pub fn extend_to(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<(), Error> {
        refuse_misere(self.game.is_misere())?;
        let mut extension = Extension {
            atlas: Atlas::new(),
            meter: Meter::new(self.growth.limits.clone()),
            line: Vec::new(),
            line_bytes: 0,
            depths: Map::default(),
            by_options: self.growth.moves.iter().cloned().zip(0..).collect(),
        };
        for position in positions {
            self.game.validate(&position)?;
            for part in self.game.split(position).into_iter().collect::<Vec<_>>() {
                let place = extension.atlas.part_place(&self.game, &extension.meter, part)?;
                self.cover(&mut extension, place)?;
            }
        }
        // An option drops the parts that have no move, but a sum in play still holds them.
        for position in extension.atlas.finished_parts() {
            self.heaps.insert(position.clone(), 0);
        }
        Ok(())
    }

    /// Gives a heap to a part and to all that it reaches, depth first.
    fn cover(&mut self, extension: &mut Extension<G::Position>, root: Place) -> Result<(), Error> {
        let mut next = Some(root);
        loop {
            if let Some(part) = next.filter(|&part| extension.heap_at(&self.heaps, part).is_none())
            {
                extension.open_part(&self.game, part)?;
            }
            let Some(top) = extension.line.last_mut() else {
                return Ok(());
            };
            next = top.waiting.pop();
            if next.is_none() {
                self.close_part(extension)?;
            }
        }
    }

    fn close_part(&mut self, extension: &mut Extension<G::Position>) -> Result<(), Error> {
        let Some(part) = extension.line.pop() else {
            return Ok(());
        };
        extension.line_bytes -= part.bytes();
        let of_part = |(part, copies)| (extension.heap_at(&self.heaps, part), copies);
        let parts = |&option: &Place| extension.atlas.parts_at(option).into_iter().map(of_part);
        let options = as_heaps(part.options.iter().map(parts))?;
        let next_heap = self.growth.moves.len() as u32;
        let heap = *extension.by_options.entry(options.clone()).or_insert(next_heap);
        if heap == next_heap {
            self.growth.add_heap(options, &mut extension.meter.steps)?;
        }
        let used = extension.atlas.bytes() + table_bytes(&self.heaps);
        make_room(&mut self.heaps, used, &self.growth.limits)?;
        self.heaps.extend(
            extension.atlas.position_at(part.place).map(|position| (position.clone(), heap)),
        );
        Ok(())
    }

    /// The sum of `positions`, answered from this quotient in O(n). A position that the quotient
    /// does not cover gives [`Error::Unsolved`].
    pub fn solved_sum(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> SolvedMisereSum<'_, G, Self> {
        SolvedMisereSum::over(self, positions)
    }
}

impl<G: ImpartialGame> Classify<G> for GameQuotient<G> {
    fn ruleset(&self) -> &G {
        &self.game
    }

    fn bounds(&self) -> &Limits {
        &self.growth.limits
    }

    fn class_of(&self, part: &G::Position) -> Option<u32> {
        Some(self.growth.monoid.heaps[*self.heaps.get(part)? as usize].into())
    }

    fn outcome_of_census(&self, census: &Census) -> Result<Outcome, Error> {
        let monoid = &self.growth.monoid;
        let element =
            monoid.of_powers(census.iter().map(|(&element, &count)| (element as u16, count)));
        Ok(Outcome::win_if(!monoid.is_lost(element)))
    }
}

impl<G: ImpartialGame> fmt::Debug for GameQuotient<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameQuotient").field("order", &self.order()).finish_non_exhaustive()
    }
}
