//! The heap table as an [`Engine`].

use crate::engine::interface::Engine;
use crate::engine::judge::{Aim, Candidate, Candidates, Judge, Pairs, Verdict};
use crate::engine::ledger::Paused;
use crate::engine::normal::Reader;
use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::moves::HeapMove;
use crate::heap::table::HeapTable;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::support::boxing::boxed_iterator;

impl Engine for HeapTable {
    type Game = HeapGame;
    type Value = Nimber;

    fn game(&self) -> &HeapGame {
        &self.game
    }

    fn limits(&self) -> Limits {
        self.limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        Self::set_limits(self, limits);
    }

    fn steps(&self) -> u64 {
        Self::steps(self)
    }

    fn begin_query(&mut self, heaps: &[u128]) -> Result<(), Error> {
        // Once the largest heap has its value, the judge has only to look things up.
        heaps.iter().max().map_or(Ok(()), |largest| self.grundy(largest).map(drop))
    }

    fn judge(&mut self) -> impl Judge<'_, HeapGame, Nimber> + '_ {
        Self::reader(self, self.limits.clone())
    }

    fn reader(&self, limits: Limits) -> impl Judge<'_, HeapGame, Nimber> + '_ {
        Reader::new(self, limits)
    }

    fn paused(&mut self) -> &mut Paused<u128, Nimber> {
        &mut self.paused
    }
}

/// A table has no closed forms to ask and nothing to prune, so it needs little of the usual judge.
impl<'a> Judge<'a, HeapGame, Nimber> for Reader<'a, HeapTable> {
    fn rules(&self) -> &'a HeapGame {
        &self.engine.game
    }

    fn total(&mut self, heaps: impl IntoIterator<Item = (u128, u64)>) -> Result<Nimber, Error> {
        let mut total = Nimber::ZERO;
        for (heap, copies) in heaps {
            total ^= self.engine.get(heap).ok_or(Error::Unsolved)?.times(copies);
        }
        Ok(total)
    }

    fn verdict(
        &mut self,
        heaps: impl IntoIterator<Item = (u128, u64)>,
        &rest: &Nimber,
        _: Pairs,
    ) -> Result<Verdict<Nimber>, Error> {
        let total = self.total(heaps)?;
        Ok(Verdict { outcome: (total ^ rest).outcome(), total: Some(total) })
    }

    fn value_of(&mut self, &total: &Nimber) -> Result<Nimber, Error> {
        Ok(total)
    }

    /// The heap has a value, and so has every smaller one.
    fn shortcut(&self, &heap: &u128, aim: &Aim<Nimber>) -> Option<Candidates<'a, HeapMove>> {
        let table = self.engine;
        let wanted = aim.rest.get();
        let value = move |heap| table.get(heap).map_or(0, Nimber::get);
        // No XOR of values reaches the bound, and heap 0 has no moves.
        let heap = if wanted < table.values.bound as u128 { heap } else { 0 };
        let passes = move |[a, b, c]: [u128; 3]| value(a) ^ value(b) ^ value(c) == wanted;
        let tries = table.game.moves_where(heap, table.period(), passes);
        Some(boxed_iterator(tries.map(|found| found.map_or(Candidate::Failed, Candidate::Passed))))
    }
}
