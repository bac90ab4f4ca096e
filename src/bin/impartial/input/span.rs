//! Pieces of text that know their place.

use impartial::Error;

use crate::failure::Failure;

/// Part of an argument or a file.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    whole: &'a str,
    /// The name of the file, if the text is not an argument.
    file: Option<&'a str>,
    start: usize,
    end: usize,
}

/// At most 60 characters of `text`, quoted and with control characters escaped.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Cells that would otherwise pass for comments, and hide the rest of their line.
const SPREADSHEET_ERRORS: [&str; 9] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

/// The spreadsheet error that `text` starts with, if any.
pub fn spreadsheet_error(text: &str) -> Option<&'static str> {
    SPREADSHEET_ERRORS.into_iter().find(|cell| text.starts_with(cell))
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') && spreadsheet_error(text).is_none()
}

impl<'a> Span<'a> {
    pub fn argument(whole: &'a str) -> Self {
        Self { whole, file: None, start: 0, end: whole.len() }
    }

    pub fn file(name: &'a str, whole: &'a str) -> Self {
        Self { file: Some(name), ..Self::argument(whole) }
    }

    pub fn text(&self) -> &'a str {
        &self.whole[self.start..self.end]
    }

    pub fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// The bytes `from..to` of this span.
    pub fn slice(&self, from: usize, to: usize) -> Self {
        Self { start: self.start + from, end: self.start + to, ..*self }
    }

    pub fn from(&self, from: usize) -> Self {
        Self { start: self.start + from, ..*self }
    }

    pub fn trim(&self) -> Self {
        let rest = self.from(self.text().len() - self.text().trim_start().len());
        rest.slice(0, rest.text().trim_end().len())
    }

    /// The span of `piece`, which is a slice of this one's text.
    fn part(&self, piece: &str) -> Self {
        let start = piece.as_ptr() as usize - self.text().as_ptr() as usize;
        self.slice(start, start + piece.len())
    }

    /// The rest of this span, from where `inner` starts.
    pub fn starting_at(&self, inner: Self) -> Self {
        Self { start: inner.start, ..*self }
    }

    /// Without the double quotes around it, if it has them.
    pub fn unquoted(&self) -> Self {
        let inside = self.text().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.map_or(*self, |inside| self.part(inside))
    }

    /// The lines that are neither blank nor a comment.
    pub fn lines(self) -> impl Iterator<Item = Self> {
        let says_something = |line: &&str| !line.trim().is_empty() && !is_comment(line.trim());
        self.text().split(['\n', '\r']).filter(says_something).map(move |line| self.part(line))
    }

    /// The trimmed, non-empty pieces between separators. `#` starts a comment.
    pub fn pieces(self, separates: fn(char) -> bool) -> impl Iterator<Item = Self> {
        let lines = self.text().split(['\n', '\r']).filter_map(|line| line.split('#').next());
        lines
            .flat_map(move |line| line.split(separates))
            .map(str::trim)
            .filter(|piece| !piece.is_empty())
            .map(move |piece| self.part(piece))
    }

    /// What the library said of this span, placed within the whole text.
    pub fn library_error(&self, error: Error) -> Failure {
        match error {
            Error::Parse { column, reason, .. } => {
                let offset = self
                    .text()
                    .char_indices()
                    .nth(column - 1)
                    .map_or(self.text().len(), |place| place.0);
                self.from(offset).error(reason)
            }
            Error::Invalid { reason } => self.error(reason),
            error => error.into(),
        }
    }

    /// Bad input at the start of this span.
    pub fn error(&self, reason: impl AsRef<str>) -> Failure {
        Failure::Input(self.locate(reason.as_ref()))
    }

    /// A message about the start of this span.
    pub fn locate(&self, reason: &str) -> String {
        let before = &self.whole[..self.start];
        match self.file {
            None => {
                format!("{}, column {}: {reason}", quote(self.whole), before.chars().count() + 1)
            }
            Some(file) => {
                let line =
                    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
                let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
                format!("{file}, line {line}, column {}: {reason}", column + 1)
            }
        }
    }
}
