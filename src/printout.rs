//! Tables laid out for reading.

use std::fmt::{self, Display};

/// A table of values with numbered rows and columns, to print and look for a pattern in.
///
/// It holds each value as text, so it takes time and space in proportion to its output.
///
/// ```
/// use impartial::Printout;
///
/// let values = (0..10).map(|heap| heap % 4);
/// let expected = "  | 0 1 2 3
/// --+--------
/// 0 | 0 1 2 3
/// 4 | 0 1 2 3
/// 8 | 0 1
/// ";
/// assert_eq!(Printout::wrapped(values, 4).to_string(), expected);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Printout {
    rows: Vec<Vec<String>>,
    stride: usize,
}

impl Printout {
    /// A sequence in rows of `width`, each labelled with its first index. When the width is a
    /// period, the columns become constant. A width of zero means a single row.
    pub fn wrapped(values: impl IntoIterator<Item = impl Display>, width: usize) -> Self {
        let cells = cells(values);
        let stride = if width == 0 { usize::MAX } else { width };
        let rows = cells.chunks(stride).map(<[String]>::to_vec).collect();
        Self { rows, stride }
    }

    /// A two-dimensional table, from its rows. They may differ in length.
    pub fn grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>) -> Self {
        let rows = rows.into_iter().map(cells).collect();
        Self { rows, stride: 1 }
    }
}

fn cells(values: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

impl Display for Printout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = cells(0..self.rows.iter().map(Vec::len).max().unwrap_or(0));
        let all = self.rows.iter().flatten().chain(&header);
        let width = all.map(|cell| cell.chars().count()).max().unwrap_or(0);
        let last_label = self.rows.len().saturating_sub(1) * self.stride;
        let margin = last_label.to_string().len();
        let line = |f: &mut fmt::Formatter<'_>, label: &str, row: &[String]| {
            write!(f, "{label:>margin$} |")?;
            for cell in row {
                write!(f, "{}{cell}", " ".repeat(width + 1 - cell.chars().count()))?;
            }
            writeln!(f)
        };
        line(f, "", &header)?;
        let rule = "-".repeat(header.len() * (width + 1));
        writeln!(f, "{}+{rule}", "-".repeat(margin + 1))?;
        for (index, row) in self.rows.iter().enumerate() {
            line(f, &(index * self.stride).to_string(), row)?;
        }
        Ok(())
    }
}
