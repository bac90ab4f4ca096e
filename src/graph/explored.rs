//! Any game as a graph, by a breadth-first search from one position.

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, Parts};
use crate::graph::edges::Graph;
use crate::limits::Limits;
use crate::play::position_index::{Place, PositionIndex};
use crate::support::budget::Budget;
use crate::support::hash::Map;
use crate::support::room::{reserve, table_bytes};

/// The memory of an edge while the graph is built, and in the graph with its index.
const EDGE_BYTES: usize = 32;

/// A game with every move that it names, even one that its `options` skips as a mirror image.
struct EveryMove<'a, G>(&'a G);

impl<G: ImpartialGame> ImpartialGame for EveryMove<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(position)
    }

    fn play(&self, position: &G::Position, mv: &G::Move) -> impl IntoIterator<Item = G::Position> {
        self.0.play(position, mv)
    }

    fn play_copies(
        &self,
        position: &G::Position,
        mv: &G::Move,
    ) -> impl IntoIterator<Item = (G::Position, u64)> {
        self.0.play_copies(position, mv)
    }

    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.0.split(position)
    }

    fn working_bytes(&self, position: &G::Position, listed: usize, mv: Option<&G::Move>) -> usize {
        self.0.working_bytes(position, listed, mv)
    }
}

/// Every position that play can reach from one start, as the vertices of a [`Graph`].
///
/// The start is vertex 0. Where a move leaves several parts, a vertex is their whole sum. Two moves
/// to the same position make one edge. The game may have cycles, and then
/// [`Graph::retrograde`] tells its wins, losses and draws.
///
/// # Examples
///
/// ```
/// use impartial::graph::{Explored, LoopyOutcome};
/// use impartial::{from_fn, Limits};
///
/// // A token on 1 to 4 steps up or down by one. On 0 the game is over.
/// let game = from_fn(|&place: &u8, options| match place {
///     0 => {}
///     4 => options.push([3]),
///     _ => [place - 1, place + 1].into_iter().for_each(|next| options.push([next])),
/// });
/// let explored = Explored::new(game, 4, Limits::new())?;
/// let solved = explored.graph().retrograde()?;
/// assert_eq!(solved.outcome(explored.vertex(&1).unwrap())?, LoopyOutcome::Win);
/// assert_eq!(solved.outcome(explored.vertex(&4).unwrap())?, LoopyOutcome::Draw);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct Explored<G: ImpartialGame> {
    game: G,
    graph: Graph,
    index: PositionIndex<G::Position>,
    /// The place in the index of each vertex, and the vertex of each of those places.
    places: Vec<Place>,
    vertices: Map<Place, usize>,
}

impl<G: ImpartialGame> Explored<G> {
    /// Explores a game from `start`, in time proportional to the moves that it finds.
    ///
    /// # Errors
    ///
    /// Those of the [`Limits`], where a step is one vertex, and the game's own refusal of `start`.
    pub fn new(game: G, start: G::Position, limits: Limits) -> Result<Self, Error> {
        game.validate(&start)?;
        let rules = EveryMove(&game);
        let mut budget = Budget::new(limits);
        let mut index = PositionIndex::new();
        let mut places = vec![index.place(&rules, &mut budget, [(start, 1)], &[])?];
        let mut vertices: Map<Place, usize> = Map::from_iter([(places[0], 0)]);
        let mut edges = Vec::new();
        let mut from = 0;
        while let Some(&place) = places.get(from) {
            let options = index.options_at(&rules, &mut budget, place)?;
            budget.elsewhere =
                (edges.len() + options.len()) * EDGE_BYTES + 2 * table_bytes(&vertices);
            budget.limits.allow(index.bytes() + budget.elsewhere)?;
            reserve(&mut edges, options.len())?;
            for option in options {
                let to = *vertices.entry(option).or_insert(places.len());
                if to == places.len() {
                    places.push(option);
                }
                edges.push((from, to));
            }
            from += 1;
        }
        let graph = Graph::new(places.len(), edges)?;
        Ok(Self { game, graph, index, places, vertices })
    }

    /// The graph of the moves.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The vertex of a position, if play can reach it.
    pub fn vertex(&self, position: &G::Position) -> Option<usize> {
        self.vertices.get(&self.index.find(&self.game, position.clone())?).copied()
    }

    /// The parts of the position at a vertex, if there is such a vertex.
    pub fn position(&self, vertex: usize) -> Option<Parts<G::Position>> {
        let parts = self.index.parts_at(*self.places.get(vertex)?).into_iter();
        let part = |(place, copies)| Some((self.index.position_at(place)?.clone(), copies));
        Some(Parts::from_copies(parts.filter_map(part)))
    }

    /// The graph in Graphviz's DOT language, as [`Graph::to_dot`] writes it. `label` gives the text
    /// of one part.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, graph::Explored, Limits};
    ///
    /// let explored = Explored::new(Kayles::<u8>::new(), 3, Limits::new())?;
    /// let dot = explored.to_dot(|row| row.to_string())?;
    /// assert!(dot.contains(r#"label="1 + 1\n*0""#));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Graph::to_dot`].
    pub fn to_dot(&self, mut label: impl FnMut(&G::Position) -> String) -> Result<String, Error> {
        self.graph.to_dot(|vertex| {
            let mut texts = Vec::new();
            for (part, copies) in self.position(vertex).iter().flat_map(Parts::counted) {
                match copies {
                    1 | 2 => texts.extend(vec![label(part); copies as usize]),
                    _ => texts.push(format!("{} x {copies}", label(part))),
                }
            }
            match texts.is_empty() {
                true => "nothing".to_owned(),
                false => texts.join(" + "),
            }
        })
    }
}

impl<G: ImpartialGame> fmt::Debug for Explored<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explored").field("vertices", &self.places.len()).finish_non_exhaustive()
    }
}
