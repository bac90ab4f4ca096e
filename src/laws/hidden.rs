//! One type for every game, so that the laws and their engines are compiled once, and not again for
//! each game that a user checks.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use crate::error::Error;
use crate::game::heap_game::HeapGame;
use crate::game::listing::in_windows;
use crate::game::{ImpartialGame, KnownMoves, Options};
use crate::laws::budget::Stop;
use crate::laws::closed_forms::Valuation;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

trait Value: Debug {
    fn as_any(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

/// A value with the way to hash it, since a move need have none.
struct Concealed<T>(T, fn(&T, &mut dyn Hasher));

impl<T: Any + Debug + PartialEq> Value for Concealed<T> {
    fn as_any(&self) -> &dyn Any {
        &self.0
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(&self.0)
    }

    fn feed(&self, hasher: &mut dyn Hasher) {
        (self.1)(&self.0, hasher);
    }
}

impl<T: Debug> Debug for Concealed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

/// A position or a move of any type. It compares, hashes and prints as what it hides.
#[derive(Clone)]
pub(super) struct Hidden(Rc<dyn Value>);

impl Hidden {
    pub(super) fn position(position: impl Any + Debug + Eq + Hash) -> Self {
        Self(Rc::new(Concealed(position, |position, mut hasher| position.hash(&mut hasher))))
    }

    fn of_move(mv: impl Any + Debug + PartialEq) -> Self {
        Self(Rc::new(Concealed(mv, |_, _| {})))
    }

    pub(super) fn shown<T: Any>(&self) -> &T {
        self.0.as_any().downcast_ref().expect("a game is given only what it has hidden itself")
    }
}

impl PartialEq for Hidden {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.0.as_any())
    }
}

impl Eq for Hidden {}

impl Hash for Hidden {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.feed(hasher);
    }
}

impl Debug for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

/// A game's [`HeapView`](crate::HeapView).
pub(super) struct HiddenView {
    pub(super) code: HeapGame,
    pub(super) size: Box<dyn Fn(&Hidden) -> u128>,
    pub(super) moves: Option<Box<dyn Fn(u128, &[u128]) -> Vec<Hidden>>>,
}

/// Takes the parts of an option, and whether they came by `push_split`. Says whether it is full.
type Sink<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = (Hidden, u64)>, bool) -> bool;

/// Takes the parts that a move leaves.
type Visitor<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Hidden>) -> Result<(), Stop>;

struct Hiding<'a> {
    sink: Sink<'a>,
    is_full: bool,
}

impl<P: Any + Debug + Eq + Hash> Options<P> for Hiding<'_> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        let mut parts = parts.into_iter().map(|(part, copies)| (Hidden::position(part), copies));
        self.is_full = (self.sink)(&mut parts, false);
    }

    fn push_split(&mut self, parts: impl IntoIterator<Item = P>) {
        self.is_full =
            (self.sink)(&mut parts.into_iter().map(|part| (Hidden::position(part), 1)), true);
    }

    fn is_full(&self) -> bool {
        self.is_full
    }
}

