//! `impartial solve`.

use std::io::Write;

use impartial::games::Nim;
use impartial::Nimber;
use serde_json::json;

use crate::failure::Failure;
use crate::position::{self, nim_heaps, Position, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: position::Args,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show Nim heaps in binary columns
    #[arg(long, conflicts_with = "json")]
    columns: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut position = Position::read(&args.position, true)?;
    if args.columns {
        let heaps = nim_heaps(&position.terms)
            .ok_or(Failure::input("--columns needs every term to be nim"))?;
        writeln!(out, "{}", Nim::<u128>::columns(heaps))?;
    }
    let verdict = position.solve()?;
    if args.json {
        return Ok(writeln!(out, "{}", as_json(&position, &verdict))?);
    }
    let result = if verdict.outcome.is_win() { "wins" } else { "loses" };
    writeln!(
        out,
        "The player to move {result}{}.",
        if position.misere.is_some() { " in misère play" } else { "" }
    )?;
    if let Some(values) = &verdict.values {
        for (place, value) in values.iter().enumerate() {
            writeln!(out, "  {} = {value}", position.show(place))?;
        }
        writeln!(out, "Value: {}", values.iter().sum::<Nimber>())?;
    }
    if let Some((place, choice)) = &verdict.best {
        let (name, term) = &position.terms[*place];
        let which =
            if position.terms.len() > 1 { format!("term {}, ", place + 1) } else { String::new() };
        if let Some(mv) = term.describe(choice) {
            writeln!(
                out,
                "Winning move: in {which}{name} {} {}, {}",
                term.noun(),
                choice.summand + 1,
                Position::in_words(&mv)
            )?;
        }
    }
    Ok(())
}

fn as_json(position: &Position, verdict: &Verdict) -> serde_json::Value {
    let values = verdict.values.as_ref();
    let decimal = |value: Nimber| value.get().to_string();
    let terms = position.terms.iter().enumerate().map(|(place, (name, _))| json!({ "game": name, "value": values.map(|values| decimal(values[place])) }));
    let best = verdict.best.as_ref().and_then(|(place, choice)| {
        let mv = position.terms[*place].1.describe(choice)?;
        Some(json!({ "term": place + 1, "summand": choice.summand + 1, "from": mv.from, "to": mv.to, "words": mv.words }))
    });
    json!({
        "outcome": verdict.outcome.to_string(),
        "value": values.map(|values| decimal(values.iter().sum())),
        "move": best,
        "terms": terms.collect::<Vec<_>>(),
    })
}
