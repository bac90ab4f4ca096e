//! Cram.
//!
//! A position is a bitboard of the free cells. If the board's bounding box fits in a word, the bits
//! follow a `grid`, and every part of a position is replaced by a canonical image, so that equal
//! shapes share one value; `splitter` does that for many options at once. Otherwise the cells are
//! numbered in reading order, and parts stay where they are.

mod grid;
mod splitter;

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};
use crate::games::cram::grid::Grid;
use crate::games::cram::splitter::{Splitter, DOMINO};
use crate::nimber::Nimber;

/// A position has a bit for each cell.
const MOST_CELLS: usize = 64;
/// Each cell is the upper or left one of at most two dominoes.
const MOST_DOMINOES: usize = 2 * MOST_CELLS;

/// Cover two neighbouring cells, each `(row, column)` from 0, the upper or left one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Domino(pub (usize, usize), pub (usize, usize));

impl fmt::Display for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cover {:?} and {:?}", self.0, self.1)
    }
}

/// The free cells of a [`Cram`] board. It has a meaning only with the board that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FreeCells(u64);

/// A cell of the board, with its bit in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    row: usize,
    column: usize,
    bit: u64,
}

impl Cell {
    fn place(self) -> (usize, usize) {
        (self.row, self.column)
    }
}

/// A domino, with the bits of the two cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Placement {
    domino: Domino,
    bits: u64,
}

/// Every way to cover two of these cells, in their order.
fn placements(cells: &[Cell]) -> Vec<Placement> {
    let mut placements = Vec::new();
    for cell in cells {
        let neighbours = [(cell.row, cell.column + 1), (cell.row + 1, cell.column)];
        for other in cells.iter().filter(|other| neighbours.contains(&other.place())) {
            let domino = Domino(cell.place(), other.place());
            placements.push(Placement { domino, bits: cell.bit | other.bit });
        }
    }
    debug_assert!(placements.len() <= MOST_DOMINOES);
    placements
}

/// The least of some coordinates, and the length of the range that holds them all.
fn span(coordinates: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let least = coordinates.clone().min().unwrap_or(0);
    (least, coordinates.max().unwrap_or(0) - least + 1)
}

/// Cram: cover two neighbouring free cells with a domino.
///
/// A board is any shape of up to 64 cells. As text, `#` is a free cell and `.` is none, and a
/// line break or `/` ends a row. Symmetries are used if the shape's bounding box has at most 64
/// cells too. Solve it with a [`Search`](crate::Search).
///
/// # Examples
///
/// ```
/// use impartial::{games::{Cram, Domino}, Search};
///
/// let board: Cram = "####/#...".parse()?;
/// assert!(Search::new(&board).outcome(&board.start())?.is_loss());
/// let board: Cram = "####".parse()?;
/// assert_eq!(Search::new(&board).winning_move(&board.start())?, Some(Domino((0, 1), (0, 2))));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cram {
    /// The cells of the board, in reading order.
    cells: Vec<Cell>,
    placements: Vec<Placement>,
    /// `None` if the bounding box has too many cells.
    grid: Option<Grid>,
}

impl Cram {
    /// The full rectangle.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond 64 cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Error::check_size(
            "the number of cells",
            rows as u128 * columns as u128,
            MOST_CELLS as u128,
        )?;
        Ok(Self::of_cells(
            (0..rows * columns).map(|cell| (cell / columns, cell % columns)).collect(),
        ))
    }

    fn of_cells(places: Vec<(usize, usize)>) -> Self {
        let (top, height) = span(places.iter().map(|&(row, _)| row));
        let (left, width) = span(places.iter().map(|&(_, column)| column));
        let grid = (height.saturating_mul(width) <= MOST_CELLS)
            .then(|| Grid::new(height.min(width), height.max(width)));
        // A grid lies flat, so a tall board is transposed.
        let bit_index = |index: usize, row: usize, column: usize| match grid {
            None => index,
            Some(_) if height <= width => (row - top) * width + column - left,
            Some(_) => (column - left) * height + row - top,
        };
        // A canonical form may lie anywhere in the bounding box, so all of that has dominoes.
        let area: Vec<_> = match grid {
            Some(_) => {
                (0..height * width).map(|cell| (top + cell / width, left + cell % width)).collect()
            }
            None => places.clone(),
        };
        let mut cells = Vec::new();
        for (index, &(row, column)) in area.iter().enumerate() {
            cells.push(Cell { row, column, bit: 1 << bit_index(index, row, column) });
        }
        let placements = placements(&cells);
        cells.retain(|cell| places.contains(&cell.place()));
        Self { cells, placements, grid }
    }

    /// The position with every cell free.
    #[must_use]
    pub fn start(&self) -> FreeCells {
        FreeCells(self.cells.iter().map(|cell| cell.bit).sum())
    }

    /// A position as a text grid, which parses back. Takes time in proportion to the text.
    #[must_use]
    pub fn draw(&self, free: &FreeCells) -> String {
        let mut rows = vec![String::new(); self.cells.last().map_or(0, |cell| cell.row + 1)];
        for &Cell { row, column, bit } in &self.cells {
            let gap = ".".repeat(column - rows[row].len());
            rows[row].extend([gap.as_str(), if free.0 & bit == 0 { "." } else { "#" }]);
        }
        rows.iter().map(|row| if row.is_empty() { "." } else { row }).collect::<Vec<_>>().join("\n")
    }

    /// The cells that hang together with the lowest one.
    fn component(&self, cells: u64) -> u64 {
        let mut part = cells & cells.wrapping_neg();
        let mut before = 0;
        while part != before {
            before = part;
            for placement in &self.placements {
                if placement.bits & part != 0 {
                    part |= placement.bits & cells;
                }
            }
        }
        part
    }
}

