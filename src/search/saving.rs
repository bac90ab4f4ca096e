//! Writing out what a search has learned, and reading it back.
//!
//! There is no room for a second table, so saved entries are read three times: to compare them with
//! the table and take a sample, to find the entries of the sample's options, and to store them.

use std::hash::Hash;
use std::ops::ControlFlow;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::search::knowledge::{goal_of, Knowledge, VALUES};
use crate::search::shared::Shared;
use crate::search::Search;
use crate::solver::audit::{check_agrees, check_follows, is_sampled, scattered, Audit, Floor};
use crate::solver::evaluator::Evaluator;
use crate::solver::saving::{impossible_value, Loading};
use crate::store::saved::{SavedReader, SavedWriter};
use crate::support::hash::Map;

const ENGINE: &str = "Search";
/// What finding a sample again may take.
const STEPS_EACH: u64 = 256;
const STEPS_IN_ALL: u64 = 1 << 17;
const MOST_CANCELS: usize = 64;

/// The binary logarithm of the steps that it took, a position, the least value that it may have,
/// and the greater values that are ruled out. With no such list, the least is its value.
type Bound<P> = (u8, P, u32, Option<Vec<u32>>);

fn knowledge<P>((effort, _, least, ruled_out): &Bound<P>) -> Result<Knowledge, Error> {
    let is_near = |&value: &u32| value > *least && value - least < u32::BITS;
    if *least >= VALUES || *effort >= 64 || !ruled_out.iter().flatten().all(is_near) {
        return Err(impossible_value());
    }
    let Some(ruled_out) = ruled_out else {
        return Ok(Knowledge::exactly(*least));
    };
    let mut known = Knowledge::at_least(*least);
    ruled_out.iter().for_each(|&value| known.exclude(value));
    Ok(known)
}

impl From<Knowledge> for Floor {
    fn from(known: Knowledge) -> Self {
        Self { least: known.least().into(), is_exact: known.value().is_some() }
    }
}

/// Whether both can be true of one position.
fn agree(one: Knowledge, other: Knowledge) -> bool {
    let allows =
        |one: Knowledge, other: Knowledge| !other.value().is_some_and(|v| one.rules_out(v));
    allows(one, other) && allows(other, one)
}

fn knowledge_of(floor: Floor) -> Knowledge {
    match floor.is_exact {
        true => Knowledge::exactly(floor.least as u32),
        false => Knowledge::at_least(floor.least as u32),
    }
}

impl<P: Clone + Eq + Hash> Shared<P> {
    /// What the lists of values and winners of a loaded file say of a part.
    pub(super) fn loaded_knowledge(
        &self,
        game: &impl ImpartialGame<Position = P>,
        part: &P,
    ) -> Knowledge {
        knowledge_of(self.loaded.floor(game, part))
    }
}

/// Calls `visit` with the index and the length of a saved list, and with each of its entries.
fn each_bound<P: DeserializeOwned>(
    mut reader: SavedReader<'_>,
    mut visit: impl FnMut(usize, usize, Entry<P>) -> Result<(), Error>,
) -> Result<(), Error> {
    let length = reader.list()?;
    for index in 0..length {
        let bound: Bound<P> = reader.item()?;
        let known = knowledge(&bound)?;
        visit(index, length, Entry { effort: bound.0, position: bound.1, known })?;
    }
    reader.finish()
}

