//! The notation for sums: `nim(15,5,8) + kayles(1e18)`.

use crate::failure::Failure;
use crate::input::span::Span;
use crate::input::{file, list};

/// One term: a game, and the text between its parentheses.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    pub game: Span<'a>,
    pub inside: Span<'a>,
}

/// Splits a position into its terms.
pub fn terms(position: Span<'_>) -> Result<Vec<Written<'_>>, Failure> {
    let (mut rest, mut found) = (position.trim(), Vec::new());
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

/// The heaps of a term.
pub fn heaps(inside: Span<'_>) -> Result<Vec<u128>, Failure> {
    contents(inside, |span| match list::numbers(span)? {
        heaps if heaps.is_empty() && span.is_file() => Err(span.error("there are no heaps")),
        heaps => Ok(heaps),
    })
}
