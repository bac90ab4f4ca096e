//! Misère quotients, after Plambeck and Siegel.

mod enlarge;
mod monoid;
mod presentation;
mod verify;

use std::fmt;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::heap::period::{prove, Period};
use crate::heap::{HeapGame, HeapMove};
use crate::limits::Limits;
use crate::misere::quotient::enlarge::{enlarge, repair};
use crate::misere::quotient::monoid::Monoid;
use crate::misere::quotient::verify::least_failure;
use crate::outcome::Outcome;
use crate::sum::SumMove;

/// The most elements that a candidate may have.
const ORDER: usize = 1 << 14;

/// An element of a [`Quotient`]. Extending the quotient may number its elements anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u16);

impl Element {
    /// Its number, below the order. The identity is 0.
    #[must_use]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The misère quotient of a heap game: a small commutative monoid that does for misère sums what
/// nimbers do for normal ones.
///
/// Each heap maps to an element, and a sum is lost exactly when the product of its heaps'
/// elements is a P-element. A quotient is always verified, exactly, up to its
/// [`last_heap`](Self::last_heap), and refuses larger heaps with [`Error::TooLarge`].
///
/// ```
/// use impartial::misere::Quotient;
///
/// let mut kayles = Quotient::new("0.77".parse()?);
/// kayles.extend_to(200)?;
/// assert_eq!((kayles.order(), kayles.last_heap()), (40, u128::MAX));
/// assert!(kayles.winning_move(&[10u128.pow(18), 27])?.is_some());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct Quotient {
    game: HeapGame,
    monoid: Monoid,
    moves: Vec<Vec<[u32; 3]>>,
    period: Option<Period>,
    limits: Limits,
    order_limit: usize,
}

impl Quotient {
    /// The quotient for heap 0 alone, with the default [`Limits`] and an order limit of 2048.
    #[must_use]
    pub fn new(game: HeapGame) -> Self {
        Self {
            game,
            monoid: Monoid::trivial(),
            moves: vec![Vec::new()],
            period: None,
            limits: Limits::new(),
            order_limit: 2048,
        }
    }

    /// Replaces the limits. A step is one position that the verifier looks at.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets the largest order, at most 16,384. Candidates on the way may be four times as large,
    /// within that bound.
    #[must_use]
    pub fn with_order_limit(mut self, order: usize) -> Self {
        self.order_limit = order.min(ORDER);
        self
    }

    /// Extends the quotient heap by heap up to `last`, or until it is proved for all heaps by the
    /// misère form of the Guy-Smith theorem. Time grows steeply with the order.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] at the order limit, since a quotient may be infinite, and the errors of
    /// its [`Limits`]. The quotient is then the last one that was verified.
    #[inline]
    pub fn extend_to(&mut self, last: usize) -> Result<(), Error> {
        let mut steps = 0;
        while self.period.is_none() && self.monoid.heaps.len() <= last {
            self.moves.truncate(self.monoid.heaps.len());
            self.monoid = self.with_next_heap(&mut steps)?;
            self.period = self
                .game
                .reach()
                .and_then(|reach| prove(&self.monoid.heaps, reach, |&element| element.into()));
        }
        Ok(())
    }

    #[inline]
    fn with_next_heap(&mut self, steps: &mut u64) -> Result<Monoid, Error> {
        let (heap, limits) = (self.moves.len() as u32, &self.limits);
        limits.report(*steps)?;
        limits.allow(self.moves.iter().map(|options| 12 * options.len() + 24).sum())?;
        let size = heap.into();
        let ordered = self
            .game
            .moves(&size)
            .filter(|mv| mv.parts().windows(2).all(|pair| pair[0] <= pair[1]));
        self.moves.push(
            ordered
                .map(|mv| {
                    [0, 1, 2].map(|index| mv.parts().get(index).map_or(0, |&part| part as u32))
                })
                .collect(),
        );
        let mut candidate = self.monoid.clone();
        candidate.heaps.push(0);
        // The new heap starts as the identity, and is counted unless it has no moves.
        let most = (4 * self.order_limit).min(ORDER);
        if !self.moves[heap as usize].is_empty() {
            candidate = enlarge(&candidate, &self.moves, &[heap; 2], most, limits)?;
        }
        while let Some(failure) = least_failure(&candidate, &self.moves, heap, limits, steps)? {
            limits.report(*steps)?;
            candidate = repair(&candidate, &self.moves, &failure, most, limits)?;
        }
        Error::check_size(
            "the order of the quotient",
            candidate.order() as u128,
            self.order_limit as u128,
        )
        .map(|()| candidate)
    }

    /// The rules.
    #[must_use]
    pub fn game(&self) -> &HeapGame {
        &self.game
    }

    /// The largest heap that the quotient is verified for: `u128::MAX` if it is proved for all.
    #[must_use]
    pub fn last_heap(&self) -> u128 {
        self.period.map_or(self.monoid.heaps.len() as u128 - 1, |_| u128::MAX)
    }

