//! `impartial play`.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::io::{BufRead, Read, Write};

use impartial::sum::MixedMove;
use impartial::Opponent;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::input::number::number;
use crate::input::span::Span;
use crate::position::notation::index;
use crate::position::sum::Undo;
use crate::position::{self, Position};

/// How many summands are drawn.
const DRAWN: usize = 40;
/// The longest line that is read as a move, in bytes.
const LINE: u64 = 1 << 16;
/// The level of perfect play. Each level below it adds a tenth of random moves.
const TOP_LEVEL: u8 = 10;

const HELP: &str = "\
A move is one of the numbers on the left, and then what the prompt asks for. You may also type:
  hint      to see a winning move
  undo      to take back your last move, and the computer's reply
  level N   to set the computer's level, from 0 (random) to 10 (perfect)
  quit      to stop";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: position::Args,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// How well the computer plays, from 0 (random) to 10 (perfect)
    #[arg(long, value_name = "N", default_value = "10", value_parser = level)]
    level: u8,
    /// Fix the computer's random choices, so that a game can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// What the player asked for.
enum Request {
    Move(MixedMove),
    Undo,
    Quit,
}

fn level(text: &str) -> Result<u8, String> {
    let level = text.trim().parse().ok().filter(|&level| level <= TOP_LEVEL);
    level.ok_or_else(|| format!("a level is a whole number from 0 to {TOP_LEVEL}"))
}

fn at_level(opponent: Opponent, level: u8) -> Opponent {
    opponent.with_strength(level * (100 / TOP_LEVEL))
}

pub fn run(args: &Args, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<(), Failure> {
    let effort = &args.position.effort;
    let mut position = Position::read(&args.position, false, None)?;
    // A position that is too hard should be refused before the player has put thought into it.
    position.sum.check_playable(effort)?;
    let is_misere = position.sum.is_misere();
    let fate = if is_misere { "loses" } else { "wins" };
    writeln!(
        out,
        "Whoever makes the last move {fate}. You may also type help, hint, undo or quit."
    )?;

    // Perfect play is the same in every run. A weaker opponent should not be.
    let own_seed = if args.level == TOP_LEVEL { 0 } else { RandomState::new().hash_one(0) };
    let mut opponent =
        at_level(Opponent::new().with_seed(args.seed.unwrap_or(own_seed)), args.level);
    let mut history = Vec::new();
    let mut players_turn = !args.second;
    while !position.sum.is_over() {
        let request = if players_turn {
            draw(&position, out)?;
            ask(&mut position, &mut opponent, effort, input, out)?
        } else {
            position.sum.choose(&mut opponent, effort)?.map_or(Request::Quit, Request::Move)
        };
        match request {
            Request::Quit => return Ok(writeln!(out, "\nGame abandoned.")?),
            Request::Undo => take_back(&mut position, &mut history, out)?,
            Request::Move(mv) => {
                let mover = if players_turn { "You" } else { "Computer" };
                writeln!(out, "{mover}: {}", spell(&position, &mv).unwrap_or_default())?;
                history.push(position.sum.play(&mv)?);
                players_turn = !players_turn;
            }
        }
    }
    let winner = if players_turn == is_misere { "You win" } else { "The computer wins" };
    Ok(writeln!(out, "No move is left. {winner}.")?)
}

/// Takes back the computer's reply, and the player's move before it.
fn take_back(
    position: &mut Position,
    history: &mut Vec<Undo>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let Some(kept) = history.len().checked_sub(2) else {
        return Ok(writeln!(out, "You have no move to take back.")?);
    };
    history.drain(kept..).rev().try_for_each(|undo| position.sum.undo(undo))?;
    Ok(writeln!(out, "Your last move is taken back.")?)
}

/// The move in words, or `None` if it is illegal.
fn spell(position: &Position, mv: &MixedMove) -> Option<String> {
    let noun = position.terms[mv.term()].text.noun();
    let number = position.summands_before(mv.term()) + mv.summand() + 1;
    Some(format!("in {noun} {number}, {}", position.describe(mv)?))
}

fn draw(position: &Position, out: &mut dyn Write) -> Result<(), Failure> {
    writeln!(out)?;
    let mut forms = Vec::new();
    for (index, place) in (0..DRAWN).map_while(|index| position.locate(index)).enumerate() {
        let text = &position.terms[place.term].text;
        let label = position.show_summand(place);
        let picture = text.draw(&position.sum, place.summand).unwrap_or_default();
        let line = format!("{:>3}  {label:16} {picture}", index + 1);
        writeln!(out, "{}", line.trim_end())?;
        let form = format!("{} {}", text.noun().to_uppercase(), text.typed());
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    let count = position.summands_before(position.terms.len());
    if count > DRAWN {
        writeln!(out, "     and {} more", count - DRAWN)?;
    }
    Ok(writeln!(out, "Type {}.", forms.join(", or "))?)
}

/// The next line, trimmed, or `None` at the end of the input.
fn read_line(input: &mut dyn BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let length = Read::take(input, LINE)
        .read_until(b'\n', &mut line)
        .map_err(|error| Failure::Stopped(format!("cannot read standard input: {error}")))?;
    match length as u64 {
        0 => Ok(None),
        LINE => Err(Failure::input(format!("a move must be shorter than {LINE} bytes"))),
        _ => Ok(Some(String::from_utf8_lossy(&line).trim().to_owned())),
    }
}

/// Asks until the answer changes the position or ends the game.
fn ask(
    position: &mut Position,
    opponent: &mut Opponent,
    effort: &Effort,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<Request, Failure> {
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = read_line(input)? else {
            return Ok(Request::Quit);
        };
        let command = line.to_lowercase();
        let reply = match command.as_str() {
            "" => continue,
            "q" | "quit" | "exit" => return Ok(Request::Quit),
            "u" | "undo" => return Ok(Request::Undo),
            "h" | "help" | "?" => HELP.to_owned(),
            "hint" => {
                let best = position.sum.winning_move(effort)?.and_then(|mv| spell(position, &mv));
                format!("Hint: {}.", best.as_deref().unwrap_or("every move loses"))
            }
            _ => match command.strip_prefix("level").map(level) {
                Some(Ok(level)) => {
                    *opponent = at_level(opponent.clone(), level);
                    format!("The computer now plays at level {level}.")
                }
                Some(Err(reason)) => format!("No such level: {reason}."),
                None => match read_move(position, &line) {
                    Ok(mv) => return Ok(Request::Move(mv)),
                    Err(reason) => format!("Illegal move: {reason}."),
                },
            },
        };
        writeln!(out, "{reply}")?;
    }
}

/// The legal move that a line names, or why there is none.
fn read_move(position: &Position, line: &str) -> Result<MixedMove, String> {
    let (first, rest) = line.split_once([' ', '\t', ',', ';']).unwrap_or((line, ""));
    let place = number(Span::argument(first))
        .ok()
        .and_then(|number| position.locate(index(number)?))
        .ok_or("start with one of the numbers on the left")?;
    let text = &position.terms[place.term].text;
    match text.read_move(&position.sum, place.summand, rest) {
        Some(mv) if position.describe(&mv).is_some() => Ok(mv),
        _ => {
            let shown = position.show_summand(place);
            Err(format!("{shown} has no such move; type {first} {}", text.typed()))
        }
    }
}