struct Entry<P> {
    position: P,
    known: Knowledge,
    effort: u8,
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
        writer.map(|batch| {
            self.state.shared.table.each_entry(|position, known, effort| {
                let ruled_out = || known.value().is_none().then(|| known.ruled_out_above());
                batch.offer(position, || {
                    (effort as u8, position.clone(), known.least(), ruled_out())
                })
            })
        })?;
        writer.finish()
    }

    /// Adds what [`save`](Self::save) wrote to what this search knows. As in any search, an entry
    /// that was cheap to find may have to give way to another.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let shared = &mut self.state.shared;
        shared.loaded.agenda.budget.limits = shared.limits.clone();
        shared.loaded.agenda.budget.elsewhere = shared.table.bytes();
        self.check_saved(rules, bytes)?;

        let Shared { table, loaded, limits, .. } = &mut self.state.shared;
        let (lists, reader) = open_search(&self.game, loaded, rules, bytes)?;
        lists.finish(loaded);
        table.budget = limits.memory.saturating_sub(loaded.bytes()) / 8 * 7;
        each_bound(reader, |index, length, Entry { position, known, effort }| {
            if index == 0 {
                table.expect(length, &position);
            }
            let mut access = table.access(true, &position);
            access.put(access.hash(&position), &position, known, 1 << effort);
            Ok(())
        })
    }

    /// Checks saved entries against the table, and a sample of them against the rules. A search
    /// drops entries, so one need only agree with what is left of its options.
    fn check_saved(&self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let game = &self.game;
        let Shared { table, loaded, .. } = &self.state.shared;
        let (lists, reader) = open_search(game, loaded, rules, bytes)?;
        let listed = |position: &G::Position| knowledge_of(lists.floor(position));
        table.each_entry(|position, own, _| check_agrees(agree(own, listed(position))))?;
        let mut sample: Vec<_> =
            lists.sample().iter().map(|one| (one.clone(), listed(one))).collect();
        each_bound(reader, |index, length, Entry { position, known, .. }| {
            check_agrees(agree(known, table.peek(&position)) && agree(known, listed(&position)))?;
            sample.extend(is_sampled(index, length).then_some((position, known)));
            Ok(())
        })?;

        let mut options: Map<G::Position, Knowledge> = Map::default();
        let mut audit = Audit::new(game);
        for (position, _) in scattered(&sample) {
            let parts = audit.options_of(position).into_iter().flatten().flatten();
            let keys = parts.map(|(part, _)| game.reduce(part));
            options.extend(keys.map(|key| (key.clone(), listed(&key))));
        }
        drop(lists);
        each_bound(open_search(game, loaded, rules, bytes)?.1, |_, _, entry| {
            options.entry(entry.position).and_modify(|known| known.merge(entry.known));
            Ok(())
        })?;
        let stored = |part: &G::Position| {
            options.get(&game.reduce(part.clone())).copied().unwrap_or_default().into()
        };
        let mut audit = Audit::new(game);
        for (position, known) in scattered(&sample) {
            let derived = audit.derive(position, Outcome::Loss, stored).unwrap_or_default();
            check_follows(derived.agrees((*known).into()))?;
        }
        search_again(game, &sample, &self.state.shared.limits)
    }
}

/// Other rules may lead to options that the table lacks, and those contradict nothing. So the entries
/// of a sample that are quickly found are found again.
fn search_again<G: ImpartialGame>(
    game: &G,
    sample: &[(G::Position, Knowledge)],
    limits: &Limits,
) -> Result<(), Error> {
    // A query reports only once it has listed very many options.
    let limits = Limits::new().with_memory(limits.memory / 8).with_steps(STEPS_EACH);
    let mut search =
        Search::new(game).with_limits(limits.with_progress(|_| ControlFlow::Break(())));
    let mut cancels = 0;
    for (position, known) in sample {
        match search.grundy(position) {
            Ok(value) => check_follows(!goal_of(Some(value)).is_some_and(|v| known.rules_out(v)))?,
            Err(error) => cancels += usize::from(error == Error::Cancelled),
        }
        if search.steps() > STEPS_IN_ALL || cancels > MOST_CANCELS {
            break;
        }
    }
    Ok(())
}

/// Reads the lists of values and winners, which come before the entries of the table, and merges
/// them with those that were `loaded` earlier.
fn open_search<'a, 'b, G: ImpartialGame>(
    game: &'a G,
    loaded: &Evaluator<G::Position>,
    rules: &str,
    bytes: &'b [u8],
) -> Result<(Loading<'a, G>, SavedReader<'b>), Error>
where
    G::Position: Serialize + DeserializeOwned,
{
    let mut reader = SavedReader::new(bytes, ENGINE, rules, &loaded.agenda.budget.limits)?;
    let mut lists = Loading::new(game, loaded);
    lists.read(&mut reader, Ok)?;
    if reader.version == 1 {
        lists.read_winners(&mut reader)?;
    }
    lists.merge(loaded).map(|()| (lists, reader))
}
