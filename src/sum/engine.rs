//! What a sum needs from the engine that values its summands.

use std::ops::Range;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::sum::query::Account;
use crate::sum::summands::{SumMove, View};

/// Something that computes normal-play Grundy values, such as a [`Solver`](crate::Solver), or a
/// mutable reference to one. Only this crate's engines implement it.
pub trait Engine: Solve<Self::Game> {
    /// The game that it solves.
    type Game: ImpartialGame;
}

/// What a move must do to its summand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    /// Change its value by XOR with this.
    Change(Nimber),
    /// Leave this value. The summand stands alone, and its own value is not needed.
    Leave(Nimber),
}

/// Which moves a listing is to find.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(crate) aim: Aim,
    /// Whether any one of them will do, so that a closed form may choose it.
    pub(crate) one_is_enough: bool,
    /// Whether equal parts that a move leaves may be dropped unseen, which is wrong for a cycle.
    pub(crate) pairs_cancel: bool,
}

impl Plan {
    /// By the mex rule, no move leaves a value as it is.
    pub(crate) const NO_MOVE: Self = Self::change(Nimber::ZERO);

    /// The summands have been valued, so what their moves leave has no cycle.
    pub(crate) const fn change(change: Nimber) -> Self {
        Self { aim: Aim::Change(change), one_is_enough: false, pairs_cancel: true }
    }

    /// The plan, and either the summands to look through or the error that prevented a plan.
    pub(crate) fn with_summands<P: Clone>(
        plan: Result<Self, Error>,
        view: View<'_, P>,
    ) -> (Self, Result<Range<usize>, Error>) {
        match plan {
            Err(error) => (Self::NO_MOVE, Err(error)),
            Ok(plan) if plan.aim == Self::NO_MOVE.aim => (plan, Ok(0..0)),
            Ok(plan) => (plan, Ok(view.unfinished())),
        }
    }
}

/// The methods of [`Engine`].
pub trait Solve<G: ImpartialGame> {
    fn rules(&self) -> &G;

    #[doc(hidden)]
    fn replace_limits(&mut self, limits: Limits);

    #[doc(hidden)]
    fn current_limits(&self) -> &Limits;

    #[doc(hidden)]
    fn steps_taken(&self) -> u64;

    /// Whether ruling this value out, or with `None` any value, costs much less than finding one.
    #[doc(hidden)]
    fn prunes(&self, _: Option<Nimber>) -> bool {
        false
    }

    #[doc(hidden)]
    fn start_query(&mut self);

    /// The value of a sum. It may instead be `None` once it is known not to be `wanted`.
    #[doc(hidden)]
    fn value_unless(
        &mut self,
        summands: impl Iterator<Item = (G::Position, u64)> + Clone,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error>;

    #[doc(hidden)]
    fn planned_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        plan: Result<Plan, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a;

    fn sum_grundy(&mut self, positions: &[G::Position], copies: &[u64]) -> Result<Nimber, Error> {
        Account::new().grundy(self, View::new(positions, copies))
    }

    fn sum_equals(
        &mut self,
        positions: &[G::Position],
        copies: &[u64],
        value: Nimber,
    ) -> Result<bool, Error> {
        Account::new().equals(self, View::new(positions, copies), value)
    }

    fn sum_moves_to<'a>(
        &'a mut self,
        positions: &'a [G::Position],
        copies: &'a [u64],
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        let view = View::new(positions, copies);
        let plan = Account::new().plan(self, view, value);
        self.planned_moves(view, plan)
    }
}

impl<E: Engine> Engine for &mut E {
    type Game = E::Game;
}

impl<G: ImpartialGame, E: Solve<G>> Solve<G> for &mut E {
    fn rules(&self) -> &G {
        E::rules(self)
    }

    fn replace_limits(&mut self, limits: Limits) {
        E::replace_limits(self, limits);
    }

    fn current_limits(&self) -> &Limits {
        E::current_limits(self)
    }

    fn steps_taken(&self) -> u64 {
        E::steps_taken(self)
    }

    fn prunes(&self, value: Option<Nimber>) -> bool {
        E::prunes(self, value)
    }

    fn start_query(&mut self) {
        E::start_query(self);
    }

    fn value_unless(
        &mut self,
        summands: impl Iterator<Item = (G::Position, u64)> + Clone,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        E::value_unless(self, summands, wanted)
    }

    fn planned_moves<'a>(
        &'a mut self,
        view: View<'a, G::Position>,
        plan: Result<Plan, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a,
    {
        E::planned_moves(self, view, plan)
    }
}
