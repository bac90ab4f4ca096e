//! The front of every query. It vets the summands, takes what it can from their ledger, and asks the
//! judge for the rest.

use crate::engine::judge::{Convention, Judge, Pairs};
use crate::engine::ledger::{Ledger, Request};
use crate::engine::listing::{until_error, Listing, Plan};
use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::vetting::vet_sum;
use crate::game::ImpartialGame;
use crate::outcome::Outcome;

/// Winning moves in a sum. An error is the last item.
pub(crate) type Wins<'a, M> = Box<dyn Iterator<Item = Result<SumMove<M>, Error>> + 'a>;

/// One query about some summands.
///
/// Most questions put them *beside* a total: that of the other games of a mixed sum, or a nim-heap
/// of the value that a move is to leave.
pub(crate) struct Query<'a, 'b, G: ImpartialGame, V: Convention, J> {
    pub(crate) judge: J,
    view: View<'a, G::Position>,
    ledger: &'b mut Ledger<G::Position, V>,
}

impl<'a, 'b, G: ImpartialGame + 'a, V: Convention + 'a, J: Judge<'a, G, V> + 'a>
    Query<'a, 'b, G, V, J>
{
    pub(crate) fn new(
        judge: J,
        view: View<'a, G::Position>,
        ledger: &'b mut Ledger<G::Position, V>,
    ) -> Result<Self, Error> {
        if !ledger.is_current(view) {
            ledger.settle(None);
            vet_sum(judge.rules(), view.positions, V::IS_NORMAL)?;
        }
        Ok(Self { judge, view, ledger })
    }

    /// The total of the summands that are not [unjudged](Ledger::unjudged).
    fn judged(&mut self) -> Result<V::Total, Error> {
        let gone = self.judge.total(self.ledger.gone.as_view().counted())?;
        Ok(self.ledger.total.as_ref().map(|total| V::minus(total, &gone)).unwrap_or_default())
    }

    pub(crate) fn whole_total(&mut self) -> Result<V::Total, Error> {
        let judged = self.judged()?;
        let total = V::plus(&judged, &self.judge.total(self.ledger.unjudged(self.view).counted())?);
        self.ledger.settle(Some(total.clone()));
        Ok(total)
    }

    pub(crate) fn who_wins(&mut self, beside: &V::Total) -> Result<Outcome, Error> {
        let lone = self.view.only().filter(|_| V::IS_NORMAL && *beside == V::Total::default());
        if let Some(known) = lone.and_then(|lone| self.judge.rules().known_outcome(lone)) {
            // A lost position has the value zero.
            if known.is_loss() {
                self.ledger.settle(Some(V::Total::default()));
            }
            return Ok(known);
        }
        let judged = self.judged()?;
        let parts = self.ledger.unjudged(self.view).counted();
        let verdict = self.judge.verdict(parts, &V::plus(&judged, beside), Pairs::AreInDoubt)?;
        if let Some(total) = verdict.total {
            self.ledger.settle(Some(V::plus(&judged, &total)));
        }
        Ok(verdict.outcome)
    }

    fn listing_plan(&mut self, beside: &V::Total) -> Result<Plan<V::Total>, Error> {
        let pairs = self.view.only().and_then(|lone| self.judge.spares(lone, beside));
        if pairs.is_none() {
            self.whole_total()?;
        }
        if self.who_wins(beside)?.is_loss() {
            return Ok(Plan::Lost);
        }
        Ok(match &self.ledger.total {
            Some(total) => Plan::Whole(V::plus(total, beside)),
            None => Plan::Beside(beside.clone(), pairs.unwrap_or(Pairs::AreInDoubt)),
        })
    }

    /// Every winning move of a query that may have failed to begin, lazily.
    pub(crate) fn all_wins(query: Result<Self, Error>, beside: &V::Total) -> Wins<'a, G::Move> {
        let mut listing = query.and_then(|mut query| {
            let plan = query.listing_plan(beside)?;
            Ok(Listing::new(query.judge, query.view, plan, false))
        });
        Box::new(until_error(move || listing.as_mut().map_err(|error| error.clone())?.next_move()))
    }

    /// A winning move that a closed form gives where the total is out of reach.
    pub(crate) fn known_win(
        &mut self,
        beside: &V::Total,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        let mut unjudged = self.ledger.unjudged(self.view).positions.iter();
        if unjudged.all(|position| self.judge.hardness(position).is_none()) {
            return Ok(None);
        }
        self.judge.known_move(self.view, beside)
    }

    /// Goes on from the bookmark, to the first winning move if one is enough, and else to the end.
    /// Gives that move, and the number of those found.
    pub(crate) fn seek_wins(
        mut self,
        beside: &V::Total,
        one_is_enough: bool,
    ) -> Result<(Option<SumMove<G::Move>>, u64), Error> {
        if one_is_enough {
            if let Some(known) = self.known_win(beside)? {
                return Ok((Some(known), 1));
            }
        }
        let plan = self.listing_plan(beside)?;
        let Self { judge, view, ledger } = self;
        let mut listing = Listing::new(judge, view, plan, one_is_enough);
        let request =
            Request { beside: beside.clone(), one_is_enough, has_total: ledger.total.is_some() };
        if let Some((_, progress)) =
            ledger.bookmark.take().filter(|(earlier, _)| *earlier == request)
        {
            listing.progress = progress;
        }
        let end = loop {
            match listing.next_move() {
                Ok(Some(found)) if one_is_enough => return Ok((Some(found), 1)),
                Ok(Some(_)) => {}
                end => break end,
            }
        };
        ledger.bookmark = Some((request, listing.progress));
        end.map(|_| (None, listing.progress.found))
    }
}
