//! `impartial table`.

use std::io::Write;

use crate::failure::Failure;
use crate::games;
use crate::input::number::number;
use crate::input::span::Span;

/// More lines than any disk holds, and few enough that every number is exact in JSON.
const MOST: u128 = 1_000_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A heap game, such as kayles or 'take[3]'
    game: String,
    /// The last heap, such as 100 or 1e6
    #[arg(allow_negative_numbers = true)]
    last: String,
    /// Print CSV, not the OEIS b-file format
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let game = games::game(Span::argument(&args.game))?;
    let last = number(Span::argument(&args.last))?;
    if last > MOST {
        return Err(Failure::Stopped(format!(
            "a table may end at heap 10^12 at most; solve answers for a single heap of {last}"
        )));
    }
    let formula = game
        .formula
        .ok_or(Failure::input(format!("{} is not a game of single heaps", game.name)))?;
    if args.csv {
        writeln!(out, "heap,value")?;
    } else if args.json {
        write!(out, "{{\"game\":{},\"values\":[", serde_json::Value::from(game.name))?;
    }
    for heap in 0..=last as u64 {
        let value = formula(heap.into()).get();
        match args.json {
            true => write!(out, "{value}{}", if u128::from(heap) < last { "," } else { "]}\n" })?,
            false => writeln!(out, "{heap}{}{value}", if args.csv { ',' } else { ' ' })?,
        }
    }
    Ok(())
}
