//! Reading and printing one term of a [`Sum`], whatever its game.

use std::fmt;

use impartial::sum::{Engine, MixedMove};
use impartial::Nimber;

use crate::failure::Failure;
use crate::input::layout::Layout;
use crate::input::list::numbers;
use crate::input::span::Span;
use crate::position::notation::Notation;
use crate::position::sum::{Ruleset, Sum};

/// A legal move, spelt out.
pub struct Described {
    pub words: String,
    pub from: String,
    pub to: Vec<String>,
}

/// Prints `take 2 (15 -> 13)`.
impl fmt::Display for Described {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = if self.to.is_empty() { "nothing".to_owned() } else { self.to.join(" + ") };
        write!(f, "{} ({} -> {to})", self.words, self.from)
    }
}

/// A [`Notation`] whose type is forgotten. The positions stay in the sum.
pub trait TermText {
    fn noun(&self) -> &'static str;
    fn typed(&self) -> &'static str;
    fn show(&self, sum: &Sum, summand: usize) -> String;

    fn draw(&self, _: &Sum, _summand: usize) -> Option<String> {
        None
    }

    fn explain(&self, _: &Sum) -> Option<String> {
        None
    }

    /// The move that the text names, legal or not.
    fn read_move(&self, sum: &Sum, summand: usize, text: &str) -> Option<MixedMove>;

    /// `None` if the move is illegal.
    fn describe(&self, sum: &Sum, mv: &MixedMove) -> Option<Described>;
}

struct Typed<G: Ruleset> {
    /// The term's index in the sum.
    term: usize,
    game: G,
    notation: Notation<G>,
}

impl<G: Ruleset> Notation<G> {
    /// Adds a term to the sum, as [`Sum::push`] does, to be written in this notation.
    pub fn push<E: Engine<Game = G, Value = Nimber> + Send + 'static>(
        &self,
        sum: &mut Sum,
        game: G,
        positions: Vec<G::Position>,
        engine: impl FnOnce(G, &[G::Position]) -> Result<E, Failure>,
    ) -> Result<Box<dyn TermText>, Failure> {
        let term = sum.push(game.clone(), positions, engine)?;
        Ok(Box::new(Typed { term, game, notation: *self }))
    }
}

impl<G: Ruleset> Typed<G> {
    fn positions<'a>(&self, sum: &'a Sum) -> &'a [G::Position] {
        sum.positions(self.term)
    }

    /// What a move leaves, or `None` if it is illegal.
    fn parts(&self, position: &G::Position, mv: &G::Move) -> Option<Vec<String>> {
        if let Some(show_result) = self.notation.show_result {
            return self.game.is_legal(position, mv).then(|| vec![show_result(position, mv)]);
        }
        let parts = impartial::try_play(&self.game, position, mv).ok()?;
        Some(parts.iter().map(|part| (self.notation.show)(&self.game, part)).collect())
    }
}

impl<G: Ruleset> TermText for Typed<G> {
    fn noun(&self) -> &'static str {
        self.notation.noun
    }

    fn typed(&self) -> &'static str {
        self.notation.typed
    }

    fn show(&self, sum: &Sum, summand: usize) -> String {
        (self.notation.show)(&self.game, &self.positions(sum)[summand])
    }

    fn draw(&self, sum: &Sum, summand: usize) -> Option<String> {
        (self.notation.draw)(&self.game, &self.positions(sum)[summand])
    }

    fn explain(&self, sum: &Sum) -> Option<String> {
        (self.notation.explain)(&self.game, self.positions(sum))
    }

    fn read_move(&self, sum: &Sum, summand: usize, text: &str) -> Option<MixedMove> {
        let position = self.positions(sum).get(summand)?;
        let numbers = numbers(Span::argument(text), &Layout::default()).ok()?;
        let mv = (self.notation.read_move)(position, &numbers)?;
        Some(MixedMove::new(self.term, summand, mv))
    }

    fn describe(&self, sum: &Sum, mv: &MixedMove) -> Option<Described> {
        let position = self.positions(sum).get(mv.summand())?;
        let mv: &G::Move = mv.mv()?;
        let to = self.parts(position, mv)?;
        Some(Described {
            words: (self.notation.describe)(position, mv),
            from: (self.notation.show)(&self.game, position),
            to,
        })
    }
}
