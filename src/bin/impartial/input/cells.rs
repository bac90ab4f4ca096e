//! The cells of a row of a table, each with its place in the file.

use crate::input::span::Span;

/// What separates the cells of a file: a tab, a semicolon, a comma, or else (`None`) any space.
/// The last row decides, since a title may contain anything.
pub fn separator(file: Span<'_>) -> Option<char> {
    let last = file.lines().last()?;
    let unquoted: String = last.text().split('"').step_by(2).collect();
    ['\t', ';', ','].into_iter().find(|&separator| unquoted.contains(separator))
}

/// Yields the cells of a line, without their quotes and the space around them.
#[derive(Clone)]
pub struct Row<'a> {
    rest: Option<Span<'a>>,
    separator: Option<char>,
}

impl<'a> Row<'a> {
    pub fn new(line: Span<'a>, separator: Option<char>) -> Self {
        Self { rest: Some(line), separator }
    }
}

impl<'a> Iterator for Row<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        let rest = self.rest.take()?;
        let rest = if self.separator.is_none() { rest.trim() } else { rest };
        let mut is_quoted = false;
        let end = rest.text().char_indices().find(|&(_, c)| {
            is_quoted ^= c == '"';
            !is_quoted && self.separator.map_or(c.is_whitespace(), |separator| c == separator)
        });
        let cell = match end {
            Some((end, separator)) => {
                self.rest = Some(rest.from(end + separator.len_utf8()));
                rest.slice(0, end).trim()
            }
            None => rest.trim(),
        };
        Some(cell.unquoted().trim())
    }
}
