//! A stored graph: its list of edges, and the indices that are built from the list on demand.

use std::fmt;
use std::sync::OnceLock;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::support::room::reserve;

/// The most vertices, and the most edges.
pub(super) const MOST: usize = 1 << 31;

#[inline]
pub(crate) fn check_vertex(vertex: usize, vertices: usize) -> Result<u32, Error> {
    if vertex < vertices {
        return Ok(vertex as u32);
    }
    Err(Error::invalid(format!("there is no vertex {vertex} among {vertices}, counted from 0")))
}

/// A vector of `length` copies, or an error if the system refuses the memory.
pub(super) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    reserve(&mut items, length)?;
    items.resize(length, value);
    Ok(items)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
}

/// Prints `(from, to)`, as [`Graph::new`] takes it.
impl fmt::Debug for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&(self.from, self.to), f)
    }
}

/// The neighbours of each vertex, side by side: compressed sparse rows.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    /// Where the neighbours of each vertex start in `targets`, and last of all its length.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// A counting sort, which keeps the edges of each vertex in their given order.
    fn new(
        vertices: usize,
        edges: impl DoubleEndedIterator<Item = Edge> + Clone,
    ) -> Result<Self, Error> {
        let mut starts = filled(0u32, vertices + 1)?;
        edges.clone().for_each(|edge| starts[edge.from as usize] += 1);
        // Each entry begins at the end of its vertex's range, which is then filled backwards.
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut targets = filled(0, total as usize)?;
        for edge in edges.rev() {
            let start = &mut starts[edge.from as usize];
            *start -= 1;
            targets[*start as usize] = edge.to;
        }
        debug_assert_eq!(starts[0], 0);
        Ok(Self { starts, targets })
    }

    #[inline]
    pub(crate) fn of(&self, vertex: usize) -> &[u32] {
        &self.targets[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

/// A directed graph on the vertices `0..n`. Loops and parallel edges are allowed.
///
/// As an [`ImpartialGame`], a position is the vertex of one token, and a move is the vertex that
/// it goes to. Engines refuse a number that is no vertex with [`Error::Invalid`].
///
/// # Examples
///
/// ```
/// use impartial::{graph::Graph, Solver};
///
/// let graph = Graph::new(3, [(2, 1), (2, 0), (1, 0)])?;
/// assert_eq!(graph.grundy_values()?, [0, 1, 2]);
/// let best = Solver::new(&graph).sum([1, 2]).winning_move()?.unwrap();
/// assert_eq!((best.summand, best.mv), (1, 1));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    pub(super) vertices: usize,
    pub(super) edges: Vec<Edge>,
    /// Built on first use, since retrograde analysis has no need of it.
    forward: OnceLock<Adjacency>,
}

impl Graph {
    /// The graph with these edges, each `(from, to)`. Takes O(E) time and eight bytes an edge.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an edge names a vertex out of range, [`Error::TooLarge`] beyond 2^31
    /// vertices or edges, and [`Error::AllocationFailed`] if the system refuses the memory.
    pub fn new(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Error::check_size("the number of vertices", vertices as u128, MOST as u128)?;
        let edges = edges.into_iter();
        let mut list = Vec::new();
        let expected = edges.size_hint().0.min(MOST);
        for (from, to) in edges {
            if list.len() == list.capacity() {
                let more = list.len().max(expected).max(16);
                Error::check_size("the number of edges", list.len() as u128 + 1, MOST as u128)?;
                reserve(&mut list, more)?;
            }
            let from = check_vertex(from, vertices)?;
            let to = check_vertex(to, vertices)?;
            list.push(Edge { from, to });
        }
        Ok(Self { vertices, edges: list, forward: OnceLock::new() })
    }

    /// The number of vertices.
    #[must_use]
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The edges, in their given order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + '_ {
        self.edges.iter().map(|edge| (edge.from as usize, edge.to as usize))
    }

    /// The successors of each vertex.
    pub(super) fn forward(&self) -> Result<&Adjacency, Error> {
        match self.forward.get() {
            Some(built) => Ok(built),
            None => Adjacency::new(self.vertices, self.edges.iter().copied())
                .map(|built| self.forward.get_or_init(|| built)),
        }
    }

    /// The successors of each vertex, in order and each once.
    pub(crate) fn into_simple_adjacency(mut self) -> Result<Adjacency, Error> {
        self.edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
        self.edges.dedup();
        Adjacency::new(self.vertices, self.edges.iter().copied())
    }

    /// The predecessors of each vertex.
    pub(super) fn backward(&self) -> Result<Adjacency, Error> {
        Adjacency::new(
            self.vertices,
            self.edges.iter().map(|edge| Edge { from: edge.to, to: edge.from }),
        )
    }
}

/// Graphs are equal if they have the same vertices, and the same edges in the same order.
impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices && self.edges == other.edges
    }
}

impl Eq for Graph {}

impl ImpartialGame for Graph {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &vertex: &usize) -> impl Iterator<Item = usize> {
        // Without memory for the index, the list of edges still gives the answer.
        let indexed = self.forward().ok().filter(|_| vertex < self.vertices);
        let listed = if indexed.is_some() { &[] } else { &self.edges[..] };
        let listed =
            listed.iter().filter(move |edge| edge.from as usize == vertex).map(|edge| &edge.to);
        indexed
            .map_or(&[][..], |forward| forward.of(vertex))
            .iter()
            .chain(listed)
            .map(|&to| to as usize)
    }

    fn play(&self, _: &usize, &to: &usize) -> impl IntoIterator<Item = usize> {
        [to]
    }

    fn dense_index(&self, &vertex: &usize) -> Option<usize> {
        Some(vertex)
    }

    fn validate(&self, &vertex: &usize) -> Result<(), Error> {
        check_vertex(vertex, self.vertices).map(drop)
    }
}
