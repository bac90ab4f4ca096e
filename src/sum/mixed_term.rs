//! One game of a sum of different games, with its type forgotten.

use std::any::Any;
use std::fmt::Debug;

use crate::engine::interface::{Engine, MoveOf, PositionOf, TotalOf};
use crate::engine::judge::{Convention, Judge};
use crate::engine::ledger::Ledger;
use crate::engine::query::Query;
use crate::engine::view::SumMove;
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::play::playable::Playable;
use crate::sum::mixed_move::{default_words, MixedMove, MixedUndo};
use crate::sum::of_one_game::Sum;
use crate::support::boxing::boxed_iterator;

/// Winning moves of any term. An error is the last item.
pub(crate) type MixedWins<'a> = Box<dyn Iterator<Item = Result<MixedMove, Error>> + 'a>;

/// A [`Sum`] whose type is forgotten. `term` is its index, for the moves that it gives, and `beside`
/// is the total of the other terms.
pub trait Term<V: Convention>: Debug + Send {
    fn summands(&self) -> &dyn Any;
    fn counts(&self) -> &[u64];
    fn boxed_parts(&self) -> Box<dyn Any + Send>;
    fn has_misere_built_in(&self) -> bool;
    fn limit(&mut self, edit: &mut dyn FnMut(Limits) -> Limits);
    fn spent(&self) -> u64;

    fn legal(&self, term: usize) -> Box<dyn Iterator<Item = MixedMove> + '_>;
    fn some_legal(&self, term: usize, pick: u64, most: usize) -> Vec<MixedMove>;
    fn play_mixed(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error>;
    fn undo_mixed(&mut self, undo: &MixedUndo) -> Result<(), Error>;
    fn suppose_mixed(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error>;
    fn retract_mixed(&mut self, mv: &MixedMove, undo: &MixedUndo) -> Result<(), Error>;

    /// How hard the term is, if a verdict on it is much cheaper than its total.
    fn term_hardness(&mut self) -> Option<u64>;
    fn term_total(&mut self) -> Result<V::Total, Error>;
    fn term_outcome(&mut self, beside: &V::Total) -> Result<Outcome, Error>;
    fn recalled_total(&self) -> Result<V::Total, Error>;
    fn recalled_outcome(&self, beside: &V::Total) -> Result<Outcome, Error>;
    fn closed_win(&mut self, term: usize, beside: &V::Total) -> Result<Option<MixedMove>, Error>;
    fn first_win(&mut self, term: usize, beside: &V::Total) -> Result<Option<MixedMove>, Error>;
    fn count_wins(&mut self, beside: &V::Total) -> Result<u64, Error>;
    fn every_win(&mut self, term: usize, beside: &V::Total) -> MixedWins<'_>;
}

/// How the moves of a game print.
fn words_of<G: ImpartialGame>(game: &G) -> fn(&G::Move) -> String
where
    G::Position: Any + Debug,
    G::Move: Any + Debug,
{
    game.move_words().unwrap_or(default_words::<G::Position, G::Move>)
}

/// Makes the moves of a game those of a term.
fn as_mixed<M>(words: fn(&M) -> String, term: usize) -> impl Fn(SumMove<M>) -> MixedMove
where
    M: Any + Debug + PartialEq + Send + Sync,
{
    move |found| MixedMove::in_term(term, found, words)
}

impl<E: Engine + Send> Term<E::Value> for Sum<E>
where
    PositionOf<E>: Any + Debug + Send,
    MoveOf<E>: Any + Debug + PartialEq + Send + Sync,
{
    fn summands(&self) -> &dyn Any {
        &self.summands
    }

    fn counts(&self) -> &[u64] {
        self.copies()
    }

    fn boxed_parts(&self) -> Box<dyn Any + Send> {
        Box::new(self.to_parts())
    }

    fn has_misere_built_in(&self) -> bool {
        self.game().is_misere()
    }

    fn limit(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.engine.set_limits(edit(self.engine.limits()));
    }

    fn spent(&self) -> u64 {
        self.steps()
    }

    fn legal(&self, term: usize) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        boxed_iterator(self.moves().map(as_mixed(words_of(self.game()), term)))
    }

    fn some_legal(&self, term: usize, pick: u64, most: usize) -> Vec<MixedMove> {
        self.sample(pick, most).into_iter().map(as_mixed(words_of(self.game()), term)).collect()
    }

    fn play_mixed(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error> {
        Ok(MixedUndo::new(mv.term(), self.play_in(mv.summand(), mv.typed()?)?))
    }

    fn undo_mixed(&mut self, undo: &MixedUndo) -> Result<(), Error> {
        self.take_back(undo.typed()?)
    }

    fn suppose_mixed(&mut self, mv: &MixedMove) -> Result<MixedUndo, Error> {
        Ok(MixedUndo::new(mv.term(), self.suppose(mv.summand(), mv.typed()?)?))
    }

    fn retract_mixed(&mut self, mv: &MixedMove, undo: &MixedUndo) -> Result<(), Error> {
        self.retract(mv.summand(), undo.typed()?)
    }

    fn term_hardness(&mut self) -> Option<u64> {
        let view = self.ledger.unjudged(self.summands.view());
        let judge = self.engine.judge();
        view.positions.iter().filter_map(|position| judge.hardness(position)).max()
    }

    fn term_total(&mut self) -> Result<TotalOf<E>, Error> {
        self.query()?.whole_total()
    }

    fn term_outcome(&mut self, beside: &TotalOf<E>) -> Result<Outcome, Error> {
        self.query()?.who_wins(beside)
    }

    fn recalled_total(&self) -> Result<TotalOf<E>, Error> {
        let reader = self.engine.reader(self.engine.limits());
        Query::new(reader, self.summands.view(), &mut Ledger::new())?.whole_total()
    }

    fn recalled_outcome(&self, beside: &TotalOf<E>) -> Result<Outcome, Error> {
        self.known_beside(beside)
    }

    fn closed_win(&mut self, term: usize, beside: &TotalOf<E>) -> Result<Option<MixedMove>, Error> {
        let found = self.query()?.known_win(beside)?;
        Ok(found.map(as_mixed(words_of(self.game()), term)))
    }

    fn first_win(&mut self, term: usize, beside: &TotalOf<E>) -> Result<Option<MixedMove>, Error> {
        let (found, _) = self.query()?.seek_wins(beside, true)?;
        Ok(found.map(as_mixed(words_of(self.game()), term)))
    }

    fn count_wins(&mut self, beside: &TotalOf<E>) -> Result<u64, Error> {
        Ok(self.query()?.seek_wins(beside, false)?.1)
    }

    fn every_win(&mut self, term: usize, beside: &TotalOf<E>) -> MixedWins<'_> {
        let mixed = as_mixed(words_of(self.game()), term);
        Box::new(Query::all_wins(self.query(), beside).map(move |found| found.map(&mixed)))
    }
}
