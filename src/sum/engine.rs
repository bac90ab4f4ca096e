//! What a sum needs from the engine that values its summands.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::nimber::Nimber;
use crate::sum::SumMove;

/// Something that computes normal-play Grundy values, such as a [`Solver`](crate::Solver), or a
/// mutable reference to one. Only this crate's engines implement it.
pub trait Engine: Solve<Self::Game> {
    /// The game that it solves.
    type Game: ImpartialGame;
}

/// The methods of [`Engine`]. A sum is a list of positions and a list of their numbers of copies.
pub trait Solve<G: ImpartialGame> {
    fn rules(&self) -> &G;

    fn sum_grundy(&mut self, positions: &[G::Position], copies: &[u64]) -> Result<Nimber, Error>;

    fn sum_moves_to<'a>(
        &'a mut self,
        positions: &'a [G::Position],
        copies: &'a [u64],
        value: Nimber,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a
    where
        G: 'a;

    fn sum_equals(
        &mut self,
        positions: &[G::Position],
        copies: &[u64],
        value: Nimber,
    ) -> Result<bool, Error> {
        Ok(self.sum_grundy(positions, copies)? == value)
    }
}

impl<E: Engine> Engine for &mut E {
    type Game = E::Game;
}

impl<G: ImpartialGame, E: Solve<G>> Solve<G> for &mut E {
    fn rules(&self) -> &G {
        E::rules(self)
    }

    fn sum_grundy(&mut self, positions: &[G::Position], copies: &[u64]) -> Result<Nimber, Error> {
        E::sum_grundy(self, positions, copies)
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
        E::sum_moves_to(self, positions, copies, value)
    }

    fn sum_equals(
        &mut self,
        positions: &[G::Position],
        copies: &[u64],
        value: Nimber,
    ) -> Result<bool, Error> {
        E::sum_equals(self, positions, copies, value)
    }
}

/// Ends an iterator after its first error.
pub(crate) fn until_error<T>(
    mut items: impl Iterator<Item = Result<T, Error>>,
) -> impl Iterator<Item = Result<T, Error>> {
    let mut failed = false;
    std::iter::from_fn(move || {
        let item = if failed { None } else { items.next() }?;
        failed = item.is_err();
        Some(item)
    })
}

/// The moves that change a sum's value by XOR with `change`. A move does that exactly when it
/// changes its own summand by as much. `value` values a position, or what a move in it leaves.
pub(crate) fn moves_by_change<'a, G: ImpartialGame>(
    game: &'a G,
    positions: &'a [G::Position],
    change: Result<Nimber, Error>,
    mut value: impl FnMut(&G::Position, Option<&G::Move>) -> Result<Nimber, Error> + 'a,
) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a {
    let failure = change.clone().err().map(Err);
    let change = change.unwrap_or_default();
    // By the mex rule no move keeps the value.
    let movable = if change == Nimber::ZERO { &[] } else { positions };
    let candidates = movable.iter().enumerate().flat_map(move |(summand, position)| {
        let moves = game.candidate_moves(position, change);
        moves.map(move |mv| SumMove { summand, mv })
    });
    let mut wanted = (usize::MAX, Nimber::ZERO);
    let mut check = move |found: SumMove<G::Move>| {
        let position = &positions[found.summand];
        if wanted.0 != found.summand {
            wanted = (found.summand, value(position, None)? ^ change);
        }
        Ok((value(position, Some(&found.mv))? == wanted.1).then_some(found))
    };
    let found = candidates.filter_map(move |found| check(found).transpose());
    until_error(failure.into_iter().chain(found))
}
