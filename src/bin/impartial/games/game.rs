//! What the commands need from a game.

use impartial::heap::HeapGame;
use impartial::{Error, Nimber, Solver};

use crate::effort::Effort;
use crate::failure::Failure;
use crate::input::terms::Inside;
use crate::output::grid::Pairs;
use crate::position::notation::Notation;
use crate::position::sum::{Ruleset, Sum};
use crate::position::term::TermText;

type Pushed = Result<Box<dyn TermText>, Failure>;

/// A game with its parameters filled in.
pub struct Game {
    /// In its standard spelling.
    pub name: String,
    /// Reads what stands between the parentheses, and adds it to the sum as a term.
    pub push_term: Box<dyn Fn(&mut Sum, Inside<'_>, &Effort) -> Pushed>,
    /// The value of a heap, where a formula gives it.
    pub formula: Option<Box<dyn Fn(u128) -> Nimber>>,
    /// The rules as a code, where there is one.
    pub rules: Option<Box<dyn Fn() -> Result<HeapGame, Error>>>,
    /// Its grid of values, if a position is two heaps.
    pub pairs: Option<Pairs>,
    /// Whether its positions are Nim heaps of type `u128`, which can be shown in binary columns.
    pub is_nim: bool,
}

impl Game {
    pub fn new(
        name: &str,
        push_term: impl Fn(&mut Sum, Inside<'_>, &Effort) -> Pushed + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            push_term: Box::new(push_term),
            formula: None,
            rules: None,
            pairs: None,
            is_nim: false,
        }
    }

    /// A game that the plain solver serves. `read` gives the positions of a term.
    pub fn solved<G: Ruleset>(
        name: &str,
        rules: G,
        notation: Notation<G>,
        read: fn(Inside<'_>) -> Result<Vec<G::Position>, Failure>,
    ) -> Self {
        Self::new(name, move |sum, inside, _| {
            notation.push(sum, rules.clone(), read(inside)?, |game, _| Ok(Solver::new(game)))
        })
    }

    pub fn heap_rules(&self) -> Result<HeapGame, Failure> {
        let rules = self.rules.as_ref().ok_or_else(|| {
            Failure::input(format!("{} is not a game of single heaps", self.name))
        })?;
        Ok(rules()?)
    }
}
