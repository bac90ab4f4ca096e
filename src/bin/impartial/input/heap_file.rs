//! Files of heaps as people save them: with a title, a count, brackets or several columns.
//!
//! By default every number in the file is a heap. Where another reading is likely, a warning names
//! the option that selects it.

use crate::failure::{warn, Failure};
use crate::input::cells::{self, Row};
use crate::input::list;
use crate::input::number::number;
use crate::input::span::{quote, Span};

/// What programs write for a missing number. It is no header.
const MISSING: [&str; 8] = ["na", "n/a", "nan", "null", "none", "nil", "inf", "infinity"];

/// What a row that adds up the others is called.
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// The options that say how a file of heaps is laid out.
#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Files of heaps")]
pub struct Layout {
    /// The first number of the file is a count, as in contests, and not a heap
    #[arg(long)]
    pub count_first: bool,
    /// Read only this column, by its number from 1 or its header
    #[arg(long, value_name = "COLUMN")]
    pick_column: Option<String>,
    /// Each line has one number, whose digits may be grouped: 1 200, 1,200 or 1.200
    #[arg(long)]
    thousands: bool,
}

/// A file without its title and header.
struct Body<'a> {
    header: Option<Span<'a>>,
    data: Span<'a>,
}

/// Whether a line above the numbers is text, such as a title.
fn is_heading(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c));
    let first_word = text.split([' ', '\t', ',', ';', '"']).next().unwrap_or_default();
    text.starts_with(char::is_alphabetic) && !MISSING.contains(&first_word.to_lowercase().as_str())
}

impl<'a> Body<'a> {
    /// `is_data` tells a row that starts with a label from a heading.
    fn new(file: Span<'a>, is_data: impl Fn(Span<'a>) -> bool) -> Self {
        let mut headings = Vec::new();
        for line in file.lines() {
            let is_blank = line.text().trim_matches([',', ';', '"', ' ', '\t']).is_empty();
            if is_blank {
                continue;
            }
            if !is_heading(line.text()) || is_data(line) {
                let has_digit =
                    |heading: &&Span<'_>| heading.text().contains(|c: char| c.is_ascii_digit());
                if let Some(heading) = headings.iter().find(has_digit) {
                    warn(
                        &heading
                            .locate(&format!("{} is skipped as a title", quote(heading.text()))),
                    );
                }
                return Self {
                    header: headings.pop(),
                    data: without_brackets(file.starting_at(line)),
                };
            }
            headings.push(line);
        }
        // Text alone is refused as no number.
        Self { header: None, data: file }
    }
}

/// What lies inside `[1, 2, 3]`, as many languages print a list.
fn without_brackets(span: Span<'_>) -> Span<'_> {
    let trimmed = span.trim();
    let text = trimmed.text();
    let encloses = |&(open, close): &(char, char)| {
        text.starts_with(open) && text.ends_with(close) && text.matches(open).count() == 1
    };
    match [('[', ']'), ('(', ')'), ('{', '}')].iter().any(encloses) {
        true => trimmed.slice(1, text.len() - 1),
        false => span,
    }
}

/// Whether words are the groups of one number, as in `34 567`.
fn are_groups<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let first = words.next().unwrap_or_default();
    is_plain(first)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && words.all(|word| word.len() == 3 && is_plain(word))
}

/// The one number of a line or a cell, whose digits may be grouped.
fn grouped_number(span: Span<'_>) -> Result<u128, Failure> {
    let text = span.text().trim_matches('"');
    let groups = || text.split(|c: char| c.is_whitespace() || ",.'’".contains(c));
    match are_groups(groups()) {
        true => groups().collect::<String>().parse().or_else(|_| number(span)),
        false => number(span),
    }
}

/// How many numbers the lines of a file have, as far as its reading depends on that.
#[derive(Default)]
struct Shape {
    lines: usize,
    first_width: usize,
    /// The lines with several numbers, and the fewest and most that those have.
    wide_lines: usize,
    narrowest: usize,
    widest: usize,
    /// Whether some line with several numbers cannot be one number in groups.
    has_separate_numbers: bool,
}

impl Shape {
    fn add(&mut self, line: Span<'_>, width: usize) {
        if self.lines == 0 {
            self.first_width = width;
        }
        self.lines += 1;
        if width > 1 {
            self.narrowest = if self.wide_lines == 0 { width } else { self.narrowest.min(width) };
            self.widest = self.widest.max(width);
            self.wide_lines += 1;
            self.has_separate_numbers |= !are_groups(line.text().trim().split(' '));
        }
    }

    fn is_table(&self) -> bool {
        self.wide_lines > 1 && (self.wide_lines == self.lines || self.narrowest == self.widest)
    }

    /// A second reading that is likely, with the options that select it.
    fn doubt(&self, heaps: &[u128]) -> Option<&'static str> {
        let starts_alone = self.lines > 1 && self.first_width == 1;
        let counts = |items: usize| starts_alone && heaps[0] == items as u128;
        if counts(heaps.len() - 1) {
            Some("the first number may be a count of the others; if so, add --count-first")
        } else if self.wide_lines > 0 && self.lines > 1 && !self.has_separate_numbers {
            Some("the spaces may group the digits of one number a line; if so, add --thousands")
        } else if self.wide_lines > 0
            && (counts(self.lines - 1) || self.lines % 2 == 1 && counts(self.lines / 2))
        {
            Some("it may hold a count and then several games; if so, add --count-first --each-row")
        } else if self.is_table() {
            Some(
                "it has several columns; --pick-column N reads one, and --each-row solves each row",
            )
        } else {
            None
        }
    }
}

