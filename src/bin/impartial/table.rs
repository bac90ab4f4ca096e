//! `impartial table`.

use std::io::Write;
use std::path::PathBuf;

use impartial::heap::HeapTable;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::{self, Game};
use crate::input::number::number;
use crate::input::span::Span;
use crate::plot::Plot;

/// More lines than any disk holds, and few enough that every heap is exact in JSON.
const MOST: u128 = 1_000_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A heap game, such as kayles, 0.137 or 'take[3]'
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
    /// Also draw value against heap
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Resume from this file if it exists, and save progress to it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

/// Where the values come from.
struct Source<'a> {
    game: &'a Game,
    effort: &'a Effort,
    /// `None` if the game has a formula.
    table: Option<HeapTable>,
    last: u64,
}

impl Source<'_> {
    fn value(&mut self, heap: u64) -> Result<u128, Failure> {
        if let Some(formula) = self.game.formula.as_ref().filter(|_| self.table.is_none()) {
            return Ok(formula(heap.into()).get());
        }
        if let Some(value) = self.table.as_ref().and_then(|table| table.get(heap.into())) {
            return Ok(value.get());
        }
        // Growing by halves lets the output stream, and stop soon after its reader does.
        let ahead = (heap + heap / 2 + 256).min(self.last);
        self.table =
            self.table.take().map(|table| self.effort.grow(table, ahead.into())).transpose()?;
        self.value(heap)
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let game = games::game(Span::argument(&args.game))?;
    let last = number(Span::argument(&args.last))?;
    if last > MOST {
        return Err(Failure::Stopped(format!(
            "a table may end at heap 10^12 at most; solve answers for a single heap of {last}"
        )));
    }
    let table = match (&game.formula, &args.checkpoint) {
        (Some(_), None) => None,
        _ => Some(
            args.effort
                .reach(args.effort.table(&game.heap_rules()?, args.checkpoint.as_deref())?, last)?,
        ),
    };
    let mut source = Source { game: &game, effort: &args.effort, table, last: last as u64 };
    if let Some(path) = &args.plot {
        if args
            .checkpoint
            .as_ref()
            .is_some_and(|other| other.canonicalize().ok() == path.canonicalize().ok())
        {
            return Err(Failure::input("the plot would overwrite the checkpoint"));
        }
        let mut plot = Plot::new(source.last);
        for heap in 0..=source.last {
            plot.add(heap, source.value(heap)? as u64);
        }
        let written = std::fs::write(path, plot.svg(&game.name));
        written.map_err(|error| {
            Failure::Stopped(format!("cannot write {}: {error}", path.display()))
        })?;
    }
    if args.csv {
        writeln!(out, "heap,value")?;
    } else if args.json {
        write!(out, "{{\"game\":{},\"values\":[", serde_json::Value::from(game.name.as_str()))?;
    }
    for heap in 0..=source.last {
        let value = source.value(heap)?;
        match args.json {
            true => write!(out, "{value}{}", if heap < source.last { "," } else { "]}\n" })?,
            false => writeln!(out, "{heap}{}{value}", if args.csv { ',' } else { ' ' })?,
        }
    }
    Ok(())
}
