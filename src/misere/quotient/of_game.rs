//! The misère quotient of any game with finitely many parts.
//!
//! Each part that play can reach is taken as a heap of its own, after all its options. Parts with
//! the same options share a heap, which folds symmetric boards together with no help from the game.

use std::fmt;
use std::hash::Hash;
use std::mem::size_of;

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::ledger::Paused;
use crate::engine::solved::Solved;
use crate::error::Error;
use crate::game::vetting::refuse_misere;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::misere::by_heaps::AsHeaps;
use crate::misere::census::Census;
use crate::misere::judge::{Classifier, MisereJudge};
use crate::misere::quotient::growth::{Growth, ORDER};
use crate::misere::value::MisereValue;
use crate::outcome::Outcome;
use crate::play::position_index::{Place, PositionIndex};
use crate::sum::Sum;
use crate::support::budget::Budget;
use crate::support::hash::Map;
use crate::support::room::{make_room, table_bytes};

/// The most parts that one move may leave, counting copies.
const MOST_PARTS: u128 = 1 << 16;

/// The misère quotient of a game of your own: a small table that answers for any sum of its parts.
///
/// It is to any game what a [`Quotient`](crate::misere::Quotient) is to a heap game. It covers the
/// positions that it was [extended to](Self::extend_to) and all that play can reach from them, in
/// any number of copies. It is verified exactly. As an [`Engine`] it extends itself to what it is asked,
/// and gives outcomes and winning moves but no values.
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
    /// The heap that has each list of options. It is filled when an extension begins.
    pub(super) by_options: Map<Vec<Vec<u32>>, u32>,
    /// An extension that a step limit or a cancel has stopped.
    pub(super) stopped: Option<Extension<G::Position>>,
    paused: Paused<G::Position, MisereValue>,
}

/// A part on the current line of play.
#[derive(Clone)]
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
#[derive(Clone)]
pub(super) struct Extension<P> {
    places: PositionIndex<P>,
    /// How many places have been looked at for parts that have no move.
    swept: usize,
    line: Vec<OpenPart>,
    line_bytes: usize,
    /// The depth of each part that is or was on the line.
    depths: Map<Place, usize>,
}

impl<P: Clone + Eq + Hash> Extension<P> {
    fn new() -> Self {
        Self {
            places: PositionIndex::new(),
            swept: 0,
            line: Vec::new(),
            line_bytes: 0,
            depths: Map::default(),
        }
    }

    fn heap_at(&self, heaps: &Map<P, u32>, place: Place) -> Option<u32> {
        heaps.get(self.places.position_at(place)?).copied()
    }

    fn open_part(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        budget: &mut Budget,
        place: Place,
    ) -> Result<(), Error> {
        if let Some(depth) = self.depths.get(&place) {
            return Err(Error::Cycle { length: self.line.len() - depth });
        }
        budget.elsewhere = self.line_bytes + table_bytes(&self.depths);
        let options = self.places.options_at(game, budget, place)?;
        self.depths.insert(place, self.line.len());
        let parts = options.iter().flat_map(|&option| self.places.parts_at(option));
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
        Self {
            game,
            growth: Growth::new(),
            heaps: Map::default(),
            by_options: Map::default(),
            stopped: None,
            paused: Paused(None),
        }
    }

    /// Replaces the limits, and keeps what is verified.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a quotient that you have only borrowed.
    pub fn set_limits(&mut self, limits: Limits) {
        self.growth.budget.limits = limits;
    }

    /// Sets the largest order, at most 16,384.
    #[must_use]
    pub fn with_order_limit(mut self, order: usize) -> Self {
        self.growth.order_limit = order.min(ORDER);
        self
    }

