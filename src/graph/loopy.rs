//! The generalised Grundy function of Smith and Fraenkel.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use crate::error::Error;
use crate::graph::edges::{filled, Graph};
use crate::graph::retrograde::LoopyOutcome;
use crate::nimber::Nimber;

/// The value of a game with cycles. Values add, so they decide sums.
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

    #[inline]
    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a + b),
            (Self::Finite(a), Self::Infinite(options))
            | (Self::Infinite(options), Self::Finite(a)) => {
                Self::Infinite(options.into_iter().map(|b| a + b).collect())
            }
            _ => Self::Infinite(BTreeSet::new()),
        }
    }
}

impl Sum for LoopyValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::Finite(Nimber::ZERO), Self::add)
    }
}

/// Prints `*3`, or `∞{*0, *2}`.
impl fmt::Display for LoopyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => value.fmt(f),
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
    /// [`Error::MemoryLimit`] if the system refuses the memory.
    #[inline]
    pub fn loopy_values(&self) -> Result<Vec<LoopyValue>, Error> {
        let (forward, backward) = (self.forward()?, self.backward()?);
        let mut finite: Vec<Option<u32>> = filled(None, self.vertices)?;
        // The last value that each vertex was seen to have among its options.
        let mut reaches: Vec<Option<u32>> = filled(None, self.vertices)?;
        // For a candidate, its options with no finite value that cannot yet answer by moving to
        // the current value. Zero for any other vertex.
        let mut unanswered = filled(0u32, self.vertices)?;
        let (mut candidates, mut value): (Vec<usize>, u32) = ((0..self.vertices).collect(), 0);
        // A candidate has options of every smaller value. It gets the current one if it has no
        // option of that value, and each option without a smaller value has one.
        while !candidates.is_empty() {
            for &vertex in &candidates {
                unanswered[vertex] =
                    forward.of(vertex).iter().filter(|&&to| finite[to as usize].is_none()).count()
                        as u32;
            }
            let mut ready: Vec<usize> =
                candidates.iter().copied().filter(|&vertex| unanswered[vertex] == 0).collect();
            while let Some(vertex) = ready.pop() {
                finite[vertex] = Some(value);
                for from in backward.of(vertex).iter().map(|&from| from as usize) {
                    if finite[from].is_some() || reaches[from].replace(value) == Some(value) {
                        continue;
                    }
                    for earlier in backward.of(from).iter().map(|&earlier| earlier as usize) {
                        ready.extend((unanswered[earlier] == 1).then_some(earlier));
                        unanswered[earlier] = unanswered[earlier].saturating_sub(1);
                    }
                }
            }
            candidates.iter().for_each(|&vertex| unanswered[vertex] = 0);
            candidates.retain(|&vertex| reaches[vertex] == Some(value));
            value += 1;
        }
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
}
