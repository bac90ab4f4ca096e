//! The registry of games. To add one, write its [`Notation`](crate::term::Notation) and give it
//! a row in [`REGISTRY`].

mod counters;

use impartial::Nimber;

use crate::failure::Failure;
use crate::input::span::{quote, Span};
use crate::suggest;
use crate::term::Term;

type MakeTerm = Box<dyn Fn(Span<'_>) -> Result<Box<dyn Term>, Failure>>;

/// A game with its parameters filled in.
pub struct Game {
    /// In its standard spelling.
    pub name: String,
    /// Reads what stands between the parentheses.
    pub term: MakeTerm,
    /// The value of a heap, where a formula gives it.
    pub formula: Option<Box<dyn Fn(u128) -> Nimber>>,
}

enum Build {
    Plain(fn() -> Result<Game, Failure>),
    /// From what stands between square brackets.
    WithParameters(fn(Span<'_>) -> Result<Game, Failure>),
}

struct Entry {
    name: &'static str,
    example: &'static str,
    rules: &'static str,
    build: Build,
}

const REGISTRY: &[Entry] = &[
    Entry {
        name: "nim",
        example: "nim(15,5,8)",
        rules: "take any number from a heap",
        build: Build::Plain(counters::nim),
    },
    Entry {
        name: "take",
        example: "take[3](10)",
        rules: "take 1 to 3; take[2..5] takes 2 to 5",
        build: Build::WithParameters(counters::take),
    },
    Entry {
        name: "kayles",
        example: "kayles(1e18)",
        rules: "knock down one pin, or two neighbours",
        build: Build::Plain(counters::kayles),
    },
];

pub fn help() -> String {
    let rows = REGISTRY.iter().map(|entry| format!("  {:24}{}\n", entry.example, entry.rules));
    format!(
        "A position is a sum of terms, such as 'nim(15,5,8) + kayles(1e18)':\n{}",
        rows.collect::<String>()
    )
}

/// The game that `span` names, such as `Kayles` or `take[3]`.
pub fn game(span: Span<'_>) -> Result<Game, Failure> {
    let span = span.trim();
    let text = span.text();
    let bracket = text.find('[');
    let written = text[..bracket.unwrap_or(text.len())].trim();
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_', '\'', '’'], "");
    let Some(entry) = REGISTRY.iter().find(|entry| letters(entry.name) == letters(written)) else {
        let hint = suggest::hint(written, REGISTRY.iter().map(|entry| entry.name));
        let hint = if hint.is_empty() { "; --help lists the games" } else { &hint };
        return Err(span.error(format!("unknown game {}{hint}", quote(written))));
    };
    match (&entry.build, bracket) {
        (Build::Plain(build), None) => build(),
        (Build::WithParameters(build), Some(open)) if text.ends_with(']') => {
            build(span.slice(open + 1, text.len() - 1).trim())
        }
        _ => Err(span.error(format!("{} is written as in {}", entry.name, entry.example))),
    }
}
