//! Cram.

mod grid;

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};
use crate::games::cram::grid::Grid;
use crate::nimber::Nimber;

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
pub struct FreeCells(u64);

/// Cram: cover two neighbouring free cells with a domino.
///
/// A board is any shape of up to 64 cells. As text, `#` is a free cell and `.` is none, and a
/// line break or `/` ends a row. Symmetries are used if the shape's bounding box has at most 64
/// cells too. Solve it with a [`Search`](crate::Search).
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
    /// Each cell with its bit, in reading order.
    cells: Vec<((usize, usize), u64)>,
    dominoes: Vec<(Domino, u64)>,
    grid: Option<Grid>,
}

impl Cram {
    /// The full rectangle.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond 64 cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Error::check_size("the number of cells", rows as u128 * columns as u128, 64)?;
        Ok(Self::of_cells(
            (0..rows * columns).map(|cell| (cell / columns, cell % columns)).collect(),
        ))
    }

    fn of_cells(places: Vec<(usize, usize)>) -> Self {
        let span = |of: fn(&(usize, usize)) -> usize| {
            let least = places.iter().map(of).min().unwrap_or(0);
            (least, places.iter().map(of).max().unwrap_or(0) - least + 1)
        };
        let ((top, height), (left, width)) = (span(|place| place.0), span(|place| place.1));
        let grid = (height.saturating_mul(width) <= 64)
            .then(|| Grid::new(height.min(width), height.max(width)));
        let bit = |(index, &(row, column)): (usize, &(usize, usize))| match grid {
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
        let mut cells: Vec<_> =
            area.iter().enumerate().map(|cell| (*cell.1, 1 << bit(cell))).collect();
        let dominoes = cells.iter().flat_map(|&((row, column), bit)| {
            let neighbours = cells
                .iter()
                .filter(move |other| [(row, column + 1), (row + 1, column)].contains(&other.0));
            neighbours.map(move |other| (Domino((row, column), other.0), bit | other.1))
        });
        let dominoes = dominoes.collect();
        cells.retain(|cell| places.contains(&cell.0));
        Self { cells, dominoes, grid }
    }

    /// The position with every cell free.
    #[must_use]
    pub fn start(&self) -> FreeCells {
        FreeCells(self.cells.iter().map(|cell| cell.1).sum())
    }

    /// A position as a text grid, which parses back. Takes time in proportion to the text.
    #[must_use]
    pub fn draw(&self, free: &FreeCells) -> String {
        let mut rows = vec![String::new(); self.cells.last().map_or(0, |cell| cell.0 .0 + 1)];
        for &((row, column), bit) in &self.cells {
            let gap = ".".repeat(column - rows[row].len());
            rows[row].extend([gap.as_str(), if free.0 & bit == 0 { "." } else { "#" }]);
        }
        rows.iter().map(|row| if row.is_empty() { "." } else { row }).collect::<Vec<_>>().join("\n")
    }

    /// The cells that hang together with the lowest one.
    fn component(&self, cells: u64) -> u64 {
        let (mut part, mut before) = (cells & cells.wrapping_neg(), 0);
        while part != before {
            before = part;
            part = self.dominoes.iter().fold(part, |part, domino| {
                if domino.1 & part != 0 {
                    part | domino.1 & cells
                } else {
                    part
                }
            });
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
        let (mut places, mut count) = (Vec::new(), 0);
        for (row, line) in rows.enumerate() {
            if let Some(stray) = line.find(|c| c != '#' && c != '.') {
                let offset = line.as_ptr() as usize - text.as_ptr() as usize + stray;
                return Err(Error::at(text, offset, "expected # for a free cell or . for none"));
            }
            count += line.matches('#').count();
            places
                .extend(line.match_indices('#').map(|cell| (row, cell.0)).take(64 - places.len()));
        }
        Error::check_size("the number of cells", count as u128, 64).map(|()| Self::of_cells(places))
    }
}

/// The board as a text grid.
impl fmt::Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(&self.start()))
    }
}

/// How many options are split together.
const BATCH: usize = 8;

/// A part of up to three cells is a single move, as a domino in the corner is.
const DOMINO: u64 = 0b11;

