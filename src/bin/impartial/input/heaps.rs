//! Files of heaps: a list, one column of a table, or a position on each row.

use crate::failure::Failure;
use crate::input::layout::{Format, Layout};
use crate::input::list::{self, number_in};
use crate::input::number::{grouped, value};
use crate::input::span::{quote, Span};
use crate::input::table::{is_index, Row, Table, DELIMITERS};

const TOTALS: [&str; 6] = ["total", "grand total", "subtotal", "sum", "gesamt", "average"];
const NO_HEAPS: &str = "there are no heaps";
const EACH_IS_A_HEAP: &str = "every number is a heap";
const IN_GROUPS: &str = "it is one number with its digits in groups, add --thousands";
const ONE_COLUMN: &str = "one column is meant, add --pick-column N";
const OR_ROWS: &str = ". If each row is a position, add --each-row, and --count-first for a count";
const COUNTS: &str = "it counts the rest, add --count-first, or --header if it has more numbers";

/// The numbers of a file, without its titles, header and footer.
pub struct HeapFile<'a> {
    pub body: Table<'a>,
    pub header: Option<Row<'a>>,
    /// The index of the column that `--pick-column` names.
    pub column: Option<usize>,
    pub layout: &'a Layout,
}

/// The number of rows down to the header, and the index of the wanted column.
fn find_column(table: Table<'_>, wanted: &str) -> Result<(usize, usize), Failure> {
    if let Ok(number) = wanted.parse::<usize>() {
        let index = number.checked_sub(1).ok_or(Failure::input("--pick-column counts from 1"))?;
        // The header is the first row of text that is as wide as the data.
        let texts = table.rows().take_while(Row::is_text).count();
        let width = table.rows().skip(texts).take(100).map(|row| row.width()).max().unwrap_or(0);
        let titles = table.rows().take_while(|row| width < 2 || row.width() < width).take(texts);
        return Ok((texts.min(titles.count() + 1), index));
    }
    let is_wanted = |cell: &str| cell.to_lowercase() == wanted.to_lowercase();
    for (above, row) in table.rows().enumerate() {
        if row.cells().filter(|cell| is_wanted(cell)).count() > 1 {
            return Err(row.error(wanted, "heads two columns; give --pick-column a number"));
        } else if let Some(index) = row.cells().position(is_wanted) {
            return Ok((above + 1, index));
        }
    }
    Err(table.text.error(format!("no column is headed {}", quote(wanted))))
}

/// Removes the first number, which must count the others.
fn remove_count(heaps: &mut Vec<u128>, place: Span<'_>) -> Result<(), Failure> {
    let count = heaps.drain(..heaps.len().min(1)).sum::<u128>();
    let reason = || format!("the count is {count}, but {} heaps follow", heaps.len());
    (count == heaps.len() as u128).then_some(()).ok_or_else(|| place.error(reason()))
}

impl<'a> HeapFile<'a> {
    pub fn new(file: Span<'a>, layout: &'a Layout) -> Result<Self, Failure> {
        let table = match layout.format_of(file) {
            Format::Dimacs | Format::Graph6 => return Err(file.error("this file holds a graph")),
            Format::Text if layout.pick_column.is_none() => Table::plain(file),
            _ => Table::delimited(file)?,
        };
        let picked =
            layout.pick_column.as_ref().map(|name| find_column(table, name)).transpose()?;
        let texts = || table.rows().take_while(Row::is_text).count();
        let above = layout.header.or(picked.map(|(above, _)| above)).unwrap_or_else(texts);
        let header = table.rows().take(above).last();
        let body = table.skip(above).without_footer(layout.footer);
        let first = body.rows().next().ok_or_else(|| file.error(NO_HEAPS))?;
        if picked.is_none() && first.cell(0).starts_with(char::is_alphabetic) {
            let title = format!("this row is a title, add --header={}", above + 1);
            let reason = format!("is not a number. If {title}. If {ONE_COLUMN}.");
            return Err(first.error(first.cell(0), &reason));
        }
        Ok(Self { body, header, column: picked.map(|(_, index)| index), layout })
    }

    /// The heaps of the whole file.
    pub fn heaps(&self) -> Result<Vec<u128>, Failure> {
        let mut heaps = match self.column {
            Some(column) => self.one_column(column)?,
            None => self.every_number()?,
        };
        if self.layout.count_first {
            remove_count(&mut heaps, self.body.text.trim())?;
        }
        Ok(heaps)
    }

