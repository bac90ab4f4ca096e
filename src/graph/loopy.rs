//! The generalised Grundy function of Smith and Fraenkel.
//!
//! Finite values are given out in rounds, from zero up, each by a retrograde analysis. In the round
//! for a value, the candidates are the vertices with no value yet that have options of every smaller
//! one. A candidate gets the value if it has no option of that value, and each of its options with
//! no smaller value can answer by moving to that value. Vertices that no round serves are infinite.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Add;

use crate::error::Error;
use crate::graph::edges::{filled, Adjacency, Graph};
use crate::graph::retrograde::LoopyOutcome;
use crate::nimber::Nimber;

/// The value of a game with cycles. Values add, so they decide sums.
///
/// # Examples
///
/// ```
/// use impartial::graph::{Graph, LoopyOutcome, LoopyValue};
///
/// // Vertex 2 has a loop, and a way out to the end.
/// let values = Graph::new(3, [(1, 0), (2, 2), (2, 0)])?.loopy_values()?;
/// assert_eq!(values[2].outcome(), LoopyOutcome::Win);
/// assert_eq!([1, 2].map(|token| values[token].clone()).into_iter().sum::<LoopyValue>().outcome(), LoopyOutcome::Draw);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum LoopyValue {
    /// The game plays like this nim-heap in every sum.
    Finite(Nimber),
    /// It plays like no nim-heap, and has options of these finite values.
    Infinite(BTreeSet<Nimber>),
}

impl LoopyValue {
    /// Who wins. An infinite value is won if it has an option of value zero, and drawn otherwise.
    #[must_use]
    pub fn outcome(&self) -> LoopyOutcome {
        match self {
            Self::Finite(Nimber::ZERO) => LoopyOutcome::Loss,
            Self::Infinite(options) if !options.contains(&Nimber::ZERO) => LoopyOutcome::Draw,
            _ => LoopyOutcome::Win,
        }
    }
}

/// Takes time about linear in the number of options.
impl Add for LoopyValue {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)] // The sum of two nimbers is their XOR.
    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Finite(a), Self::Infinite(options))
            | (Self::Infinite(options), Self::Finite(a)) => {
                Self::Infinite(options.into_iter().map(|b| a ^ b).collect())
            }
            _ => Self::Infinite(BTreeSet::new()),
        }
    }
}

impl std::iter::Sum for LoopyValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::Finite(Nimber::ZERO), Self::add)
    }
}

/// Prints `*3`, or `∞{*0, *2}`.
impl fmt::Display for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => fmt::Display::fmt(value, f),
            Self::Infinite(options) => write!(f, "∞{options:?}"),
        }
    }
}

impl Graph {
    /// The generalised Grundy value of every vertex.
    ///
    /// Takes O(V + E) for each finite value that occurs, and there are O(sqrt(E)) of those.
    ///
    /// # Errors
    ///
    /// [`Error::AllocationFailed`] if the system refuses the memory.
    pub fn loopy_values(&self) -> Result<Vec<LoopyValue>, Error> {
        let forward = self.forward()?;
        let finite = self.finite_values(forward)?;
        let nimber = |vertex: usize| finite[vertex].map(|value| Nimber::new(value.into()));
        let infinite = |vertex: usize| {
            LoopyValue::Infinite(
                forward.of(vertex).iter().filter_map(|&to| nimber(to as usize)).collect(),
            )
        };
        Ok((0..self.vertices)
            .map(|vertex| nimber(vertex).map_or_else(|| infinite(vertex), LoopyValue::Finite))
            .collect())
    }

    /// The value of each vertex that has a finite one.
    fn finite_values(&self, forward: &Adjacency) -> Result<Vec<Option<u32>>, Error> {
        let backward = self.backward()?;
        let predecessors = |vertex: usize| backward.of(vertex).iter().map(|&from| from as usize);
        let mut finite: Vec<Option<u32>> = filled(None, self.vertices)?;
        // The last value that each vertex was seen to have among its options.
        let mut reaches: Vec<Option<u32>> = filled(None, self.vertices)?;
        // For a candidate, its options with no finite value that cannot yet answer by moving to
        // the current value. Zero for any other vertex.
        let mut unanswered = filled(0u32, self.vertices)?;
        let mut candidates: Vec<usize> = (0..self.vertices).collect();
        let mut value = 0;
        while !candidates.is_empty() {
            for &vertex in &candidates {
                let open = forward.of(vertex).iter().filter(|&&to| finite[to as usize].is_none());
                unanswered[vertex] = open.count() as u32;
            }
            let mut ready: Vec<usize> =
                candidates.iter().copied().filter(|&vertex| unanswered[vertex] == 0).collect();
            while let Some(vertex) = ready.pop() {
                debug_assert!(finite[vertex].is_none(), "a vertex gets one value");
                finite[vertex] = Some(value);
                for answering in predecessors(vertex) {
                    if finite[answering].is_some() || reaches[answering] == Some(value) {
                        continue;
                    }
                    reaches[answering] = Some(value);
                    for candidate in predecessors(answering) {
                        if unanswered[candidate] == 1 {
                            ready.push(candidate);
                        }
                        unanswered[candidate] = unanswered[candidate].saturating_sub(1);
                    }
                }
            }
            for &vertex in &candidates {
                unanswered[vertex] = 0;
            }
            candidates.retain(|&vertex| reaches[vertex] == Some(value));
            value += 1;
        }
        Ok(finite)
    }
}
