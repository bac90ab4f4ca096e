//! What a search has learned, and how a sum becomes questions about its parts.

use std::sync::atomic::Ordering::Relaxed;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::hash::Map;
use crate::nimber::Nimber;
use crate::search::knowledge::Knowledge;
use crate::search::team::Team;
use crate::search::worker::{answer, Goal, Shared};
use crate::solver::evaluator::Evaluator;

pub(super) struct State<G: ImpartialGame> {
    pub(super) shared: Shared<G::Position>,
    pub(super) dense: Evaluator<G::Position>,
    pub(super) team: Option<(usize, Team<G>)>,
    pub(super) cycle: Vec<G::Position>,
    /// The steps of the queries before the current one.
    pub(super) earlier_steps: u64,
}

impl<G: ImpartialGame> State<G> {
    pub(super) fn begin_query(&mut self) {
        self.earlier_steps += self.shared.steps.swap(0, Relaxed);
        self.dense.begin_query();
        self.cycle.clear();
    }

    /// The value of a part from the flat table, if it has an index and the table fits.
    fn dense_value(&mut self, game: &G, part: &G::Position) -> Result<Option<Nimber>, Error> {
        if !game
            .dense_index(part)
            .is_some_and(|index| index < (1 << 26).min(self.dense.limits.memory / 8))
        {
            return Ok(None);
        }
        match self.dense.part(game, part.clone()) {
            Err(Error::MemoryLimit { .. }) => Ok(None),
            result => {
                self.cycle = std::mem::take(&mut self.dense.cycle);
                result.map(Some)
            }
        }
    }

    fn ask(&mut self, game: &G, part: &G::Position, goal: Goal) -> Result<Knowledge, Error> {
        self.shared.table.leave_room(self.dense.bytes());
        let answer = match self.team {
            Some((threads, team)) => team(threads, game, &self.shared, part, goal),
            None => answer(game, &self.shared, 1, part, goal),
        };
        answer.map_err(|(error, cycle)| {
            self.cycle = cycle;
            error
        })
    }

    fn part_value(&mut self, game: &G, part: &G::Position) -> Result<Nimber, Error> {
        match self.dense_value(game, part)? {
            Some(value) => Ok(value),
            None => Ok(Nimber::new(self.ask(game, part, None)?.least().into())),
        }
    }

    /// The value of a sum but for its hardest part, and that part if there is one.
    fn all_but_hardest(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<(Nimber, Option<G::Position>), Error> {
        let (mut total, mut open) = (Nimber::ZERO, Vec::new());
        for (position, _) in summands.into_iter().filter(|summand| summand.1 % 2 == 1) {
            for part in game.split(game.reduce(position)) {
                match game.known_value(&part).or_else(|| self.dense.stored(game, &part)) {
                    Some(value) => total ^= value,
                    None => open.push(part),
                }
            }
        }
        let mut odd: Map<G::Position, bool> = Default::default();
        open.iter().for_each(|part| *odd.entry(part.clone()).or_default() ^= true);
        open.retain(|part| odd.remove(part) == Some(true));
        open.sort_by_key(|part| game.difficulty(part));
        let hardest = open.pop();
        for part in open {
            total ^= self.part_value(game, &part)?;
        }
        Ok((total, hardest))
    }

    pub(super) fn value(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<Nimber, Error> {
        let (rest, hardest) = self.all_but_hardest(game, summands)?;
        hardest.map_or(Ok(rest), |part| Ok(rest ^ self.part_value(game, &part)?))
    }

    pub(super) fn equals(
        &mut self,
        game: &G,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
        value: Nimber,
    ) -> Result<bool, Error> {
        let (rest, hardest) = self.all_but_hardest(game, summands)?;
        let wanted = u32::try_from((rest ^ value).get()).unwrap_or(u32::MAX);
        hardest.map_or(Ok(wanted == 0), |part| {
            Ok(self.ask(game, &part, Some(wanted))?.value() == Some(wanted))
        })
    }
}
