//! Normal play for any engine that can value one part: the value of a sum, and its moves.
//!
//! By the Sprague-Grundy theorem the value of a sum is the XOR of its parts' values. So a move
//! changes the value of a sum exactly as it changes that of its own summand.

use crate::error::Error;
use crate::footprint::owned_bytes;
use crate::game::known::{KnownMoves, FEW_MOVES};
use crate::game::ImpartialGame;
use crate::hash::Map;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::engine::{Aim, Plan};
use crate::sum::summands::{SumMove, View};
use crate::sum::trials::{passing_moves, Candidate};

/// What an engine must do for itself.
pub(crate) trait Valuer<G: ImpartialGame>: AsMut<Meter> {
    /// What the engine takes in place of a position, before splitting it.
    fn reduce(&self, _: &G, position: G::Position) -> G::Position {
        position
    }

    /// The value of a part, if that costs no more than a look-up.
    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber>;

    /// The value of a part. It may instead be `None` once it is known not to be `wanted`.
    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error>;
}

/// The value of a part from its closed forms.
#[inline]
pub(crate) fn closed_value<G: ImpartialGame>(game: &G, part: &G::Position) -> Option<Nimber> {
    let is_lost = || game.known_outcome(part) == Some(Outcome::Loss);
    game.known_value(part).or_else(|| is_lost().then_some(Nimber::ZERO))
}

/// Drops each pair of equal parts.
fn cancel_pairs<P: Clone + Eq + std::hash::Hash>(parts: &mut Vec<P>) {
    let mut is_odd: Map<P, bool> = Map::default();
    for part in parts.iter() {
        *is_odd.entry(part.clone()).or_default() ^= true;
    }
    parts.retain(|part| is_odd.remove(part) == Some(true));
}

/// The value of a sum, or `None` once it is known not to be `wanted`.
///
/// Only the hardest part can be spared its value. `pairs_cancel` says whether equal parts may be
/// dropped unseen, which is wrong if they have a cycle.
#[inline]
pub(crate) fn sum_value<G: ImpartialGame>(
    valuer: &mut impl Valuer<G>,
    game: &G,
    summands: impl IntoIterator<Item = (G::Position, u64)>,
    wanted: Option<Nimber>,
    pairs_cancel: bool,
) -> Result<Option<Nimber>, Error> {
    let mut total = Nimber::ZERO;
    let mut open = Vec::new();
    for (position, copies) in summands {
        let is_odd = copies % 2 == 1;
        if copies == 0 || !is_odd && pairs_cancel {
            continue;
        }
        for part in game.split(valuer.reduce(game, position)) {
            match closed_value(game, &part).or_else(|| valuer.stored(game, &part)) {
                Some(value) => total ^= value.times(copies),
                None if is_odd => open.push(part),
                None => drop(valuer.solve(game, part, None)?),
            }
        }
    }
    if open.is_empty() {
        return Ok(Some(total));
    }
    solve_open(valuer, game, open, total, wanted, pairs_cancel)
}

/// Ends [`sum_value`], whose settled parts add up to `total`. It stands apart so that it is compiled
/// once for each engine, and not for each kind of iterator.
fn solve_open<G: ImpartialGame>(
    valuer: &mut impl Valuer<G>,
    game: &G,
    mut open: Vec<G::Position>,
    mut total: Nimber,
    wanted: Option<Nimber>,
    pairs_cancel: bool,
) -> Result<Option<Nimber>, Error> {
    if open.len() > 1 {
        if pairs_cancel {
            cancel_pairs(&mut open);
        }
        // A sort is large, and this way games with the same type of position share one.
        open.sort_by_key::<u64, &dyn Fn(&G::Position) -> u64>(&|part| game.difficulty(part));
    }
    let Some(hardest) = open.pop() else {
        return Ok(Some(total));
    };
    for part in open {
        total ^= valuer.solve(game, part, None)?.unwrap_or_default();
    }
    if wanted == Some(total) && game.known_outcome(&hardest) == Some(Outcome::Win) {
        return Ok(None);
    }
    let value = valuer.solve(game, hardest, wanted.map(|wanted| wanted ^ total))?;
    Ok(value.map(|value| value ^ total))
}

pub(crate) fn has_many_moves<G: ImpartialGame>(game: &G, position: &G::Position) -> bool {
    game.moves(position).nth(FEW_MOVES).is_some()
}

/// The state of a listing.
struct Listing<'a, V> {
    valuer: &'a mut V,
    /// The value that a move must leave of the current summand.
    wanted: Nimber,
    /// The work of one trial there, in options of a small game.
    weight: usize,
}

impl<V: AsMut<Meter>> AsMut<Meter> for Listing<'_, V> {
    fn as_mut(&mut self) -> &mut Meter {
        self.valuer.as_mut()
    }
}

/// The moves to try in a position, so as to leave `wanted`.
fn candidates<'a, G: ImpartialGame>(
    game: &'a G,
    position: &'a G::Position,
    wanted: Nimber,
    plan: Plan,
) -> impl Iterator<Item = Candidate<G::Move>> + 'a {
    let known = match game.known_moves(position, wanted) {
        KnownMoves::All(moves) => Some(moves),
        KnownMoves::Any(mv) if plan.one_is_enough && has_many_moves(game, position) => {
            Some(Vec::from_iter(mv))
        }
        _ => None,
    };
    let (narrowed, all) = match plan.aim {
        _ if known.is_some() => (None, None),
        Aim::Change(change) => (Some(game.candidate_moves(position, change)), None),
        Aim::Leave(_) => (None, Some(game.moves(position))),
    };
    let untested = narrowed.into_iter().flatten().chain(all.into_iter().flatten());
    known.into_iter().flatten().map(Candidate::Passed).chain(untested.map(Candidate::Untested))
}

/// The moves that a plan asks for.
pub(crate) fn planned_moves<'a, G: ImpartialGame, V: Valuer<G>>(
    valuer: &'a mut V,
    game: &'a G,
    view: View<'a, G::Position>,
    plan: Result<Plan, Error>,
) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a {
    let (plan, summands) = Plan::with_summands(plan, view);
    let open = move |listing: &mut Listing<'a, V>, summand: usize| {
        let position = &view.positions[summand];
        listing.weight = 1 + owned_bytes(position) / 8;
        listing.wanted = match plan.aim {
            Aim::Leave(value) => value,
            Aim::Change(change) => {
                let own = sum_value(listing.valuer, game, [(position.clone(), 1)], None, true)?;
                own.unwrap_or_default() ^ change
            }
        };
        Ok(candidates(game, position, listing.wanted, plan))
    };
    let passes = move |listing: &mut Listing<'a, V>, found: &SumMove<G::Move>, listed: usize| {
        let position = &view.positions[found.summand];
        let meter = listing.valuer.as_mut();
        meter.work(listing.weight)?;
        if listed % 1024 == 0 {
            meter.limits.allow(game.listing_bytes(position, listed))?;
        }
        let parts = game.play_copies(position, &found.mv);
        let wanted = Some(listing.wanted);
        Ok(sum_value(listing.valuer, game, parts, wanted, plan.pairs_cancel)? == wanted)
    };
    passing_moves(Listing { valuer, wanted: Nimber::ZERO, weight: 1 }, summands, open, passes)
}
