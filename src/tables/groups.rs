//! The heaps of a table, grouped by value.

use std::collections::BTreeMap;

use crate::engine::guess::{Claim, Guess};
use crate::tables::printout::Printout;

/// How many of the least values are shown.
const MOST_GROUPS: usize = 12;
/// How many heaps or runs are shown for each.
const MOST_MEMBERS: usize = 12;
/// Fewer neighbours than this are shown one by one.
const SHORTEST_RUN: usize = 3;

impl Printout {
    /// A line for each of the twelve least values of a table, with the first twelve heaps that have
    /// it. The table starts at the heap `first`. Three or more neighbours are shown as one range,
    /// and a line that is cut short ends with dots.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::Printout;
    ///
    /// let groups = Printout::by_value(0, &[0u32, 1, 1, 1, 0, 2, 0]);
    /// assert_eq!(groups.to_string(), "0 |   0   4   6\n1 | 1-3\n2 |   5\n");
    /// ```
    pub fn by_value<A: Guess + Copy>(first: usize, table: &[A]) -> Self {
        let heap = |index: usize| (first as u128 + index as u128).to_string();
        Self::of_groups(table.iter().map(|entry| entry.claim()), true, &heap)
    }

    /// `name` gives the position at an index. Outcomes make the groups `L` and `W`.
    pub(crate) fn of_groups(
        claims: impl Iterator<Item = Claim>,
        has_ranges: bool,
        name: &dyn Fn(usize) -> String,
    ) -> Self {
        let mut are_outcomes = false;
        // The first and the last index of each run.
        let mut groups: BTreeMap<u128, Vec<(usize, usize)>> = BTreeMap::new();
        for (index, claim) in claims.enumerate() {
            are_outcomes = matches!(claim, Claim::Outcome(_));
            let runs = groups.entry(claim.as_number()).or_default();
            if let Some(run) = runs.last_mut().filter(|run| has_ranges && run.1 + 1 == index) {
                run.1 = index;
            } else if runs.len() <= MOST_MEMBERS {
                runs.push((index, index));
            }
            if groups.len() > MOST_GROUPS {
                groups.pop_last();
            }
        }
        let cells = |(first, last): (usize, usize)| match last + 1 - first {
            SHORTEST_RUN.. => vec![format!("{}-{}", name(first), name(last))],
            _ => (first..=last).map(name).collect(),
        };
        let rows = groups.into_iter().map(|(value, runs)| {
            let label = match (are_outcomes, value) {
                (true, 0) => "L".to_owned(),
                (true, _) => "W".to_owned(),
                (false, _) => value.to_string(),
            };
            let mut members: Vec<String> = runs.into_iter().flat_map(cells).collect();
            if members.len() > MOST_MEMBERS {
                members.splice(MOST_MEMBERS.., ["...".to_owned()]);
            }
            (label, members)
        });
        Self::labelled(Vec::new(), rows.collect())
    }
}
