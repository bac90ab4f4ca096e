//! A candidate for a quotient: a commutative monoid, its P-portion, and a map from heaps into it.
//!
//! Positions are ordered by their number of largest heaps, then of the next largest, and so on.
//! Every move makes a position smaller, and adding the same heaps to two keeps their order.

use crate::misere::census::Census;

/// The heaps of a position, largest first. Such lists compare in the order above.
pub(super) type Position = Vec<u32>;

/// The element of the position with no heaps.
pub(super) const IDENTITY: u16 = 0;

/// A commutative monoid whose elements are the numbers below its order.
#[derive(Clone)]
pub(super) struct Monoid {
    /// The products, row by row.
    pub(super) table: Vec<u16>,
    /// Whether each element is a P-element.
    pub(super) lost: Vec<bool>,
    /// The element of each heap, from heap 0.
    pub(super) heaps: Vec<u16>,
    /// The least position of each element. Elements are numbered in the order of these.
    pub(super) least: Vec<Position>,
}

impl Monoid {
    /// The quotient of heap 0 alone. In misère play, the player with no move wins.
    pub(super) fn trivial() -> Self {
        Self {
            table: vec![IDENTITY],
            lost: vec![false],
            heaps: vec![IDENTITY],
            least: vec![Vec::new()],
        }
    }

    pub(super) fn order(&self) -> usize {
        self.lost.len()
    }

    #[inline]
    pub(super) fn is_lost(&self, element: u16) -> bool {
        self.lost[usize::from(element)]
    }

    /// The product of `element` with each element.
    #[inline]
    pub(super) fn row(&self, element: u16) -> &[u16] {
        &self.table[usize::from(element) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn times(&self, a: u16, b: u16) -> u16 {
        self.table[usize::from(a) * self.order() + usize::from(b)]
    }

    /// The element of a sum of heaps.
    pub(super) fn of(&self, heaps: &[u32]) -> u16 {
        heaps.iter().fold(IDENTITY, |product, &heap| self.times(product, self.heaps[heap as usize]))
    }

    /// The element of a sum whose classes are elements, with each power found by repeated squaring.
    pub(super) fn of_census(&self, census: &Census) -> u16 {
        let mut product = IDENTITY;
        for (class, mut exponent) in census.counts() {
            let mut square = class as u16;
            while exponent > 0 {
                if exponent % 2 == 1 {
                    product = self.times(product, square);
                }
                square = self.times(square, square);
                exponent /= 2;
            }
        }
        product
    }

    /// The elements of some options, in increasing order and each once.
    pub(super) fn of_options(&self, options: &[Vec<u32>]) -> Vec<u16> {
        let mut elements: Vec<u16> = options.iter().map(|parts| self.of(parts)).collect();
        elements.sort_unstable();
        elements.dedup();
        elements
    }
}

/// The position with one more heap.
pub(super) fn with_heap(position: &[u32], heap: u32) -> Position {
    debug_assert!(position.windows(2).all(|pair| pair[0] >= pair[1]), "largest heap first");
    let mut larger = position.to_vec();
    larger.insert(position.partition_point(|&other| other > heap), heap);
    larger
}
