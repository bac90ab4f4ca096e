//! Writing out a solver's values, and reading them back.
//!
//! Data is loaded into an evaluator of its own, which takes the place of the old one only once it
//! has passed every check and holds all that the old one knew.

use std::hash::Hash;
use std::mem::size_of;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;
use crate::solver::audit::{check_agrees, check_follows, is_sampled, scattered, Audit, Floor};
use crate::solver::evaluator::Evaluator;
use crate::solver::from_point::position_at;
use crate::solver::grid::Grid;
use crate::solver::memo::Memo;
use crate::solver::slot::Slot;
use crate::solver::Solver;
use crate::store::saved::{damaged, SavedReader, SavedWriter};
use crate::support::room::{expect_entries, reserve};

const ENGINE: &str = "Solver";
/// Every saved dense index is below this.
const INDICES: usize = 1 << 26;
/// What a saved cell holds if its position has no value and is not known to be won.
const BLANK: i16 = Slot::WON.0 as i16 - 1;

impl From<Slot> for Floor {
    fn from(slot: Slot) -> Self {
        match u128::try_from(slot.0) {
            Ok(least) => Self { least, is_exact: true },
            Err(_) => Self { least: (slot == Slot::WON).into(), is_exact: false },
        }
    }
}

fn slot_of(saved: i32) -> Result<Slot, Error> {
    Some(Slot(saved)).filter(|&slot| slot >= Slot::WON).ok_or_else(impossible_value)
}

pub(crate) fn impossible_value() -> Error {
    damaged("it has an impossible value")
}

impl<P: Clone + Eq + Hash + Serialize + DeserializeOwned> Memo<P> {
    /// The indices of the cells that have a value or are known to be won.
    fn settled_cells(&self) -> impl Iterator<Item = (usize, Slot)> + '_ {
        let slots = self.cells.iter().map(|&cell| Slot(cell.into())).enumerate();
        slots.filter(|&(_, slot)| slot >= Slot::WON)
    }

    /// Calls `visit` with each position that has a value or is known to be won.
    fn each_slot(&self, mut visit: impl FnMut(P, Slot) -> Result<(), Error>) -> Result<(), Error> {
        let mut reading = 0;
        for (index, slot) in self.settled_cells() {
            let key = self.keys.get(index).cloned();
            let position = key.or_else(|| position_at(self.grid.point(index), &mut reading));
            visit(position.ok_or_else(wrong_type)?, slot)?;
        }
        let mut hashed = self.hashed.iter().filter(|&(_, &slot)| slot >= Slot::WON);
        hashed.try_for_each(|(position, &slot)| visit(position.clone(), slot))
    }

    fn write_to(&self, writer: &mut SavedWriter) -> Result<(), Error> {
        let is_bare = self.keys.is_empty() && !self.cells.is_empty();
        writer.item(&(self.grid.sides(), is_bare))?;
        if is_bare {
            self.cells.iter().try_for_each(|&cell| writer.bytes(&cell.max(BLANK).to_le_bytes()))?;
        } else {
            writer.list(self.settled_cells().count())?;
            for (index, slot) in self.settled_cells() {
                writer.entry(&(self.keys[index].clone(), slot.0))?;
            }
        }
        writer.map(|batch| {
            let mut hashed = self.hashed.iter().filter(|&(_, &slot)| slot >= Slot::WON);
            hashed.try_for_each(|(key, slot)| batch.offer(key, || (key.clone(), slot.0)))
        })?;
        let by_index =
            || self.by_index.iter().map(|slot| slot.0).enumerate().filter(|one| one.1 >= 0);
        writer.list(by_index().count())?;
        by_index().try_for_each(|entry| writer.item(&entry))
    }
}

fn wrong_type() -> Error {
    Error::unreadable("it does not fit this type of position")
}

/// Saved slots, on their way into an evaluator.
pub(crate) struct Loading<'a, G: ImpartialGame> {
    game: &'a G,
    loaded: Evaluator<G::Position>,
    sample: Vec<G::Position>,
    /// The grid of the saved table, until a position shows what its cells need.
    grid: Option<Grid>,
}

