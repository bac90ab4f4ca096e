//! `impartial guess`.

use std::io::Write;
use std::path::Path;

use impartial::guess::{find_rule, Conjecture, RuleSearch};
use impartial::{from_fn, ImpartialGame, Nimber, Printout};
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::heap_values::proved_all_but;
use crate::games::sequence::Sequence;
use crate::games::{self, Game};
use crate::input::file;
use crate::input::layout::Layout;
use crate::input::number::{count, number};
use crate::input::sequence::{self, Values};
use crate::input::span::Span;

/// The last heap that may be given.
const MOST: u128 = 20_000_000;
/// The first heap of a file lies below this.
const MOST_FIRST: usize = 1 << 24;

#[derive(clap::Args)]
pub struct Args {
    /// An OEIS b-file or a list of values, with - for standard input; or a heap game
    #[arg(value_name = "FILE|GAME")]
    source: String,
    /// Fit the game's heaps up to this one [default: as many as a rule needs]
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
    /// Print only the rule, as a Rust function that needs no crate
    #[arg(long, conflicts_with_all = ["at", "json"])]
    rust: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    layout: Layout,
}

/// Fits a table that is not empty.
fn of_table(Values { first, values }: &Values) -> RuleSearch {
    Conjecture::fit_from(*first, values)
        .map_or_else(|| without_rule(*first, values), RuleSearch::Found)
}

fn without_rule(first: usize, values: &[u128]) -> RuleSearch {
    let last = first + values.len() - 1;
    RuleSearch::NotFound { last, refuted: None, groups: Printout::by_value(first, values) }
}

fn of_file(path: &str, args: &Args) -> Result<Values, Failure> {
    let text = file::text(path)?;
    let table = sequence::read(Span::file(file::name(path), &text), &args.layout, args.first)?;
    if table.first >= MOST_FIRST || table.values.is_empty() {
        return Err(Failure::input("the values must start below heap 2^24"));
    }
    Ok(table)
}

fn tabulated(game: &Game, last: u128, effort: &Effort) -> Result<Vec<u128>, Failure> {
    if last > MOST {
        return Err(Failure::Stopped(format!(
            "a rule is fitted to {MOST} heaps at most; --at HEAP then applies it to any heap"
        )));
    }
    let last = last as u64;
    let mut sequence = Sequence::normal(game, last, effort, None)?;
    (0..=last).map(|heap| sequence.value(heap).map(u128::from)).collect()
}

/// Fits the table if one is given, and otherwise as many heaps as it takes. Either way the rule is
/// tested against the game, at heaps up to `far`.
fn of_rules(
    rules: impl ImpartialGame<Position = u128>,
    table: Option<Vec<u128>>,
    far: u128,
    effort: &Effort,
) -> Result<RuleSearch, Failure> {
    let Some(values) = table else {
        return Ok(find_rule(rules, 0..=far, effort.limits())?);
    };
    Ok(match Conjecture::fit(&values) {
        Some(rule) if rule.clone().test_against(rules, far, effort.limits())?.is_some() => {
            RuleSearch::Found(rule)
        }
        _ => without_rule(0, &values),
    })
}

fn of_game(game: &Game, args: &Args, far: u128) -> Result<RuleSearch, Failure> {
    let effort = &args.effort;
    let last = args.last.as_deref().map(|last| number(Span::argument(last))).transpose()?;
    let table = last.map(|last| tabulated(game, last, effort)).transpose()?;
    // A closed form tests a rule at any heap, however many moves that has.
    let of_formula = |formula: &dyn Fn(u128) -> Nimber, table: Option<Vec<u128>>| {
        let rules = from_fn(|_: &u128, _| {}).with_known_value(|&heap| Some(formula(heap)));
        of_rules(rules, table, far, effort)
    };
    if let Some(formula) = &game.formula {
        return of_formula(formula, table);
    }
    let rules = game.heap_rules()?;
    match proved_all_but(&rules, far, effort)? {
        Some(all_but) => of_formula(&|heap| all_but.grundy(heap), table),
        None => of_rules(rules, table, far, effort),
    }
}

/// The first heap of the table, and what the search found.
fn search(args: &Args, heap: Option<u128>) -> Result<(usize, RuleSearch), Failure> {
    let path = args.source.as_str();
    let is_file = Path::new(path).exists();
    let game = games::game(Span::argument(path));
    if args.last.is_some() || game.is_ok() && !is_file {
        let far = heap.unwrap_or(0).max(u64::MAX.into());
        return Ok((0, of_game(&game?, args, far)?));
    }
    let table = of_file(path.strip_prefix('@').filter(|_| !is_file).unwrap_or(path), args)?;
    Ok((table.first, of_table(&table)))
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let heap = args.at.as_deref().map(|heap| number(Span::argument(heap))).transpose()?;
    let (first, search) = search(args, heap)?;
    let (rule, last) = match &search {
        RuleSearch::Found(rule) => (Some(rule), *rule.seen().end()),
        RuleSearch::NotFound { last, .. } => (None, *last),
    };
    let value = rule.zip(heap).map(|(rule, heap)| rule.conjectured_value(heap));
    let known = value.clone().and_then(Result::ok);
    if args.json {
        let report = json!({
            "rule": rule.map(Conjecture::to_string),
            "value": known.map(|value| value.get().to_string()),
            "proved": false,
            "first": first,
            "last": last,
            "tested": rule.and_then(Conjecture::tested).map(|heap| heap.to_string()),
            "preperiod": rule.and_then(Conjecture::preperiod),
            "period": rule.and_then(Conjecture::period),
        });
        writeln!(out, "{report}")?;
    } else if let (Some(rule), true) = (rule, args.rust) {
        write!(out, "{}", rule.to_rust())?;
    } else if let Some(rule) = rule {
        writeln!(out, "{rule}")?;
        if let Some((heap, value)) = heap.zip(known) {
            writeln!(out, "By this conjecture, heap {heap} has the value {value}.")?;
        }
    }
    out.flush()?;
    value.transpose()?;
    let RuleSearch::NotFound { refuted, groups, .. } = search else {
        return Ok(());
    };
    let cause = match refuted {
        Some(heap) => format!("the rule that they suggest fails at heap {heap}"),
        None => "a longer table may show one".to_owned(),
    };
    let groups = groups.to_string();
    Err(Failure::Stopped(format!(
        "heaps {first} to {last} show no rule; {cause}. By value, they are:\n{}",
        groups.trim_end()
    )))
}
