//! `impartial table`.

use std::io::Write;
use std::path::PathBuf;

use impartial::Printout;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
use crate::games::sequence::Sequence;
use crate::input::number::{count, number};
use crate::input::span::Span;
use crate::output::grid::Grid;
use crate::output::lines::{write_lines, Layout};
use crate::output::plot::Plot;
use crate::output::plot_file::{cannot_write, check_destination};

/// More lines than any disk holds, and few enough that every heap is exact in JSON.
const MOST: u128 = 1_000_000_000_000;
/// The last heap of a wrapped table, which is held whole to align its columns.
const MOST_WRAPPED: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A heap game, such as kayles, 0.137 or 'take[3]'; wythoff and euclid give a grid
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
    /// Print rows of this many values, so that a period shows as constant columns; 0 gives one row
    #[arg(long, value_name = "WIDTH", value_parser = count, conflicts_with_all = ["csv", "json"])]
    wrap: Option<usize>,
    /// Print misère values, where 0 means that the player to move loses
    #[arg(long, conflicts_with = "checkpoint")]
    misere: bool,
    /// Also draw value against heap
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Resume from this file if it exists, and save progress to it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let game = games::game(Span::argument(&args.game))?;
    let last = number(Span::argument(&args.last))?;
    if last > MOST {
        return Err(Failure::Stopped(format!(
            "a table may end at heap 10^12 at most; solve answers for a single heap of {last}"
        )));
    }
    if let Some(path) = &args.plot {
        check_destination(path, args.checkpoint.as_deref())?;
    }
    let last = last as u64;
    let kind = if args.misere { "Misère" } else { "Grundy" };
    let title = format!("{kind} values of {}", game.name);
    if let Some(pairs) = game.pairs {
        if args.wrap.is_some() || args.checkpoint.is_some() {
            return Err(Failure::input("a grid takes neither --wrap nor --checkpoint"));
        }
        let grid = Grid::new(pairs, last, args.misere, &args.effort)?;
        save_plot(args, || Ok(grid.svg(&title)))?;
        return match (args.csv, args.json) {
            (true, _) => grid.write_csv(out),
            (_, true) => grid.write_json(&game.name, out),
            _ => grid.write_text(out),
        };
    }
    if args.wrap.is_some() && last > MOST_WRAPPED {
        return Err(Failure::Stopped("a wrapped table may end at heap 10^7 at most".to_owned()));
    }
    let mut sequence = match args.misere {
        true => Sequence::misere(&game, &args.effort)?,
        false => Sequence::normal(&game, last, &args.effort, args.checkpoint.as_deref())?,
    };
    save_plot(args, || {
        let mut plot = Plot::new(last);
        for heap in 0..=last {
            plot.add(heap, sequence.value(heap)?);
        }
        Ok(plot.svg(&title))
    })?;
    let Some(width) = args.wrap else {
        return write_entries(args, &game.name, &mut sequence, last, out);
    };
    let values: Vec<u64> = (0..=last).map(|heap| sequence.value(heap)).collect::<Result<_, _>>()?;
    Ok(write!(out, "{}", Printout::wrapped(values, width))?)
}

fn save_plot(args: &Args, svg: impl FnOnce() -> Result<String, Failure>) -> Result<(), Failure> {
    match &args.plot {
        Some(path) => std::fs::write(path, svg()?).map_err(|error| cannot_write(path, &error)),
        None => Ok(()),
    }
}

fn write_entries(
    args: &Args,
    game: &str,
    sequence: &mut Sequence<'_>,
    last: u64,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let layout = if args.json {
        write!(out, "{{\"game\":{},\"values\":[", serde_json::Value::from(game))?;
        Layout { after_heap: None, after_value: ',' }
    } else if args.csv {
        writeln!(out, "heap,value")?;
        Layout { after_heap: Some(','), after_value: '\n' }
    } else {
        Layout { after_heap: Some(' '), after_value: '\n' }
    };
    write_lines(layout, last, |heap| sequence.value(heap), out)?;
    Ok(writeln!(out, "{}", if args.json { "]}" } else { "" })?)
}