    fn one_column(&self, column: usize) -> Result<Vec<u128>, Failure> {
        let first = self.body.rows().next();
        let top = self.header.as_ref().filter(|header| header.width() > column);
        let columns = top.or(first.as_ref()).map_or(0, |row| row.cells().count());
        let has_labels = self.body.rows().take(2).any(|row| !row.cell(0).is_empty());
        let is_total = |cell: &str| TOTALS.iter().any(|word| cell.to_lowercase().starts_with(word));
        let mut heaps = Vec::new();
        for row in self.body.rows() {
            let cell = row.cell(column);
            if cell.is_empty() {
                let other = format!("column {} lacks a number here, fill it in", column + 1);
                self.layout.choose(row.span, &other, "the row has no heap")?;
                continue;
            } else if row.width() > columns || !row.is_csv() && row.width() < columns {
                let other = format!("its cells have slipped, give it {columns} like the first row");
                self.layout.choose(row.span, &other, "its heap is in the same column")?;
            } else if row.cells().any(is_total) || has_labels && row.cell(0).is_empty() {
                let other = "it is a total, add --footer, or --header if it comes first";
                self.layout.choose(row.span, other, "it holds a heap")?;
            }
            list::push(&mut heaps, number_in(row.span, cell, self.layout)?)?;
        }
        (!heaps.is_empty()).then_some(heaps).ok_or_else(|| self.body.text.error(NO_HEAPS))
    }

    fn every_number(&self) -> Result<Vec<u128>, Failure> {
        let bracketed = list::in_brackets(self.body.text);
        let body = bracketed.map_or(self.body, Table::plain);
        let first = body.rows().next().ok_or_else(|| body.text.error(NO_HEAPS))?;
        let is_several = body.rows().nth(1).is_some();
        let has_columns = |top: &Row<'_>| top.span.text().contains(DELIMITERS) && top.width() > 1;
        let mut may_be_wide =
            self.layout.header.is_some() || !self.header.as_ref().is_some_and(has_columns);
        // The first row with several numbers that may not be part of one list.
        let mut suspect = None;
        let mut heaps = Vec::new();
        for Row { span, .. } in body.rows() {
            let before = heaps.len();
            list::extend(&mut heaps, span, self.layout)?;
            let is_wide = heaps.len() > before + 1;
            let is_one =
                || grouped(span.text()).is_some() && (is_several || !span.text().contains(' '));
            suspect = suspect.or((is_wide && (!may_be_wide || is_one())).then_some(span));
            // Only a first row may be wide, unless the list is wrapped at its commas.
            may_be_wide = is_wide && span.text().ends_with(',') && span.text().contains(", ");
        }
        let below = heaps.len().saturating_sub(first.width()) as u128;
        let is_count = is_several && self.header.is_none() && heaps.first() == Some(&below);
        let table = [ONE_COLUMN, if self.layout.offers_each_row { OR_ROWS } else { "" }].concat();
        let (place, other) = match suspect {
            _ if bracketed.is_some() || self.layout.count_first => return Ok(heaps),
            _ if is_count && (below > first.width() as u128 || suspect.is_none()) => {
                (first.span, COUNTS)
            }
            Some(row) if grouped(row.text()).is_some() => (row, IN_GROUPS),
            Some(row) => (row, table.as_str()),
            None => return Ok(heaps),
        };
        self.layout.choose(place, other, EACH_IS_A_HEAP).map(|()| heaps)
    }

    /// Checks a file that has a position on each row, and then calls `visit` with each one's heaps.
    /// With `count_each`, each row starts with the number of its heaps.
    pub fn each_position(
        &self,
        count_each: bool,
        mut visit: impl FnMut(&[u128]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let numbers = |row: &Row<'_>| list::numbers(row.span, self.layout);
        let body = self.body.skip(self.layout.count_first.into());
        let rows = body.rows().count() as u128;
        let first = self.body.rows().next().filter(|_| self.layout.count_first);
        // A contest may put a count of its heaps above each game.
        let mut rows_each = 1;
        if let Some(first) = first.filter(|first| numbers(first) != Ok(vec![rows])) {
            let counts = |(above, row)| numbers(&above) == Ok(vec![Row::width(&row) as u128]);
            let mut pairs = body.rows().zip(body.rows().skip(1)).step_by(2);
            if rows % 2 == 1 || numbers(&first)? != [rows / 2] || !pairs.all(counts) {
                return Err(first.span.error(format!("this does not count the {rows} rows below")));
            }
            rows_each = 2;
        }
        let games = || body.rows().skip(rows_each - 1).step_by(rows_each);
        let starts_with_count = |row: Row<'_>| value(row.cell(0)) == Ok(row.width() as u128 - 1);
        let widths: Vec<usize> = body.rows().take(3).map(|row| row.width()).collect();
        let choose = |other| self.layout.choose(body.text.trim(), other, EACH_IS_A_HEAP);
        if rows_each == 1 && !count_each && games().all(starts_with_count) {
            choose("each row starts with the count of its heaps, add --count-each")?;
        } else if !self.layout.count_first && matches!(widths[..], [1, .., last] if last > 1) {
            choose("it counts the games, add --count-first")?;
        } else if self.header.as_ref().is_some_and(|top| is_index(top.cell(0))) {
            choose("the first column numbers the rows, remove it")?;
        }
        let heaps = |row: Row<'_>| {
            let mut heaps = numbers(&row)?;
            if count_each {
                remove_count(&mut heaps, row.span)?;
            }
            Ok::<_, Failure>(heaps)
        };
        games().try_for_each(|row| heaps(row).map(drop))?;
        games().try_for_each(|row| visit(&heaps(row)?))
    }
}
