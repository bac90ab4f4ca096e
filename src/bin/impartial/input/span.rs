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

    /// The trimmed, non-empty pieces between separators. `#` starts a comment.
    pub fn pieces(self, separates: fn(char) -> bool) -> impl Iterator<Item = Self> {
        let lines = self.text().split(['\n', '\r']).filter_map(|line| line.split('#').next());
        lines
            .flat_map(move |line| line.split(separates))
            .map(str::trim)
            .filter(|piece| !piece.is_empty())
            .map(move |piece| {
                let start = piece.as_ptr() as usize - self.text().as_ptr() as usize;
                self.slice(start, start + piece.len())
            })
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
        let (before, reason) = (&self.whole[..self.start], reason.as_ref());
        Failure::Input(match self.file {
            None => {
                format!("{}, column {}: {reason}", quote(self.whole), before.chars().count() + 1)
            }
            Some(file) => {
                let line =
                    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
                let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
                format!("{file}, line {line}, column {}: {reason}", column + 1)
            }
        })
    }
}
