//! The front of every normal-play query: it checks the summands, uses what closed forms and earlier
//! queries say, and asks the engine for the rest.

use crate::error::Error;
use crate::game::vetting::vet_sum;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::{Aim, Plan, Solve};
use crate::sum::summands::{Played, SumMove, View};
use crate::sum::valuer::{closed_value, has_many_moves};

/// What is known of one sum. A query after a move values only what the move changed.
#[derive(Clone)]
pub(crate) struct Account<P> {
    /// The value of the sum before `changes`. A sum that has one has also been vetted.
    value: Option<Nimber>,
    /// The parts that have come or gone since. Under XOR those are the same thing.
    changes: Vec<(P, u64)>,
}

/// Whether a closed form says that some part is won, but not what its value is.
fn has_outcome_only<G: ImpartialGame>(game: &G, position: &G::Position) -> bool {
    let is_won = |part: G::Position| {
        game.known_outcome(&part) == Some(Outcome::Win) && game.known_value(&part).is_none()
    };
    game.split(position.clone()).into_iter().any(is_won)
}

/// The greatest difficulty among the summands that pass a test, and the summand that has it.
fn hardest<G: ImpartialGame>(
    game: &G,
    view: View<'_, G::Position>,
    test: impl Fn(&G::Position) -> bool,
) -> Option<(u64, usize)> {
    let summands = view.positions.iter().enumerate().filter(|(_, position)| test(position));
    summands.map(|(summand, position)| (game.difficulty(position), summand)).max()
}

impl<P: Clone> Account<P> {
    pub(crate) fn new() -> Self {
        Self { value: None, changes: Vec::new() }
    }

    pub(crate) fn record(&mut self, played: &Played<P>) {
        if self.value.is_some() {
            self.changes.push((played.from.clone(), 1));
            self.changes.extend(played.left());
        }
    }

    /// Notes that a move was taken back. If no query has taken it in yet, it leaves no trace.
    pub(crate) fn strike(&mut self, played: &Played<P>)
    where
        P: Eq,
    {
        let earlier = self.changes.len();
        self.record(played);
        let (before, again) = self.changes.split_at(earlier);
        if before.ends_with(again) {
            self.changes.truncate(earlier - again.len());
        }
    }

    /// Begins a query for the value, which may instead be `None` once it is not `wanted`.
    fn value_unless<G: ImpartialGame<Position = P>>(
        &mut self,
        engine: &mut (impl Solve<G> + ?Sized),
        view: View<'_, P>,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        engine.start_query();
        let value = match self.value {
            // Starting afresh is cheaper than many changes, and needs no part that has gone.
            Some(old) if self.changes.len() < view.positions.len() => {
                let wanted = wanted.map(|wanted| wanted ^ old);
                engine
                    .value_unless(self.changes.iter().cloned(), wanted)?
                    .map(|change| change ^ old)
            }
            _ => {
                vet_sum(engine.rules(), view.positions)?;
                let lone = view.only().filter(|_| wanted == Some(Nimber::ZERO));
                match lone.and_then(|lone| engine.rules().known_outcome(lone)) {
                    Some(known) => wanted.filter(|_| known.is_loss()),
                    None => engine.value_unless(view.counted(), wanted)?,
                }
            }
        };
        if value.is_some() {
            self.value = value;
            self.changes.clear();
        }
        Ok(value)
    }

    pub(crate) fn grundy<G: ImpartialGame<Position = P>>(
        &mut self,
        engine: &mut (impl Solve<G> + ?Sized),
        view: View<'_, P>,
    ) -> Result<Nimber, Error> {
        self.value_unless(engine, view, None).map(Option::unwrap_or_default)
    }

    pub(crate) fn equals<G: ImpartialGame<Position = P>>(
        &mut self,
        engine: &mut (impl Solve<G> + ?Sized),
        view: View<'_, P>,
        value: Nimber,
    ) -> Result<bool, Error> {
        Ok(self.value_unless(engine, view, Some(value))? == Some(value))
    }