/// Splits options stage by stage, so that their work overlaps.
struct Splitter<'a> {
    grid: &'a Grid,
    /// The next part of each option, round by round.
    rounds: [[u64; BATCH]; 32],
    /// The parts of more than one move, option by option.
    parts: [u64; 16 * BATCH + 4],
}

impl Splitter<'_> {
    #[inline(always)]
    fn push(&mut self, free: u64, dominoes: &[u64], options: &mut impl Options<FreeCells>) {
        let mut rests: [u64; BATCH] = std::array::from_fn(|i| *dominoes.get(i).unwrap_or(&free));
        for rest in &mut rests {
            *rest = self.grid.pruned(free ^ *rest);
        }
        let mut rounds = 0;
        while rests.iter().fold(0, |all, rest| all | rest) != 0 {
            self.rounds[rounds] = self.grid.components(rests);
            for (rest, part) in rests.iter_mut().zip(self.rounds[rounds]) {
                *rest ^= part;
            }
            rounds += 1;
        }
        let (mut ends, mut singles, mut count) = ([0; BATCH], [0; BATCH], 0);
        for i in 0..BATCH {
            for round in &self.rounds[..rounds] {
                let is_large = round[i].count_ones() > 3;
                self.parts[count] = round[i];
                count += usize::from(is_large);
                singles[i] += usize::from(!is_large & (round[i] != 0));
            }
            ends[i] = count;
        }
        self.parts[count..count + 4].fill(DOMINO);
        for chunk in
            self.parts.chunks_exact_mut(4).take(count.div_ceil(4)).flat_map(TryInto::try_into)
        {
            self.grid.make_canonical::<4>(chunk);
        }
        let mut start = 0;
        for i in 0..dominoes.len().min(BATCH) {
            let large = &self.parts[std::mem::replace(&mut start, ends[i])..ends[i]];
            options.push_split(
                (0..large.len() + singles[i])
                    .map(|part| FreeCells(*large.get(part).unwrap_or(&DOMINO))),
            );
        }
    }
}

impl ImpartialGame for Cram {
    type Position = FreeCells;
    type Move = Domino;

    fn moves(&self, free: &FreeCells) -> impl Iterator<Item = Domino> {
        self.dominoes.iter().filter(|domino| domino.1 & !free.0 == 0).map(|domino| domino.0)
    }

    fn play(&self, free: &FreeCells, mv: &Domino) -> impl IntoIterator<Item = FreeCells> {
        [FreeCells(
            free.0
                & !self.dominoes.iter().find(|domino| domino.0 == *mv).map_or(0, |domino| domino.1),
        )]
    }

    #[inline(always)]
    fn options(&self, &FreeCells(free): &FreeCells, options: &mut impl Options<FreeCells>) {
        let (mut dominoes, mut count) = ([0; 128], 0);
        for domino in &self.dominoes {
            dominoes[count % 128] = domino.1;
            count += usize::from(domino.1 & !free == 0);
        }
        let mut splitter = self.grid.as_ref().map(|grid| Splitter {
            grid,
            rounds: [[0; BATCH]; 32],
            parts: [0; 16 * BATCH + 4],
        });
        for batch in dominoes[..count].chunks(BATCH) {
            match &mut splitter {
                Some(splitter) => splitter.push(free, batch, options),
                None => batch.iter().for_each(|domino| options.push([FreeCells(free ^ domino)])),
            }
            if options.is_full() {
                break;
            }
        }
    }

    #[inline(always)]
    fn split(&self, FreeCells(free): FreeCells) -> impl IntoIterator<Item = FreeCells> {
        let mut rest = self.grid.as_ref().map_or(free, |grid| grid.pruned(free));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (part, canonical) = match &self.grid {
                    _ if rest == 0 => return None,
                    Some(grid) => {
                        let part = grid.components([rest])[0];
                        let mut canonical = [part];
                        grid.make_canonical(&mut canonical);
                        (part, canonical[0])
                    }
                    None => (self.component(rest), self.component(rest)),
                };
                rest ^= part;
                Some(FreeCells(canonical))
            },
        )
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
        (16 + u64::from(size % 16)) << (size / 16).min(52)
    }
}
