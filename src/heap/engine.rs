//! The heap table as an [`Engine`].

use crate::engine::judge::{Candidate, Candidates, Judge};
use crate::engine::ledger::Paused;
use crate::engine::normal::{NormalJudge, Reader, Valuer};
use crate::engine::queries::Engine;
use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::heap::moves::HeapMove;
use crate::heap::table::HeapTable;
use crate::limits::Limits;
use crate::nimber::Nimber;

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
        NormalJudge { game: &self.game, valuer: Reader::new(self, limits) }
    }

    fn paused(&mut self) -> &mut Paused<u128, Nimber> {
        &mut self.paused
    }
}

impl<'a> Valuer<'a, HeapGame> for Reader<'a, HeapTable> {
    fn solve(&mut self, _: &HeapGame, _: u128, _: Option<Nimber>) -> Result<Option<Nimber>, Error> {
        Err(Error::Unsolved)
    }

    fn stored(&self, _: &HeapGame, &heap: &u128) -> Option<Nimber> {
        self.engine.get(heap)
    }

    fn prunes(&self, _: Option<Nimber>) -> bool {
        false
    }

    fn moves_leaving(&self, &heap: &u128, wanted: Nimber) -> Option<Candidates<'a, HeapMove>> {
        let table = self.engine;
        // If this heap has a value, so has every smaller one.
        table.get(heap)?;
        let value = move |heap| table.get(heap).map_or(0, Nimber::get);
        // No XOR of values reaches the bound, and heap 0 has no moves.
        let heap = if wanted.get() < table.values.bound as u128 { heap } else { 0 };
        let passes = move |[a, b, c]: [u128; 3]| value(a) ^ value(b) ^ value(c) == wanted.get();
        let tries = table.game.moves_where(heap, table.period(), passes);
        Some(Box::new(tries.map(|found| found.map_or(Candidate::Failed, Candidate::Passed))))
    }
}