    /// Begins a query for the moves that leave `value`.
    pub(crate) fn plan<G: ImpartialGame<Position = P>>(
        &mut self,
        engine: &mut (impl Solve<G> + ?Sized),
        view: View<'_, P>,
        value: Nimber,
    ) -> Result<Plan, Error> {
        // A lone part is spared its own value if that is dear. Otherwise the change in value lets
        // closed forms narrow the moves down.
        if let Some(lone) = view.only() {
            let game = engine.rules();
            game.validate(lone)?;
            let has_outcome_only = value == Nimber::ZERO
                && game.known_outcome(lone).is_some()
                && game.known_value(lone).is_none();
            let parts = game.split(lone.clone()).into_iter();
            let is_dear = parts.map(|part| closed_value(game, &part)).eq([None]);
            let pairs_cancel = has_outcome_only || game.always_ends() || engine.prunes(None);
            if has_outcome_only || is_dear && engine.prunes(Some(value)) {
                return Ok(match self.value_unless(engine, view, Some(value))? {
                    Some(own) => Plan::change(own ^ value),
                    None => Plan { aim: Aim::Leave(value), one_is_enough: false, pairs_cancel },
                });
            }
        }
        Ok(Plan::change(self.grundy(engine, view)? ^ value))
    }

    /// How hard the sum is, if ruling out one value of it is much cheaper than finding its value.
    pub(crate) fn hardness<G: ImpartialGame<Position = P>>(
        &self,
        engine: &impl Solve<G>,
        view: View<'_, P>,
    ) -> Option<u64> {
        let game = engine.rules();
        let is_dear = |position: &P| {
            game.validate(position).is_ok()
                && (engine.prunes(None) && game.known_value(position).is_none()
                    || has_outcome_only(game, position))
        };
        let is_fresh = self.value.is_none() || view.positions.len() <= self.changes.len();
        is_fresh.then(|| hardest(game, view, is_dear)).flatten().map(|(difficulty, _)| difficulty)
    }

    /// A move to `value` that a closed form gives in a large summand whose own value has none.
    pub(crate) fn known_move<G: ImpartialGame<Position = P>>(
        &self,
        engine: &mut impl Solve<G>,
        view: View<'_, P>,
        value: Nimber,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        let game = engine.rules();
        if self.value.is_some() && self.changes.len() < view.positions.len() {
            return Ok(None);
        }
        vet_sum(game, view.positions)?;
        let found = hardest(game, view, |position| has_outcome_only(game, position));
        let Some((_, summand)) =
            found.filter(|&(_, summand)| has_many_moves(game, &view.positions[summand]))
        else {
            return Ok(None);
        };
        let others = view.counted().enumerate();
        let others = others
            .map(|(index, (position, copies))| (position, copies - u64::from(index == summand)));
        engine.start_query();
        let wanted = value ^ engine.value_unless(others, None)?.unwrap_or_default();
        let known = engine.rules().known_moves(&view.positions[summand], wanted);
        Ok(known.first().map(|mv| SumMove { summand, mv }))
    }

    /// One move that leaves `value`.
    pub(crate) fn move_to<G: ImpartialGame<Position = P>>(
        &mut self,
        engine: &mut impl Solve<G>,
        view: View<'_, P>,
        value: Nimber,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        if let Some(known) = self.known_move(engine, view, value)? {
            return Ok(Some(known));
        }
        let plan = Plan { one_is_enough: true, ..self.plan(engine, view, value)? };
        let first = engine.planned_moves(view, Ok(plan)).next();
        first.transpose()
    }
}

/// A winning move in one position on its own.
pub(crate) fn lone_winning_move<G: ImpartialGame>(
    engine: &mut impl Solve<G>,
    position: &G::Position,
) -> Result<Option<G::Move>, Error> {
    let found = Account::new().move_to(engine, View::lone(position), Nimber::ZERO)?;
    Ok(found.map(|found| found.mv))
}