/// Checks a count against what follows it.
fn check_count(place: Span<'_>, count: u128, found: usize, things: &str) -> Result<(), Failure> {
    if count != found as u128 {
        return Err(place.error(format!("the count is {count}, but {found} {things} follow")));
    }
    Ok(())
}

impl Layout {
    pub fn without_count(&self) -> Self {
        Self { count_first: false, ..self.clone() }
    }

    /// The heaps of a whole file.
    pub fn heaps(&self, file: Span<'_>) -> Result<Vec<u128>, Failure> {
        let mut heaps = match &self.pick_column {
            Some(column) => self.column(file, column)?,
            None => self.every_number(&Body::new(file, |_| false))?,
        };
        if heaps.is_empty() {
            return Err(file.error("there are no heaps"));
        }
        if self.count_first {
            check_count(file, heaps.remove(0), heaps.len(), "heaps")?;
        }
        Ok(heaps)
    }

    fn every_number(&self, body: &Body<'_>) -> Result<Vec<u128>, Failure> {
        if self.thousands {
            return body.data.lines().map(grouped_number).collect();
        }
        let mut shape = Shape::default();
        let heaps = list::numbers_by_line(body.data, |line, width| shape.add(line, width))?;
        if heaps.is_empty() || self.count_first {
            return Ok(heaps);
        }
        if let Some(header) = body.header.filter(|_| shape.is_table() && shape.has_separate_numbers)
        {
            return Err(header.error(
                "this header stands above several columns; add --pick-column NAME or --each-row",
            ));
        }
        if let Some(doubt) = shape.doubt(&heaps) {
            warn(
                &body.data.locate(&format!(
                    "all {} numbers are read as one list, but {doubt}",
                    heaps.len()
                )),
            );
        }
        Ok(heaps)
    }

    fn column(&self, file: Span<'_>, wanted: &str) -> Result<Vec<u128>, Failure> {
        let separator = cells::separator(file);
        let read = |cell: Span<'_>| match (number(cell), grouped_number(cell)) {
            (_, grouped) if self.thousands => grouped,
            (Err(_), Ok(_)) => Err(cell.error("if these digits are in groups, add --thousands")),
            (plain, _) => plain,
        };
        let by_number = wanted.parse::<usize>().ok();
        let (index, data) = match by_number {
            Some(0) => return Err(Failure::input("--pick-column counts from 1")),
            Some(column) => {
                let is_data = |line| {
                    Row::new(line, separator).nth(column - 1).is_some_and(|cell| read(cell).is_ok())
                };
                (column - 1, Body::new(file, is_data).data)
            }
            None => {
                let is_wanted =
                    |cell: Span<'_>| cell.text().to_lowercase() == wanted.to_lowercase();
                let header = file
                    .lines()
                    .find_map(|line| Some((Row::new(line, separator).position(is_wanted)?, line)));
                let (index, header) = header
                    .ok_or_else(|| file.error(format!("no column is headed {}", quote(wanted))))?;
                (index, file.starting_at(header).from(header.text().len()))
            }
        };
        let mut heaps = Vec::new();
        for line in data.lines() {
            let mut row = Row::new(line, separator);
            let is_total = |cell: Span<'_>| {
                TOTALS.contains(&cell.text().trim_end_matches(':').to_lowercase().as_str())
            };
            if row.clone().any(is_total) {
                warn(&line.locate("this row looks like a total, but is read as a heap"));
            }
            match row.clone().nth(index) {
                // Columns may differ in length.
                Some(cell) if cell.text().is_empty() => {}
                Some(cell) => heaps.push(read(cell)?),
                None if row.all(|cell| cell.text().is_empty()) => {}
                None => return Err(line.error(format!("this row has no column {}", index + 1))),
            }
        }
        Ok(heaps)
    }

    /// The heaps of each row of a file that has one position a row.
    pub fn rows(&self, file: Span<'_>) -> Result<Vec<Vec<u128>>, Failure> {
        let mut rows: Vec<Vec<u128>> = Vec::new();
        for line in Body::new(file, |_| false).data.lines() {
            let row = list::row_numbers(without_brackets(line))?;
            if !row.is_empty() {
                rows.push(row);
            }
        }
        if rows.is_empty() {
            return Err(file.error("there are no heaps"));
        }
        if self.count_first {
            let [count] = rows.remove(0)[..] else {
                return Err(file.error("expected the number of games, on a line of its own"));
            };
            // A contest also puts a count of its heaps above each game.
            let is_counted = |pair: &[Vec<u128>]| matches!(pair, [count, heaps] if *count == [heaps.len() as u128]);
            if count != rows.len() as u128 && rows.chunks(2).all(is_counted) {
                rows = rows.into_iter().skip(1).step_by(2).collect();
            }
            check_count(file, count, rows.len(), "games")?;
        }
        Ok(rows)
    }
}
