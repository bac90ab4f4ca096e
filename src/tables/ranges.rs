//! A two-dimensional table of a solver's answers.

use std::fmt::Display;

use crate::engine::guess::{Claim, Guess};
use crate::error::Error;
use crate::tables::printout::Printout;

/// The most cells of a grid.
const MOST_CELLS: usize = 1 << 22;

/// Labels written downwards, so that each takes one column of text.
fn stacked(labels: &[String]) -> Vec<Vec<String>> {
    let height = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let character =
        |label: &String, from_end| label.chars().nth_back(from_end).unwrap_or(' ').to_string();
    let line = |from_end| labels.iter().map(|label| character(label, from_end)).collect();
    (0..height).rev().map(line).collect()
}

impl Printout {
    /// A table with these rows and columns, whose cells come from a closure that may borrow a solver.
    ///
    /// Values print as bare numbers. Outcomes print as `L` for a loss and `.` for a win, under labels
    /// that are written downwards.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Wythoff, Printout, Solver};
    ///
    /// let mut solver = Solver::new(Wythoff::new());
    /// let grid = Printout::from_ranges(1..=3, 2..=5, |row, column| solver.outcome(&(row, column)))?;
    /// assert_eq!(grid.to_string(), "  | 2 3 4 5
    /// --+--------
    /// 1 | L . . .
    /// 2 | . . . .
    /// 3 | . . . L
    /// ");
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The closure's first error, and [`Error::TooLarge`] beyond 2^22 cells.
    pub fn from_ranges<R: Display + Clone, C: Display + Clone, A: Guess>(
        rows: impl IntoIterator<Item = R>,
        columns: impl IntoIterator<Item = C>,
        mut cell: impl FnMut(R, C) -> Result<A, Error>,
    ) -> Result<Self, Error> {
        let rows: Vec<R> = rows.into_iter().take(MOST_CELLS + 1).collect();
        let columns: Vec<C> = columns.into_iter().take(MOST_CELLS + 1).collect();
        let size = rows.len().max(1) as u128 * columns.len().max(1) as u128;
        Error::check_size("the number of cells, at least,", size, MOST_CELLS as u128)?;

        let mut has_outcomes = false;
        let mut lines = Vec::new();
        for row in rows {
            let mut texts = Vec::new();
            for column in &columns {
                texts.push(match cell(row.clone(), column.clone())?.claim() {
                    Claim::Value(value) => value.to_string(),
                    Claim::Outcome(outcome) => {
                        has_outcomes = true;
                        (if outcome.is_loss() { "L" } else { "." }).to_owned()
                    }
                });
            }
            lines.push((row.to_string(), texts));
        }
        let labels: Vec<String> = columns.iter().map(C::to_string).collect();
        Ok(Self::labelled(if has_outcomes { stacked(&labels) } else { vec![labels] }, lines))
    }
}
