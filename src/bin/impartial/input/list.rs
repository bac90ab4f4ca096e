//! Lists of numbers, in an argument or a row of a file.

use crate::failure::Failure;
use crate::input::layout::Layout;
use crate::input::number::{grouped, is_digits, value};
use crate::input::span::{quote, Span};

/// The most numbers in one list.
const MOST: usize = 20_000_000;

fn separates(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')
}

/// The words between separators. The spaces in `10 ^ 18` are none.
fn words(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let is_beside_power = move |rest: &str| {
        let before = &row.text()[..row.text().len() - rest.len()];
        before.ends_with('^') || rest.starts_with(" ^")
    };
    let words = row.split(move |rest| {
        let after = rest.strip_prefix(separates).filter(|_| !is_beside_power(rest))?;
        Some(after.trim_start_matches(separates))
    });
    words.map(|word| word.unquoted()).filter(|word| !word.text().is_empty())
}

/// Whether a separator may lie within a number.
fn may_split_a_number(row: Span<'_>) -> bool {
    let text = row.text();
    let runs = || text.split([' ', '\t', ';']).map(|run| run.trim_matches(','));
    let is_group = |word: &str| word == "00" || word.len() == 3 && word.starts_with('0');
    let is_head = |word: &str| word.len() <= 3 && !word.starts_with('0');
    let mut pairs = words(row).zip(words(row).skip(1));
    // As in `1,000` or `15,00`; in `1,5;2,5`; in `1,200, 5`; and at a non-breaking space.
    pairs.any(|(left, right)| is_head(left.text()) && is_group(right.text()))
        || text.contains([';', '\t']) && runs().any(|run| run.contains(','))
        || runs().nth(1).is_some() && runs().any(|run| grouped(run).is_some())
        || text.split([' ', '\t', ';', ',', '\n']).any(|run| grouped(run).is_some())
}

/// The number in a word or a cell, which stands in this row.
pub fn number_in(row: Span<'_>, text: &str, layout: &Layout) -> Result<u128, Failure> {
    value(text).or_else(|reason| {
        let reason = match grouped(text) {
            Some(number) if layout.thousands => return Ok(number),
            Some(_) if row.file.is_some() => "may be in groups; if so, add --thousands",
            _ => reason,
        };
        Err(row.find(text).error(format!("{} {reason}", quote(text))))
    })
}

pub fn push(list: &mut Vec<u128>, number: u128) -> Result<(), Failure> {
    if list.len() == MOST || list.try_reserve(1).is_err() {
        return Err(Failure::Stopped(format!("a list may have {MOST} numbers, if memory allows")));
    }
    list.push(number);
    Ok(())
}

/// What lies inside `[1, 2, 3]`, as many languages print a list.
pub fn in_brackets(span: Span<'_>) -> Option<Span<'_>> {
    let inside = |(open, close)| span.text().trim().strip_prefix(open)?.strip_suffix(close);
    let inside = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(inside)?;
    (!inside.contains(['[', '(', '{'])).then(|| span.part(inside))
}

/// Adds the numbers of a row to a list.
pub fn extend(list: &mut Vec<u128>, row: Span<'_>, layout: &Layout) -> Result<(), Failure> {
    if layout.thousands || is_digits(row.text()) {
        return push(list, number_in(row, row.unquoted().text(), layout)?);
    }
    let before = list.len();
    for word in words(in_brackets(row).unwrap_or(row)) {
        push(list, number_in(word, word.text(), layout)?)?;
    }
    if list.len() > before + 1 && may_split_a_number(row) {
        let other = "it has thousands separators or decimal commas, write numbers as 1000";
        layout.choose(row, other, "these are separate numbers")?;
    }
    Ok(())
}

pub fn numbers(row: Span<'_>, layout: &Layout) -> Result<Vec<u128>, Failure> {
    let mut list = Vec::new();
    extend(&mut list, row, layout).map(|()| list)
}
