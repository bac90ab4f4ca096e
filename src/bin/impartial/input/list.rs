//! Lists of numbers, in an argument or a file.

use crate::failure::Failure;
use crate::input::number::number;
use crate::input::span::{quote, Span};

/// The most numbers in one list.
const MOST: usize = 20_000_000;

/// Cells that would otherwise pass for comments, and hide the rest of their line.
const SPREADSHEET_ERRORS: [&str; 9] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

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
        "{} is ambiguous: it may be a number with a thousands separator. Write one number as 1000000 or 1_000_000, and several as 1, 200, 300",
        quote(pair.text())
    ))
}

/// The numbers in `span`, separated by spaces, commas, semicolons or line breaks.
/// `#` starts a comment.
pub fn numbers(span: Span<'_>) -> Result<Vec<u128>, Failure> {
    let (mut found, mut doubts, mut offset) = (Vec::new(), Doubts::default(), 0);
    for whole_line in span.text().split(['\n', '\r']) {
        let text = whole_line.split('#').next().unwrap_or_default();
        let line = span.slice(offset, offset + text.len());
        if let Some(cell) =
            SPREADSHEET_ERRORS.iter().find(|cell| whole_line[text.len()..].starts_with(**cell))
        {
            return Err(span.from(offset + text.len()).error(format!(
                "{cell} is a spreadsheet error, not a number; a comment may start with \"# \""
            )));
        }
        offset += whole_line.len() + 1;
        let (mut gaps, mut previous) = (Gaps::default(), None);
        for (start, end) in words(text) {
            let word = &text[start..end];
            let quotes =
                usize::from(word.len() > 1 && word.starts_with('"') && word.ends_with('"'));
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
                found.push(number(line.slice(start + quotes, end - quotes))?);
            }
        }
    }
    // In an argument the notation makes a comma a separator. A file has to show that it does.
    match doubts.thousands {
        Some(pair) if !doubts.commas_separate && (span.is_file() || doubts.mixed) => {
            Err(ambiguous(pair))
        }
        _ => Ok(found),
    }
}
