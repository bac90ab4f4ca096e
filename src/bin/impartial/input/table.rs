//! A file as rows of cells, from CSV or from lines of plain text.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::failure::Failure;
use crate::input::number::{is_missing, is_number};
use crate::input::span::{quote, Span};

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The most delimiters in a table. It bounds the memory of one row.
const MOST_CELLS: usize = 30_000_000;
/// How many rows decide the delimiter.
const SAMPLE: usize = 100;

pub struct Row<'a> {
    pub span: Span<'a>,
    /// `None` for a line of plain text, which is split when its cells are asked for.
    record: Option<StringRecord>,
}

/// The cells of a line of plain text. Spaces separate them only if no delimiter does.
pub fn cells(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let has_delimiter = line.text().split('"').step_by(2).any(|text| text.contains(DELIMITERS));
    line.split(move |rest| match has_delimiter {
        true => rest.strip_prefix(DELIMITERS),
        false => rest.strip_prefix(char::is_whitespace).map(str::trim_start),
    })
}

/// The pieces of plain text between line breaks and separators, without comments.
pub fn pieces(text: Span<'_>, separates: fn(char) -> bool) -> impl Iterator<Item = Span<'_>> {
    let split = move |line| without_comment(line).split(move |rest| rest.strip_prefix(separates));
    text.lines().flat_map(split).filter(|piece| !piece.text().is_empty())
}

/// In plain text, `#` starts a comment unless it lies within a name or a quote. So does `%` at the
/// start of a line.
fn without_comment(line: Span<'_>) -> Span<'_> {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let (before, rest) = line.text().split_at(at);
        let is_name = |word: &str| word.contains(char::is_alphabetic) || word.ends_with(DELIMITERS);
        !before.rsplit(char::is_whitespace).take(1).any(is_name)
            && (rest.starts_with('#') || before.trim().is_empty())
            && before.matches('"').count() % 2 == 0
            && !rest.split([' ', ',', ';', '\t']).take(1).any(is_missing)
    };
    let comment = line.text().match_indices(['#', '%']).take(100).find(starts_comment);
    comment.map_or(line, |(at, _)| line.slice(0, at)).trim()
}

/// Whether this header is that of a column which numbers the rows.
pub fn is_index(header: &str) -> bool {
    matches!(header, "" | "id" | "index")
}

impl Row<'_> {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let plain = self.record.is_none().then(|| cells(self.span)).into_iter().flatten();
        plain.map(|cell| cell.unquoted().text()).chain(self.record.iter().flatten())
    }

    pub fn is_csv(&self) -> bool {
        self.record.is_some()
    }

    pub fn cell(&self, index: usize) -> &str {
        self.cells().nth(index).unwrap_or_default()
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        let filled = self.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        filled.last().map_or(0, |(index, _)| index + 1)
    }

    /// Whether it starts with a word, and has no number and no mark of a missing one.
    pub fn is_text(&self) -> bool {
        let first = self.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
        first.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !self.cells().any(|cell| is_number(cell) || is_missing(cell))
    }

    /// Bad input in one of its cells.
    pub fn error(&self, cell: &str, reason: &str) -> Failure {
        self.span.find(cell).error(format!("{} {reason}", quote(cell)))
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub text: Span<'a>,
    /// `None` for plain text.
    delimiter: Option<char>,
}

impl<'a> Table<'a> {
    pub fn plain(text: Span<'a>) -> Self {
        Self { text, delimiter: None }
    }

    /// CSV with the delimiter that divides the most rows, or plain text if none divides any.
    /// A comma loses a tie, since beside another delimiter it is a decimal comma.
    pub fn delimited(text: Span<'a>) -> Result<Self, Failure> {
        if text.text().matches(DELIMITERS).count() > MOST_CELLS {
            return Err(Failure::Stopped(format!("a table may have {MOST_CELLS} cells")));
        }
        let is_divided = |row: &Row<'_>| row.cells().nth(1).is_some();
        let divided = |table: &Self| table.rows().take(SAMPLE).filter(is_divided).count();
        let tables = DELIMITERS.map(|delimiter| Self { text, delimiter: Some(delimiter) });
        let best = tables.into_iter().max_by_key(divided).filter(|best| divided(best) > 0);
        let table = best.unwrap_or(Self::plain(text));
        // A stray quote would hide the rows that follow it.
        let is_open = |row: &Row<'_>| {
            row.span.text().matches('"').count() % 2 == 1 && row.span.lines().nth(1).is_some()
        };
        match text.text().contains('"').then(|| table.rows().find(is_open)).flatten() {
            Some(row) => Err(row.span.error("a quote in this row is never closed")),
            None => Ok(table),
        }
    }

    /// The rows that are neither blank nor a comment. In CSV, a comment has only one cell.
    pub fn rows(self) -> Box<dyn Iterator<Item = Row<'a>> + 'a> {
        let is_filled = |row: &Row<'_>| row.span.text().contains(|c| !",;\t \"".contains(c));
        let Some(delimiter) = self.delimiter else {
            let lines = self.text.lines().map(without_comment);
            return Box::new(lines.map(|span| Row { span, record: None }).filter(is_filled));
        };
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true).trim(Trim::All);
        let mut reader = builder.from_reader(self.text.text().as_bytes());
        let rows = std::iter::from_fn(move || {
            let start = reader.position().byte() as usize;
            // Rows of any length, from UTF-8 in memory, give no error.
            let record = reader.records().next()?.ok();
            let span = self.text.slice(start, reader.position().byte() as usize).trim();
            Some(Row { span, record })
        });
        let is_comment = |row: &Row<'_>| {
            row.cell(0).starts_with(['#', '%']) && row.cell(0).contains(' ') && row.width() == 1
        };
        Box::new(rows.filter(move |row| is_filled(row) && !is_comment(row)))
    }

    /// Without its last row, if that is a footer.
    pub fn without_footer(self, has_footer: bool) -> Self {
        let last = has_footer.then(|| self.rows().last()).flatten();
        Self { text: last.map_or(self.text, |last| self.text.before(last.span)), ..self }
    }

    /// Without its first rows.
    pub fn skip(self, rows: usize) -> Self {
        let last = self.rows().take(rows).last();
        Self { text: last.map_or(self.text, |last| self.text.after(last.span)), ..self }
    }
}
