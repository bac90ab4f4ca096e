//! One type for any game, so that the laws and their engines are compiled once and not for each.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use impartial::laws::Laws;
use impartial::{BoxedGame, Error, ImpartialGame, KnownMoves, Nimber, Options, Outcome};
use proptest::prelude::*;

pub trait Value: Any + Debug + Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Debug + Send + Sync + PartialEq + Hash> Value for T {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

/// A position or a move of any type. It is `Copy` and hashes as what it hides, so the solver keeps
/// it in its flat table as it would any struct.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Opaque(&'static dyn Value);

/// Each value is leaked, but only once.
fn hide(value: impl Value) -> Opaque {
    thread_local!(static LEAKED: RefCell<HashSet<&'static dyn Value>> = RefCell::default());
    LEAKED.with_borrow_mut(|leaked| {
        if let Some(&known) = leaked.get(&value as &dyn Value) {
            return Opaque(known);
        }
        let hidden: &dyn Value = Box::leak(Box::new(value));
        leaked.insert(hidden);
        Opaque(hidden)
    })
}

impl Opaque {
    fn get<T: Any>(&self) -> &T {
        (*self.0).as_any().downcast_ref().unwrap()
    }
}

impl PartialEq for dyn Value {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other.as_any())
    }
}

impl Eq for dyn Value {}

impl Hash for dyn Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.feed(hasher);
    }
}

impl Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game, or a sink of its options, with its positions and moves hidden.
struct Hidden<T>(T);

impl<P: Value, S: Options<Opaque>> Options<P> for Hidden<&mut S> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        self.0.push_copies(parts.into_iter().map(|(part, copies)| (hide(part), copies)));
    }

    fn push_split(&mut self, parts: impl IntoIterator<Item = P>) {
        self.0.push_split(parts.into_iter().map(hide));
    }

    fn is_full(&self) -> bool {
        self.0.is_full()
    }
}

impl<P, M, G> ImpartialGame for Hidden<G>
where
    P: Value + Clone + Eq + Hash,
    M: Value + PartialEq,
    G: ImpartialGame<Position = P, Move = M>,
{
    type Position = Opaque;
    type Move = Opaque;

    fn moves(&self, position: &Opaque) -> impl Iterator<Item = Opaque> {
        self.0.moves(position.get()).map(hide)
    }

    fn play(&self, position: &Opaque, mv: &Opaque) -> impl IntoIterator<Item = Opaque> {
        self.0.play(position.get(), mv.get()).into_iter().map(hide)
    }

    fn play_copies(
        &self,
        position: &Opaque,
        mv: &Opaque,
    ) -> impl IntoIterator<Item = (Opaque, u64)> {
        let parts = self.0.play_copies(position.get(), mv.get()).into_iter();
        parts.map(|(part, copies)| (hide(part), copies))
    }

    fn is_legal(&self, position: &Opaque, mv: &Opaque) -> bool {
        self.0.is_legal(position.get(), mv.get())
    }

    fn validate(&self, position: &Opaque) -> Result<(), Error> {
        self.0.validate(position.get())
    }

    fn is_misere(&self) -> bool {
        self.0.is_misere()
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends()
    }

    fn options(&self, position: &Opaque, options: &mut impl Options<Opaque>) {
        self.0.options(position.get(), &mut Hidden(options));
    }

    fn split(&self, position: Opaque) -> impl IntoIterator<Item = Opaque> {
        self.0.split(position.get::<P>().clone()).into_iter().map(hide)
    }

    fn known_value(&self, position: &Opaque) -> Option<Nimber> {
        self.0.known_value(position.get())
    }

    fn known_outcome(&self, position: &Opaque) -> Option<Outcome> {
        self.0.known_outcome(position.get())
    }

    fn known_moves(&self, position: &Opaque, value: Nimber) -> KnownMoves<Opaque> {
        match self.0.known_moves(position.get(), value) {
            KnownMoves::All(moves) => KnownMoves::All(moves.into_iter().map(hide).collect()),
            KnownMoves::Any(mv) => KnownMoves::Any(mv.map(hide)),
            _ => KnownMoves::Unknown,
        }
    }

    fn candidate_moves(&self, position: &Opaque, change: Nimber) -> impl Iterator<Item = Opaque> {
        self.0.candidate_moves(position.get(), change).map(hide)
    }

    fn reduce(&self, position: Opaque) -> Opaque {
        hide(self.0.reduce(position.get::<P>().clone()))
    }

    fn difficulty(&self, position: &Opaque) -> u64 {
        self.0.difficulty(position.get())
    }

    fn dense_index(&self, position: &Opaque) -> Option<usize> {
        self.0.dense_index(position.get())
    }
}

/// As `Laws::new`.
pub fn laws<P, M>(
    game: impl ImpartialGame<Position = P, Move = M> + Send + Sync + 'static,
    positions: impl Strategy<Value = P> + 'static,
) -> Laws<BoxedGame<Opaque, Opaque>, BoxedStrategy<Opaque>>
where
    P: Value + Clone + Eq + Hash,
    M: Value + PartialEq,
{
    Laws::new(BoxedGame::new(Hidden(game)), positions.prop_map(hide).boxed())
}
