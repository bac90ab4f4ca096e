//! `impartial solve`.

use std::io::Write;

use impartial::games::Nim;
use impartial::sum::MixedMove;
use impartial::{Error, Nimber};
use serde_json::json;

use crate::failure::Failure;
use crate::input::number::count;
use crate::position::sum::Verdict;
use crate::position::{self, Position};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: position::Args,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List the winning moves, and not only one
    #[arg(long)]
    all: bool,
    /// The most moves that --all lists
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count, requires = "all")]
    most: usize,
    /// Show Nim heaps in binary columns
    #[arg(long, conflicts_with = "json")]
    columns: bool,
    /// Solve each row of the file as a position of its own
    #[arg(long, conflicts_with_all = ["pick_column", "thousands"], help_heading = "Files")]
    each_row: bool,
    /// With --each-row, each row starts with the count of its heaps
    #[arg(long, requires = "each_row", help_heading = "Files")]
    count_each: bool,
}

/// The winning moves that `--all` lists.
struct Listing {
    moves: Vec<MixedMove>,
    /// Whether there are more than `--most`.
    is_cut: bool,
    /// What stopped the search for more.
    error: Option<Error>,
}

impl Listing {
    fn new(args: &Args, position: &mut Position) -> Self {
        let found = position.sum.winning_moves(&args.position.effort, args.most.saturating_add(1));
        let error = found.last().and_then(|last| last.as_ref().err()).cloned();
        let mut moves: Vec<MixedMove> = found.into_iter().flatten().collect();
        let is_cut = moves.len() > args.most;
        moves.truncate(args.most);
        Self { moves, is_cut, error }
    }

    fn write(&self, position: &Position, out: &mut dyn Write) -> Result<(), Failure> {
        let count = self.moves.len();
        match self.error {
            Some(_) => writeln!(out, "Winning moves found so far: {count}")?,
            None if self.is_cut => {
                writeln!(out, "Winning moves: more than {count}; --most N lists more")?
            }
            None => writeln!(out, "Winning moves: {count}")?,
        }
        for words in self.moves.iter().filter_map(|mv| move_in_words(position, mv)) {
            writeln!(out, "  {words}")?;
        }
        Ok(())
    }
}

pub fn run(mut args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    args.position.layout.offers_each_row = true;
    if !args.each_row {
        return report(&args, Position::read(&args.position, true, None)?, out);
    }
    let mut row = 0;
    args.position.with_file(|file| {
        file.each_position(args.count_each, |heaps| {
            let position = Position::read(&args.position, true, Some(heaps))?;
            row += 1;
            if !args.json {
                write!(out, "Row {row}: ")?;
            }
            report(&args, position, out)
        })
    })
}

fn report(args: &Args, mut position: Position, out: &mut dyn Write) -> Result<(), Failure> {
    if args.columns {
        let heaps =
            position.nim_heaps().ok_or(Failure::input("--columns needs every term to be nim"))?;
        write!(out, "{}", Nim::<u128>::columns(heaps))?;
        writeln!(out, "The last row marks each column that has an odd number of ones. It is the XOR of the heaps.\n")?;
    }
    let verdict = position.sum.solve(&args.position.effort)?;
    let listing = args.all.then(|| Listing::new(args, &mut position));
    if args.json {
        writeln!(out, "{}", as_json(&position, &verdict, listing.as_ref()))?;
    } else {
        write_in_words(&position, &verdict, listing.as_ref(), out)?;
    }
    let Some(error) = listing.and_then(|listing| listing.error) else {
        return Ok(());
    };
    out.flush()?;
    let reason = match error {
        Error::Cancelled => "ten seconds have passed".to_owned(),
        error => error.to_string(),
    };
    Err(Failure::Stopped(format!("the list of winning moves is not complete: {reason}")))
}

fn write_in_words(
    position: &Position,
    verdict: &Verdict,
    listing: Option<&Listing>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let result = if verdict.outcome.is_win() { "wins" } else { "loses" };
    let convention = if position.sum.is_misere() { " in misère play" } else { "" };
    writeln!(out, "The player to move {result}{convention}.")?;
    if let Some(values) = &verdict.values {
        for (term, value) in values.terms.iter().enumerate() {
            writeln!(out, "  {} = {value}", position.show_term(term))?;
        }
        writeln!(out, "Value: {}", values.total)?;
    }
    if let Some(words) = verdict.best.as_ref().and_then(|mv| move_in_words(position, mv)) {
        writeln!(out, "Winning move: {words}")?;
    }
    if let Some(listing) = listing {
        listing.write(position, out)?;
    }
    for note in position.notes() {
        writeln!(out, "{note}")?;
    }
    Ok(())
}

/// `in term 2, nim heap 1, take 2 (15 -> 13)`.
fn move_in_words(position: &Position, mv: &MixedMove) -> Option<String> {
    let described = position.describe(mv)?;
    let term = &position.terms[mv.term()];
    let which = match position.terms.len() {
        1 => String::new(),
        _ => format!("term {}, ", mv.term() + 1),
    };
    Some(format!("in {which}{} {} {}, {described}", term.name, term.text.noun(), mv.summand() + 1))
}

fn move_as_json(position: &Position, mv: &MixedMove) -> Option<serde_json::Value> {
    let described = position.describe(mv)?;
    Some(json!({
        "term": mv.term() + 1,
        "summand": mv.summand() + 1,
        "from": described.from,
        "to": described.to,
        "words": described.words,
    }))
}

fn as_json(position: &Position, verdict: &Verdict, listing: Option<&Listing>) -> serde_json::Value {
    let values = verdict.values.as_ref();
    let decimal = |value: Nimber| value.get().to_string();
    let terms = position.terms.iter().enumerate().map(|(index, term)| {
        let value = values.map(|values| decimal(values.terms[index]));
        json!({ "game": term.name, "value": value })
    });
    let mut report = json!({
        "outcome": verdict.outcome.to_string(),
        "value": values.map(|values| decimal(values.total)),
        "move": verdict.best.as_ref().and_then(|mv| move_as_json(position, mv)),
        "terms": terms.collect::<Vec<_>>(),
    });
    if let Some(listing) = listing {
        report["moves"] =
            listing.moves.iter().filter_map(|mv| move_as_json(position, mv)).collect();
        report["moves_complete"] = json!(!listing.is_cut && listing.error.is_none());
    }
    report
}
