//! `impartial period`.

use std::io::Write;
use std::path::PathBuf;

use impartial::heap::PeriodSearch;
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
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
    let (table, search) = args
        .effort
        .find_period(args.effort.table(&game.heap_rules()?, args.checkpoint.as_deref())?)?;
    let name = &game.name;
    match search {
        PeriodSearch::Proved(found) => {
            let (preperiod, period) = (found.preperiod(), found.period());
            if args.json {
                writeln!(
                    out,
                    "{}",
                    json!({ "game": name, "proved": true, "preperiod": preperiod, "period": period })
                )?;
            } else {
                writeln!(
                    out,
                    "{name} has period {period} from heap {preperiod} on. This is proved."
                )?;
            }
            Ok(())
        }
        PeriodSearch::NotFound { last } => {
            let pattern = table.observe_pattern();
            if args.json {
                let observed = pattern.map(|seen| json!({ "preperiod": seen.preperiod, "period": seen.period, "saltus": seen.saltus }));
                writeln!(
                    out,
                    "{}",
                    json!({ "game": name, "proved": false, "preperiod": null, "period": null, "last": last, "observed": observed })
                )?;
            } else if let Some(seen) = pattern {
                writeln!(
                    out,
                    "Observed on heaps {} to {last}, but not proved: period {} with saltus {}.",
                    seen.preperiod, seen.period, seen.saltus
                )?;
            }
            out.flush()?;
            Err(Failure::Stopped(format!(
                "heaps 0 to {last} prove no period; --limit HEAPS sets how far to look"
            )))
        }
    }
}
