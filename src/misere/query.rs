//! Misère play by canonical forms, for one game within any sum: its forms, and its winning moves.

use std::hash::Hash;
use std::ops::DerefMut;

use crate::error::Error;
use crate::footprint::owned_bytes;
use crate::game::vetting::{refuse_misere, vet_sum};
use crate::game::ImpartialGame;
use crate::meter::Meter;
use crate::misere::forms::Forms;
use crate::misere::sums::FormSum;
use crate::misere::translate::Translation;
use crate::sum::summands::{Played, SumMove, View};
use crate::sum::trials::{passing_moves, Candidate};

/// A game with what is known of it, borrowed for one query. `F` is some borrow of the store.
pub(super) struct Context<'a, G: ImpartialGame, F> {
    pub(super) game: &'a G,
    pub(super) translation: &'a mut Translation<G::Position>,
    pub(super) forms: F,
}

/// Which of one game's summands a [`FormSum`] does not show yet.
pub(super) enum Backlog<P> {
    Everything,
    Changes { added: Vec<(P, u64)>, removed: Vec<(P, u64)> },
}

impl<P: Clone> Backlog<P> {
    pub(super) fn record(&mut self, played: &Played<P>) {
        if let Self::Changes { added, removed } = self {
            added.extend(played.left());
            removed.push((played.from.clone(), 1));
        }
    }

    /// Notes that a move was taken back.
    pub(super) fn strike(&mut self, played: &Played<P>) {
        if let Self::Changes { added, removed } = self {
            added.push((played.from.clone(), 1));
            removed.extend(played.left());
        }
    }
}

pub(super) fn vet<G: ImpartialGame>(game: &G, positions: &[G::Position]) -> Result<(), Error> {
    refuse_misere(game.is_misere())?;
    vet_sum(game, positions)
}

/// The state of a listing.
struct Listing<'a, G: ImpartialGame, F> {
    context: Context<'a, G, F>,
    /// The whole sum without the current summand.
    rest: FormSum,
}

impl<G: ImpartialGame, F: DerefMut<Target = Forms>> AsMut<Meter> for Listing<'_, G, F> {
    fn as_mut(&mut self) -> &mut Meter {
        Forms::as_mut(&mut self.context.forms)
    }
}

impl<
        'a,
        P: Clone + Eq + Hash + 'a,
        G: ImpartialGame<Position = P>,
        F: DerefMut<Target = Forms> + 'a,
    > Context<'a, G, F>
{
    fn forms_of(&mut self, summands: impl IntoIterator<Item = (P, u64)>) -> Result<FormSum, Error> {
        self.translation.sum(self.game, &mut self.forms, summands)
    }

    /// Brings this game's share of `whole` up to date. After an error it can be tried again.
    pub(super) fn update(
        &mut self,
        view: View<'_, P>,
        backlog: &mut Backlog<P>,
        whole: &mut FormSum,
    ) -> Result<(), Error> {
        match backlog {
            Backlog::Everything => {
                vet(self.game, view.positions)?;
                whole.add_all(&self.forms_of(view.counted())?);
            }
            Backlog::Changes { added, removed } => {
                let added = self.forms_of(added.iter().cloned())?;
                let removed = self.forms_of(removed.iter().cloned())?;
                whole.add_all(&added);
                whole.remove_all(&removed);
            }
        }
        *backlog = Backlog::Changes { added: Vec::new(), removed: Vec::new() };
        Ok(())
    }

    /// The moves in this game's summands that leave a lost sum. `whole` is the whole sum if it is
    /// won, and `None` if it is lost.
    pub(super) fn winning_moves(
        self,
        view: View<'a, P>,
        whole: Result<Option<FormSum>, Error>,
    ) -> impl Iterator<Item = Result<SumMove<G::Move>, Error>> + 'a {
        let game = self.game;
        let (whole, summands) = match whole {
            Ok(Some(whole)) => (whole, Ok(view.unfinished())),
            lost_or_failed => (FormSum::default(), lost_or_failed.map(|_| 0..0)),
        };
        let open = move |listing: &mut Listing<'a, G, F>, summand: usize| {
            let position = &view.positions[summand];
            listing.rest = whole.clone();
            listing.rest.remove_all(&listing.context.forms_of([(position.clone(), 1)])?);
            Ok(game.moves(position).map(Candidate::Untested))
        };
        let passes = move |listing: &mut Listing<'a, G, F>, found: &SumMove<G::Move>, _| {
            let position = &view.positions[found.summand];
            listing.as_mut().work(1 + owned_bytes(position) / 8)?;
            let mut after = listing.context.forms_of(game.play_copies(position, &found.mv))?;
            after.add_all(&listing.rest);
            Ok(listing.context.forms.value_of(&after)?.outcome().is_loss())
        };
        passing_moves(Listing { context: self, rest: FormSum::default() }, summands, open, passes)
    }
}