/// The rules of a game, on hidden positions and moves. A list is given by its items at some places,
/// since it may be endless.
pub(super) trait Rules {
    fn some_moves(&self, position: &Hidden, places: Range<usize>) -> Vec<Hidden>;
    fn some_parts(&self, position: &Hidden, mv: &Hidden, places: Range<usize>) -> Vec<Hidden>;
    fn some_copies(
        &self,
        position: &Hidden,
        mv: &Hidden,
        places: Range<usize>,
    ) -> Vec<(Hidden, u64)>;
    fn some_pieces(&self, position: &Hidden, places: Range<usize>) -> Vec<Hidden>;
    /// Plays each move in turn. This and `claim` hide less than their steps would, and so are quicker.
    fn play_each(&self, position: &Hidden, visit: Visitor<'_>) -> Result<(), Stop>;
    fn claim(&self, position: &Hidden) -> Valuation;
    fn push_options(&self, position: &Hidden, sink: Sink<'_>);
    fn allows(&self, position: &Hidden, mv: &Hidden) -> bool;
    fn vet(&self, position: &Hidden) -> Result<(), Error>;
    fn has_misere(&self) -> bool;
    fn has_no_cycle(&self) -> bool;
    fn closed_value(&self, position: &Hidden) -> Option<Nimber>;
    fn closed_outcome(&self, position: &Hidden) -> Option<Outcome>;
    fn closed_moves<'a>(&'a self, position: &'a Hidden, value: Nimber) -> KnownMoves<'a, Hidden>;
    fn reduced(&self, position: &Hidden) -> Hidden;
    fn rating(&self, position: &Hidden) -> u64;
    fn number(&self, position: &Hidden) -> Option<usize>;
    fn bytes_at_work(&self, position: &Hidden, listed: usize, mv: Option<&Hidden>) -> usize;
    fn as_heaps(&self) -> Option<HiddenView>;
}

/// The items at some places of a list. Only the first function is compiled for each game.
fn items_at<T>(list: impl IntoIterator<Item = T>, places: Range<usize>) -> Vec<T> {
    collect_at(&mut list.into_iter(), places)
}

fn collect_at<T>(list: &mut dyn Iterator<Item = T>, places: Range<usize>) -> Vec<T> {
    list.take(places.end).skip(places.start).collect()
}

impl<G: ImpartialGame> Rules for G
where
    G::Position: Any + Debug,
    G::Move: Any + Debug + PartialEq,
{
    fn some_moves(&self, position: &Hidden, places: Range<usize>) -> Vec<Hidden> {
        items_at(self.moves(position.shown()).map(Hidden::of_move), places)
    }

    fn some_parts(&self, position: &Hidden, mv: &Hidden, places: Range<usize>) -> Vec<Hidden> {
        items_at(self.play(position.shown(), mv.shown()).into_iter().map(Hidden::position), places)
    }

    fn some_copies(
        &self,
        position: &Hidden,
        mv: &Hidden,
        places: Range<usize>,
    ) -> Vec<(Hidden, u64)> {
        let parts = self.play_copies(position.shown(), mv.shown()).into_iter();
        items_at(parts.map(|(part, copies)| (Hidden::position(part), copies)), places)
    }

    fn some_pieces(&self, position: &Hidden, places: Range<usize>) -> Vec<Hidden> {
        items_at(
            self.split(position.shown::<G::Position>().clone()).into_iter().map(Hidden::position),
            places,
        )
    }

    fn play_each(&self, position: &Hidden, visit: Visitor<'_>) -> Result<(), Stop> {
        let position = position.shown();
        for mv in self.moves(position) {
            visit(&mut self.play(position, &mv).into_iter().map(Hidden::position))?;
        }
        Ok(())
    }

    fn claim(&self, position: &Hidden) -> Valuation {
        Valuation::claimed(self, position.shown())
    }

    fn push_options(&self, position: &Hidden, sink: Sink<'_>) {
        self.options(position.shown(), &mut Hiding { sink, is_full: false });
    }

    fn allows(&self, position: &Hidden, mv: &Hidden) -> bool {
        self.is_legal(position.shown(), mv.shown())
    }

    fn vet(&self, position: &Hidden) -> Result<(), Error> {
        self.validate(position.shown())
    }

    fn has_misere(&self) -> bool {
        self.is_misere()
    }

    fn has_no_cycle(&self) -> bool {
        self.always_ends()
    }

    fn closed_value(&self, position: &Hidden) -> Option<Nimber> {
        self.known_value(position.shown())
    }

    fn closed_outcome(&self, position: &Hidden) -> Option<Outcome> {
        self.known_outcome(position.shown())
    }

    fn closed_moves<'a>(&'a self, position: &'a Hidden, value: Nimber) -> KnownMoves<'a, Hidden> {
        self.known_moves(position.shown(), value).renamed(Hidden::of_move)
    }

    fn reduced(&self, position: &Hidden) -> Hidden {
        Hidden::position(self.reduce(position.shown::<G::Position>().clone()))
    }

    fn rating(&self, position: &Hidden) -> u64 {
        self.difficulty(position.shown())
    }

    fn number(&self, position: &Hidden) -> Option<usize> {
        self.dense_index(position.shown())
    }

    fn bytes_at_work(&self, position: &Hidden, listed: usize, mv: Option<&Hidden>) -> usize {
        self.working_bytes(position.shown(), listed, mv.map(Hidden::shown))
    }

    fn as_heaps(&self) -> Option<HiddenView> {
        let view = self.heap_view()?;
        let size = view.size;
        let hidden = |name: fn(u128, &[u128]) -> Vec<G::Move>| {
            Box::new(move |taken, parts: &[u128]| {
                name(taken, parts).into_iter().map(Hidden::of_move).collect()
            }) as _
        };
        Some(HiddenView {
            code: view.code,
            size: Box::new(move |position| size(position.shown())),
            moves: view.moves.map(hidden),
        })
    }
}

/// The game that the laws are checked on.
#[derive(Clone, Copy)]
pub(super) struct AnyGame<'a>(pub(super) &'a dyn Rules);

impl AnyGame<'_> {
    /// What the game's closed forms say of a sum.
    pub(super) fn claimed(self, parts: &[Hidden]) -> Valuation {
        Valuation::of_sum(parts.iter().map(|part| self.0.claim(part)))
    }
}

