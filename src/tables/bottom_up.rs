//! Bottom-up tables over `0..=last`.
//!
//! The mex of a position comes from marking its options' values in a window of flags. A value beyond
//! the window is only listed, and matters only if every flag is set. The window follows the recent
//! values, so that clearing it costs no more than filling it.
//!
//! Invariant: between positions, no flag is set and the list is empty.

use crate::error::Error;
use crate::nimber::mex::{first_unmarked, mark};
use crate::outcome::Outcome;
use crate::support::room::reserve;

/// The largest index and the largest value.
const LAST: usize = 1 << 31;
const SMALLEST_WINDOW: usize = 64;
/// The window shrinks by at most one part in this many for each position.
const SHRINK_DIVISOR: usize = 16;

/// Receives the values of a position's options from the closure of [`grundy_table`].
#[derive(Debug)]
pub struct OptionValues<'a> {
    seen: &'a mut [bool],
    beyond: &'a mut Vec<u32>,
}

impl OptionValues<'_> {
    /// Adds the value of one option, in O(1). For an option in several parts, that is their XOR.
    #[inline]
    pub fn push(&mut self, value: u32) {
        match self.seen.get_mut(value as usize) {
            Some(slot) => *slot = true,
            None => keep(self.beyond, value),
        }
    }
}

#[cold]
#[inline(never)]
fn keep(beyond: &mut Vec<u32>, value: u32) {
    beyond.push(value);
}

fn allocate<T>(last: usize) -> Result<Vec<T>, Error> {
    Error::check_size("the last index of the table", last as u128, LAST as u128)?;
    let mut table = Vec::new();
    reserve(&mut table, last + 1).map(|()| table)
}

/// The Grundy values of positions `0..=last`, each the mex of what `rules` pushes.
///
/// `rules` gets the position, the values of all smaller ones, and a place to push the value of
/// each option. Values are plain `u32`s, to index and XOR at the speed of a hand-written loop;
/// [`Nimber::from`](crate::Nimber) converts them. Takes O(1) time an option, and four bytes a
/// position.
///
/// # Examples
///
/// ```
/// // Kayles: knock down one pin or two neighbours.
/// let values = impartial::grundy_table(8, |row, values, options| {
///     for rest in row.saturating_sub(2)..row {
///         for left in 0..=rest {
///             options.push(values[left] ^ values[rest - left]);
///         }
///     }
/// })?;
/// assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1]);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLarge`] if `last` or a value exceeds 2^31, and [`Error::MemoryLimit`] if the
/// system refuses the memory.
#[inline]
pub fn grundy_table(
    last: usize,
    mut rules: impl FnMut(usize, &[u32], &mut OptionValues<'_>),
) -> Result<Vec<u32>, Error> {
    let mut values = allocate(last)?;
    let mut marks = vec![false; SMALLEST_WINDOW];
    let mut beyond = Vec::new();
    let mut window = marks.len();
    for position in 0..=last {
        let mut options = OptionValues { seen: &mut marks[..window], beyond: &mut beyond };
        rules(position, &values, &mut options);
        let mut value = first_unmarked(&marks[..window]);
        if value == window {
            // Each listed value can raise the mex by one at most.
            window += beyond.len();
            marks.resize(marks.len().max(window), false);
            for &large in &beyond {
                mark(&mut marks[..window], large as usize);
            }
            value = first_unmarked(&marks[..window]);
            Error::check_size("a value of the table", value as u128, LAST as u128)?;
        }
        marks[..window].fill(false);
        let shrunk = window - window / SHRINK_DIVISOR;
        let wanted = 2 * (value + beyond.len());
        window = shrunk.max(wanted).max(SMALLEST_WINDOW);
        if window > marks.len() {
            marks.resize(window, false);
        }
        beyond.clear();
        values.push(value as u32);
    }
    Ok(values)
}

/// The outcomes of positions `0..=last`.
///
/// `wins` gets the position and the outcomes of all smaller ones, and says whether the player
/// to move wins. It can stop at the first lost option, so this is faster than [`grundy_table`],
/// but outcomes do not tell who wins a sum. Takes one byte a position.
///
/// # Examples
///
/// ```
/// let outcomes = impartial::outcome_table(7, |heap, outcomes| {
///     [1, 3, 4].iter().any(|&take| take <= heap && outcomes[heap - take].is_loss())
/// })?;
/// assert!(outcomes[7].is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// As [`grundy_table`].
#[inline]
pub fn outcome_table(
    last: usize,
    mut wins: impl FnMut(usize, &[Outcome]) -> bool,
) -> Result<Vec<Outcome>, Error> {
    let mut outcomes = allocate(last)?;
    outcomes.resize(last + 1, Outcome::Loss);
    for position in 0..last + 1 {
        outcomes[position] = Outcome::win_if(wins(position, &outcomes[..position]));
    }
    Ok(outcomes)
}