    /// The period of the map from heaps to elements, if it is proved.
    #[must_use]
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The number of elements.
    #[must_use]
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// Every element, the identity first.
    pub fn elements(&self) -> impl Iterator<Item = Element> {
        (0..self.order() as u16).map(Element)
    }

    /// The elements of the lost positions.
    pub fn p_elements(&self) -> impl Iterator<Item = Element> + '_ {
        self.elements().filter(|element| self.monoid.lost[element.index()])
    }

    /// The product, in O(1). `None` if a factor is no element of this quotient.
    #[must_use]
    pub fn product(&self, left: Element, right: Element) -> Option<Element> {
        (left.max(right).index() < self.order())
            .then(|| Element(self.monoid.times(left.0, right.0)))
    }

    /// For a heap in range.
    fn times_heap(&self, element: u16, heap: u128) -> u16 {
        self.monoid.times(
            element,
            self.monoid.heaps[self.period.map_or(heap as usize, |period| period.reduce(heap))],
        )
    }

    /// The element of a sum of heaps, in O(heaps).
    pub fn element(&self, heaps: &[u128]) -> Result<Element, Error> {
        Error::check_size(
            "the size of a heap for this quotient",
            heaps.iter().copied().max().unwrap_or(0),
            self.last_heap(),
        )?;
        Ok(Element(heaps.iter().fold(0, |element, &heap| self.times_heap(element, heap))))
    }

    /// Whether the player to move wins a sum of heaps, in O(heaps).
    pub fn outcome(&self, heaps: &[u128]) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(!self.monoid.lost[self.element(heaps)?.index()]))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the sum is lost or
    /// finished.
    #[inline]
    pub fn winning_move(&self, heaps: &[u128]) -> Result<Option<SumMove<HeapMove>>, Error> {
        self.winning_moves(heaps).next().transpose()
    }

    /// Every winning move, lazily and heap by heap. Each takes at most about a preperiod and a
    /// period of look-ups for each heap passed over. An error is the only item.
    #[inline]
    pub fn winning_moves<'a>(
        &'a self,
        heaps: &'a [u128],
    ) -> impl Iterator<Item = Result<SumMove<HeapMove>, Error>> + 'a {
        let outcome = self.outcome(heaps);
        let heaps = if outcome == Ok(Outcome::Win) { heaps } else { &[] };
        let running = |product: &mut u16, &heap: &u128| {
            Some(std::mem::replace(product, self.times_heap(*product, heap)))
        };
        let after: Vec<u16> = heaps.iter().rev().scan(0, running).collect();
        let others = heaps
            .iter()
            .scan(0, running)
            .zip(after.into_iter().rev())
            .map(|(before, after)| self.monoid.times(before, after));
        let moves = others.enumerate().flat_map(move |(summand, rest)| {
            let wins = move |parts: [u128; 3]| {
                self.monoid.lost[usize::from(
                    parts.iter().fold(rest, |element, &part| self.times_heap(element, part)),
                )]
            };
            self.game
                .moves_where(heaps[summand], self.period, wins)
                .map(move |mv| Ok(SumMove { summand, mv }))
        });
        outcome.err().map(Err).into_iter().chain(moves)
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quotient")
            .field("order", &self.order())
            .field("last_heap", &self.last_heap())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
#[test]
fn the_verifier_rejects_a_corrupted_quotient() {
    let mut quotient = Quotient::new("0.77".parse().unwrap());
    quotient.extend_to(30).unwrap();
    let passes = |monoid: &Monoid| {
        least_failure(monoid, &quotient.moves, 0, &Limits::new(), &mut 0) == Ok(None)
    };
    assert!(passes(&quotient.monoid));
    for element in 0..quotient.order() {
        let mut corrupted = quotient.monoid.clone();
        corrupted.lost[element] ^= true;
        assert!(!passes(&corrupted), "element {element}");
    }
    for (heap, element) in (0..=30).flat_map(|heap| (0..40).map(move |element| (heap, element))) {
        let mut corrupted = quotient.monoid.clone();
        corrupted.heaps[heap] = element;
        // A symmetry of the monoid can give a different map that is just as right.
        let least = &quotient.monoid.least;
        let sums = least.iter().flat_map(|a| {
            least
                .iter()
                .flat_map(move |b| [[&a[..], b].concat(), [&a[..], b, &[heap as u32]].concat()])
        });
        let with_others = least
            .iter()
            .flat_map(|a| (0..=30).map(move |other| [a, &[heap as u32, other][..]].concat()));
        let is_lost = |monoid: &Monoid, sum: &[u32]| monoid.lost[usize::from(monoid.of(sum))];
        let is_right = sums
            .chain(with_others)
            .all(|sum| is_lost(&corrupted, &sum) == is_lost(&quotient.monoid, &sum));
        assert_eq!(passes(&corrupted), is_right, "heap {heap} as {element}");
    }
}