impl<'a, G: ImpartialGame> Loading<'a, G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// It may use the memory that its `target` leaves.
    pub(crate) fn new(game: &'a G, target: &Evaluator<G::Position>) -> Self {
        let mut loaded = Evaluator::new();
        loaded.agenda.budget.limits = target.agenda.budget.limits.clone();
        loaded.agenda.budget.elsewhere = target.agenda.used(&target.memo);
        Self { game, loaded, sample: Vec::new(), grid: None }
    }

    fn add(&mut self, position: &G::Position, slot: Slot) -> Result<(), Error> {
        let Evaluator { memo, agenda, .. } = &mut self.loaded;
        if let Some(grid) = self.grid.take() {
            memo.lay_out(grid, position, self.game, agenda);
        }
        let known = memo.get(position, self.game);
        check_agrees(Floor::from(known).agrees(slot.into()))?;
        // The table grows with the positions that were met, and loaded ones count as such.
        agenda.solved += 1;
        if slot > known && !memo.set_flat(position, self.game, slot) {
            memo.set(position, self.game, slot, agenda)?;
        }
        Ok(())
    }

    /// Reads the entries of a list, which `convert` turns into positions and their slots.
    fn read_entries<T: DeserializeOwned>(
        &mut self,
        length: usize,
        reader: &mut SavedReader<'_>,
        convert: impl Fn(T) -> Result<(G::Position, Slot), Error>,
    ) -> Result<(), Error> {
        for index in 0..length {
            let (position, slot) = convert(reader.item()?)?;
            self.add(&position, slot)?;
            self.sample.extend(is_sampled(index, length).then_some(position));
        }
        Ok(())
    }

    fn read_cells(&mut self, reader: &mut SavedReader<'_>, grid: Grid) -> Result<(), Error> {
        let mut reading = 0;
        let mut settled = 0;
        for index in 0..grid.volume() {
            let mut cell = [0; 2];
            reader.bytes(&mut cell)?;
            if i16::from_le_bytes(cell) != BLANK {
                let position =
                    position_at(grid.point(index), &mut reading).ok_or_else(wrong_type)?;
                self.add(&position, slot_of(i16::from_le_bytes(cell).into())?)?;
                self.sample.extend(is_sampled(settled, grid.volume()).then_some(position));
                settled += 1;
            }
        }
        Ok(())
    }

    fn add_index(&mut self, index: usize, slot: Slot) -> Result<(), Error> {
        let Evaluator { memo, agenda, .. } = &mut self.loaded;
        if index >= INDICES {
            return Err(damaged("it has an impossible index"));
        }
        let more = (index + 1).saturating_sub(memo.by_index.len());
        memo.owned += more * size_of::<Slot>();
        agenda.budget.limits.allow(agenda.used(memo))?;
        reserve(&mut memo.by_index, more)?;
        memo.by_index.resize(memo.by_index.len() + more, Slot::UNKNOWN);
        let known = std::mem::replace(&mut memo.by_index[index], slot);
        check_agrees(Floor::from(known).agrees(slot.into()))
    }

    /// Reads what [`Evaluator::write_slots`] wrote. `rename` gives a position as it is known here.
    pub(crate) fn read(
        &mut self,
        reader: &mut SavedReader<'_>,
        rename: impl Fn(G::Position) -> Result<G::Position, Error>,
    ) -> Result<(), Error> {
        let convert =
            |(position, slot): (G::Position, i32)| Ok((rename(position)?, slot_of(slot)?));
        if reader.version > 1 {
            let (sides, is_bare): (Vec<(i64, u64)>, bool) = reader.item()?;
            let grid =
                Grid::of_sides(&sides).ok_or_else(|| damaged("it has an impossible grid"))?;
            self.grid = Some(grid).filter(|_| !sides.is_empty());
            match is_bare {
                true => self.read_cells(reader, grid)?,
                false => self.read_entries(reader.list()?, reader, convert)?,
            }
        }
        let length = reader.list()?;
        // In version 1, this list had the entries of the flat table too.
        if reader.version > 1 {
            let Evaluator { memo, agenda, .. } = &mut self.loaded;
            let used = agenda.used(memo);
            expect_entries(&mut memo.hashed, length, used, &agenda.budget.limits);
        }
        self.read_entries(length, reader, convert)?;
        for _ in 0..reader.list()? {
            let (index, slot) = reader.item()?;
            self.add_index(index, slot_of(slot)?)?;
        }
        Ok(())
    }

    /// Reads the list of winners that a search had in version 1.
    pub(crate) fn read_winners(&mut self, reader: &mut SavedReader<'_>) -> Result<(), Error> {
        self.read_entries(reader.list()?, reader, |(position, is_won)| {
            Ok((position, if is_won { Slot::WON } else { Slot::LOST }))
        })
    }

    pub(crate) fn floor(&self, position: &G::Position) -> Floor {
        self.loaded.floor(self.game, position)
    }

    /// Some of the positions that have been read.
    pub(crate) fn sample(&self) -> &[G::Position] {
        &self.sample
    }

    /// Checks the sample. An evaluator keeps the entries that another rests on, so each must follow
    /// from its options.
    pub(crate) fn audit(&self, finished: Outcome) -> Result<(), Error> {
        let stored = |part: &G::Position| self.floor(part);
        // A query that is given up forgets that the positions on its line are won, but their lost
        // options still show it.
        let mut deeper = Audit::new(self.game);
        let mut recalled = |part: &G::Position| {
            let is_unknown = stored(part) == Floor::default();
            if is_unknown && self.game.known_outcome(part).is_none() {
                return deeper.derive(part, finished, stored).unwrap_or(Slot::WON.into());
            }
            stored(part)
        };
        let mut audit = Audit::new(self.game);
        scattered(&self.sample).try_for_each(|position| {
            let derived = match stored(position) == Slot::LOST.into() {
                true => audit.derive(position, finished, &mut recalled),
                false => audit.derive(position, finished, stored),
            };
            check_follows(derived.map_or(true, |derived| derived.implies(stored(position))))
        })
    }

    /// Adds all that the `target` knows, unless that contradicts what has been read.
    pub(crate) fn merge(&mut self, target: &Evaluator<G::Position>) -> Result<(), Error> {
        target.memo.each_slot(|position, slot| self.add(&position, slot))?;
        if target.memo.by_index.is_empty() {
            return Ok(());
        }
        self.loaded.memo.each_slot(|position, slot| {
            check_agrees(target.floor(self.game, &position).agrees(slot.into()))
        })?;
        let mut indexed =
            target.memo.by_index.iter().enumerate().filter(|one| *one.1 >= Slot::LOST);
        indexed.try_for_each(|(index, &slot)| self.add_index(index, slot))
    }

    /// Replaces the memo of the `target`, which must have been merged.
    pub(crate) fn finish(self, target: &mut Evaluator<G::Position>) {
        target.unwind(self.game, None);
        target.memo = self.loaded.memo;
    }
}