impl ImpartialGame for AnyGame<'_> {
    type Position = Hidden;
    type Move = Hidden;

    fn moves(&self, position: &Hidden) -> impl Iterator<Item = Hidden> {
        in_windows(|places| self.0.some_moves(position, places))
    }

    fn play(&self, position: &Hidden, mv: &Hidden) -> impl IntoIterator<Item = Hidden> {
        in_windows(|places| self.0.some_parts(position, mv, places))
    }

    fn play_copies(
        &self,
        position: &Hidden,
        mv: &Hidden,
    ) -> impl IntoIterator<Item = (Hidden, u64)> {
        in_windows(|places| self.0.some_copies(position, mv, places))
    }

    fn split(&self, position: Hidden) -> impl IntoIterator<Item = Hidden> {
        in_windows(move |places| self.0.some_pieces(&position, places))
    }

    fn options(&self, position: &Hidden, options: &mut impl Options<Hidden>) {
        self.0.push_options(position, &mut |parts, is_split| {
            if is_split {
                options.push_split(parts.map(|(part, _)| part));
            } else {
                options.push_copies(parts);
            }
            options.is_full()
        });
    }

    fn is_legal(&self, position: &Hidden, mv: &Hidden) -> bool {
        self.0.allows(position, mv)
    }

    fn validate(&self, position: &Hidden) -> Result<(), Error> {
        self.0.vet(position)
    }

    fn is_misere(&self) -> bool {
        self.0.has_misere()
    }

    fn always_ends(&self) -> bool {
        self.0.has_no_cycle()
    }

    fn known_value(&self, position: &Hidden) -> Option<Nimber> {
        self.0.closed_value(position)
    }

    fn known_outcome(&self, position: &Hidden) -> Option<Outcome> {
        self.0.closed_outcome(position)
    }

    fn known_moves<'a>(&'a self, position: &'a Hidden, value: Nimber) -> KnownMoves<'a, Hidden> {
        self.0.closed_moves(position, value)
    }

    fn reduce(&self, position: Hidden) -> Hidden {
        self.0.reduced(&position)
    }

    fn difficulty(&self, position: &Hidden) -> u64 {
        self.0.rating(position)
    }

    fn dense_index(&self, position: &Hidden) -> Option<usize> {
        self.0.number(position)
    }

    fn working_bytes(&self, position: &Hidden, listed: usize, mv: Option<&Hidden>) -> usize {
        self.0.bytes_at_work(position, listed, mv)
    }
}
