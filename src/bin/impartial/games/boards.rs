//! Cram and Chomp. Rows and columns are typed and printed from 1.

use impartial::games::{Bar, Bite, Chomp, Cram, Domino, FreeCells};
use impartial::{Search, Solver};

use crate::failure::Failure;
use crate::games::Game;
use crate::input::number::{number, saturated};
use crate::input::span::Span;
use crate::input::terms::Inside;
use crate::position::notation::{exactly, index, joined, Notation};
use crate::position::sum::Ruleset;

/// A wider board is not drawn.
const WIDEST: usize = 64;

/// A position, with the game that is made to its size.
struct Board<G: Ruleset> {
    start: G::Position,
    game: G,
}

/// The rows and columns, if `span` is a size such as `5x7`.
fn size(span: Span<'_>) -> Result<Option<(usize, usize)>, Failure> {
    let sign = span.text().char_indices().find(|(_, c)| matches!(c, 'x' | 'X' | '×'));
    let starts_with_digit = span.trim().text().starts_with(|c: char| c.is_ascii_digit());
    let Some((at, sign)) = sign.filter(|_| starts_with_digit) else {
        return Ok(None);
    };
    let rows = number(span.slice(0, at))?;
    let columns = number(span.from(at + sign.len_utf8()))?;
    Ok(Some((saturated(rows), saturated(columns))))
}

/// A grid with its rows and columns numbered.
fn picture<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let width = rows.clone().map(str::len).max().filter(|&width| width <= WIDEST)?;
    let mut text = format!("\n{:8}", "");
    text.extend((1..=width).map(|column| format!("{column:3}")));
    for (row, cells) in rows.enumerate() {
        text += &format!("\n{:8}", row + 1);
        text.extend(cells.chars().flat_map(|cell| [' ', ' ', cell]));
    }
    Some(text)
}

fn show_cell((row, column): (usize, usize)) -> String {
    format!("row {} column {}", row + 1, column + 1)
}

pub fn cram(name: &str) -> Game {
    let notation = Notation::<Cram> {
        noun: "board",
        show: |game, free| game.draw(free).replace('\n', "/"),
        describe: |_, &Domino(one, other)| {
            format!("cover {} and {}", show_cell(one), show_cell(other))
        },
        draw: |game, free| picture(game.draw(free).lines()),
        explain: explain_cram,
        ..Notation::typed_as("ROW COLUMN ROW COLUMN", |_, numbers| {
            let [row, column, other_row, other_column] = exactly(numbers)?;
            let one = (index(row)?, index(column)?);
            let other = (index(other_row)?, index(other_column)?);
            Some(Domino(one.min(other), one.max(other)))
        })
    };
    Game::new(name, move |sum, inside, effort| {
        let board = read_cram(inside)?;
        notation.push(sum, board.game, vec![board.start], |game, _| {
            Ok(Search::new(game).with_threads(effort.threads()))
        })
    })
}

fn read_cram(inside: Inside<'_>) -> Result<Board<Cram>, Failure> {
    let game: Cram = inside.text(|span| match size(span)? {
        Some((rows, columns)) => Ok(Cram::new(rows, columns)?),
        None if !span.text().contains('#') => Err(span.error(
            "expected a size such as 5x7, or a grid such as ###/#.#, where # is a free cell",
        )),
        None => span.text().parse().map_err(|error| span.library_error(error)),
    })?;
    Ok(Board { start: game.start(), game })
}

fn explain_cram(game: &Cram, boards: &[FreeCells]) -> Option<String> {
    let grid = game.draw(boards.first()?);
    let cells = grid.matches('#').count();
    let picture = picture(grid.lines()).unwrap_or_default();
    Some(format!("the board has {cells} free cells, each shown as #{picture}"))
}

pub fn chomp(name: &str) -> Game {
    let notation = Notation::<Chomp> {
        noun: "bar",
        show: |game, bar| joined(row_lengths(game, bar)),
        describe: |_, bite| format!("bite at {}", show_cell((bite.row, bite.column))),
        draw: draw_bar,
        ..Notation::typed_as("ROW COLUMN", |_, numbers| {
            let [row, column] = exactly(numbers)?;
            Some(Bite { row: index(row)?, column: index(column)? })
        })
    };
    Game::new(name, move |sum, inside, _| {
        let board = read_chomp(inside)?;
        notation.push(sum, board.game, vec![board.start], |game, _| Ok(Solver::new(game)))
    })
}

fn read_chomp(inside: Inside<'_>) -> Result<Board<Chomp>, Failure> {
    let whole_bar = |span: Span<'_>| {
        let Some((rows, columns)) = size(span)? else {
            return Ok(None);
        };
        let game = Chomp::new(rows, columns).map_err(|error| span.library_error(error))?;
        Ok(Some(Board { start: game.start(), game }))
    };
    let from_rows = |rows: Vec<u128>| {
        let located = |error| inside.span.library_error(error);
        let rows: Vec<usize> = rows.into_iter().map(saturated).collect();
        let columns = rows.first().copied().unwrap_or(0);
        let game = Chomp::new(rows.len(), columns).map_err(located)?;
        Ok(Board { start: game.position(&rows).map_err(located)?, game })
    };
    inside.heaps_or(whole_bar, from_rows)
}

fn row_lengths(game: &Chomp, bar: &Bar) -> impl Iterator<Item = usize> {
    game.rows(bar).into_iter().filter(|&length| length > 0)
}

/// The poisoned square is an `X`.
fn draw_bar(game: &Chomp, bar: &Bar) -> Option<String> {
    let mut rows: Vec<String> = row_lengths(game, bar).map(|length| "#".repeat(length)).collect();
    rows.first_mut()?.replace_range(..1, "X");
    picture(rows.iter().map(String::as_str))
}
