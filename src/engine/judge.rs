//! What an engine must do for itself: say who wins some parts beside the rest of a sum.

use std::fmt::Display;

use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;
use crate::support::budget::Budget;

/// Normal or misère play, named by the type of its values.
pub trait Convention: Copy + Display {
    /// All that the outcome of a sum depends on. Totals form a group, whose identity is the default.
    type Total: Clone + Default + PartialEq + Send + Sync;

    const IS_NORMAL: bool;

    fn plus(total: &Self::Total, more: &Self::Total) -> Self::Total;

    fn minus(total: &Self::Total, less: &Self::Total) -> Self::Total;

    fn number(self) -> u128;
}

/// What to do with two equal parts. They cancel in normal play only if they have no cycle.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairs {
    Cancel,
    /// They are solved, unless the game says that it always ends.
    AreInDoubt,
}

/// Who wins, and the total of the parts that were judged if that was found on the way.
pub struct Verdict<T> {
    pub(crate) outcome: Outcome,
    pub(crate) total: Option<T>,
}

/// One thing to try, in the search for a winning move.
pub enum Candidate<M> {
    /// A move that must be judged.
    Untested(M),
    /// A move that is known to win.
    Passed(M),
    /// A move that is known not to. It is reported so that the work is counted.
    Failed,
}

pub(crate) type Candidates<'a, M> = Box<dyn Iterator<Item = Candidate<M>> + 'a>;

/// The place of one summand in a sum that is won.
pub struct Aim<T> {
    /// The total of everything else.
    pub(crate) rest: T,
    /// Its own total, unless it was spared that.
    pub(crate) own: Option<T>,
    /// Whether any one winning move will do, so that a closed form may choose it.
    pub(crate) one_is_enough: bool,
}

/// An engine at work on one query. It holds the rules apart from its tables, so that moves can be
/// listed while the tables grow.
pub trait Judge<'a, G: ImpartialGame + 'a, V: Convention>: AsMut<Budget> {
    fn rules(&self) -> &'a G;

    fn total(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<V::Total, Error>;

    /// Who wins `parts` beside `rest`. A judge that prunes does not need their total for that.
    fn verdict(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
        rest: &V::Total,
        pairs: Pairs,
    ) -> Result<Verdict<V::Total>, Error>;

    fn value_of(&mut self, total: &V::Total) -> Result<V, Error>;

    /// Whether the winning moves of a lone summand are better found without its total. If so, it
    /// says what to do with the pairs that those moves leave.
    fn spares(&self, _: &G::Position, _rest: &V::Total) -> Option<Pairs> {
        None
    }

    /// The moves worth trying in a summand, in order, if those are not simply all its moves.
    fn shortcut(
        &self,
        position: &'a G::Position,
        aim: &Aim<V::Total>,
    ) -> Option<Candidates<'a, G::Move>>;

    /// How hard a position is, if a verdict on it is much cheaper than its total.
    fn hardness(&self, _: &G::Position) -> Option<u64> {
        None
    }

    /// A winning move that a closed form gives in a summand whose total is out of reach.
    fn known_move(
        &mut self,
        _: View<'_, G::Position>,
        _: &V::Total,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        Ok(None)
    }
}
