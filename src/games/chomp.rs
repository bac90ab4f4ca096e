//! Chomp.
//!
//! A position is a list of row lengths that never increase. It is stored as its rank in the
//! lexicographic order of all such lists, by the combinatorial number system: the rank is a sum of
//! one weight for each row. So a bite changes the rank by a difference of weights for each row that
//! it cuts, and neighbouring bites share all of those but one.

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, Options};

/// How many columns are handled together: as many as the largest square bar has.
const STRIP: usize = 33;
/// How many options are gathered before they are pushed.
const BATCH: usize = 256;
const LONGEST_SIDE: u128 = 4096;

/// The mirror image of a position of a square bar, in its diagonal.
struct Mirror {
    rank: u64,
    /// The weight that each column of the position adds to that rank.
    terms: [u64; STRIP],
}

/// Eat this square, counted from 0, and all below it and to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Bite {
    /// Its row.
    pub row: usize,
    /// Its column.
    pub column: usize,
}

impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bite at ({}, {})", self.row, self.column)
    }
}

/// What is left of a [`Chomp`] bar. It has a meaning only with the game that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bar(u64);

/// Chomp: eat a square of a chocolate bar, with all below it and to its right. The top left
/// square is poisoned and cannot be eaten.
///
/// A position is stored as its rank among all that fit the bar, so values go in a flat table and
/// a bite takes O(1).
///
/// # Examples
///
/// ```
/// use impartial::{games::{Bite, Chomp}, Solver};
///
/// let game = Chomp::new(3, 3)?;
/// assert_eq!(Solver::new(&game).winning_move(&game.start())?, Some(Bite { row: 1, column: 1 }));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chomp {
    /// For each row and length, the number of ways to fill that row and those below with shorter
    /// rows. A rank is the sum over its rows.
    weights: Vec<Vec<u64>>,
}

impl Chomp {
    /// The game on a bar of that size. Takes O(squares).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a side is zero. [`Error::TooLarge`] if a side exceeds 4096, or the
    /// bar has 2^64 positions or more, as 34 x 34 does.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        if rows.min(columns) == 0 {
            return Err(Error::invalid(
                "a bar needs its poisoned square, so both sides must be positive",
            ));
        }
        Error::check_size("a side of the bar", rows.max(columns) as u128, LONGEST_SIDE)?;
        let mut weights = Vec::new();
        // For each length, the ways to fill the rows so far, from the bottom, with none longer.
        let mut fillings = vec![1u128; columns + 1];
        for _ in 0..rows {
            let mut row = Vec::with_capacity(fillings.len());
            let mut total = 0;
            for count in &mut fillings {
                row.push(total as u64);
                total += *count;
                *count = total;
            }
            weights.push(row);
            Error::check_size("the number of positions, at least,", total, u64::MAX.into())?;
        }
        weights.reverse();
        Ok(Self { weights })
    }

    /// The whole bar.
    #[must_use]
    pub fn start(&self) -> Bar {
        Bar(self.weights.iter().filter_map(|row| row.last()).sum())
    }

    /// The position with these row lengths, from the top, in O(rows).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] unless they fit the bar, never increase, and include the poisoned square.
    pub fn position(&self, rows: &[usize]) -> Result<Bar, Error> {
        let shaped = rows.first().is_some_and(|&top| top > 0)
            && rows.windows(2).all(|pair| pair[0] >= pair[1]);
        let rank: Option<u64> =
            rows.iter().enumerate().map(|(row, &length)| self.weights.get(row)?.get(length)).sum();
        rank.filter(|_| shaped).map(Bar).ok_or_else(|| {
            Error::invalid("row lengths must fit the bar, start positive and never increase")
        })
    }

    /// Decodes a rank: each row is the longest whose weight fits in what is left.
    fn lengths(&self, &Bar(mut rank): &Bar) -> impl Iterator<Item = usize> + '_ {
        let mut length = self.weights[0].len() - 1;
        self.weights.iter().map(move |weights| {
            while weights[length] > rank {
                length -= 1;
            }
            rank -= weights[length];
            length
        })
    }

    /// The mirror image, if the bar is square. The lesser of the two ranks stands for both, which
    /// halves the work.
    #[inline]
    fn mirror(&self, lengths: &[u16]) -> Option<Mirror> {
        let is_square = self.weights.len() + 1 == self.weights[0].len();
        is_square.then(|| {
            debug_assert!(lengths.len() <= STRIP);
            let mut terms = [0; STRIP];
            for (column, (term, weights)) in terms.iter_mut().zip(&self.weights).enumerate() {
                *term = weights[lengths.iter().filter(|&&length| length > column as u16).count()];
            }
            Mirror { rank: terms.iter().sum(), terms }
        })
    }

    /// The length of each row of a position, from the top, in O(rows + columns).
    #[must_use]
    pub fn rows(&self, bar: &Bar) -> Vec<usize> {
        self.lengths(bar).collect()
    }
}

