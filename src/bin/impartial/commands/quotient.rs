//! `impartial quotient`.

use std::io::Write;

use impartial::misere::{Element, Quotient};
use impartial::Error;
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
use crate::input::number::count;
use crate::input::span::Span;

#[derive(clap::Args)]
pub struct Args {
    /// A heap game, such as kayles or 0.123
    game: String,
    /// The last heap [default: until it is proved for all heaps, for 10 seconds at most]
    #[arg(long, value_name = "LAST", value_parser = count)]
    heaps: Option<usize>,
    /// The largest order to allow, up to 16384
    #[arg(long, value_name = "N", default_value = "2048", value_parser = count)]
    order: usize,
    /// Use up to this many MiB [default: 896]
    #[arg(long, value_name = "MIB", value_parser = count)]
    memory: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let game = games::game(Span::argument(&args.game))?;
    let effort = Effort::with_memory(args.memory);
    let limits = if args.heaps.is_some() { effort.watched() } else { effort.watched_for_a_while() };
    let mut quotient =
        Quotient::new(game.heap_rules()?).with_order_limit(args.order).with_limits(limits);
    let result = quotient.extend_to(args.heaps.unwrap_or(usize::MAX));
    // Dropping the limits clears their progress bar.
    let quotient = quotient.with_limits(effort.limits());
    if args.json {
        let name = |element: Element| quotient.name(element);
        let period = quotient.period();
        let stored = period.map_or(quotient.last_heap().saturating_add(1), |period| {
            (period.preperiod() + period.period()) as u128
        });
        let heaps = (0..stored).flat_map(|heap| quotient.element(&[heap]));
        let report = json!({
            "game": game.name,
            "order": quotient.order(),
            "p_elements": quotient.p_elements().count(),
            "p_portion": quotient.p_elements().map(name).collect::<Vec<_>>(),
            "relations": quotient.relations(),
            "heaps": heaps.map(name).collect::<Vec<_>>(),
            "proved": period.is_some(),
            "preperiod": period.map(|period| period.preperiod()),
            "period": period.map(|period| period.period()),
        });
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "{quotient}")?;
    }
    out.flush()?;
    result.map_err(|error| {
        let reason = if error == Error::Cancelled {
            "ten seconds have passed; --heaps LAST sets how far to go".to_owned()
        } else {
            error.to_string()
        };
        Failure::Stopped(format!("stopped after heap {}: {reason}", quotient.last_heap()))
    })
}
