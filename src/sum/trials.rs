//! The one loop that looks for moves in a sum, for every engine and both conventions.
//!
//! It goes through the summands in order, tries the candidates of each, counts every trial against
//! the limits, and ends after the first error.

use std::ops::Range;

use crate::error::Error;
use crate::meter::Meter;
use crate::sum::summands::SumMove;

/// So many trials of a query do not count as steps, so that a small limit still allows a move.
const FREE_TRIALS: usize = 4096;

/// One thing to try.
pub(crate) enum Candidate<M> {
    /// A move that must be tested.
    Untested(M),
    /// A move that has passed already.
    Passed(M),
    /// A move that has failed already. It is reported so that the work is counted.
    Failed,
}

impl<M> Candidate<M> {
    pub(crate) fn tested(found: Option<M>) -> Self {
        found.map_or(Self::Failed, Self::Passed)
    }
}

/// Every candidate that passes, lazily.
///
/// `open` gives the candidates of a summand. `passes` tests an untested one, and is told the
/// summand and how many of its candidates came before. Both may use `state`.
pub(crate) fn passing_moves<S: AsMut<Meter>, M, I: Iterator<Item = Candidate<M>>>(
    mut state: S,
    mut summands: Result<Range<usize>, Error>,
    mut open: impl FnMut(&mut S, usize) -> Result<I, Error>,
    mut passes: impl FnMut(&mut S, &SumMove<M>, usize) -> Result<bool, Error>,
) -> impl Iterator<Item = Result<SumMove<M>, Error>> {
    let mut current: Option<(usize, std::iter::Enumerate<I>)> = None;
    let mut trials = 0usize;
    let mut find_next = move || loop {
        if let Some((summand, candidates)) = &mut current {
            for (index, candidate) in candidates {
                trials = trials.saturating_add(1);
                if trials > FREE_TRIALS {
                    state.as_mut().step()?;
                }
                let summand = *summand;
                match candidate {
                    Candidate::Failed => {}
                    Candidate::Passed(mv) => return Ok(Some(SumMove { summand, mv })),
                    Candidate::Untested(mv) => {
                        let found = SumMove { summand, mv };
                        if passes(&mut state, &found, index)? {
                            return Ok(Some(found));
                        }
                    }
                }
            }
        }
        current = None;
        let Some(summand) = summands.as_mut().map_err(|error| error.clone())?.next() else {
            return Ok(None);
        };
        state.as_mut().work(1)?;
        current = Some((summand, open(&mut state, summand)?.enumerate()));
    };
    let mut has_failed = false;
    std::iter::from_fn(move || {
        let item = if has_failed { None } else { find_next().transpose() }?;
        has_failed = item.is_err();
        Some(item)
    })
}

/// How many moves a listing has, or its error.
pub(crate) fn count<T>(mut moves: impl Iterator<Item = Result<T, Error>>) -> Result<u64, Error> {
    moves.try_fold(0, |count, found| found.map(|_| count + 1))
}
