//! Writing out what a search has learned, and reading it back.

use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;
use crate::saved::{damaged, ItemList, SavedReader, SavedWriter};
use crate::search::knowledge::{Knowledge, VALUES};
use crate::search::shared::Shared;
use crate::search::Search;
use crate::solver::saving::{Lists, StoredSlots};

const ENGINE: &str = "Search";

/// The binary logarithm of the steps that it took, a position, the least value that it may have,
/// and the greater values that are ruled out. With no such list, the least is its value.
type Bound<P> = (u8, P, u32, Option<Vec<u32>>);

fn knowledge<P>((effort, _, least, ruled_out): &Bound<P>) -> Result<Knowledge, Error> {
    let is_near = |&value: &u32| value > *least && value - least < u32::BITS;
    if *least >= VALUES || *effort >= 64 || !ruled_out.iter().flatten().all(is_near) {
        return Err(damaged("it has an impossible value"));
    }
    let Some(ruled_out) = ruled_out else {
        return Ok(Knowledge::exactly(*least));
    };
    let mut known = Knowledge::at_least(*least);
    ruled_out.iter().for_each(|&value| known.exclude(value));
    Ok(known)
}

impl<P: Clone + Eq + Hash> Shared<P> {
    /// What the lists of values and winners of a loaded file say of a part.
    pub(super) fn loaded_knowledge(
        &self,
        game: &impl ImpartialGame<Position = P>,
        part: &P,
    ) -> Knowledge {
        match self.loaded.stored_value(game, part) {
            Some(value) => Knowledge::exactly(value.get() as u32),
            None if self.loaded.stored_outcome(game, part) == Some(Outcome::Win) => {
                Knowledge::at_least(1)
            }
            None => Knowledge::default(),
        }
    }
}

impl<G: ImpartialGame> Search<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// All that this search has learned, as bytes for [`load`](Self::load). A search that was
    /// stopped by a limit can be saved, and goes on later without repeating its finished work.
    ///
    /// It has the argument of [`Solver::save`](crate::Solver::save).
    ///
    /// # Errors
    ///
    /// Those of [`Solver::save`](crate::Solver::save).
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new(ENGINE, rules)?;
        self.state.shared.loaded.write_slots(&mut writer)?;
        let mut bounds = ItemList::default();
        self.state.shared.table.each_entry(|position, known, effort| {
            let ruled_out = known.value().is_none().then(|| known.ruled_out_above());
            bounds.add(&(effort as u8, position.clone(), known.least(), ruled_out));
        });
        writer.sorted(bounds)?;
        Ok(writer.finish())
    }

    /// Adds what [`save`](Self::save) wrote to what this search knows. As in any search, an entry
    /// that was cheap to find may have to give way to another.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut reader = SavedReader::new(bytes, ENGINE, rules)?;
        let slots = StoredSlots::read(&mut reader, Lists::WithWinners)?;
        let bounds: Vec<Bound<G::Position>> = reader.item()?;
        reader.finish()?;
        let knowledge: Vec<Knowledge> = bounds.iter().map(knowledge).collect::<Result<_, _>>()?;

        let shared = &mut self.state.shared;
        shared.loaded.agenda.meter.limits = shared.limits.clone();
        shared.loaded.agenda.elsewhere = shared.table.bytes();
        shared.loaded.take_slots(&self.game, slots)?;
        shared.table.budget = shared.limits.memory.saturating_sub(shared.loaded.bytes()) / 8 * 7;
        let entries = bounds.into_iter().zip(knowledge);
        self.take_bounds(entries.map(|((effort, position, ..), known)| (position, known, effort)));
        Ok(())
    }

    /// The entries come cheapest first, so that dearer ones replace them where they collide.
    fn take_bounds(
        &mut self,
        entries: impl ExactSizeIterator<Item = (G::Position, Knowledge, u8)>,
    ) {
        let count = entries.len();
        let mut entries = entries.peekable();
        let Some((typical, ..)) = entries.peek() else {
            return;
        };
        let table = &mut self.state.shared.table;
        table.expect(count, typical);
        let mut access = table.access(true, typical);
        for (position, known, effort) in entries {
            access.put(access.hash(&position), &position, known, 1 << effort);
        }
    }
}
