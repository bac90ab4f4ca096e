//! `impartial play`.

use std::io::{BufRead, Read, Write};

use crate::failure::Failure;
use crate::input::number::number;
use crate::input::span::Span;
use crate::position::{self, locate, Move, Position};
use crate::term::Choice;

/// How many summands are drawn.
const DRAWN: usize = 40;
/// The longest line that is read as a move, in bytes.
const LINE: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: position::Args,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
}

pub fn run(args: &Args, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<(), Failure> {
    let mut position = Position::read(&args.position, false)?;
    // A position that is too hard should be refused before the player has put thought into it.
    position.solve()?;
    writeln!(
        out,
        "Whoever makes the last move {}. You may also type hint or quit.",
        if position.misere.is_some() { "loses" } else { "wins" }
    )?;
    let mut players_turn = !args.second;
    while let Some(any_move) = position.first_move() {
        let chosen = if players_turn {
            draw(&position, out)?;
            ask(&mut position, input, out)?
        } else {
            Some(position.solve()?.best.unwrap_or(any_move))
        };
        let Some(mv) = chosen else {
            return Ok(writeln!(out, "\nGame abandoned.")?);
        };
        writeln!(
            out,
            "{}: {}",
            if players_turn { "You" } else { "Computer" },
            spell(&position, &mv).unwrap_or_default()
        )?;
        position.terms[mv.0].1.play(&mv.1)?;
        players_turn = !players_turn;
    }
    let winner =
        if players_turn == position.misere.is_some() { "You win" } else { "The computer wins" };
    Ok(writeln!(out, "No move is left. {winner}.")?)
}

/// The move in words, or `None` if it is illegal.
fn spell(position: &Position, (place, choice): &Move) -> Option<String> {
    let earlier: usize = position.terms[..*place].iter().map(|(_, term)| term.summands()).sum();
    let term = &position.terms[*place].1;
    Some(format!(
        "in {} {}, {}",
        term.noun(),
        earlier + choice.summand + 1,
        Position::in_words(&term.describe(choice)?)
    ))
}

fn draw(position: &Position, out: &mut dyn Write) -> Result<(), Failure> {
    writeln!(out)?;
    let mut forms = Vec::new();
    for (index, (place, summand)) in
        (0..DRAWN).map_while(|index| locate(&position.terms, index)).enumerate()
    {
        let (name, term) = &position.terms[place];
        let label = format!("{name}({})", term.show(summand));
        let line =
            format!("{:>3}  {label:16} {}", index + 1, term.draw(summand).unwrap_or_default());
        writeln!(out, "{}", line.trim_end())?;
        let form = format!("{} {}", term.noun().to_uppercase(), term.typed());
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    let count: usize = position.terms.iter().map(|(_, term)| term.summands()).sum();
    if count > DRAWN {
        writeln!(out, "     and {} more", count - DRAWN)?;
    }
    Ok(writeln!(out, "Type {}.", forms.join(", or "))?)
}

/// Asks until a legal move is typed. `None` if the player quits or the input ends.
fn ask(
    position: &mut Position,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<Option<Move>, Failure> {
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let mut line = Vec::new();
        let read = Read::take(&mut *input, LINE).read_until(b'\n', &mut line);
        match read
            .map_err(|error| Failure::Stopped(format!("cannot read standard input: {error}")))?
            as u64
        {
            0 => return Ok(None),
            LINE => {
                return Err(Failure::input(format!("a move must be shorter than {LINE} bytes")))
            }
            _ => {}
        }
        let line = String::from_utf8_lossy(&line).trim().to_lowercase();
        let reply = match line.as_str() {
            "" => continue,
            "q" | "quit" | "exit" => return Ok(None),
            "hint" => {
                let best = position.solve()?.best.and_then(|mv| spell(position, &mv));
                format!("Hint: {}.", best.as_deref().unwrap_or("every move loses"))
            }
            _ => match read_move(position, &line) {
                Ok(mv) => return Ok(Some(mv)),
                Err(Failure::Input(reason)) => format!("Illegal move: {reason}."),
                Err(failure) => return Err(failure),
            },
        };
        writeln!(out, "{reply}")?;
    }
}

fn read_move(position: &Position, line: &str) -> Result<Move, Failure> {
    let (first, rest) = line.split_once([' ', '\t', ',', ';']).unwrap_or((line, ""));
    let index = number(Span::argument(first))
        .ok()
        .and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
    let (place, summand) = index
        .and_then(|index| locate(&position.terms, index))
        .ok_or(Failure::input("start with one of the numbers on the left"))?;
    let (choice, (name, term)) = (Choice { summand, mv: rest.to_owned() }, &position.terms[place]);
    if term.describe(&choice).is_none() {
        let shown = term.show(summand);
        return Err(Failure::input(format!(
            "{name}({shown}) has no such move; type {first} {}",
            term.typed()
        )));
    }
    Ok((place, choice))
}