/// Gives [`Error::Parse`] for a stray character, and [`Error::TooLarge`] beyond 64 cells. Space
/// around a row does not count.
impl FromStr for Cram {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = text.trim_start_matches('\u{feff}').trim().split(['\n', '/']).map(str::trim);
        let mut places = Vec::new();
        let mut count = 0;
        for (row, line) in rows.enumerate() {
            if let Some(stray) = line.find(|c| c != '#' && c != '.') {
                let offset = line.as_ptr() as usize - text.as_ptr() as usize + stray;
                return Err(Error::at(text, offset, "expected # for a free cell or . for none"));
            }
            count += line.matches('#').count();
            let cells = line.match_indices('#').map(|(column, _)| (row, column));
            places.extend(cells.take(MOST_CELLS - places.len()));
        }
        Error::check_size("the number of cells", count as u128, MOST_CELLS as u128)?;
        Ok(Self::of_cells(places))
    }
}

/// The board as a text grid.
impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(&self.start()))
    }
}

impl ImpartialGame for Cram {
    type Position = FreeCells;
    type Move = Domino;

    fn moves(&self, free: &FreeCells) -> impl Iterator<Item = Domino> {
        let fitting = self.placements.iter().filter(|placement| placement.bits & !free.0 == 0);
        fitting.map(|placement| placement.domino)
    }

    fn play(&self, free: &FreeCells, mv: &Domino) -> impl IntoIterator<Item = FreeCells> {
        let placement = self.placements.iter().find(|placement| placement.domino == *mv);
        [FreeCells(free.0 & !placement.map_or(0, |placement| placement.bits))]
    }

    #[inline(always)]
    fn options(&self, &FreeCells(free): &FreeCells, options: &mut impl Options<FreeCells>) {
        if let Some(grid) = &self.grid {
            return Splitter::new(grid).push_all(free, options);
        }
        for placement in self.placements.iter().filter(|placement| placement.bits & !free == 0) {
            options.push([FreeCells(free ^ placement.bits)]);
            if options.is_full() {
                break;
            }
        }
    }

    #[inline(always)]
    fn split(&self, FreeCells(free): FreeCells) -> impl IntoIterator<Item = FreeCells> {
        let (mut rest, singles) = self.grid.as_ref().map_or((free, 0), |grid| grid.pruned(free));
        let large = std::iter::from_fn(
            #[inline(always)]
            move || {
                if rest == 0 {
                    return None;
                }
                let Some(grid) = &self.grid else {
                    let part = self.component(rest);
                    rest ^= part;
                    return Some(FreeCells(part));
                };
                let mut part = grid.components([rest]);
                rest ^= part[0];
                grid.make_canonical(&mut part);
                Some(FreeCells(part[0]))
            },
        );
        large.chain((0..singles.count_ones()).map(|_| FreeCells(DOMINO)))
    }

    #[inline(always)]
    fn known_value(&self, free: &FreeCells) -> Option<Nimber> {
        if free.0 == DOMINO && self.grid.is_some() {
            return Some(Nimber::new(1));
        }
        self.grid.as_ref()?.is_mirrored(free.0).then_some(Nimber::ZERO)
    }

    #[inline(always)]
    fn difficulty(&self, free: &FreeCells) -> u64 {
        let size = self.grid.as_ref().map_or(12 * free.0.count_ones(), |grid| grid.size(free.0));
        // About 2^(size / 16), linear between the powers of two.
        (16 + u64::from(size % 16)) << (size / 16).min(52)
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, free: &FreeCells) -> Result<(), Error> {
        let board = self.start().0;
        // `split` moves and turns the parts of a position, and those are positions too.
        if free.0 & !board == 0 || self.grid.as_ref().is_some_and(|grid| grid.fits(free.0, board)) {
            return Ok(());
        }
        Err(Error::invalid("the position comes from another board, and does not fit this one"))
    }
}