    /// The steps that all extensions have taken.
    pub fn steps(&self) -> u64 {
        self.growth.all_steps()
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
    /// It visits each part once. A part whose options have another set of elements than those of any
    /// before it costs a verification, whose time grows steeply with the order.
    pub fn extend_to(
        &mut self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Result<(), Error> {
        refuse_misere(self.game.is_misere())?;
        self.growth.begin_query();
        let mut extension = self.stopped.take();
        let result = positions.into_iter().try_for_each(|position| {
            self.game.validate(&position)?;
            for part in self.game.split(position).into_iter().collect::<Vec<_>>() {
                if !self.heaps.contains_key(&part) {
                    self.cover(extension.get_or_insert_with(Extension::new), part)?;
                }
            }
            Ok(())
        });
        if let Some(mut extension) = extension {
            // An option drops the parts that have no move, but a sum in play still holds them.
            let finished = extension.places.finished_parts(extension.swept);
            self.heaps.extend(finished.map(|position| (position.clone(), 0)));
            extension.swept = extension.places.size();
            let is_pause = matches!(result, Err(Error::StepLimit { .. } | Error::Cancelled));
            self.stopped = is_pause.then_some(extension);
        }
        result
    }

    /// Gives a heap to a part and to all that it reaches, depth first.
    fn cover(
        &mut self,
        extension: &mut Extension<G::Position>,
        part: G::Position,
    ) -> Result<(), Error> {
        if self.by_options.is_empty() {
            self.by_options = self.growth.moves.iter().cloned().zip(0..).collect();
        }
        let root = extension.places.part_place(&self.game, &self.growth.budget, part)?;
        if extension.line.first().map(|open| open.place) != Some(root) {
            extension.line.clear();
            extension.line_bytes = 0;
            extension.depths = Map::default();
            extension.open_part(&self.game, &mut self.growth.budget, root)?;
        }
        // Each turn changes the line only once it has succeeded, so that it can be taken again.
        while let Some(top) = extension.line.len().checked_sub(1) {
            let Some(&part) = extension.line[top].waiting.last() else {
                self.close_part(extension, top)?;
                continue;
            };
            if extension.heap_at(&self.heaps, part).is_none() {
                extension.open_part(&self.game, &mut self.growth.budget, part)?;
            }
            extension.line[top].waiting.pop();
        }
        Ok(())
    }

    fn close_part(
        &mut self,
        extension: &mut Extension<G::Position>,
        top: usize,
    ) -> Result<(), Error> {
        let part = &extension.line[top];
        let of_part = |(part, copies)| (extension.heap_at(&self.heaps, part), copies);
        let parts = |&option: &Place| extension.places.parts_at(option).into_iter().map(of_part);
        let options = as_heaps(part.options.iter().map(parts))?;
        let next_heap = self.growth.moves.len() as u32;
        let heap = self.by_options.get(&options).copied().unwrap_or(next_heap);
        if heap == next_heap {
            self.growth.add_heap(options.clone())?;
            self.by_options.insert(options, heap);
        }
        let used = extension.places.bytes() + table_bytes(&self.heaps);
        make_room(&mut self.heaps, used, &self.growth.budget.limits)?;
        self.heaps.extend(
            extension.places.position_at(part.place).map(|position| (position.clone(), heap)),
        );
        extension.line_bytes -= part.bytes();
        extension.line.pop();
        Ok(())
    }

    /// A read-only view of this quotient, which any number of threads can use. A position that the
    /// quotient does not cover gives [`Error::Unsolved`].
    pub fn solved(&self) -> Solved<&Self> {
        Solved::new(self)
    }

    /// The sum of `positions` over the view from [`solved`](Self::solved). Takes O(n).
    pub fn solved_sum(
        &self,
        positions: impl IntoIterator<Item = G::Position>,
    ) -> Sum<Solved<&Self>> {
        Sum::new(self.solved(), positions)
    }
}

impl<G: ImpartialGame> Engine for GameQuotient<G> {
    type Game = G;
    type Value = MisereValue;

    fn game(&self) -> &G {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.growth.budget.limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        Self::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        Self::steps(self)
    }

    fn begin_query(&mut self, positions: &[G::Position]) -> Result<(), Error> {
        self.extend_to(positions.iter().cloned())
    }

    fn judge(&mut self) -> impl Judge<'_, G, MisereValue> + '_ {
        Self::reader(self, self.growth.budget.limits.clone())
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, G, MisereValue> + '_ {
        MisereJudge::new(&self.game, self, limits)
    }

    fn paused(&mut self) -> &mut Paused<G::Position, MisereValue> {
        &mut self.paused
    }
}

impl<G: ImpartialGame> Classifier<'_, G> for &GameQuotient<G> {
    fn classify(
        &mut self,
        census: &mut Census,
        position: G::Position,
        copies: u64,
    ) -> Result<(), Error> {
        let elements = &self.growth.monoid.heaps;
        let mut count_in = |heap| census.count_in(elements[heap as usize].into(), copies.into());
        AsHeaps::Matched(&self.game, &self.heaps).each_heap(position, &mut count_in)
    }

    fn census_outcome(&mut self, census: &Census) -> Result<Outcome, Error> {
        let monoid = &self.growth.monoid;
        Ok(Outcome::win_if(!monoid.is_lost(monoid.of_census(census))))
    }
}

impl<G: ImpartialGame> fmt::Debug for GameQuotient<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameQuotient").field("order", &self.order()).finish_non_exhaustive()
    }
}
