//! Writing out what a search has learned, and reading it back.

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::footprint::{make_room, owned_bytes};
use crate::game::ImpartialGame;
use crate::saved::{damaged, ItemList, SavedReader, SavedWriter};
use crate::search::knowledge::{Knowledge, VALUES};
use crate::search::reduced::Reduced;
use crate::search::Search;
use crate::solver::saving::StoredValues;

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
        self.state.simple.evaluator.write_values(&mut writer)?;

        let mut outcomes = ItemList::default();
        if let Some(prover) = &self.state.simple.prover {
            prover.lost.keys().for_each(|position| outcomes.add(&(position.clone(), false)));
            prover.won.keys().for_each(|position| outcomes.add(&(position.clone(), true)));
        }
        writer.sorted(outcomes)?;

        let mut bounds = ItemList::default();
        self.state.general.shared.table.each_entry(|position, known, effort| {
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
        let values = StoredValues::read(&mut reader)?;
        let outcomes: Vec<(G::Position, bool)> = reader.item()?;
        let bounds: Vec<Bound<G::Position>> = reader.item()?;
        reader.finish()?;
        let knowledge: Vec<Knowledge> = bounds.iter().map(knowledge).collect::<Result<_, _>>()?;

        self.state.simple.evaluator.take_values(&Reduced(&self.game), values)?;
        if outcomes.is_empty() && !bounds.is_empty() && self.steps() == 0 {
            // The saved search had found that the prover does not suit this game.
            self.state.simple.prover = None;
        }
        self.take_outcomes(outcomes)?;
        let entries = bounds.into_iter().zip(knowledge);
        self.take_bounds(entries.map(|((effort, position, ..), known)| (position, known, effort)));
        Ok(())
    }

    fn take_outcomes(&mut self, outcomes: Vec<(G::Position, bool)>) -> Result<(), Error> {
        let elsewhere =
            self.state.simple.evaluator.bytes() + self.state.general.shared.table.bytes();
        let Some(prover) = &mut self.state.simple.prover else {
            let known = |wins| if wins { Knowledge::at_least(1) } else { Knowledge::exactly(0) };
            self.take_bounds(
                outcomes.into_iter().map(|(position, wins)| (position, known(wins), 0)),
            );
            return Ok(());
        };
        for (position, wins) in outcomes {
            let used = prover.bytes() + elsewhere;
            let owned = owned_bytes(&position);
            let table = if wins { &mut prover.won } else { &mut prover.lost };
            make_room(table, used, &self.state.general.shared.limits)?;
            if table.insert(position, ()).is_none() {
                prover.owned += owned;
            }
        }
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
        let table = &mut self.state.general.shared.table;
        table.leave_room(self.state.simple.bytes());
        table.expect(count, typical);
        let mut access = table.access(true, typical);
        for (position, known, effort) in entries {
            access.put(access.hash(&position), &position, known, 1 << effort);
        }
    }
}