impl ImpartialGame for Chomp {
    type Position = Bar;
    type Move = Bite;

    fn moves(&self, bar: &Bar) -> impl Iterator<Item = Bite> {
        self.lengths(bar)
            .enumerate()
            .flat_map(|(row, length)| (0..length).map(move |column| Bite { row, column }))
            .skip(1)
    }

    fn play(&self, bar: &Bar, bite: &Bite) -> impl IntoIterator<Item = Bar> {
        let weight_after = |(row, length): (usize, usize)| {
            let left = if row < bite.row { length } else { length.min(bite.column) };
            self.weights[row][left]
        };
        [Bar(self.lengths(bar).enumerate().map(weight_after).sum())]
    }

    #[inline]
    fn options(&self, bar: &Bar, options: &mut impl Options<Bar>) {
        // Only a tall bar needs an allocation.
        let mut short: [u16; STRIP];
        let tall: Vec<u16>;
        let lengths = if self.weights.len() <= STRIP {
            short = [0; STRIP];
            short
                .iter_mut()
                .zip(self.lengths(bar))
                .for_each(|(slot, length)| *slot = length as u16);
            &short[..self.weights.len()]
        } else {
            tall = self.lengths(bar).map(|length| length as u16).collect();
            &tall
        };
        let mirror = self.mirror(lengths);
        // Look-ups overlap only if no mispredicted loop lies between them, so options go in batches.
        let mut batch = [0; BATCH];
        let mut count = 0;
        // A bite cuts its own row and those below. What it takes from those below is what the bite
        // one row down takes, or nothing, so a strip of columns is done from the bottom row up.
        for first in (0..usize::from(lengths[0])).step_by(STRIP) {
            // The rank after the bite in each column of the strip, in the current row.
            let mut ranks = [bar.0; STRIP];
            for (row, (weights, &length)) in self.weights.iter().zip(lengths).enumerate().rev() {
                let own = weights[usize::from(length)];
                // The poisoned square cannot be bitten.
                let start = first.max(usize::from(row == 0));
                let end = usize::from(length).min(first + STRIP);
                let mut mirrored = mirror.as_ref().map_or(u64::MAX, |mirror| mirror.rank);
                for column in (start..end).rev() {
                    ranks[column - first] -= own - weights[column];
                    if let Some(mirror) = &mirror {
                        mirrored -= mirror.terms[column] - self.weights[column][row];
                    }
                    batch[count % BATCH] = ranks[column - first].min(mirrored);
                    count += 1;
                }
                if count > BATCH - STRIP {
                    batch[..count].iter().for_each(|&rank| options.push([Bar(rank)]));
                    count = 0;
                }
            }
        }
        batch[..count].iter().for_each(|&rank| options.push([Bar(rank)]));
    }

    #[inline]
    fn dense_index(&self, bar: &Bar) -> Option<usize> {
        bar.0.try_into().ok()
    }

    fn difficulty(&self, bar: &Bar) -> u64 {
        self.lengths(bar).sum::<usize>().pow(2) as u64
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, bar: &Bar) -> Result<(), Error> {
        if bar.0 > self.start().0 {
            return Err(Error::invalid(
                "the position comes from another bar, and does not fit this one",
            ));
        }
        Ok(())
    }
}
