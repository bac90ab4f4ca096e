//! Undirected vertex Geography.

mod matching;

use crate::error::Error;
use crate::game::{ImpartialGame, KnownMoves};
use crate::games::geography::matching::avoidable;
use crate::graph::edges::{check_vertex, Adjacency};
use crate::graph::Graph;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The most vertices. Each takes about 50 bytes while a matching is found.
const MOST_VERTICES: u128 = 1 << 24;

/// A position of [`Geography`]: where the token is, and where it has been.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Trail {
    token: usize,
    /// A bit for each vertex, which is set for the token's too.
    visited: Vec<u64>,
}

impl Trail {
    /// The vertex that the token is on.
    #[must_use]
    pub fn token(&self) -> usize {
        self.token
    }

    /// Whether the token is or has been on a vertex.
    #[must_use]
    pub fn has_visited(&self, vertex: usize) -> bool {
        self.visited.get(vertex / 64).is_some_and(|word| word >> (vertex % 64) & 1 == 1)
    }

    fn step_to(mut self, vertex: usize) -> Self {
        if let Some(word) = self.visited.get_mut(vertex / 64) {
            *word |= 1 << (vertex % 64);
        }
        self.token = vertex;
        self
    }
}

/// Undirected vertex Geography: move a token along an edge, to a vertex where it has never been.
///
/// The first player wins exactly when every maximum matching covers the start (Fraenkel,
/// Scheinerman and Ullman). So outcomes and winning moves cost one maximum matching, which is
/// O(VE) at worst and mostly far less. Values have no such short cut. A move is the vertex that
/// the token goes to.
///
/// # Examples
///
/// ```
/// use impartial::games::Geography;
///
/// let path = Geography::new(3, [(0, 1), (1, 2)])?;
/// let won: Vec<bool> = path.outcomes().iter().map(|outcome| outcome.is_win()).collect();
/// assert_eq!(won, [false, true, false]);
/// assert_eq!(path.winning_move(1)?, Some(0));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Geography {
    vertices: usize,
    neighbours: Adjacency,
}

impl Geography {
    /// The game on the vertices `0..vertices`. Loops and repeated edges make no difference.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an edge names a vertex out of range, and [`Error::TooLarge`] beyond
    /// 2^24 vertices or 2^30 edges.
    pub fn new(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Error::check_size("the number of vertices", vertices as u128, MOST_VERTICES)?;
        let both_ways = edges.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
        let neighbours = Graph::new(vertices, both_ways)?.into_simple_adjacency()?;
        Ok(Self { vertices, neighbours })
    }

    /// The position before any move, with the token on this vertex.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if there is no such vertex.
    pub fn start(&self, vertex: usize) -> Result<Trail, Error> {
        check_vertex(vertex, self.vertices)?;
        Ok(Trail { token: vertex, visited: vec![0; self.vertices.div_ceil(64)] }.step_to(vertex))
    }

    /// For each vertex, whether the player to move wins if the token starts there.
    #[must_use]
    pub fn outcomes(&self) -> Vec<Outcome> {
        let lost = avoidable(&self.neighbours, (0..self.vertices).map(|_| false));
        lost.into_iter().map(|is_lost| Outcome::win_if(!is_lost)).collect()
    }

    /// The least vertex that a token which starts on `start` can move to and win, if there is one.
    /// Later in a game, ask a [`Solver`](crate::Solver), which is as quick.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if there is no such vertex.
    pub fn winning_move(&self, start: usize) -> Result<Option<usize>, Error> {
        Ok(self.winning_steps(&self.start(start)?).first().copied())
    }

    /// A move wins if it goes to a lost start in the graph of unvisited vertices.
    fn winning_steps(&self, trail: &Trail) -> Vec<usize> {
        let visited = (0..self.vertices).map(|vertex| trail.has_visited(vertex));
        let lost = avoidable(&self.neighbours, visited);
        self.moves(trail).filter(|&vertex| lost[vertex]).collect()
    }
}

impl ImpartialGame for Geography {
    type Position = Trail;
    type Move = usize;

    fn moves(&self, trail: &Trail) -> impl Iterator<Item = usize> {
        let neighbours =
            if trail.token < self.vertices { self.neighbours.of(trail.token) } else { &[] };
        neighbours
            .iter()
            .map(|&vertex| vertex as usize)
            .filter(|&vertex| !trail.has_visited(vertex))
    }

    fn play(&self, trail: &Trail, &vertex: &usize) -> impl IntoIterator<Item = Trail> {
        [trail.clone().step_to(vertex)]
    }

    fn validate(&self, trail: &Trail) -> Result<(), Error> {
        if trail.visited.len() != self.vertices.div_ceil(64) {
            return Err(Error::invalid("the position comes from a graph of another size"));
        }
        check_vertex(trail.token, self.vertices).map(drop)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn known_outcome(&self, trail: &Trail) -> Option<Outcome> {
        Some(Outcome::win_if(!self.winning_steps(trail).is_empty()))
    }

    fn known_moves(&self, trail: &Trail, value: Nimber) -> KnownMoves<'_, usize> {
        match value {
            Nimber::ZERO => KnownMoves::All(self.winning_steps(trail)),
            _ => KnownMoves::Unknown,
        }
    }
}
