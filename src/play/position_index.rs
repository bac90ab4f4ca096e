//! Numbers for whole positions, with their parts played out together.
//!
//! The Grundy value of a sum follows from those of its parts, so most engines never look at a sum.
//! The length of play and the graph of a game do not follow like that. For them, every sum that
//! play reaches is a position of its own.
//!
//! Invariant: two sums have the same number if they differ only in the order of their parts, or by
//! parts that have no move.

use std::hash::Hash;
use std::mem::size_of;
use std::ops::ControlFlow;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};
use crate::support::budget::Budget;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;
use crate::support::room::{make_room, reserve, table_bytes};

/// The number of a part or of a sum of parts.
pub(crate) type Place = u32;

/// The place of the sum of no parts.
pub(crate) const NOTHING: Place = 0;

/// Parts with their numbers of copies.
pub(crate) type Counted = Vec<(Place, u64)>;

#[derive(Clone)]
enum Indexed<P> {
    Part { position: P, has_moves: bool },
    Sum(Counted),
}

#[derive(Clone)]
pub(crate) struct PositionIndex<P> {
    entries: Vec<Indexed<P>>,
    parts: Map<P, Place>,
    sums: Map<Counted, Place>,
    /// The heap memory of the entries and of the keys.
    owned: usize,
}

/// Notes whether a position has any option.
struct Probe(bool);

impl<P> Options<P> for Probe {
    fn push_copies(&mut self, _: impl IntoIterator<Item = (P, u64)>) {
        self.0 = true;
    }

    fn is_full(&self) -> bool {
        self.0
    }
}

/// Finds the place of each option of one part, together with the rest of its sum.
struct OptionPlaces<'a, G: ImpartialGame> {
    places: &'a mut PositionIndex<G::Position>,
    game: &'a G,
    budget: &'a mut Budget,
    rest: &'a [(Place, u64)],
    visit: &'a mut dyn FnMut(Place) -> ControlFlow<()>,
    result: Result<ControlFlow<()>, Error>,
}

impl<G: ImpartialGame> Options<G::Position> for OptionPlaces<'_, G> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        if !self.is_full() {
            let place = self.places.place(self.game, self.budget, parts, self.rest);
            self.result = place.map(&mut self.visit);
        }
    }

    fn is_full(&self) -> bool {
        !matches!(self.result, Ok(ControlFlow::Continue(())))
    }
}

impl<P: Clone + Eq + Hash> PositionIndex<P> {
    pub(crate) fn new() -> Self {
        Self {
            entries: vec![Indexed::Sum(Vec::new())],
            parts: Map::default(),
            sums: Map::default(),
            owned: 0,
        }
    }

    /// The number of places so far.
    pub(crate) fn size(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Indexed<P>>()
            + table_bytes(&self.parts)
            + table_bytes(&self.sums)
            + self.owned
    }

    /// The parts that make up a place.
    pub(crate) fn parts_at(&self, place: Place) -> Counted {
        match &self.entries[place as usize] {
            Indexed::Part { .. } => vec![(place, 1)],
            Indexed::Sum(parts) => parts.clone(),
        }
    }

