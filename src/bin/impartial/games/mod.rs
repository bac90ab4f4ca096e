//! The registry of games. To add one, write its [`Notation`](crate::term::Notation) and give it
//! a row in [`REGISTRY`].

mod boards;
mod classic;
mod counters;
mod heap;
mod transfinite;

use impartial::games::coins::{MockTurtles, Ruler, Turnips};
use impartial::heap::HeapGame;
use impartial::{Error, Nimber};

use self::Build::{Plain, WithParameters};
use crate::effort::Effort;

use crate::failure::Failure;
use crate::input::span::{quote, Span};
use crate::suggest;
use crate::term::Term;

type MakeTerm = Box<dyn Fn(Span<'_>, &Effort) -> Result<Box<dyn Term>, Failure>>;

/// A game with its parameters filled in.
pub struct Game {
    /// In its standard spelling.
    pub name: String,
    /// Reads what stands between the parentheses.
    pub term: MakeTerm,
    /// The value of a heap, where a formula gives it.
    pub formula: Option<Box<dyn Fn(u128) -> Nimber>>,
    /// The rules as a code, where there is one.
    pub rules: Option<Box<dyn Fn() -> Result<HeapGame, Error>>>,
}

impl Game {
    fn new(
        name: &str,
        term: impl Fn(Span<'_>, &Effort) -> Result<Box<dyn Term>, Failure> + 'static,
    ) -> Self {
        Self { name: name.to_owned(), term: Box::new(term), formula: None, rules: None }
    }

    pub fn heap_rules(&self) -> Result<HeapGame, Failure> {
        let rules = self.rules.as_ref().ok_or_else(|| {
            Failure::input(format!("{} is not a game of single heaps", self.name))
        })?;
        Ok(rules()?)
    }
}

enum Build {
    Plain(fn() -> Result<Game, Failure>),
    /// From what stands between square brackets.
    WithParameters(fn(Span<'_>) -> Result<Game, Failure>),
}

/// An example of a term, the rules in brief, and how to build the game.
struct Entry(&'static str, &'static str, Build);

impl Entry {
    fn name(&self) -> &'static str {
        self.0.split(['(', '[']).next().unwrap_or_default()
    }
}

#[rustfmt::skip]
const REGISTRY: &[Entry] = &[
    Entry("nim(15,5,8)", "take any number from a heap", Plain(counters::nim)),
    Entry("take[3](10)", "take 1 to 3; take[2..5] takes 2 to 5", WithParameters(counters::take)),
    Entry("kayles(1e18)", "knock down one pin, or two neighbours", Plain(counters::kayles)),
    Entry("subtract[1,3,4](20)", "take one of these amounts", WithParameters(heap::subtract)),
    Entry("all-but[2,3](20)", "take any amount but these", WithParameters(heap::all_but)),
    Entry("grundy(20)", "split a heap into two unequal heaps", Plain(|| heap::named("grundy", HeapGame::grundys_game()))),
    Entry("dawsons-kayles(20)", "0.07", Plain(|| heap::named("dawsons-kayles", HeapGame::dawsons_kayles()))),
    Entry("dawsons-chess(20)", "0.137", Plain(|| heap::named("dawsons-chess", HeapGame::dawsons_chess()))),
    Entry("officers(20)", "0.6", Plain(|| heap::named("officers", HeapGame::officers()))),
    Entry("treblecross(20)", "0.007; a strip of n cells is the heap n + 2", Plain(|| heap::named("treblecross", HeapGame::treblecross()))),
    Entry("lasker(3,4)", "take any number, or split a heap", Plain(classic::lasker)),
    Entry("wythoff(5,9)", "take from one heap, or equally from both", Plain(classic::wythoff)),
    Entry("euclid(7,25)", "take a multiple of one number from the other", Plain(classic::euclid)),
    Entry("fibonacci(100)", "take up to twice the last move; fibonacci(100,4) may take 4", Plain(classic::fibonacci)),
    Entry("staircase(0,2,1)", "move counters a step down; the floor is first, step 0", Plain(classic::staircase)),
    Entry("moore[2](3,5,6)", "take from up to 2 heaps", WithParameters(classic::moore)),
    Entry("turnips(3,7)", "the places of the heads; turn three equally spaced coins", Plain(|| classic::coins("turnips", Turnips))),
    Entry("mock-turtles(3,7)", "turn up to three coins", Plain(|| classic::coins("mock-turtles", MockTurtles))),
    Entry("ruler(3,7)", "turn a run of coins", Plain(|| classic::coins("ruler", Ruler))),
    Entry("hackenbush(0-1,1-2)", "cut an edge; 0 is the ground", Plain(classic::hackenbush)),
    Entry("transfinite(w^2+1,w)", "Nim on ordinals", Plain(transfinite::game)),
    Entry("cram(3x5)", "place dominoes; cram(###/#.#) is a shape, # a free cell", Plain(boards::cram)),
    Entry("chomp(4x7)", "bite a chocolate bar; chomp(5,5,3) gives its rows", Plain(boards::chomp)),
];

pub fn help() -> String {
    let rows = REGISTRY.iter().map(|entry| format!("  {:24}{}\n", entry.0, entry.1));
    format!(
        "A position is a sum of terms, such as 'nim(15,5,8) + kayles(1e18)':\n{}  0.137(20)               any octal or hexadecimal code; 0.[3] repeats a digit",
        rows.collect::<String>()
    )
}

/// The game that `span` names, such as `Kayles` or `take[3]`.
pub fn game(span: Span<'_>) -> Result<Game, Failure> {
    let span = span.trim();
    let text = span.text();
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') || text.get(1..2) == Some(".") {
        return heap::code(span);
    }
    let bracket = text.find('[');
    let written = text[..bracket.unwrap_or(text.len())].trim();
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_', '\'', '’'], "");
    let Some(entry) = REGISTRY.iter().find(|entry| letters(entry.name()) == letters(written))
    else {
        let hint = suggest::hint(written, REGISTRY.iter().map(|entry| entry.name()));
        let hint = if hint.is_empty() { "; --help lists the games" } else { &hint };
        return Err(span.error(format!("unknown game {}{hint}", quote(written))));
    };
    match (&entry.2, bracket) {
        (Plain(build), None) => build(),
        (WithParameters(build), Some(open)) if text.ends_with(']') => {
            build(span.slice(open + 1, text.len() - 1).trim())
        }
        _ => Err(span.error(format!("{} is written as in {}", entry.name(), entry.0))),
    }
}
