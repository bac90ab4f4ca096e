//! `impartial guess`.

use std::io::Write;
use std::path::Path;

use impartial::guess::Conjecture;
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::sequence::Sequence;
use crate::games::{self, Game};
use crate::input::file;
use crate::input::layout::Layout;
use crate::input::number::{count, number};
use crate::input::sequence::{self, Values};
use crate::input::span::Span;

/// The last heap of a game, unless one is given.
const DEFAULT_LAST: u128 = 2000;
/// The last heap that may be given.
const MOST: u128 = 20_000_000;
/// The first heap of a file lies below this.
const MOST_FIRST: usize = 1 << 24;

#[derive(clap::Args)]
pub struct Args {
    /// An OEIS b-file or a list of values, with - for standard input; or a heap game
    #[arg(value_name = "FILE|GAME")]
    source: String,
    /// The last heap of the game [default: 2000]
    #[arg(allow_negative_numbers = true)]
    last: Option<String>,
    /// The heap of the file's first value [default: as the file says, or else 0]
    #[arg(long, value_name = "HEAP", value_parser = count, conflicts_with = "last")]
    first: Option<usize>,
    /// Also give the value that the rule conjectures for this heap
    #[arg(long, value_name = "HEAP", allow_negative_numbers = true)]
    at: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    layout: Layout,
}

fn of_game(game: &Game, last: u128, effort: &Effort) -> Result<Values, Failure> {
    if last > MOST {
        return Err(Failure::Stopped(format!(
            "a rule is fitted to {MOST} heaps at most; --at HEAP then applies it to any heap"
        )));
    }
    let last = last as u64;
    let mut sequence = Sequence::normal(game, last, effort, None)?;
    let values = (0..=last).map(|heap| sequence.value(heap).map(u128::from));
    Ok(Values { first: 0, values: values.collect::<Result<_, _>>()? })
}

fn table(args: &Args) -> Result<Values, Failure> {
    let game = games::game(Span::argument(&args.source));
    if let Some(last) = &args.last {
        return of_game(&game?, number(Span::argument(last))?, &args.effort);
    }
    let path = args.source.as_str();
    let is_file = Path::new(path).exists();
    if let (Ok(game), false) = (game, is_file) {
        return of_game(&game, DEFAULT_LAST, &args.effort);
    }
    let path = path.strip_prefix('@').filter(|_| !is_file).unwrap_or(path);
    sequence::read(Span::file(file::name(path), &file::text(path)?), &args.layout, args.first)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let heap = args.at.as_deref().map(|heap| number(Span::argument(heap))).transpose()?;
    let Values { first, values } = table(args)?;
    if first >= MOST_FIRST || values.is_empty() {
        return Err(Failure::input("the values must start below heap 2^24"));
    }
    let last = first + values.len() - 1;
    let rule = Conjecture::fit_from(first, &values);
    let value = rule.as_ref().zip(heap).map(|(rule, heap)| rule.conjectured_value(heap));
    let known = value.clone().and_then(Result::ok);
    if args.json {
        let report = json!({
            "rule": rule.as_ref().map(Conjecture::to_string),
            "value": known.map(|value| value.get().to_string()),
            "proved": false,
            "first": first,
            "last": last,
        });
        writeln!(out, "{report}")?;
    } else if let Some(rule) = &rule {
        writeln!(out, "{rule}")?;
        if let Some((heap, value)) = heap.zip(known) {
            writeln!(out, "By this conjecture, heap {heap} has the value {value}.")?;
        }
    }
    out.flush()?;
    value.transpose()?;
    rule.map(drop).ok_or_else(|| {
        Failure::Stopped(format!(
            "heaps {first} to {last} show no rule; a longer table may show one"
        ))
    })
}
