//! Node Kayles.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::graph::edges::check_vertex;

/// Node Kayles: remove a vertex of a graph, together with its neighbours.
///
/// A position is the set of vertices that are left, a bit each, and a move is a vertex. Solve it
/// with a [`Search`](crate::Search).
///
/// # Examples
///
/// ```
/// use impartial::{games::NodeKayles, Search};
///
/// let path = NodeKayles::new(3, [(0, 1), (1, 2)])?;
/// assert_eq!(Search::new(&path).winning_move(&path.start())?, Some(1));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeKayles {
    /// Each vertex with its neighbours.
    removes: Vec<u128>,
}

/// The vertices of a set, in increasing order.
fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

impl NodeKayles {
    /// The game on the undirected graph with the vertices `0..vertices`. Takes O(edges).
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] beyond 128 vertices, and [`Error::Invalid`] if an edge names a vertex
    /// out of range.
    pub fn new(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Error::check_size("the number of vertices", vertices as u128, 128)?;
        let mut removes: Vec<u128> = (0..vertices).map(|vertex| 1 << vertex).collect();
        for (a, b) in edges {
            check_vertex(a.max(b), vertices)?;
            removes[a] |= 1 << b;
            removes[b] |= 1 << a;
        }
        Ok(Self { removes })
    }

    /// The number of vertices.
    #[must_use]
    pub fn vertices(&self) -> usize {
        self.removes.len()
    }

    /// Each edge once, in order and with its lower vertex first. Loops do not count.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let all = self.removes.iter().enumerate();
        all.flat_map(|(a, &set)| members(set).map(move |b| (a, b))).filter(|(a, b)| a < b)
    }

    /// The position with every vertex.
    #[must_use]
    pub fn start(&self) -> u128 {
        u128::MAX.checked_shr(128 - self.removes.len() as u32).unwrap_or(0)
    }
}

impl ImpartialGame for NodeKayles {
    type Position = u128;
    type Move = usize;

    fn moves(&self, left: &u128) -> impl Iterator<Item = usize> {
        members(left & self.start())
    }

    fn play(&self, left: &u128, &vertex: &usize) -> impl IntoIterator<Item = u128> {
        [left & !self.removes.get(vertex).unwrap_or(&0)]
    }

    fn split(&self, left: u128) -> impl IntoIterator<Item = u128> {
        let mut rest = left & self.start();
        std::iter::from_fn(move || {
            // A breadth-first search from the lowest vertex that is left.
            let mut part = rest & rest.wrapping_neg();
            let mut expanded = 0;
            while part != expanded && part != rest {
                let frontier = part ^ expanded;
                expanded = part;
                for vertex in members(frontier) {
                    part |= self.removes[vertex] & rest;
                }
            }
            rest ^= part;
            (part != 0).then_some(part)
        })
    }

    fn difficulty(&self, left: &u128) -> u64 {
        1 << (left.count_ones() / 3)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, left: &u128) -> Result<(), Error> {
        members(*left).try_for_each(|vertex| check_vertex(vertex, self.vertices()).map(drop))
    }
}
