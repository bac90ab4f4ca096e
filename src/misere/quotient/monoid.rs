//! A candidate for a quotient: a commutative monoid, its P-portion, and a map from heaps into it.
//!
//! Positions are ordered by their number of largest heaps, then of the next largest, and so on.
//! Every move makes a position smaller, and adding the same heaps to two keeps their order.

/// The heaps of a position, largest first. Such lists compare in the order above.
pub(super) type Position = Vec<u32>;

#[derive(Clone)]
pub(super) struct Monoid {
    /// The products, row by row. Element 0 is the identity.
    pub(super) table: Vec<u16>,
    pub(super) lost: Vec<bool>,
    /// The element of each heap, from heap 0.
    pub(super) heaps: Vec<u16>,
    /// The least position of each element. Elements are numbered in the order of these.
    pub(super) least: Vec<Position>,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        Self { table: vec![0], lost: vec![false], heaps: vec![0], least: vec![Vec::new()] }
    }

    pub(super) fn order(&self) -> usize {
        self.lost.len()
    }

    #[inline]
    pub(super) fn row(&self, element: u16) -> &[u16] {
        &self.table[usize::from(element) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn times(&self, a: u16, b: u16) -> u16 {
        self.table[usize::from(a) * self.order() + usize::from(b)]
    }

    pub(super) fn of(&self, heaps: &[u32]) -> u16 {
        heaps.iter().fold(0, |product, &heap| self.times(product, self.heaps[heap as usize]))
    }
}

pub(super) fn with_heap(position: &[u32], heap: u32) -> Position {
    let mut larger = position.to_vec();
    larger.insert(position.partition_point(|&other| other > heap), heap);
    larger
}
