//! The notation for sums: `nim(15,5,8) + kayles(1e18)`.

use crate::failure::Failure;
use crate::input::edges::EdgeList;
use crate::input::heaps::HeapFile;
use crate::input::layout::Layout;
use crate::input::span::Span;
use crate::input::{edge_rows, file, list};

const NOT_HEAPS: &str = "the options for files of heaps do not apply to this game";

/// One term: a game, and the text between its parentheses.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    pub game: Span<'a>,
    pub inside: Span<'a>,
}

/// Splits a position into its terms.
pub fn terms(position: Span<'_>) -> Result<Vec<Written<'_>>, Failure> {
    let mut rest = position.trim();
    let mut found = Vec::new();
    loop {
        let open = rest
            .text()
            .find(['(', ')', '+'])
            .filter(|&open| open > 0 && rest.text()[open..].starts_with('('));
        let open = open.ok_or_else(|| {
            rest.error("expected a game with its position in parentheses, such as nim(3,4,5)")
        })?;
        let mut depth = 0usize;
        let length = rest.text()[open..].find(|c| {
            depth = depth + usize::from(c == '(') - usize::from(c == ')');
            depth == 0
        });
        let close = open
            + length.ok_or_else(|| rest.from(open).error("this parenthesis is never closed"))?;
        found.push(Written {
            game: rest.slice(0, open).trim(),
            inside: rest.slice(open + 1, close).trim(),
        });
        rest = rest.from(close + 1).trim();
        match rest.text().chars().next() {
            None => return Ok(found),
            Some('+') => rest = rest.from(1).trim(),
            Some(_) => return Err(rest.error("expected + between terms")),
        }
    }
}

/// The file that `inside` names with `@`, if it does.
pub fn path(inside: Span<'_>) -> Option<&str> {
    inside.text().strip_prefix('@').map(str::trim)
}

/// Applies `read` to `inside`, or to the file that it names.
pub fn contents<T>(
    inside: Span<'_>,
    read: impl FnOnce(Span<'_>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    match path(inside) {
        None => read(inside),
        Some("") => Err(inside.error("expected a file name after @, or - for standard input")),
        Some(path) => read(Span::file(file::name(path), &file::text(path)?)),
    }
}

/// What stands between the parentheses of a term, and how to read heaps from it.
#[derive(Clone, Copy)]
pub struct Inside<'a> {
    pub span: Span<'a>,
    pub layout: &'a Layout,
    /// The heaps, if they are one row of a file that has been read already.
    pub row: Option<&'a [u128]>,
}

impl Inside<'_> {
    /// The numbers that are written here, or in the file that is named here.
    pub fn heaps(&self) -> Result<Vec<u128>, Failure> {
        self.heaps_or(|_| Ok(None), Ok)
    }

    /// As [`heaps`](Self::heaps), for a game whose numbers have 64 bits.
    pub fn small_heaps(&self) -> Result<Vec<u64>, Failure> {
        let heaps: Result<_, _> = self.heaps()?.into_iter().map(u64::try_from).collect();
        heaps.map_err(|_| self.error("the numbers of this game must be below 2^64"))
    }

    /// What `special` makes of the text, or else what `plain` makes of its numbers.
    pub fn heaps_or<T>(
        &self,
        special: impl FnOnce(Span<'_>) -> Result<Option<T>, Failure>,
        plain: impl FnOnce(Vec<u128>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if let Some(row) = self.row {
            return plain(row.to_vec());
        }
        contents(self.span, |span| match special(span)? {
            Some(found) => Ok(found),
            None if span.file.is_some() => plain(HeapFile::new(span, self.layout)?.heaps()?),
            None => plain(list::numbers(span, self.layout)?),
        })
    }

    /// Applies `read` to the text, for a game whose position is not a list of numbers.
    pub fn text<T>(&self, read: impl FnOnce(Span<'_>) -> Result<T, Failure>) -> Result<T, Failure> {
        if path(self.span).is_some() && (self.row.is_some() || self.layout.selects()) {
            return Err(self.error(NOT_HEAPS));
        }
        contents(self.span, read)
    }

    /// The edges that are written here, or in the file that is named here.
    pub fn edges(&self, has_start: bool) -> Result<EdgeList, Failure> {
        let has_columns = self.layout.pick_column.is_some() || self.layout.thousands;
        if path(self.span).is_some() && (self.row.is_some() || has_columns) {
            return Err(self.error(NOT_HEAPS));
        }
        contents(self.span, |span| edge_rows::read(span, self.layout, has_start))
    }

    pub fn error(&self, reason: &str) -> Failure {
        self.span.error(reason)
    }
}