    /// The positions that make up a place, each with its number of copies.
    pub(crate) fn summands_at(&self, place: Place) -> impl Iterator<Item = (P, u64)> + '_ {
        let summand = |(part, copies)| Some((self.position_at(part)?.clone(), copies));
        self.parts_at(place).into_iter().filter_map(summand)
    }

    /// The position at a place, unless that is a sum.
    pub(crate) fn position_at(&self, place: Place) -> Option<&P> {
        match &self.entries[place as usize] {
            Indexed::Part { position, .. } => Some(position),
            Indexed::Sum(_) => None,
        }
    }

    /// The parts that have no move, from a place on.
    pub(crate) fn finished_parts(&self, first: usize) -> impl Iterator<Item = &P> {
        self.entries[first..].iter().filter_map(|entry| match entry {
            Indexed::Part { position, has_moves: false } => Some(position),
            _ => None,
        })
    }

    fn add_entry(&mut self, entry: Indexed<P>) -> Result<Place, Error> {
        let place = self.entries.len();
        Error::check_size("the number of positions", place as u128, (1 << 31) - 1)?;
        reserve(&mut self.entries, 1)?;
        self.entries.push(entry);
        Ok(place as Place)
    }

    /// The place of a part that is split already.
    pub(crate) fn part_place<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &Budget,
        position: P,
    ) -> Result<Place, Error> {
        if let Some(&place) = self.parts.get(&position) {
            return Ok(place);
        }
        let used = self.bytes() + budget.elsewhere;
        budget.limits.allow(used.saturating_add(game.working_bytes(&position, 0, None)))?;
        make_room(&mut self.parts, used, &budget.limits)?;
        let mut probe = Probe(false);
        game.options(&position, &mut probe);
        let part = Indexed::Part { position: position.clone(), has_moves: probe.0 };
        let place = self.add_entry(part)?;
        self.owned += 2 * owned_bytes(&position);
        self.parts.insert(position, place);
        Ok(place)
    }

    /// Sorts a sum, joins equal parts, and drops those with no move unless one stands alone.
    fn in_standard_form(&self, mut sum: Counted) -> Result<Counted, Error> {
        if matches!(sum[..], [(_, 1)]) {
            return Ok(sum);
        }
        sum.retain(|&(place, _)| {
            matches!(self.entries[place as usize], Indexed::Part { has_moves: true, .. })
        });
        sum.sort_unstable();
        let mut joined = Counted::with_capacity(sum.len());
        for (place, copies) in sum {
            match joined.last_mut() {
                Some((last, earlier)) if *last == place => {
                    let total = u128::from(*earlier) + u128::from(copies);
                    Error::check_size("the number of copies of a part", total, u64::MAX.into())?;
                    *earlier += copies;
                }
                _ => joined.push((place, copies)),
            }
        }
        Ok(joined)
    }

    fn known_place(&self, sum: &Counted) -> Option<Place> {
        match sum[..] {
            [] => Some(NOTHING),
            [(place, 1)] => Some(place),
            _ => self.sums.get(sum).copied(),
        }
    }

    /// The place of a position, if it has been met.
    pub(crate) fn find<G: ImpartialGame<Position = P>>(&self, game: &G, whole: P) -> Option<Place> {
        let parts = game.split(whole).into_iter().map(|part| Some((*self.parts.get(&part)?, 1)));
        self.known_place(&self.in_standard_form(parts.collect::<Option<_>>()?).ok()?)
    }

    /// The place of the sum of `summands` and `rest`.
    pub(crate) fn place<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        summands: impl IntoIterator<Item = (P, u64)>,
        rest: &[(Place, u64)],
    ) -> Result<Place, Error> {
        let mut sum = rest.to_vec();
        for (whole, copies) in summands.into_iter().filter(|&(_, copies)| copies > 0) {
            for part in game.split(whole) {
                budget.limits.allow(sum.len() * size_of::<(Place, u64)>())?;
                sum.push((self.part_place(game, budget, part)?, copies));
            }
        }
        budget.work(1 + sum.len())?;
        let sum = self.in_standard_form(sum)?;
        if let Some(place) = self.known_place(&sum) {
            return Ok(place);
        }
        let used = self.bytes() + budget.elsewhere;
        make_room(&mut self.sums, used, &budget.limits)?;
        let place = self.add_entry(Indexed::Sum(sum.clone()))?;
        // Two lists, each with the allocator's own record.
        self.owned += 2 * (sum.capacity() + 1) * size_of::<(Place, u64)>();
        self.sums.insert(sum, place);
        Ok(place)
    }

    /// Calls `visit` with the place of each option, until it breaks.
    pub(crate) fn each_option<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        place: Place,
        visit: &mut dyn FnMut(Place) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let parts = self.parts_at(place);
        for index in 0..parts.len() {
            let Some(position) = self.position_at(parts[index].0).cloned() else {
                continue;
            };
            let mut rest = parts.clone();
            rest[index].1 -= 1;
            rest.retain(|&(_, copies)| copies > 0);
            let result = Ok(ControlFlow::Continue(()));
            let mut sink = OptionPlaces { places: self, game, budget, rest: &rest, visit, result };
            game.options(&position, &mut sink);
            if sink.result?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The places of the options, in increasing order and each once.
    pub(crate) fn options_at<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget,
        place: Place,
    ) -> Result<Vec<Place>, Error> {
        budget.step()?;
        let most = budget.limits.memory / 16;
        let mut options = Vec::new();
        self.each_option(game, budget, place, &mut |option| {
            options.push(option);
            match options.len() > most {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        budget.limits.allow(options.len().saturating_mul(16))?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }
}
