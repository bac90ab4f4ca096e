//! The options that say how to read a file.

use std::path::Path;

use clap::ValueEnum;

use crate::failure::Failure;
use crate::input::span::{quote, Span};

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text,
    #[value(alias = "tsv")]
    Csv,
    #[value(aliases = ["col", "clq"])]
    Dimacs,
    #[value(alias = "g6")]
    Graph6,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Files")]
pub struct Layout {
    /// The format of the file [default: by its ending, or else text]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// The first row is a header, or this many rows are
    #[arg(long, value_name = "ROWS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1")]
    pub header: Option<usize>,
    /// The last row is a total or a note
    #[arg(long)]
    pub footer: bool,
    /// The file starts with a count of what follows, as in contests
    #[arg(long)]
    pub count_first: bool,
    /// Read only this column, by its number from 1 or its header
    #[arg(long, value_name = "COLUMN")]
    pub pick_column: Option<String>,
    /// Each line has one number, whose digits may be grouped: 1 200, 1,200 or 1.200
    #[arg(long)]
    pub thousands: bool,
    /// Where there are two readings, take the literal one: every number is a heap, every row an edge
    #[arg(long)]
    pub as_is: bool,
    /// Whether the command has `--each-row`, so that a message may name it.
    #[arg(skip)]
    pub offers_each_row: bool,
}

impl Layout {
    pub fn format_of(&self, text: Span<'_>) -> Format {
        let by_ending = |name: &str| {
            let ending = Path::new(name).extension()?.to_str()?;
            Format::from_str(ending, true).ok()
        };
        let format = text.file.and_then(|name| self.format.or(by_ending(name)));
        format.unwrap_or(Format::Text)
    }

    /// Whether an option says what the rows or the columns of a file are.
    pub fn selects(&self) -> bool {
        let has_rows = self.header.is_some() || self.footer || self.count_first;
        has_rows || self.pick_column.is_some() || self.thousands
    }

    /// Refuses text that has two readings, unless `--as-is` has chosen the `literal` one.
    pub fn choose(&self, place: Span<'_>, other: &str, literal: &str) -> Result<(), Failure> {
        if self.as_is {
            return Ok(());
        }
        let text = quote(place.lines().next().unwrap_or(place).text());
        Err(place.error(format!("{text} is ambiguous. If {other}. If {literal}, add --as-is.")))
    }
}
