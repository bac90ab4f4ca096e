//! Writing out a solver's values, and reading them back.

use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::footprint::reserve;
use crate::game::ImpartialGame;
use crate::saved::{check_agrees, damaged, ItemList, SavedReader, SavedWriter};
use crate::solver::evaluator::Evaluator;
use crate::solver::slot::Slot;
use crate::solver::unpoint::position_at;
use crate::solver::Solver;

const ENGINE: &str = "Solver";
/// Every saved dense index is below this.
const INDICES: usize = 1 << 26;

/// Which lists some saved data has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lists {
    ValuesOnly,
    WithWinners,
}

impl Lists {
    /// Those of a solver, which knew no winner without its value in version 1.
    pub(crate) fn of_solver(reader: &SavedReader<'_>) -> Self {
        if reader.version == 1 {
            Self::ValuesOnly
        } else {
            Self::WithWinners
        }
    }
}

/// The slots of a memo, as they are stored.
pub(crate) struct StoredSlots<P> {
    pub(crate) by_position: Vec<(P, Slot)>,
    /// Version 1 kept only the dense index of a position that had one.
    pub(crate) by_index: Vec<(usize, Slot)>,
}

fn slots_of<K>(values: Vec<(K, u32)>) -> Result<Vec<(K, Slot)>, Error> {
    let slots = values.into_iter().map(|(key, value)| Some((key, Slot(value.try_into().ok()?))));
    slots.collect::<Option<_>>().ok_or_else(|| damaged("it has an impossible value"))
}

impl<P: DeserializeOwned> StoredSlots<P> {
    pub(crate) fn read(reader: &mut SavedReader<'_>, lists: Lists) -> Result<Self, Error> {
        let mut by_position = slots_of(reader.item()?)?;
        let by_index = slots_of(reader.item()?)?;
        if by_index.iter().any(|&(index, _)| index >= INDICES) {
            return Err(damaged("it has an impossible index"));
        }
        if lists == Lists::WithWinners {
            let winners: Vec<(P, bool)> = reader.item()?;
            let slot = |is_won| if is_won { Slot::WON } else { Slot::LOST };
            by_position
                .extend(winners.into_iter().map(|(position, is_won)| (position, slot(is_won))));
        }
        Ok(Self { by_position, by_index })
    }
}

/// Whether both slots can be true of one position.
fn are_compatible(one: Slot, other: Slot) -> bool {
    let (less, more) = if one < other { (one, other) } else { (other, one) };
    less < Slot::WON || less == more || less == Slot::WON && more != Slot::LOST
}

impl<P: Clone + Eq + Hash + Serialize + DeserializeOwned> Evaluator<P> {
    /// Calls `visit` with each position that has a value or is known to be won.
    fn each_slot(&self, mut visit: impl FnMut(&P, Slot)) -> Result<(), Error> {
        let memo = &self.memo;
        for (position, &slot) in memo.hashed.iter().filter(|&(_, &slot)| slot >= Slot::WON) {
            visit(position, slot);
        }
        let mut reading = 0;
        let flat = memo.cells.iter().map(|&cell| Slot(cell.into())).enumerate();
        for (index, slot) in flat.filter(|&(_, slot)| slot >= Slot::WON) {
            if let Some(key) = memo.keys.get(index) {
                visit(key, slot);
                continue;
            }
            let position = position_at(memo.grid.point(index), &mut reading)
                .ok_or_else(|| Error::invalid("cannot save this type of position"))?;
            visit(&position, slot);
        }
        Ok(())
    }

    /// Writes the lists of values by position, of values by index, and of winners.
    pub(crate) fn write_slots(&self, writer: &mut SavedWriter) -> Result<(), Error> {
        let mut values = ItemList::default();
        let mut winners = ItemList::default();
        self.each_slot(|position, slot| match u32::try_from(slot.0) {
            Ok(value) => values.add(&(position.clone(), value)),
            Err(_) => winners.add(&(position.clone(), true)),
        })?;
        writer.sorted(values)?;
        let by_index = self.memo.by_index.iter().map(|slot| slot.0).enumerate();
        writer.item(&by_index.filter(|&(_, value)| value >= 0).collect::<Vec<_>>())?;
        writer.sorted(winners)
    }

    /// Adds stored slots to the memo, unless one contradicts it.
    pub(crate) fn take_slots(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        stored: StoredSlots<P>,
    ) -> Result<(), Error> {
        self.unwind(game, None);
        let own = |position: &P| self.memo.get(position, game);
        check_agrees(stored.by_position.iter().all(|(key, slot)| are_compatible(own(key), *slot)))?;
        self.take_indices(game, &stored.by_index)?;

        // The table grows with the positions that were met, and loaded ones count as such.
        let solved = self.agenda.solved;
        let result = stored.by_position.into_iter().try_for_each(|(position, slot)| {
            self.agenda.solved += 1;
            if slot <= self.memo.get(&position, game) {
                return Ok(());
            }
            self.memo.set(&position, game, slot, &self.agenda)
        });
        self.agenda.solved = solved;
        result
    }

    fn take_indices(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        stored: &[(usize, Slot)],
    ) -> Result<(), Error> {
        let Some(last) = stored.iter().map(|&(index, _)| index).max() else {
            return Ok(());
        };
        let old = self.memo.by_index.len();
        let length = old.max(last + 1);
        self.agenda.meter.limits.allow(self.agenda.used(&self.memo) + 4 * length)?;
        let mut slots = Vec::new();
        reserve(&mut slots, length)?;
        slots.extend(&self.memo.by_index);
        slots.resize(length, Slot::UNKNOWN);

        let mut agrees = true;
        for &(index, slot) in stored {
            agrees &= are_compatible(std::mem::replace(&mut slots[index], slot), slot);
        }
        self.each_slot(|position, own| {
            let loaded = game.dense_index(position).and_then(|index| slots.get(index));
            agrees &= loaded.map_or(true, |&slot| are_compatible(own, slot));
        })?;
        check_agrees(agrees)?;
        self.memo.owned += 4 * (length - old);
        self.memo.by_index = slots;
        Ok(())
    }
}

impl<G: ImpartialGame> Solver<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// Every value and outcome that this solver has computed, as bytes for [`load`](Self::load).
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
        self.evaluator.write_slots(&mut writer)?;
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
        let lists = Lists::of_solver(&reader);
        let stored = StoredSlots::read(&mut reader, lists)?;
        reader.finish()?;
        self.evaluator.take_slots(&self.game, stored)
    }
}
