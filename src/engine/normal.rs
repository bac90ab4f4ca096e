//! The judge of normal play, for any engine that can value one part.
//!
//! By the Sprague-Grundy theorem the value of a sum is the XOR of its parts' values. So some parts
//! are lost beside the rest of a sum exactly when they have the same value as that rest.

use crate::engine::judge::{Aim, Candidate, Candidates, Convention, Judge, Pairs, Verdict};
use crate::engine::view::{SumMove, View};
use crate::error::Error;
use crate::game::closed_forms::{closed_value, has_many_moves};
use crate::game::{ImpartialGame, KnownMoves};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::support::boxing::boxed_iterator;
use crate::support::budget::Budget;
use crate::support::hash::Map;

impl Convention for Nimber {
    type Total = Self;

    const IS_NORMAL: bool = true;

    #[inline]
    fn plus(total: &Self, more: &Self) -> Self {
        *total ^ *more
    }

    #[inline]
    fn minus(total: &Self, less: &Self) -> Self {
        *total ^ *less
    }

    fn number(self) -> u128 {
        self.get()
    }
}

/// What an engine of normal play must do for itself.
pub(crate) trait Valuer<G: ImpartialGame>: AsMut<Budget> {
    /// The value of a part. It may instead be `None` once it is known not to be `wanted`.
    fn solve(
        &mut self,
        game: &G,
        part: G::Position,
        wanted: Option<Nimber>,
    ) -> Result<Option<Nimber>, Error>;

    /// The value of a part, if that costs no more than a look-up.
    fn stored(&self, game: &G, part: &G::Position) -> Option<Nimber>;

    /// Whether ruling this value out, or with `None` any value, costs much less than finding one.
    fn prunes(&self, value: Option<Nimber>) -> bool;

    /// What the engine takes in place of a position, before splitting it.
    fn simplified(&self, _: &G, position: G::Position) -> G::Position {
        position
    }
}

/// An engine that is only read. Each engine gives this its own way to look things up.
pub(crate) struct Reader<'a, E> {
    pub(crate) engine: &'a E,
    budget: Budget,
}

impl<'a, E> Reader<'a, E> {
    pub(crate) fn new(engine: &'a E, limits: Limits) -> Self {
        Self { engine, budget: Budget::new(limits) }
    }
}

impl<E> AsMut<Budget> for Reader<'_, E> {
    fn as_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

pub(crate) struct NormalJudge<'a, G, W> {
    pub(crate) game: &'a G,
    pub(crate) valuer: W,
}

/// Drops each pair of equal parts.
fn cancel_pairs<P: Clone + Eq + std::hash::Hash>(parts: &mut Vec<P>) {
    let mut is_odd: Map<P, bool> = Map::default();
    for part in parts.iter() {
        *is_odd.entry(part.clone()).or_default() ^= true;
    }
    parts.retain(|part| is_odd.remove(part) == Some(true));
}

/// Whether a closed form says that some part is won, but not what its value is.
fn has_outcome_only<G: ImpartialGame>(game: &G, position: &G::Position) -> bool {
    let is_won = |part: G::Position| {
        game.known_outcome(&part) == Some(Outcome::Win) && game.known_value(&part).is_none()
    };
    game.split(position.clone()).into_iter().any(is_won)
}

impl<'a, G: ImpartialGame, W: Valuer<G>> NormalJudge<'a, G, W> {
    /// The value of a sum, or `None` once it is known not to be `wanted`. Only the hardest part can
    /// be spared its value.
    #[inline]
    fn sum_value(
        &mut self,
        summands: impl IntoIterator<Item = (G::Position, u64)>,
        wanted: Option<Nimber>,
        pairs: Pairs,
    ) -> Result<Option<Nimber>, Error> {
        let game = self.game;
        let pairs_cancel = pairs == Pairs::Cancel || game.always_ends();
        let mut total = Nimber::ZERO;
        let mut open = Vec::new();
        for (position, copies) in summands {
            let is_odd = copies % 2 == 1;
            if copies == 0 || !is_odd && pairs_cancel {
                continue;
            }
            for part in game.split(self.valuer.simplified(game, position)) {
                match closed_value(game, &part).or_else(|| self.valuer.stored(game, &part)) {
                    Some(value) => total ^= value.times(copies),
                    None if is_odd => open.push(part),
                    None => drop(self.valuer.solve(game, part, None)?),
                }
            }
        }
        if open.is_empty() {
            return Ok(Some(total));
        }
        self.solve_open(open, total, wanted, pairs_cancel)
    }

