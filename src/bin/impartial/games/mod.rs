//! The registry of games. To add one, give it an entry in [`REGISTRY`].

mod boards;
mod classic;
mod coins;
mod counters;
mod game;
mod graphs;
mod heap;
pub mod heap_values;
pub mod sequence;
mod transfinite;

use impartial::games::coins::{MockTurtles, Ruler, Turnips};
use impartial::heap::HeapGame;

pub use self::game::Game;
use crate::failure::Failure;
use crate::input::span::{quote, Span};
use crate::input::suggest;

/// Makes a game, given its name.
enum Build {
    Plain(fn(&str) -> Game),
    /// It is also given what stands between square brackets.
    WithParameters(fn(&str, Span<'_>) -> Result<Game, Failure>),
    /// The square brackets may be left out.
    WithOptions(fn(&str, Option<Span<'_>>) -> Result<Game, Failure>),
}

struct Entry {
    /// A term of the game, which starts with its name.
    example: &'static str,
    /// The rules in brief.
    summary: &'static str,
    build: Build,
}

impl Entry {
    fn name(&self) -> &'static str {
        self.example.split(['(', '[']).next().unwrap_or_default()
    }
}

const fn plain(example: &'static str, summary: &'static str, build: fn(&str) -> Game) -> Entry {
    Entry { example, summary, build: Build::Plain(build) }
}

const fn with_parameters(
    example: &'static str,
    summary: &'static str,
    build: fn(&str, Span<'_>) -> Result<Game, Failure>,
) -> Entry {
    Entry { example, summary, build: Build::WithParameters(build) }
}

const REGISTRY: &[Entry] = &[
    plain("nim(15,5,8)", "take any number from a heap", counters::nim),
    with_parameters("take[3](10)", "take 1 to 3; take[2..5] takes 2 to 5", counters::take),
    plain("kayles(1e18)", "knock down one pin, or two neighbours", counters::kayles),
    with_parameters("subtract[1,3,4](20)", "take one of these amounts", heap::subtract),
    with_parameters("all-but[2,3](20)", "take any amount but these", heap::all_but),
    plain("grundy(20)", "split a heap into two unequal heaps", |name| {
        heap::game(name, HeapGame::grundys_game())
    }),
    plain("dawsons-kayles(20)", "0.07", |name| heap::game(name, HeapGame::dawsons_kayles())),
    plain("dawsons-chess(20)", "0.137", |name| heap::game(name, HeapGame::dawsons_chess())),
    plain("officers(20)", "0.6", |name| heap::game(name, HeapGame::officers())),
    plain("treblecross(20)", "0.007; a strip of n cells is the heap n + 2", heap::treblecross),
    plain("lasker(3,4)", "take any number, or split a heap", classic::lasker),
    plain("wythoff(5,9)", "take from one heap, or equally from both", classic::wythoff),
    plain("euclid(7,25)", "take a multiple of one number from the other", classic::euclid),
    plain(
        "fibonacci(100)",
        "take up to twice the last move; fibonacci(100,4) may take 4",
        classic::fibonacci,
    ),
    plain(
        "staircase(0,2,1)",
        "move counters a step down; the floor is first, step 0",
        classic::staircase,
    ),
    with_parameters("moore[2](3,5,6)", "take from up to 2 heaps", classic::moore),
    plain("turnips(3,7)", "the places of the heads; turn three equally spaced coins", |name| {
        coins::game(name, Turnips)
    }),
    plain("mock-turtles(3,7)", "turn up to three coins", |name| coins::game(name, MockTurtles)),
    plain("ruler(3,7)", "turn a run of coins", |name| coins::game(name, Ruler)),
    plain("hackenbush(0-1,1-2)", "cut an edge; 0 is the ground", classic::hackenbush),
    plain("transfinite(w^2+1,w)", "Nim on ordinals", transfinite::game),
    plain("cram(3x5)", "place dominoes; cram(###/#.#) is a shape, # a free cell", boards::cram),
    plain("chomp(4x7)", "bite a chocolate bar; chomp(5,5,3) gives its rows", boards::chomp),
    Entry {
        example: "graph(a-b,a-c,b-c)",
        summary: "move a token along directed edges; graph[b](@FILE) starts on b",
        build: Build::WithOptions(graphs::graph),
    },
    Entry {
        example: "geography(a-b,a-c,c-d)",
        summary: "move a token either way along edges, never to where it has been",
        build: Build::WithOptions(graphs::geography),
    },
    plain("node-kayles(a-b,b-c)", "remove a vertex with its neighbours", graphs::node_kayles),
];

pub fn help() -> String {
    let rows = REGISTRY.iter().map(|entry| format!("  {:24}{}\n", entry.example, entry.summary));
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
    let parameters = bracket
        .filter(|_| text.ends_with(']'))
        .map(|open| span.slice(open + 1, text.len() - 1).trim());
    match (&entry.build, parameters) {
        (Build::Plain(build), _) if bracket.is_none() => Ok(build(entry.name())),
        (Build::WithParameters(build), Some(parameters)) => build(entry.name(), parameters),
        (Build::WithOptions(build), _) if bracket.is_some() == parameters.is_some() => {
            build(entry.name(), parameters)
        }
        _ => Err(span.error(format!("{} is written as in {}", entry.name(), entry.example))),
    }
}
