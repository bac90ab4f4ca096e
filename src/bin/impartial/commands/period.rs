//! `impartial period`.

use std::io::Write;
use std::path::PathBuf;

use impartial::heap::PeriodSearch;
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
use crate::games::heap_values::{proved_all_but, HeapValues};
use crate::input::span::Span;

#[derive(clap::Args)]
pub struct Args {
    /// A heap game, such as 0.137 or 'subtract[2,4,7]'
    game: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Resume from this file if it exists, and save progress to it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let game = games::game(Span::argument(&args.game))?;
    let mut values = HeapValues::new(game.heap_rules()?, &args.effort, args.checkpoint.as_deref())?;
    let name = &game.name;
    match values.find_period()? {
        PeriodSearch::Proved(found) => {
            let preperiod = found.preperiod();
            let period = found.period();
            if args.json {
                let report = json!({
                    "game": name,
                    "proved": true,
                    "preperiod": preperiod,
                    "period": period,
                });
                writeln!(out, "{report}")?;
            } else {
                writeln!(
                    out,
                    "{name} has period {period} from heap {preperiod} on. This is proved."
                )?;
            }
            Ok(())
        }
        PeriodSearch::NotFound { last } => report_no_period(args, name, &values, last, out),
    }
}

/// Says what holds in place of a plain period, and fails.
fn report_no_period(
    args: &Args,
    name: &str,
    values: &HeapValues<'_>,
    last: usize,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    // Without this proof, what has been observed is still worth printing.
    let all_but = proved_all_but(values.table.game(), u128::MAX, &args.effort).unwrap_or(None);
    let pattern = values.table.observe_pattern();
    if args.json {
        let observed = pattern.map(|seen| {
            json!({ "preperiod": seen.preperiod, "period": seen.period, "saltus": seen.saltus })
        });
        let arithmetic = all_but.as_ref().map(|game| {
            json!({ "preperiod": game.preperiod(), "period": game.period(), "saltus": game.saltus() })
        });
        let report = json!({
            "game": name,
            "proved": false,
            "preperiod": null,
            "period": null,
            "last": last,
            "observed": observed,
            "proved_arithmetic": arithmetic,
        });
        writeln!(out, "{report}")?;
    } else if let Some(game) = &all_but {
        writeln!(
            out,
            "{name} has period {} with saltus {} from heap {} on. This is proved.",
            game.period(),
            game.saltus(),
            game.preperiod()
        )?;
    } else {
        if let Some(seen) = pattern {
            writeln!(
                out,
                "Observed on heaps {} to {last}, but not proved: period {} with saltus {}.",
                seen.preperiod, seen.period, seen.saltus
            )?;
        }
        if let Some(rule) = values.conjecture() {
            writeln!(out, "{rule}")?;
        }
    }
    out.flush()?;
    Err(Failure::Stopped(match all_but {
        Some(_) => "the values grow for ever, so there is no plain period".to_owned(),
        None => format!("heaps 0 to {last} prove no period; --limit HEAPS sets how far to look"),
    }))
}
