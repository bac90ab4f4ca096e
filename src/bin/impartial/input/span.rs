//! Pieces of text that know their place.

use impartial::Error;

use crate::failure::Failure;

/// Part of an argument or a file.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    whole: &'a str,
    /// The name of the file, if the text is not an argument.
    pub file: Option<&'a str>,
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

    /// The bytes `from..to` of this span.
    pub fn slice(&self, from: usize, to: usize) -> Self {
        Self { start: self.start + from, end: self.start + to, ..*self }
    }

    pub fn from(&self, from: usize) -> Self {
        Self { start: self.start + from, ..*self }
    }

    pub fn trim(&self) -> Self {
        self.part(self.text().trim())
    }

    /// The span of `piece`, which is a slice of this one's text.
    pub fn part(&self, piece: &str) -> Self {
        let start = piece.as_ptr() as usize - self.text().as_ptr() as usize;
        self.slice(start, start + piece.len())
    }

    /// The first place where `text` occurs, or else the whole span.
    pub fn find(&self, text: &str) -> Self {
        self.text().find(text).map_or(*self, |at| self.slice(at, at + text.len()))
    }

    /// What precedes `inner` in this span.
    pub fn before(&self, inner: Self) -> Self {
        Self { end: inner.start, ..*self }
    }

    /// What follows `inner` in this span.
    pub fn after(&self, inner: Self) -> Self {
        Self { start: inner.end, ..*self }
    }

    /// Without the double quotes around it, if it has them.
    pub fn unquoted(&self) -> Self {
        let inside = self.text().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.map_or(*self, |inside| self.part(inside))
    }

    pub fn lines(self) -> impl Iterator<Item = Self> {
        self.text().split(['\n', '\r']).map(move |line| self.part(line))
    }

    /// The trimmed pieces between the separators that stand outside double quotes. If a text starts
    /// with a separator, `strip` gives the rest.
    pub fn split(self, strip: impl Fn(&str) -> Option<&str>) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let span = rest?;
            let mut is_quoted = false;
            let found = span.text().char_indices().find_map(|(at, c)| {
                is_quoted ^= c == '"';
                Some((at, strip(&span.text()[at..]).filter(|_| !is_quoted)?))
            });
            rest = found.map(|(_, after)| span.part(after));
            Some(found.map_or(span, |(at, _)| span.slice(0, at)).trim())
        })
    }

    /// What the library said of this span, placed within the whole text.
    pub fn library_error(&self, error: Error) -> Failure {
        match error {
            Error::Parse { column, reason, .. } => {
                let mut offsets = self.text().char_indices().map(|(offset, _)| offset);
                let offset = offsets.nth(column - 1).unwrap_or(self.text().len());
                self.from(offset).error(reason)
            }
            Error::Invalid { reason } => self.error(reason),
            error => error.into(),
        }
    }

    /// Bad input at the start of this span.
    pub fn error(&self, reason: impl AsRef<str>) -> Failure {
        let before = &self.whole[..self.start];
        let place = match self.file {
            None => format!("{}, column {}", quote(self.whole), before.chars().count() + 1),
            Some(file) => {
                let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
                let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
                format!("{file}, line {}, column {}", breaks + 1, column + 1)
            }
        };
        Failure::Input(format!("{place}: {}", reason.as_ref()))
    }
}
