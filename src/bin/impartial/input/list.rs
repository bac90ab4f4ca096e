//! Lists of numbers, in an argument or a file.

use crate::failure::Failure;
use crate::input::number::number;
use crate::input::span::{quote, spreadsheet_error, Span};

/// The most numbers in one list.
const MOST: usize = 20_000_000;

fn separates(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '#' | '\u{feff}')
}

/// The places of the words in one line. Spaces around `^` and within quotes do not end a word.
fn words(line: &str) -> impl Iterator<Item = (usize, usize)> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].find(|c| !separates(c))?;
        end = start;
        if let Some(inside) = line[start..].strip_prefix('"').and_then(|rest| rest.find('"')) {
            end += inside + 2;
        }
        loop {
            end += line[end..].find(separates).unwrap_or(line.len() - end);
            let next = line[end..].trim_start();
            let joined = line[..end].ends_with('^') || next.starts_with('^');
            if !joined || next.is_empty() || next.starts_with(separates) {
                return Some((start, end));
            }
            end = line.len() - next.len();
        }
    })
}

/// Watches for separators that may instead lie within one number, as in `12,345`.
#[derive(Default)]
struct Doubts<'a> {
    /// The first place where a bare comma could be a thousands separator.
    thousands: Option<Span<'a>>,
    /// Whether some bare comma could not be one.
    commas_separate: bool,
    /// Whether one line has such a doubtful comma, and another separator too.
    mixed: bool,
}

/// What has separated the numbers of the current line.
#[derive(Default)]
struct Gaps {
    doubtful: bool,
    bare_comma: bool,
    semicolon: bool,
    other: bool,
}

impl<'a> Doubts<'a> {
    /// `pair` runs from the start of `left` to the end of `right`.
    fn inspect(
        &mut self,
        pair: Span<'a>,
        [left, gap, right]: [&str; 3],
        gaps: &mut Gaps,
    ) -> Result<(), Failure> {
        let plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let grouped =
            left.len() <= 3 && left != "0" && right.len() == 3 && plain(left) && plain(right);
        let typographic = matches!(gap, "\u{a0}" | "\u{202f}" | "\u{2009}");
        if grouped && (typographic || right.starts_with('0') && matches!(gap, "," | " ")) {
            return Err(ambiguous(pair));
        }
        if gap == "," {
            gaps.bare_comma = true;
            gaps.doubtful |= grouped;
            self.commas_separate |= !grouped;
            self.thousands = self.thousands.or(grouped.then_some(pair));
        } else {
            gaps.other = true;
            gaps.semicolon |= gap.contains([';', '\t']);
        }
        self.mixed |= gaps.doubtful && gaps.other;
        if gaps.bare_comma && gaps.semicolon {
            return Err(pair.error("commas stand beside semicolons or tabs, so they may be decimal commas or thousands separators: use one separator a line"));
        }
        Ok(())
    }
}

fn ambiguous(pair: Span<'_>) -> Failure {
    pair.error(format!(
        "{} is ambiguous: it may be a number with a thousands separator. Write one number as 1000000 or 1_000_000, and several as 1, 200, 300; for a file of heaps there is also --thousands",
        quote(pair.text())
    ))
}

/// The numbers in `span`, separated by spaces, commas, semicolons or line breaks.
/// `#` starts a comment.
pub fn numbers(span: Span<'_>) -> Result<Vec<u128>, Failure> {
    numbers_by_line(span, |_, _| {})
}

/// As [`numbers`], and tells `on_line` how many each line has, if it has any.
pub fn numbers_by_line(
    span: Span<'_>,
    on_line: impl FnMut(Span<'_>, usize),
) -> Result<Vec<u128>, Failure> {
    // In an argument the notation makes a comma a separator. A file has to show that it does.
    read(span, !span.is_file(), on_line)
}

/// As [`numbers`], for a row that is known to hold a list.
pub fn row_numbers(row: Span<'_>) -> Result<Vec<u128>, Failure> {
    read(row, true, |_, _| {})
}

/// Refuses `15,00`, which is a whole number with a decimal comma and not two heaps.
fn check_decimal_comma(line: Span<'_>) -> Result<(), Failure> {
    if !line.text().contains(",00") {
        return Ok(());
    }
    let is_decimal = |word: &Span<'_>| {
        word.text().trim_matches(',').split_once(',').is_some_and(|(whole, fraction)| {
            let is_padded = whole.len() > 1 && whole.starts_with('0');
            !is_padded
                && fraction.len() != 3
                && fraction.starts_with("00")
                && fraction.bytes().all(|digit| digit == b'0')
        })
    };
    match line.pieces(char::is_whitespace).find(is_decimal) {
        Some(word) => Err(word.error(format!(
            "{} seems to have a decimal comma: write one number as 15, and two as 15, 0",
            quote(word.text())
        ))),
        None => Ok(()),
    }
}

fn read(
    span: Span<'_>,
    is_list: bool,
    mut on_line: impl FnMut(Span<'_>, usize),
) -> Result<Vec<u128>, Failure> {
    let mut found = Vec::new();
    let mut doubts = Doubts::default();
    let mut offset = 0;
    for whole_line in span.text().split(['\n', '\r']) {
        let text = whole_line.split('#').next().unwrap_or_default();
        let line = span.slice(offset, offset + text.len());
        if let Some(cell) = spreadsheet_error(&whole_line[text.len()..]) {
            return Err(span.from(offset + text.len()).error(format!(
                "{cell} is a spreadsheet error, not a number; a comment may start with \"# \""
            )));
        }
        offset += whole_line.len() + 1;
        if span.is_file() {
            check_decimal_comma(line)?;
        }
        let mut gaps = Gaps::default();
        let mut previous = None;
        let count_before = found.len();
        for (start, end) in words(text) {
            let word = &text[start..end];
            if let Some((before, between)) = previous.replace((start, end)) {
                let pieces = [&text[before..between], &text[between..start], word];
                doubts.inspect(line.slice(before, end), pieces, &mut gaps)?;
            }
            if found.len() == MOST || found.try_reserve(1).is_err() {
                return Err(Failure::Stopped(format!(
                    "too many numbers: a list may have {MOST}, if memory allows"
                )));
            }
            if word != "\"\"" {
                found.push(number(line.slice(start, end).unquoted())?);
            }
        }
        if found.len() > count_before {
            on_line(line, found.len() - count_before);
        }
    }
    match doubts.thousands {
        Some(pair) if !doubts.commas_separate && (!is_list || doubts.mixed) => Err(ambiguous(pair)),
        _ => Ok(found),
    }
}
