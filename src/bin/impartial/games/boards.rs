//! Cram and Chomp. Rows and columns are typed and printed from 1.

use impartial::games::{Bar, Bite, Chomp, Cram, Domino, FreeCells};
use impartial::Search;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::Game;
use crate::input::list::numbers;
use crate::input::number::number;
use crate::input::span::Span;
use crate::input::terms::contents;
use crate::term::{joined, Notation, Solved, Term};

fn searched<G: Notation + Sync>(game: G, start: G::Position, effort: &Effort) -> Box<dyn Term>
where
    G::Position: Send + Sync,
    G::Move: PartialEq,
{
    Solved::boxed(
        game.clone(),
        Search::new(game).with_limits(effort.steps()).with_threads(effort.threads()),
        vec![start],
    )
}

fn side(number: u128) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// The rows and columns, if `span` is a size such as `5x7`.
fn size(span: Span<'_>) -> Result<Option<(usize, usize)>, Failure> {
    match span.text().char_indices().find(|c| matches!(c.1, 'x' | 'X' | '×')) {
        Some((at, sign)) if span.trim().text().starts_with(|c: char| c.is_ascii_digit()) => {
            Ok(Some((
                side(number(span.slice(0, at))?),
                side(number(span.from(at + sign.len_utf8()))?),
            )))
        }
        _ => Ok(None),
    }
}

pub fn cram() -> Result<Game, Failure> {
    Ok(Game::new("cram", |inside, effort| {
        let board = contents(inside, |span| match size(span)? {
            Some((rows, columns)) => Ok(Cram::new(rows, columns)?),
            None if !span.text().contains('#') => Err(span.error(
                "expected a size such as 5x7, or a grid such as ###/#.#, where # is a free cell",
            )),
            None => span.text().parse().map_err(|error| span.library_error(error)),
        })?;
        Ok(searched(board.clone(), board.start(), effort))
    }))
}

pub fn chomp() -> Result<Game, Failure> {
    Ok(Game::new("chomp", |inside, effort| {
        let (game, start) = contents(inside, |span| {
            let built = match size(span)? {
                Some((rows, columns)) => {
                    Chomp::new(rows, columns).map(|game| (game.clone(), game.start()))
                }
                None => {
                    let rows: Vec<usize> = numbers(span)?.into_iter().map(side).collect();
                    Chomp::new(rows.len(), rows.first().copied().unwrap_or(0))
                        .and_then(|game| Ok((game.clone(), game.position(&rows)?)))
                }
            };
            built.map_err(|error| span.library_error(error))
        })?;
        Ok(searched(game, start, effort))
    }))
}

/// A grid with its rows and columns numbered.
fn picture<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let width = rows.clone().map(str::len).max().filter(|&width| width <= 64)?;
    let mut text = format!(
        "\n{:8}{}",
        "",
        (1..=width).map(|column| format!("{column:3}")).collect::<Vec<_>>().concat()
    );
    for (row, cells) in rows.enumerate() {
        text += &format!("\n{:8}", row + 1);
        text.extend(cells.chars().flat_map(|cell| [' ', ' ', cell]));
    }
    Some(text)
}

fn from_one<const N: usize>(numbers: &[u128]) -> Option<[usize; N]> {
    let places: Option<Vec<usize>> =
        numbers.iter().map(|&number| side(number).checked_sub(1)).collect();
    places?.try_into().ok()
}

impl Notation for Cram {
    const NOUN: &'static str = "board";
    const TYPED: &'static str = "ROW COLUMN ROW COLUMN";

    fn show(&self, free: &FreeCells) -> String {
        Cram::draw(self, free).replace('\n', "/")
    }

    fn draw(&self, free: &FreeCells) -> Option<String> {
        picture(Cram::draw(self, free).lines())
    }

    fn describe(&self, _: &FreeCells, &Domino(a, b): &Domino) -> String {
        format!("cover row {} column {} and row {} column {}", a.0 + 1, a.1 + 1, b.0 + 1, b.1 + 1)
    }

    fn write_move(&self, &Domino(a, b): &Domino) -> Vec<u128> {
        [a.0, a.1, b.0, b.1].map(|place| place as u128 + 1).into()
    }

    fn read_move(&self, _: &FreeCells, numbers: &[u128]) -> Option<Domino> {
        from_one(numbers).map(|[a, b, c, d]| Domino((a, b).min((c, d)), (a, b).max((c, d))))
    }
}

impl Notation for Chomp {
    const NOUN: &'static str = "bar";
    const TYPED: &'static str = "ROW COLUMN";

    fn show(&self, bar: &Bar) -> String {
        joined(self.rows(bar).into_iter().filter(|&length| length > 0))
    }

    fn draw(&self, bar: &Bar) -> Option<String> {
        let mut rows: Vec<String> = self
            .rows(bar)
            .into_iter()
            .filter(|&length| length > 0)
            .map(|length| "#".repeat(length))
            .collect();
        rows.first_mut()?.replace_range(..1, "X");
        picture(rows.iter().map(String::as_str))
    }

    fn describe(&self, _: &Bar, bite: &Bite) -> String {
        format!("bite at row {} column {}", bite.row + 1, bite.column + 1)
    }

    fn write_move(&self, bite: &Bite) -> Vec<u128> {
        vec![bite.row as u128 + 1, bite.column as u128 + 1]
    }

    fn read_move(&self, _: &Bar, numbers: &[u128]) -> Option<Bite> {
        from_one(numbers).map(|[row, column]| Bite { row, column })
    }
}
