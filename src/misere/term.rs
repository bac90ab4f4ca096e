//! One game of a [`MixedMisereSum`](crate::misere::MixedMisereSum), with its type forgotten.

use std::any::Any;
use std::cell::RefMut;
use std::fmt::{self, Debug};

use crate::error::Error;
use crate::game::known::HeapView;
use crate::game::ImpartialGame;
use crate::meter::Meter;
use crate::misere::forms::Forms;
use crate::misere::heaps::Heaps;
use crate::misere::query::{vet, Backlog, Context};
use crate::misere::sums::FormSum;
use crate::misere::translate::Translation;
use crate::sum::mixed_move::{MixedMove, MixedUndo, Moves};
use crate::sum::summands::Summands;
use crate::sum::trials::{passing_moves, Candidate};

pub(super) trait Term: Debug {
    fn summands(&self) -> &dyn Any;
    fn copies(&self) -> &[u64];
    fn vet(&self) -> Result<(), Error>;
    fn legal_from(&self, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_>;

    /// The rules as a take-and-break code, if they are one.
    fn code(&self) -> Option<&str>;

    /// Each heap with its number of copies, if the game has a code.
    fn heaps(&self) -> Box<dyn Iterator<Item = (u128, u64)> + '_>;

    /// Plays a move, and makes the same change in `heaps`.
    fn make(
        &mut self,
        mv: &MixedMove,
        is_listed: bool,
        heaps: Option<&mut Heaps>,
    ) -> Result<MixedUndo, Error>;

    /// Takes a move back, and takes what it left out of `heaps`. Gives the heap that comes back, if
    /// the game has a code.
    fn unmake(
        &mut self,
        undo: &MixedUndo,
        heaps: Option<&mut Heaps>,
    ) -> Result<Option<u128>, Error>;

    /// Brings this term's share of `whole` up to date.
    fn update(&mut self, forms: &mut Forms, whole: &mut FormSum) -> Result<(), Error>;

    /// This term's winning moves in a sum that is won.
    fn moves_by_forms<'a>(&'a mut self, forms: RefMut<'a, Forms>, whole: FormSum) -> Moves<'a>;

    /// The same, in a sum whose terms all have the code that `heaps` was made for.
    fn moves_by_heaps<'a>(&'a self, heaps: &'a Heaps, forms: RefMut<'a, Forms>) -> Moves<'a>;
}

pub(super) struct Typed<G: ImpartialGame> {
    /// Its place among the terms.
    index: usize,
    game: G,
    heap_view: Option<HeapView<G::Position, G::Move>>,
    summands: Summands<G::Position>,
    translation: Translation<G::Position>,
    backlog: Backlog<G::Position>,
}

impl<G: ImpartialGame> Typed<G> {
    pub(super) fn new(index: usize, game: G, summands: Summands<G::Position>) -> Self {
        Self {
            index,
            heap_view: game.heap_view(),
            game,
            summands,
            translation: Translation::new(),
            backlog: Backlog::Everything,
        }
    }
}

impl<G: ImpartialGame> Debug for Typed<G>
where
    G::Position: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.summands, f)
    }
}

impl<G: ImpartialGame> Term for Typed<G>
where
    G::Position: Any + Debug,
    G::Move: Any + Debug + PartialEq,
{
    fn summands(&self) -> &dyn Any {
        &self.summands
    }

    fn copies(&self) -> &[u64] {
        self.summands.view().copies
    }

    fn vet(&self) -> Result<(), Error> {
        vet(&self.game, self.summands.positions())
    }

    fn legal_from(&self, pick: u64) -> Box<dyn Iterator<Item = MixedMove> + '_> {
        let moves = self.summands.view().skipping(pick).moves(&self.game);
        Box::new(moves.map(|found| MixedMove::in_term(self.index, found)))
    }

    fn code(&self) -> Option<&str> {
        self.heap_view.as_ref().map(|view| view.code.as_str())
    }

    fn heaps(&self) -> Box<dyn Iterator<Item = (u128, u64)> + '_> {
        let sized = |(position, copies)| Some(((self.heap_view.as_ref()?.size)(&position), copies));
        Box::new(self.summands.view().counted().map_while(sized))
    }

    fn make(
        &mut self,
        mv: &MixedMove,
        is_listed: bool,
        heaps: Option<&mut Heaps>,
    ) -> Result<MixedUndo, Error> {
        let left = self.summands.left_by(&self.game, mv.summand(), mv.typed()?, is_listed)?;
        let undo = self.summands.apply(&self.game, mv.summand(), left);
        let played = &undo.played;
        if let (Some(heaps), Some(view)) = (heaps, &self.heap_view) {
            heaps.remove((view.size)(&played.from));
            for (part, copies) in played.to.counted() {
                heaps.add((view.size)(part), copies);
            }
        }
        self.backlog.record(played);
        Ok(MixedUndo::new(self.index, undo))
    }

    fn unmake(
        &mut self,
        undo: &MixedUndo,
        heaps: Option<&mut Heaps>,
    ) -> Result<Option<u128>, Error> {
        let undo = undo.typed()?;
        self.summands.take_back(undo)?;
        self.backlog.strike(&undo.played);
        if let (Some(heaps), Some(view)) = (heaps, &self.heap_view) {
            undo.played.to.iter().for_each(|part| heaps.remove((view.size)(part)));
        }
        Ok(self.heap_view.as_ref().map(|view| (view.size)(&undo.played.from)))
    }

    fn update(&mut self, forms: &mut Forms, whole: &mut FormSum) -> Result<(), Error> {
        let mut context = Context { game: &self.game, translation: &mut self.translation, forms };
        context.update(self.summands.view(), &mut self.backlog, whole)
    }

    fn moves_by_forms<'a>(&'a mut self, forms: RefMut<'a, Forms>, whole: FormSum) -> Moves<'a> {
        let index = self.index;
        let context = Context { game: &self.game, translation: &mut self.translation, forms };
        let moves = context.winning_moves(self.summands.view(), Ok(Some(whole)));
        Box::new(moves.map(move |found| Ok(MixedMove::in_term(index, found?))))
    }

    fn moves_by_heaps<'a>(&'a self, heaps: &'a Heaps, forms: RefMut<'a, Forms>) -> Moves<'a> {
        let Some(view) = &self.heap_view else {
            return Box::new(std::iter::empty());
        };
        let open = move |_: &mut Metered<'a>, summand: usize| {
            let found = heaps.winning_moves_in((view.size)(&self.summands.positions()[summand]));
            Ok(found.flat_map(move |found| {
                let named = found.map_or(Vec::new(), |mv| (view.moves)(mv.taken(), mv.parts()));
                named
                    .into_iter()
                    .map(Candidate::Passed)
                    .chain(found.is_none().then_some(Candidate::Failed))
            }))
        };
        let moves = passing_moves(
            Metered(forms),
            Ok(self.summands.view().unfinished()),
            open,
            |_, _, _| Ok(true),
        );
        Box::new(moves.map(|found| Ok(MixedMove::in_term(self.index, found?))))
    }
}

/// A store that is borrowed only for its meter.
struct Metered<'a>(RefMut<'a, Forms>);

impl AsMut<Meter> for Metered<'_> {
    fn as_mut(&mut self) -> &mut Meter {
        Forms::as_mut(&mut self.0)
    }
}
