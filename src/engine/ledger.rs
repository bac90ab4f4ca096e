//! The front of every query. It vets the summands, uses what earlier queries have found of the same
//! sum, and asks the judge for the rest.
//!
//! Each query is about some summands *beside* a total: that of the other games of a mixed sum, or a
//! nim-heap of the value that a move is to leave.

use crate::engine::judge::{Convention, Judge, Pairs};
use crate::engine::listing::{until_error, Listing, Plan, Progress};
use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::vetting::vet_sum;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;

/// Parts that have come into a sum, or gone out of it.
#[derive(Clone)]
struct Changes<P> {
    positions: Vec<P>,
    copies: Vec<u64>,
}

impl<P: Clone + Eq> Changes<P> {
    fn new() -> Self {
        Self { positions: Vec::new(), copies: Vec::new() }
    }

    fn as_view(&self) -> View<'_, P> {
        View::new(&self.positions, &self.copies)
    }

    /// Notes a part, unless it undoes the latest of the `opposite` changes.
    fn note(&mut self, opposite: &mut Self, part: &P, copies: u64) {
        if opposite.positions.last() == Some(part) && opposite.copies.last() == Some(&copies) {
            opposite.positions.pop();
            opposite.copies.pop();
        } else {
            self.positions.push(part.clone());
            self.copies.push(copies);
        }
    }
}

/// A search for winning moves that a limit has stopped, or that has come to its end.
#[derive(Clone)]
struct Bookmark<T> {
    request: Request<T>,
    progress: Progress,
}

/// All that decides which candidates a listing of some summands tries.
#[derive(Clone, PartialEq)]
struct Request<T> {
    beside: T,
    one_is_enough: bool,
    has_total: bool,
}

/// What is known of one sum. A query after a move pays only for what the move changed.
#[derive(Clone)]
pub(crate) struct Ledger<P, V: Convention> {
    /// The total before the changes. A sum that has one has also been vetted.
    total: Option<V::Total>,
    come: Changes<P>,
    gone: Changes<P>,
    bookmark: Option<Bookmark<V::Total>>,
}

impl<P: Clone + Eq, V: Convention> Ledger<P, V> {
    pub(crate) fn new() -> Self {
        Self { total: None, come: Changes::new(), gone: Changes::new(), bookmark: None }
    }

    pub(crate) fn note_come(&mut self, part: &P, copies: u64) {
        if self.total.is_some() {
            self.come.note(&mut self.gone, part, copies);
        }
    }

    pub(crate) fn note_gone(&mut self, part: &P, copies: u64) {
        if self.total.is_some() {
            self.gone.note(&mut self.come, part, copies);
        }
    }

    pub(crate) fn drop_bookmark(&mut self) {
        self.bookmark = None;
    }

    pub(crate) fn settle(&mut self, total: Option<V::Total>) {
        self.total = total;
        self.come = Changes::new();
        self.gone = Changes::new();
    }

    /// Whether a query has only the changes to look at. Starting afresh is cheaper than many of them.
    pub(crate) fn is_current(&self, view: View<'_, P>) -> bool {
        let changes = self.come.positions.len() + self.gone.positions.len();
        self.total.is_some() && changes < view.positions.len()
    }

    /// The summands that the total does not show yet.
    pub(crate) fn unjudged<'a>(&'a self, view: View<'a, P>) -> View<'a, P> {
        if self.is_current(view) {
            return self.come.as_view();
        }
        view
    }

