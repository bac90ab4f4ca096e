//! Staircase Nim.

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, KnownMoves};
use crate::nimber::heap_size::{AsHeap, HeapSize};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Move `count` counters from a step to the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Descent {
    /// The step that they leave. Step 0 is the floor.
    pub step: usize,
    /// How many move.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::support::buffered::number"))]
    pub count: u128,
}

impl fmt::Display for Descent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} down from step {}", self.count, self.step)
    }
}

/// A position of [`StaircaseNim`]. Counters pile up as they descend, so it counts in `u128`.
///
/// # Examples
///
/// ```
/// use impartial::games::{Staircase, StaircaseNim};
/// use impartial::Solver;
///
/// let stairs = Staircase::new::<u32>([0, 2, 1])?;
/// assert!(Solver::new(StaircaseNim::new()).outcome(&stairs)?.is_win());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Staircase(Vec<u128>);

impl Staircase {
    /// Collects the steps, the floor first, in O(steps).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the counters together exceed `u128`.
    pub fn new<T: HeapSize>(
        steps: impl IntoIterator<Item = impl AsHeap<T>>,
    ) -> Result<Self, Error> {
        let steps: Vec<u128> = steps.into_iter().map(|step| step.heap().widen()).collect();
        let total = steps.iter().try_fold(0u128, |total, &step| total.checked_add(step));
        total
            .map(|_| Self(steps))
            .ok_or(Error::invalid("a staircase must hold fewer than 2^128 counters in all"))
    }

    /// The counters on each step, the floor first.
    #[must_use]
    pub fn steps(&self) -> &[u128] {
        &self.0
    }
}

/// Staircase Nim: move any positive number of counters from a step to the one below.
///
/// The value is that of Nim on the odd steps, where the floor is step 0. The functions here take
/// the steps from the floor up, and need O(steps) time.
///
/// The Silver Dollar game reduces to it.
///
/// # Examples
///
/// ```
/// use impartial::games::StaircaseNim;
///
/// assert_eq!(StaircaseNim::grundy([9u32, 2, 7, 3]).get(), 2 ^ 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StaircaseNim;

impl StaircaseNim {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }

    /// The Grundy value.
    pub fn grundy<T: HeapSize>(steps: impl IntoIterator<Item = impl AsHeap<T>>) -> Nimber {
        // Every step is read, which matters if the iterator is reading input. An even number of
        // copies cancels, so only the odd steps count.
        steps
            .into_iter()
            .zip(0..)
            .map(|(step, index)| Nimber::new(step.heap().widen()).times(index))
            .sum()
    }

    /// Whether the player to move wins.
    pub fn outcome<T: HeapSize>(steps: impl IntoIterator<Item = impl AsHeap<T>>) -> Outcome {
        Self::grundy(steps).outcome()
    }

    /// A winning move, or `None` if the position is lost.
    pub fn winning_move<T: HeapSize>(
        steps: impl IntoIterator<Item = impl AsHeap<T>>,
    ) -> Option<Descent> {
        let steps: Vec<u128> = steps.into_iter().map(|step| step.heap().widen()).collect();
        let first = descents_changing(&steps, Self::grundy(&steps)).next();
        first
    }
}

/// A move lowers an odd step, or raises one from the step above.
fn descents_changing(steps: &[u128], change: Nimber) -> impl Iterator<Item = Descent> + '_ {
    (1..steps.len()).filter_map(move |step| {
        let odd = steps[(step - 1) | 1];
        let count = if step % 2 == 1 {
            odd.checked_sub(odd ^ change.get())
        } else {
            (odd ^ change.get()).checked_sub(odd)
        }?;
        (1..=steps[step]).contains(&count).then_some(Descent { step, count })
    })
}

impl ImpartialGame for StaircaseNim {
    type Position = Staircase;
    type Move = Descent;

    fn moves(&self, stairs: &Staircase) -> impl Iterator<Item = Descent> {
        (1..stairs.0.len())
            .flat_map(|step| (1..=stairs.0[step]).map(move |count| Descent { step, count }))
    }

    fn play(&self, stairs: &Staircase, mv: &Descent) -> impl IntoIterator<Item = Staircase> {
        let mut next = stairs.clone();
        if self.is_legal(stairs, mv) {
            next.0[mv.step] -= mv.count;
            next.0[mv.step - 1] += mv.count;
        }
        [next]
    }

    fn is_legal(&self, stairs: &Staircase, mv: &Descent) -> bool {
        mv.step > 0 && stairs.0.get(mv.step).is_some_and(|&count| (1..=count).contains(&mv.count))
    }

    fn known_value(&self, stairs: &Staircase) -> Option<Nimber> {
        Some(Self::grundy(&stairs.0))
    }

    fn known_moves<'a>(&self, stairs: &'a Staircase, _: Nimber) -> KnownMoves<'a, Descent> {
        KnownMoves::candidates(|change| descents_changing(&stairs.0, change))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }
}