    /// Ends [`sum_value`](Self::sum_value), whose settled parts add up to `total`. It stands apart so
    /// that it is compiled once for each engine, and not for each kind of iterator.
    fn solve_open(
        &mut self,
        mut open: Vec<G::Position>,
        mut total: Nimber,
        wanted: Option<Nimber>,
        pairs_cancel: bool,
    ) -> Result<Option<Nimber>, Error> {
        let game = self.game;
        if open.len() > 1 {
            if pairs_cancel {
                cancel_pairs(&mut open);
            }
            // This kind of sort is compiled once, whatever it sorts.
            open.sort_by_cached_key(|part| game.difficulty(part));
        }
        let Some(hardest) = open.pop() else {
            return Ok(Some(total));
        };
        for part in open {
            total ^= self.valuer.solve(game, part, None)?.unwrap_or_default();
        }
        if wanted == Some(total) && game.known_outcome(&hardest) == Some(Outcome::Win) {
            return Ok(None);
        }
        let value = self.valuer.solve(game, hardest, wanted.map(|wanted| wanted ^ total))?;
        Ok(value.map(|value| value ^ total))
    }
}

impl<G, W: AsMut<Budget>> AsMut<Budget> for NormalJudge<'_, G, W> {
    fn as_mut(&mut self) -> &mut Budget {
        self.valuer.as_mut()
    }
}

impl<'a, G: ImpartialGame, W: Valuer<G>> Judge<'a, G, Nimber> for NormalJudge<'a, G, W> {
    fn rules(&self) -> &'a G {
        self.game
    }

    fn total(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
    ) -> Result<Nimber, Error> {
        Ok(self.sum_value(parts, None, Pairs::AreInDoubt)?.unwrap_or_default())
    }

    #[inline]
    fn verdict(
        &mut self,
        parts: impl IntoIterator<Item = (G::Position, u64)>,
        &rest: &Nimber,
        pairs: Pairs,
    ) -> Result<Verdict<Nimber>, Error> {
        let total = self.sum_value(parts, Some(rest), pairs)?;
        Ok(Verdict { outcome: Outcome::win_if(total != Some(rest)), total })
    }

    fn value_of(&mut self, &total: &Nimber) -> Result<Nimber, Error> {
        Ok(total)
    }

    /// A value that is not dear is worth having, since it lets closed forms narrow the moves down.
    fn spares(&self, lone: &G::Position, &rest: &Nimber) -> Option<Pairs> {
        let game = self.game;
        if rest == Nimber::ZERO
            && game.known_outcome(lone).is_some()
            && game.known_value(lone).is_none()
        {
            return Some(Pairs::Cancel);
        }
        let parts = game.split(lone.clone()).into_iter();
        let is_dear = parts.map(|part| closed_value(game, &part)).eq([None]);
        let pairs = if self.valuer.prunes(None) { Pairs::Cancel } else { Pairs::AreInDoubt };
        (is_dear && self.valuer.prunes(Some(rest))).then_some(pairs)
    }

    fn shortcut(
        &self,
        position: &'a G::Position,
        aim: &Aim<Nimber>,
    ) -> Option<Candidates<'a, G::Move>> {
        let known = match self.game.known_moves(position, aim.rest) {
            KnownMoves::All(moves) => moves,
            KnownMoves::Any(mv) | KnownMoves::Counted(mv, _)
                if aim.one_is_enough && has_many_moves(self.game, position) =>
            {
                Vec::from_iter(mv)
            }
            KnownMoves::Candidates(list) => {
                return Some(boxed_iterator(list(aim.own? ^ aim.rest).map(Candidate::Untested)));
            }
            _ => return None,
        };
        // Most summands of a long sum have no move, and an empty iterator needs no allocation.
        if known.is_empty() {
            return Some(Box::new(std::iter::empty()));
        }
        Some(boxed_iterator(known.into_iter().map(Candidate::Passed)))
    }

    fn hardness(&self, position: &G::Position) -> Option<u64> {
        let game = self.game;
        let is_dear = game.validate(position).is_ok()
            && (self.valuer.prunes(None) && game.known_value(position).is_none()
                || has_outcome_only(game, position));
        is_dear.then(|| game.difficulty(position))
    }

    fn known_move(
        &mut self,
        view: View<'_, G::Position>,
        &beside: &Nimber,
    ) -> Result<Option<SumMove<G::Move>>, Error> {
        let game = self.game;
        let dear = (0..view.positions.len())
            .filter(|&summand| has_outcome_only(game, &view.positions[summand]));
        let hardest = dear.max_by_key(|&summand| game.difficulty(&view.positions[summand]));
        let Some(summand) =
            hardest.filter(|&summand| has_many_moves(game, &view.positions[summand]))
        else {
            return Ok(None);
        };
        let mut copies = view.copies.to_vec();
        copies[summand] -= 1;
        let wanted = beside ^ self.total(View::new(view.positions, &copies).counted())?;
        Ok(game
            .known_moves(&view.positions[summand], wanted)
            .first()
            .map(|mv| SumMove { summand, mv }))
    }
}