    /// The total of the summands that are not [`unjudged`](Self::unjudged).
    fn judged<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: &mut impl Judge<'a, G, V>,
        view: View<'_, P>,
    ) -> Result<V::Total, Error> {
        match &self.total {
            Some(total) if self.is_current(view) => {
                Ok(V::minus(total, &judge.total(self.gone.as_view().counted())?))
            }
            _ => {
                self.settle(None);
                vet_sum(judge.rules(), view.positions, V::IS_NORMAL)?;
                Ok(V::Total::default())
            }
        }
    }

    pub(crate) fn total<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: &mut impl Judge<'a, G, V>,
        view: View<'_, P>,
    ) -> Result<V::Total, Error> {
        let judged = self.judged(judge, view)?;
        let total = V::plus(&judged, &judge.total(self.unjudged(view).counted())?);
        self.settle(Some(total.clone()));
        Ok(total)
    }

    pub(crate) fn who_wins<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: &mut impl Judge<'a, G, V>,
        view: View<'_, P>,
        beside: &V::Total,
    ) -> Result<Outcome, Error> {
        let judged = self.judged(judge, view)?;
        let lone = view.only().filter(|_| V::IS_NORMAL && *beside == V::Total::default());
        if let Some(known) = lone.and_then(|lone| judge.rules().known_outcome(lone)) {
            // A lost position has the value zero.
            if known.is_loss() {
                self.settle(Some(V::Total::default()));
            }
            return Ok(known);
        }
        let parts = self.unjudged(view).counted();
        let verdict = judge.verdict(parts, &V::plus(&judged, beside), Pairs::AreInDoubt)?;
        if let Some(total) = verdict.total {
            self.settle(Some(V::plus(&judged, &total)));
        }
        Ok(verdict.outcome)
    }

    fn plan<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: &mut impl Judge<'a, G, V>,
        view: View<'_, P>,
        beside: &V::Total,
    ) -> Result<Plan<V::Total>, Error> {
        self.judged(judge, view)?;
        let pairs = view.only().and_then(|lone| judge.spares(lone, beside));
        if pairs.is_none() {
            self.total(judge, view)?;
        }
        if self.who_wins(judge, view, beside)?.is_loss() {
            return Ok(Plan::Lost);
        }
        Ok(match &self.total {
            Some(total) => Plan::Whole(V::plus(total, beside)),
            None => Plan::Beside(beside.clone(), pairs.unwrap_or(Pairs::AreInDoubt)),
        })
    }

    /// Every winning move, lazily. An error is the last item.
    pub(crate) fn all_wins<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: Result<impl Judge<'a, G, V> + 'a, Error>,
        view: View<'a, P>,
        beside: &V::Total,
    ) -> Wins<'a, G::Move>
    where
        V: 'a,
    {
        let mut listing = judge.and_then(|mut judge| {
            let plan = self.plan(&mut judge, view, beside)?;
            Ok(Listing::new(judge, view, plan, false))
        });
        Box::new(until_error(move || listing.as_mut().map_err(|error| error.clone())?.next_move()))
    }

    /// A winning move that a closed form gives where the total is out of reach.
    pub(crate) fn known_win<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        judge: &mut impl Judge<'a, G, V>,
        view: View<'_, P>,
        beside: &V::Total,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        if self.is_current(view) {
            return Ok(None);
        }
        self.judged(judge, view)?;
        judge.known_move(view, beside)
    }

    /// Goes on from the bookmark, to the first winning move if one is enough, and else to the end.
    /// Gives that move, and the number of those found.
    pub(crate) fn seek_wins<'a, G: ImpartialGame<Position = P> + 'a>(
        &mut self,
        mut judge: impl Judge<'a, G, V>,
        view: View<'a, P>,
        beside: &V::Total,
        one_is_enough: bool,
    ) -> Result<(Option<SumMove<G::Move>>, u64), Error> {
        if one_is_enough {
            if let Some(known) = self.known_win(&mut judge, view, beside)? {
                return Ok((Some(known), 1));
            }
        }
        let plan = self.plan(&mut judge, view, beside)?;
        let mut listing = Listing::new(judge, view, plan, one_is_enough);
        let request =
            Request { beside: beside.clone(), one_is_enough, has_total: self.total.is_some() };
        if let Some(mark) = self.bookmark.take().filter(|mark| mark.request == request) {
            listing.progress = mark.progress;
        }
        let end = loop {
            match listing.next_move() {
                Ok(Some(found)) if one_is_enough => return Ok((Some(found), 1)),
                Ok(Some(_)) => {}
                end => break end,
            }
        };
        let progress = listing.progress;
        self.bookmark = Some(Bookmark { request, progress });
        end.map(|_| (None, progress.found))
    }
}

/// Winning moves in a sum. An error is the last item.
pub(crate) type Wins<'a, M> = Box<dyn Iterator<Item = Result<SumMove<M>, Error>> + 'a>;

/// The position in which a limit has stopped an engine's search for winning moves, with its ledger.
#[derive(Clone)]
pub struct Paused<P, V: Convention>(pub(crate) Option<Box<(P, Ledger<P, V>)>>);

impl<P, V: Convention> std::fmt::Debug for Paused<P, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Paused").finish_non_exhaustive()
    }
}