impl<P: Clone + Eq + Hash> Evaluator<P> {
    pub(crate) fn floor(&self, game: &impl ImpartialGame<Position = P>, position: &P) -> Floor {
        self.memo.get(position, game).into()
    }

    pub(crate) fn write_slots(&self, writer: &mut SavedWriter) -> Result<(), Error>
    where
        P: Serialize + DeserializeOwned,
    {
        self.memo.write_to(writer)
    }
}

impl<G: ImpartialGame> Solver<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// Every value and outcome that this solver has computed, as bytes for [`load`](Self::load).
    ///
    /// `rules` is your own name for the game. Change it whenever you change the rules, the type of
    /// the positions, or a hook. Saving takes O(n) time, and less memory than the solver has.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// let game = from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// });
    /// let mut solver = Solver::new(&game);
    /// solver.grundy(&1000)?;
    /// let bytes = solver.save("take up to 3")?;
    ///
    /// let mut restored = Solver::new(&game);
    /// assert!(restored.load("take up to 4", &bytes).is_err());
    /// restored.load("take up to 3", &bytes)?;
    /// assert_eq!(restored.solved().grundy(&999)?.get(), 3);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a position does not read back from its serde form as itself, which
    /// includes one that is nested more than 250 deep. [`Error::AllocationFailed`] if the system refuses
    /// the memory for the bytes.
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new(ENGINE, rules)?;
        self.evaluator.write_slots(&mut writer)?;
        writer.finish()
    }

    /// Adds the values that [`save`](Self::save) wrote to those that this solver has. Takes O(n).
    ///
    /// It checks about a thousand of them against the rules, one move deep. That finds most changes
    /// to the rules, but not one that affects only a few positions.
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] if the bytes are damaged, were saved under another name or by another
    /// engine, fail that check, or come from a newer release. [`Error::MemoryLimit`] if they do not
    /// fit within the limit beside two copies of what is solved already. After either, nothing is
    /// taken from them.
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let limits = &self.evaluator.agenda.budget.limits;
        let mut reader = SavedReader::new(bytes, ENGINE, rules, limits)?;
        let mut loading = Loading::new(&self.game, &self.evaluator);
        loading.read(&mut reader, Ok)?;
        reader.finish()?;
        loading.merge(&self.evaluator)?;
        loading.audit(Outcome::Loss)?;
        loading.finish(&mut self.evaluator);
        Ok(())
    }
}
