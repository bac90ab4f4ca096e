//! A file of values: a list, or a table in which a column has the heaps, such as an OEIS b-file.

use crate::failure::Failure;
use crate::input::heaps::HeapFile;
use crate::input::layout::Layout;
use crate::input::list;
use crate::input::number::{saturated, value};
use crate::input::span::Span;

pub struct Values {
    pub first: usize,
    pub values: Vec<u128>,
}

fn of_columns(file: &HeapFile<'_>, of_heaps: usize, of_values: usize) -> Result<Values, Failure> {
    let mut first = None;
    let mut values = Vec::new();
    for row in file.body.rows() {
        let number = |column| list::number_in(row.span, row.cell(column), file.layout);
        let heap = number(of_heaps)?;
        let expected = first.get_or_insert(heap).saturating_add(values.len() as u128);
        let is_pair = file.column.is_some() || row.width() == 2;
        if heap != expected || !is_pair || row.cell(of_values).is_empty() {
            let advice = "If no column holds the heaps, add --as-is.";
            return Err(row
                .span
                .error(format!("expected heap {expected} and its value. {advice}")));
        }
        list::push(&mut values, number(of_values)?)?;
    }
    Ok(Values { first: saturated(first.unwrap_or(0)), values })
}

/// `first` is the first heap, if an option gives it.
pub fn read(text: Span<'_>, layout: &Layout, first: Option<usize>) -> Result<Values, Failure> {
    let file = HeapFile::new(text, layout)?;
    let top: Vec<_> = file.body.rows().take(3).collect();
    // A column with no header is only the index of an export.
    let is_named = |column| file.header.as_ref().map_or(true, |row| !row.cell(column).is_empty());
    let may_hold_heaps = |&column: &usize| {
        let numbers: Vec<_> = top.iter().flat_map(|row| value(row.cell(column))).collect();
        let is_monotonic = matches!(numbers[..], [a, b, c] if a != b && a.cmp(&b) == b.cmp(&c));
        is_monotonic && is_named(column) && Some(column) != file.column
    };
    let rivals: Vec<usize> = (0..top[0].width().min(100)).filter(may_hold_heaps).collect();
    let is_b_file = top.len() > 1 && top.iter().any(|row| row.width() == 2) && !layout.thousands;
    let columns = match (file.column, &rivals[..]) {
        (Some(_), [one, two, ..]) if first.is_none() && top[0].cell(*one) != top[0].cell(*two) => {
            return Err(top[0].span.error("two columns may hold the heaps; add --first HEAP"));
        }
        (Some(picked), _) => rivals.first().map(|&heaps| (heaps, picked)),
        (None, _) => is_b_file.then_some((0, 1)),
    };
    if let Some((of_heaps, of_values)) = columns.filter(|_| !layout.as_is && !layout.count_first) {
        let read = of_columns(&file, of_heaps, of_values)?;
        return Ok(Values { first: first.unwrap_or(read.first), ..read });
    }
    let body = file.body.text.trim();
    let has_gap = |line: &&str| {
        let mut cells = line.trim_end_matches([',', ';', '\t', ' ']).split([',', ';']);
        file.column.is_none() && cells.any(|cell| cell.trim_matches([' ', '"']).is_empty())
    };
    if let Some(line) = body.text().lines().find(has_gap) {
        layout.choose(body.part(line), "a value is missing here, fill it in", "none is")?;
    }
    let values = file.heaps()?;
    if first.is_none() && values.first() != Some(&0) {
        let other = "the list starts after heap 0, whose value is 0, add --first HEAP";
        layout.choose(body, other, "it starts at heap 0")?;
    }
    Ok(Values { first: first.unwrap_or(0), values })
}
