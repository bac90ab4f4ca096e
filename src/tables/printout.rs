//! Tables laid out for reading.

use std::fmt::{self, Display};

/// A table of values with numbered rows and columns, to print and look for a pattern in.
///
/// It holds each value as text, so it takes time and space in proportion to its output.
///
/// # Examples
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
    /// The labels of the columns, on one line or on several.
    header: Vec<Vec<String>>,
    /// Each row with its label.
    rows: Vec<(String, Vec<String>)>,
}

impl Printout {
    /// A sequence in rows of `width`, each labelled with its first index. When the width is a
    /// period, the columns become constant. A width of zero means a single row.
    pub fn wrapped(values: impl IntoIterator<Item = impl Display>, width: usize) -> Self {
        let values = cells(values);
        let stride = if width == 0 { usize::MAX } else { width };
        let header = cells(0..values.len().min(stride));
        let rows = values.chunks(stride).enumerate();
        let rows = rows.map(|(index, row)| ((index * stride).to_string(), row.to_vec()));
        Self::labelled(vec![header], rows.collect())
    }

    pub(crate) fn labelled(header: Vec<Vec<String>>, rows: Vec<(String, Vec<String>)>) -> Self {
        Self { header, rows }
    }
}

fn cells(values: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

impl Display for Printout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.rows.iter().map(|(_, row)| row).chain(&self.header).flatten();
        let width = all.map(|cell| cell.chars().count()).max().unwrap_or(0);
        let margin = self.rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(1);
        let line = |f: &mut fmt::Formatter<'_>, label: &str, row: &[String]| {
            write!(f, "{label:>margin$} |")?;
            for cell in row {
                write!(f, "{}{cell}", " ".repeat(width + 1 - cell.chars().count()))?;
            }
            writeln!(f)
        };
        self.header.iter().try_for_each(|labels| line(f, "", labels))?;
        if let Some(labels) = self.header.first() {
            writeln!(f, "{}+{}", "-".repeat(margin + 1), "-".repeat(labels.len() * (width + 1)))?;
        }
        self.rows.iter().try_for_each(|(label, row)| line(f, label, row))
    }
}
