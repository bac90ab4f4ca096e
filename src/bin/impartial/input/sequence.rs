//! A file of values: an OEIS b-file, or a plain list from heap 0.

use crate::failure::Failure;
use crate::input::heap_file::Layout;
use crate::input::list::row_numbers;
use crate::input::span::Span;

/// The first heap of a b-file lies below this.
const MOST_FIRST: u128 = 1 << 24;

pub struct Values {
    pub first: usize,
    pub values: Vec<u128>,
}

/// Whether most rows are a heap and its value, with the heaps in order.
fn is_numbered(rows: &[Vec<u128>]) -> bool {
    let follows = |pair: &&[Vec<u128>]| match (&pair[0][..], &pair[1][..]) {
        (&[heap, _], &[next, _]) => heap < next,
        _ => false,
    };
    let first_step = matches!(rows, [one, next, ..] if next[0].checked_sub(one[0]) == Some(1));
    let ordered = rows.windows(2).filter(follows).count();
    (first_step && ordered * 10 >= (rows.len() - 1) * 9)
        || (ordered > 2 && ordered == rows.len() - 1)
}

fn from_numbered(rows: &[Vec<u128>], file: Span<'_>) -> Result<Values, Failure> {
    let first = rows[0][0];
    if first >= MOST_FIRST {
        return Err(file.error("the first heap must lie below 2^24"));
    }
    let value = |(heap, row): (u128, &Vec<u128>)| {
        match row[..] {
        [found, value] if found == heap => Ok(value),
        _ => Err(file.error(format!(
            "expected heap {heap} and its value; a b-file has every heap in order, and a plain list has one value a line"
        ))),
    }
    };
    let values = (first..).zip(rows).map(value).collect::<Result<_, _>>()?;
    Ok(Values { first: first as usize, values })
}

pub fn read(file: Span<'_>, layout: &Layout) -> Result<Values, Failure> {
    let is_pair = |line| row_numbers(line).is_ok_and(|row| row.len() == 2);
    let lines = file.lines().count();
    let ends_in_pairs = file.lines().skip(lines.saturating_sub(3)).any(is_pair);
    if *layout == Layout::default() && lines > 1 && ends_in_pairs {
        let rows = layout.rows(file)?;
        if is_numbered(&rows) {
            return from_numbered(&rows, file);
        }
    }
    Ok(Values { first: 0, values: layout.heaps(file)? })
}
