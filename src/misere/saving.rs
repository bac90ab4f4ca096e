//! Writing out what a misère solver knows, and reading it back.

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::node::Id;
use crate::misere::solver::MisereSolver;
use crate::misere::sums::{tidy, Sums};
use crate::saved::{check_agrees, damaged, ItemList, SavedReader, SavedWriter};
use crate::solver::saving::{Lists, StoredSlots};

const ENGINE: &str = "MisereSolver";

impl<G: ImpartialGame> MisereSolver<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// The outcomes, canonical forms and values of sums that this solver has found, as bytes for
    /// [`load`](Self::load).
    ///
    /// It has the argument of [`Solver::save`](crate::Solver::save).
    ///
    /// # Errors
    ///
    /// Those of [`Solver::save`](crate::Solver::save).
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new(ENGINE, rules)?;
        writer.item(&self.forms.nodes.iter().map(|node| &node.options[..]).collect::<Vec<_>>())?;
        let mut positions = ItemList::default();
        for (position, id) in &self.translation.forms {
            id.iter().for_each(|&id| positions.add(&(position.clone(), id)));
        }
        writer.sorted(positions)?;
        let mut sums = ItemList::default();
        self.forms.added.iter().for_each(|(&(left, right), &sum)| sums.add(&(left, right, sum)));
        writer.sorted(sums)?;
        self.forms.sums.write_slots(&mut writer)?;
        self.outcomes.write_slots(&mut writer)?;
        Ok(writer.finish())
    }

    /// Adds what [`save`](Self::save) wrote to what this solver knows.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut reader = SavedReader::new(bytes, ENGINE, rules)?;
        let forms: Vec<Vec<Id>> = reader.item()?;
        let positions: Vec<(G::Position, Id)> = reader.item()?;
        let sums: Vec<(Id, Id, Id)> = reader.item()?;
        let lists = Lists::of_solver(&reader);
        let values: StoredSlots<Vec<Id>> = StoredSlots::read(&mut reader, lists)?;
        let has_outcomes = lists == Lists::WithWinners;
        let outcomes = has_outcomes.then(|| StoredSlots::read(&mut reader, lists)).transpose()?;
        reader.finish()?;

        // This solver may have numbered the same forms differently.
        let mut own_ids: Vec<Id> = Vec::new();
        for options in forms {
            own_ids.push(self.forms.intern(renumbered(&own_ids, &options)?)?);
        }
        let position_ids: Vec<Id> = positions.iter().map(|entry| entry.1).collect();
        let position_ids = renumbered(&own_ids, &position_ids)?;
        let sums =
            sums.into_iter().map(|(left, right, sum)| renumbered(&own_ids, &[left, right, sum]));
        let sums: Vec<Vec<Id>> = sums.collect::<Result<_, _>>()?;
        let tidied = |(sum, slot): (Vec<Id>, _)| Ok((tidy(renumbered(&own_ids, &sum)?), slot));
        let by_position =
            values.by_position.into_iter().map(tidied).collect::<Result<_, Error>>()?;

        self.translation.abandon_line();
        let agrees = |((position, _), &id): (&(G::Position, Id), &Id)| {
            self.translation.forms.get(position).map_or(true, |&known| known == Some(id))
        };
        check_agrees(positions.iter().zip(&position_ids).all(agrees))?;
        let values = StoredSlots { by_position, by_index: Vec::new() };
        self.forms.sums.take_slots(&Sums(&self.forms.nodes), values)?;
        if let Some(outcomes) = outcomes {
            self.apart().with_evaluator(|evaluator, game| evaluator.take_slots(game, outcomes))?;
        }
        for ((position, _), id) in positions.into_iter().zip(position_ids) {
            self.translation.learn(&mut self.forms, position, id)?;
        }
        sums.into_iter().try_for_each(|ids| self.forms.remember_sum(ids[0], ids[1], ids[2]))
    }
}

fn renumbered(own_ids: &[Id], stored: &[Id]) -> Result<Vec<Id>, Error> {
    let own = stored.iter().map(|&id| own_ids.get(id as usize).copied());
    own.collect::<Option<_>>().ok_or_else(|| damaged("it names a form that it does not have"))
}
