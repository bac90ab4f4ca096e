//! A stored graph, and its values if it has no cycle.

use std::sync::OnceLock;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::limits::Limits;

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
    Limits::new()
        .with_memory(length.saturating_mul(std::mem::size_of::<T>()))
        .reserve(&mut items, length)?;
    items.resize(length, value);
    Ok(items)
}

/// The neighbours of each vertex, side by side.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    pub(super) fn new(
        vertices: usize,
        edges: impl DoubleEndedIterator<Item = (u32, u32)> + Clone,
    ) -> Result<Self, Error> {
        let (mut starts, mut total) = (filled(0u32, vertices + 1)?, 0);
        edges.clone().for_each(|(from, _)| starts[from as usize] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut targets = filled(0, total as usize)?;
        for (from, to) in edges.rev() {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Ok(Self { starts, targets })
    }

    #[inline]
    pub(super) fn of(&self, vertex: usize) -> &[u32] {
        &self.targets[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

/// A directed graph on the vertices `0..n`. Loops and parallel edges are allowed.
///
/// As an [`ImpartialGame`], a position is the vertex of one token, and a move is the vertex that
/// it goes to. A number that is no vertex has no moves.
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
    pub(super) edges: Vec<(u32, u32)>,
    /// Retrograde analysis has no need of it.
    forward: OnceLock<Adjacency>,
}

impl Graph {
    /// The graph with these edges, each `(from, to)`. Takes O(E) time and eight bytes an edge.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an edge names a vertex out of range, [`Error::TooLarge`] beyond 2^31
    /// vertices or edges, and [`Error::MemoryLimit`] if the system refuses the memory.
    pub fn new(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Error::check_size("the number of vertices", vertices as u128, MOST as u128)?;
        let (edges, mut list) = (edges.into_iter(), Vec::new());
        let expected = edges.size_hint().0.min(MOST);
        for (from, to) in edges {
            if list.len() == list.capacity() {
                let more = list.len().max(expected).max(16);
                Error::check_size("the number of edges", list.len() as u128 + 1, MOST as u128)?;
                Limits::new().with_memory(8 * (list.len() + more)).reserve(&mut list, more)?;
            }
            list.push((check_vertex(from, vertices)?, check_vertex(to, vertices)?));
        }
        Ok(Self { vertices, edges: list, forward: OnceLock::new() })
    }

    /// The graph in which each vertex has edges to `successors(vertex)`, as [`new`](Self::new).
    pub fn from_successors<I: IntoIterator<Item = usize>>(
        vertices: usize,
        mut successors: impl FnMut(usize) -> I,
    ) -> Result<Self, Error> {
        Self::new(
            vertices,
            (0..vertices).flat_map(|from| successors(from).into_iter().map(move |to| (from, to))),
        )
    }

    /// The number of vertices.
    #[must_use]
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The edges, in their given order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + '_ {
        self.edges.iter().map(|&(from, to)| (from as usize, to as usize))
    }

    pub(super) fn forward(&self) -> Result<&Adjacency, Error> {
        match self.forward.get() {
            Some(built) => Ok(built),
            None => Adjacency::new(self.vertices, self.edges.iter().copied())
                .map(|built| self.forward.get_or_init(|| built)),
        }
    }

    pub(super) fn backward(&self) -> Result<Adjacency, Error> {
        Adjacency::new(self.vertices, self.edges.iter().map(|&(from, to)| (to, from)))
    }

    /// The Grundy value of every vertex, in O(V + E) and without recursion. As in
    /// [`grundy_table`](crate::grundy_table), they are plain `u32`s.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`] if the graph has one; a [`Solver`](crate::Solver) can show it.
    /// [`Error::MemoryLimit`] if the system refuses the memory.
    pub fn grundy_values(&self) -> Result<Vec<u32>, Error> {
        const NEW: u32 = u32::MAX;
        const OPEN: u32 = NEW - 1;
        let (forward, mut values, mut stack) =
            (self.forward()?, filled(NEW, self.vertices)?, Vec::new());
        // Holds for each value the last vertex that had it among its options.
        let mut seen = Vec::new();
        for root in 0..self.vertices {
            // A vertex, its next option, and which values below 31 its options have had.
            stack.extend((values[root] == NEW).then_some((root as u32, 0u32, 0u32)));
            'visit: while let Some((vertex, next, mut small)) = stack.pop() {
                let options = forward.of(vertex as usize);
                for (index, &to) in options.iter().enumerate().skip(next as usize) {
                    let value = values[to as usize];
                    if value >= OPEN {
                        values[vertex as usize] = OPEN;
                        stack.push((vertex, index as u32, small));
                        if values[to as usize] == OPEN {
                            return Err(Error::Cycle {
                                length: 1 + stack
                                    .iter()
                                    .rev()
                                    .take_while(|frame| frame.0 != to)
                                    .count(),
                            });
                        }
                        stack.push((to, 0, 0));
                        continue 'visit;
                    }
                    small |= 1 << value.min(31);
                }
                let mut value = small.trailing_ones() as usize;
                if value >= 31 {
                    seen.resize(seen.len().max(options.len()), NEW);
                    for &to in options {
                        seen.get_mut(values[to as usize] as usize)
                            .into_iter()
                            .for_each(|by| *by = vertex);
                    }
                    value = seen.iter().take_while(|&&by| by == vertex).count();
                }
                values[vertex as usize] = value as u32;
            }
        }
        Ok(values)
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
            listed.iter().filter(move |edge| edge.0 as usize == vertex).map(|edge| &edge.1);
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
}
