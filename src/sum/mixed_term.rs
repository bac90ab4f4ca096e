//! One game of a sum of different games, with its type forgotten.

use std::any::Any;
use std::fmt::Debug;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::sum::engine::Engine;
use crate::sum::many::{MoveOf, PositionOf, Sum};
use crate::sum::mixed_move::{MixedMove, MixedUndo, Moves};
use crate::sum::playable::Board;

/// A [`Sum`] whose type is forgotten. `term` is its index, for the moves that it makes.
pub(super) trait MixedTerm: Debug {
    fn summands(&self) -> &dyn Any;
    fn counts(&self) -> &[u64];
    fn is_misere(&self) -> bool;
    fn is_finished(&self) -> bool;
    fn limit(&mut self, edit: &mut dyn FnMut(Limits) -> Limits);
    fn spent(&self) -> u64;
    fn hardness(&self) -> Option<u64>;
    fn value(&mut self) -> Result<Nimber, Error>;
    fn equals(&mut self, value: Nimber) -> Result<bool, Error>;
    fn legal(&self, term: usize, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_>;
    fn known_move(&mut self, term: usize, value: Nimber) -> Result<Option<MixedMove>, Error>;
    fn move_to(&mut self, term: usize, value: Nimber) -> Result<Option<MixedMove>, Error>;
    fn all_moves_to(&mut self, term: usize, value: Nimber) -> Moves<'_>;
    fn make_mixed(&mut self, mv: &MixedMove, is_listed: bool) -> Result<MixedUndo, Error>;
    fn undo_mixed(&mut self, undo: &MixedUndo) -> Result<(), Error>;
}

impl<E: Engine> MixedTerm for Sum<E>
where
    PositionOf<E>: Any + Debug,
    MoveOf<E>: Any + Debug + PartialEq,
{
    fn summands(&self) -> &dyn Any {
        &self.summands
    }

    fn counts(&self) -> &[u64] {
        self.copies()
    }

    fn is_misere(&self) -> bool {
        self.game().is_misere()
    }

    fn is_finished(&self) -> bool {
        self.moves().next().is_none()
    }

    fn limit(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.edit_limits(edit);
    }

    fn spent(&self) -> u64 {
        self.steps()
    }

    fn hardness(&self) -> Option<u64> {
        self.account.hardness(&self.engine, self.summands.view())
    }

    fn value(&mut self) -> Result<Nimber, Error> {
        self.grundy()
    }

    fn equals(&mut self, value: Nimber) -> Result<bool, Error> {
        self.account.equals(&mut self.engine, self.summands.view(), value)
    }

    fn legal(&self, term: usize, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        Box::new(self.moves_from(pick).map(move |found| MixedMove::in_term(term, found)))
    }

    fn known_move(&mut self, term: usize, value: Nimber) -> Result<Option<MixedMove>, Error> {
        let found = self.account.known_move(&mut self.engine, self.summands.view(), value)?;
        Ok(found.map(|found| MixedMove::in_term(term, found)))
    }

    fn move_to(&mut self, term: usize, value: Nimber) -> Result<Option<MixedMove>, Error> {
        let found = self.account.move_to(&mut self.engine, self.summands.view(), value)?;
        Ok(found.map(|found| MixedMove::in_term(term, found)))
    }

    fn all_moves_to(&mut self, term: usize, value: Nimber) -> Moves<'_> {
        Box::new(self.moves_to(value).map(move |found| Ok(MixedMove::in_term(term, found?))))
    }

    fn make_mixed(&mut self, mv: &MixedMove, is_listed: bool) -> Result<MixedUndo, Error> {
        let left = self.summands.left_by(self.game(), mv.summand(), mv.typed()?, is_listed)?;
        Ok(MixedUndo::new(mv.term(), self.apply(mv.summand(), left)))
    }

    fn undo_mixed(&mut self, undo: &MixedUndo) -> Result<(), Error> {
        self.take_back(undo.typed()?)
    }
}
