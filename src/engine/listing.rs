//! The one loop that looks for winning moves, for every engine and both conventions.
//!
//! It goes through the summands in order, has the judge try the candidates of each, and counts every
//! trial against the limits.

use crate::engine::judge::{Aim, Candidate, Candidates, Convention, Judge, Pairs};
use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::vetting::is_closing;
use crate::game::ImpartialGame;
use crate::support::boxing::boxed_iterator;
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;

/// How many moves may lead to unsolved positions, before a read-only view gives up.
const MOST_PASSED_OVER: usize = 1 << 22;

/// How far a listing has come. One that a limit has stopped can go on from here.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    summand: usize,
    /// The candidates of that summand that have been tried.
    tried: usize,
    /// The winning moves so far, in all summands.
    pub(crate) found: u64,
    /// The moves that were passed over because they lead to unsolved positions.
    unsolved: usize,
}

/// What a listing knows of its sum.
pub(crate) enum Plan<T> {
    /// The sum is lost, so it has no winning move.
    Lost,
    /// It is won, and has this total.
    Whole(T),
    /// It is won, and is one summand beside this total.
    Beside(T, Pairs),
}

pub(crate) struct Listing<'a, G: ImpartialGame, V: Convention, J> {
    pub(crate) judge: J,
    pub(crate) progress: Progress,
    view: View<'a, G::Position>,
    plan: Plan<V::Total>,
    one_is_enough: bool,
    /// The summand that is being tried.
    open: Option<OpenSummand<'a, G::Move, V::Total>>,
    /// The summands that had no winning move. An equal one has none either.
    barren: Map<&'a G::Position, ()>,
}

struct OpenSummand<'a, M, T> {
    candidates: Candidates<'a, M>,
    rest: T,
    /// The work of one trial, in options of a small game.
    weight: usize,
    /// Whether each of its candidates so far is known to fail.
    is_barren: bool,
}

impl<'a, G: ImpartialGame + 'a, V: Convention, J: Judge<'a, G, V>> Listing<'a, G, V, J> {
    pub(crate) fn new(
        judge: J,
        view: View<'a, G::Position>,
        plan: Plan<V::Total>,
        one_is_enough: bool,
    ) -> Self {
        let progress = Progress::default();
        Self { judge, progress, view, plan, one_is_enough, open: None, barren: Map::default() }
    }

    /// The next winning move. After an error, only the progress is of any use.
    pub(crate) fn next_move(&mut self) -> Result<Option<SumMove<G::Move>>, Error> {
        self.progress.summand = self.progress.summand.max(self.view.finished);
        while let Some(position) = self.view.positions.get(self.progress.summand) {
            if self.open.is_none() && !self.open_summand(position)? {
                return Ok(None);
            }
            if let Some(mv) = self.next_in(position)? {
                return Ok(Some(SumMove { summand: self.progress.summand, mv }));
            }
            // In normal play, trying a summand again is about as quick as looking it up.
            if self.open.take().is_some_and(|open| open.is_barren) && !V::IS_NORMAL {
                self.barren.insert(position, ());
            }
            self.progress.summand += 1;
            self.progress.tried = 0;
        }
        if self.progress.unsolved > 0 {
            return Err(Error::Unsolved);
        }
        Ok(None)
    }

    /// Finds the candidates of the current summand. `false` if the sum is lost.
    fn open_summand(&mut self, position: &'a G::Position) -> Result<bool, Error> {
        self.judge.as_mut().work(1)?;
        let (rest, own) = match &self.plan {
            Plan::Lost => return Ok(false),
            Plan::Whole(whole) => {
                let own = self.judge.total(View::lone(position).counted())?;
                (V::minus(whole, &own), Some(own))
            }
            Plan::Beside(rest, _) => (rest.clone(), None),
        };
        let aim = Aim { rest, own, one_is_enough: self.one_is_enough };
        let game = self.judge.rules();
        let mut candidates = if is_closing(game, position) || self.barren.contains_key(position) {
            Box::new(std::iter::empty())
        } else {
            let all = || boxed_iterator(game.moves(position).map(Candidate::Untested));
            self.judge.shortcut(position, &aim).unwrap_or_else(all)
        };
        if let Some(last_tried) = self.progress.tried.checked_sub(1) {
            candidates.nth(last_tried);
        }
        let weight = 1 + owned_bytes(position) / 8;
        let is_barren = self.progress.tried == 0;
        self.open = Some(OpenSummand { candidates, rest: aim.rest, weight, is_barren });
        Ok(true)
    }

    /// The next winning move in the open summand.
    fn next_in(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        let Self { judge, progress, open: Some(open), .. } = self else {
            return Ok(None);
        };
        // Where the whole sum has a total, no summand has a cycle.
        let pairs = if let Plan::Beside(_, pairs) = self.plan { pairs } else { Pairs::Cancel };
        let game = judge.rules();
        for candidate in &mut open.candidates {
            let budget = judge.as_mut();
            budget.trial()?;
            let found = match candidate {
                Candidate::Failed => None,
                Candidate::Passed(mv) => Some(mv),
                Candidate::Untested(mv) => {
                    budget.work(open.weight)?;
                    if progress.tried % 1024 == 0 {
                        budget.limits.allow(game.working_bytes(position, progress.tried, None))?;
                    }
                    match judge.verdict(game.play_copies(position, &mv), &open.rest, pairs) {
                        // An engine stops at one lost option, so its view may lack the others.
                        Err(Error::Unsolved)
                            if self.one_is_enough && progress.unsolved < MOST_PASSED_OVER =>
                        {
                            progress.unsolved += 1;
                            None
                        }
                        verdict => verdict?.outcome.is_loss().then_some(mv),
                    }
                }
            };
            progress.tried = progress.tried.saturating_add(1);
            if found.is_some() {
                progress.found += 1;
                open.is_barren = false;
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// What `next` gives, until that is `None` or has been an error.
pub(crate) fn until_error<T>(
    mut next: impl FnMut() -> Result<Option<T>, Error>,
) -> impl Iterator<Item = Result<T, Error>> {
    let mut has_failed = false;
    std::iter::from_fn(move || {
        let item = if has_failed { None } else { next().transpose() }?;
        has_failed = item.is_err();
        Some(item)
    })
}

/// How many moves a listing has, or its error.
pub(crate) fn count<T>(mut moves: impl Iterator<Item = Result<T, Error>>) -> Result<u64, Error> {
    moves.try_fold(0, |count, found| found.map(|_| count + 1))
}
