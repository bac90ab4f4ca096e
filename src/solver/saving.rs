//! Writing out a solver's values, and reading them back.

use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::footprint::reserve;
use crate::game::ImpartialGame;
use crate::saved::{check_agrees, damaged, ItemList, SavedReader, SavedWriter};
use crate::solver::memo::DENSE;
use crate::solver::slot::{UNKNOWN, VALUES};
use crate::solver::unpoint::position_at;
use crate::solver::{Evaluator, Solver};

const ENGINE: &str = "Solver";

/// The values of a memo, as they are stored.
pub(crate) struct StoredValues<P> {
    pub(crate) by_position: Vec<(P, u32)>,
    /// Those of the positions that have a dense index, which the memo knows only by that.
    pub(crate) by_index: Vec<(usize, u32)>,
}

impl<P: DeserializeOwned> StoredValues<P> {
    pub(crate) fn read(reader: &mut SavedReader<'_>) -> Result<Self, Error> {
        Ok(Self { by_position: reader.item()?, by_index: reader.item()? })
    }
}

impl<P: Clone + Eq + Hash + Serialize + DeserializeOwned> Evaluator<P> {
    /// Writes the two lists of [`StoredValues`].
    pub(crate) fn write_values(&self, writer: &mut SavedWriter) -> Result<(), Error> {
        let memo = &self.memo;
        let mut by_position = ItemList::default();
        let linked = memo.entries.iter().map(|(position, slot)| (position, slot));
        for (position, &value) in linked.chain(&memo.hashed).filter(|&(_, &slot)| slot < VALUES) {
            by_position.add(&(position.clone(), value));
        }
        let mut reading = 0;
        for (index, &value) in memo.slots.iter().enumerate().filter(|&(_, &slot)| slot < VALUES) {
            let position: P = position_at(memo.grid.point(index), &mut reading)
                .ok_or_else(|| Error::invalid("cannot save this type of position"))?;
            by_position.add(&(position, value));
        }
        writer.sorted(by_position)?;
        let by_index = memo.dense.iter().enumerate().filter(|&(_, &slot)| slot < VALUES);
        writer.item(&by_index.collect::<Vec<_>>())
    }

    /// Adds stored values to the memo.
    pub(crate) fn take_values(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        stored: StoredValues<P>,
    ) -> Result<(), Error> {
        let values = stored.by_position.iter().map(|entry| entry.1);
        let largest = values.chain(stored.by_index.iter().map(|entry| entry.1)).max().unwrap_or(0);
        let indices =
            stored.by_index.iter().map(|entry| entry.0.saturating_add(1)).max().unwrap_or(0);
        if largest >= VALUES || indices > DENSE {
            return Err(damaged("it has an impossible value or index"));
        }
        let elsewhere = self.expect_values(game, largest)?;
        let memo = &mut self.memo;
        let limits = &self.meter.limits;
        let fits = |slot: u32, value: u32| slot == UNKNOWN || slot == value;
        let dense_slot = |index: usize| memo.dense.get(index).copied().unwrap_or(UNKNOWN);
        check_agrees(stored.by_index.iter().all(|&(index, value)| fits(dense_slot(index), value)))?;
        check_agrees(
            stored.by_position.iter().all(|(key, value)| fits(memo.get(game, key), *value)),
        )?;

        let more = indices.saturating_sub(memo.dense.len());
        limits.allow(memo.bytes() + elsewhere + 4 * more)?;
        reserve(&mut memo.dense, more)?;
        memo.dense.resize(memo.dense.len() + more, UNKNOWN);
        for (index, value) in stored.by_index {
            memo.dense[index] = value;
        }
        for (loaded, (position, value)) in stored.by_position.into_iter().enumerate() {
            if memo.get(game, &position) == UNKNOWN {
                memo.admit(game, &position, self.solved as usize + loaded, elsewhere, limits)?;
                memo.insert(game, position, value);
            }
        }
        Ok(())
    }
}

impl<G: ImpartialGame> Solver<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// Every Grundy value that this solver has computed, as bytes for [`load`](Self::load).
    ///
    /// `rules` is your own name for the game. Change it whenever you change the rules, the type of
    /// the positions, or the hooks `split` and `dense_index`.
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
    /// [`Error::Invalid`] if a position does not read back from its serde form as itself.
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new(ENGINE, rules)?;
        self.evaluator.write_values(&mut writer)?;
        Ok(writer.finish())
    }

    /// Adds the values that [`save`](Self::save) wrote to those that this solver has. Takes O(n).
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] if the bytes are damaged, were saved under another name or by another
    /// engine, or come from a newer release. Nothing is then taken from them.
    /// [`Error::MemoryLimit`] if they hold more than the limits allow.
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut reader = SavedReader::new(bytes, ENGINE, rules)?;
        let stored = StoredValues::read(&mut reader)?;
        reader.finish()?;
        self.evaluator.take_values(&self.game, stored)
    }
}
