//! Win, loss or draw on a graph with cycles, worked backwards from where play ends.

use std::fmt;

use crate::error::Error;
use crate::graph::edges::{check_vertex, filled, Graph, MOST};

/// The result of best play for the player to move, where play may go on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum LoopyOutcome {
    /// The opponent can force a win.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Prints `win`, `loss` or `draw`.
impl fmt::Display for LoopyOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

const NONE: u32 = u32::MAX;
/// Set in the state of a decided vertex, whose other bits count the moves that are left.
/// An undecided one counts its options that are not known to be won.
const DECIDED: u32 = 1 << 31;

/// Best play from every vertex: the winner hurries, and the loser delays.
///
/// Each query takes O(1), and gives [`Error::Invalid`] for a vertex out of range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retrograde {
    states: Vec<u32>,
    best: Vec<u32>,
}

impl Retrograde {
    /// Who wins.
    pub fn outcome(&self, vertex: usize) -> Result<LoopyOutcome, Error> {
        Ok(match self.moves_left(vertex)? {
            None => LoopyOutcome::Draw,
            Some(moves) if moves % 2 == 1 => LoopyOutcome::Win,
            Some(_) => LoopyOutcome::Loss,
        })
    }

    /// The number of moves until the game ends, by both players together. `None` in a draw.
    pub fn moves_left(&self, vertex: usize) -> Result<Option<usize>, Error> {
        let state = self.states[check_vertex(vertex, self.states.len())? as usize];
        Ok(state.checked_sub(DECIDED).map(|moves| moves as usize))
    }

    /// Where to move: the fastest win, a move that keeps a draw, or the slowest loss. `None` if
    /// there is no move.
    pub fn best_move(&self, vertex: usize) -> Result<Option<usize>, Error> {
        let best = self.best[check_vertex(vertex, self.best.len())? as usize];
        Ok((best != NONE).then_some(best as usize))
    }
}

/// Solves a game on the vertices `0..vertices` without storing its edges.
///
/// `out_degree` gives the number of moves from a vertex, and `predecessors` the start of each
/// move to it. A player with no move loses. Takes O(V + E) time and 12 bytes a vertex.
///
/// ```
/// use impartial::graph::{retrograde, LoopyOutcome};
///
/// // A path down to 0.
/// let solved = retrograde(1001, |v| usize::from(v > 0), |v| (v < 1000).then_some(v + 1))?;
/// assert_eq!((solved.outcome(1000)?, solved.moves_left(1000)?), (LoopyOutcome::Loss, Some(1000)));
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`] if a predecessor is out of range, or the closures are seen to disagree.
/// [`Error::TooLarge`] from 2^31 vertices, or moves from one. [`Error::MemoryLimit`] if the
/// system refuses the memory.
pub fn retrograde<I: IntoIterator<Item = usize>>(
    vertices: usize,
    mut out_degree: impl FnMut(usize) -> usize,
    mut predecessors: impl FnMut(usize) -> I,
) -> Result<Retrograde, Error> {
    Error::check_size("the number of vertices", vertices as u128, MOST as u128 - 1)?;
    let (mut states, mut best, mut queue) =
        (filled(DECIDED, vertices)?, filled(NONE, vertices)?, filled(0u32, vertices)?);
    queue.clear();
    for (vertex, state) in states.iter_mut().enumerate() {
        let degree = out_degree(vertex);
        Error::check_size("the number of moves from a vertex", degree as u128, MOST as u128 - 1)?;
        if degree == 0 {
            queue.push(vertex as u32);
        } else {
            *state = degree as u32;
        }
    }
    let disagree = |vertex| {
        Error::invalid(format!(
            "out_degree and predecessors disagree on the moves from vertex {vertex}"
        ))
    };
    let mut next = 0;
    while let Some(&vertex) = queue.get(next) {
        next += 1;
        let moves = states[vertex as usize];
        for from in predecessors(vertex as usize) {
            let state = &mut states[check_vertex(from, vertices)? as usize];
            if *state < DECIDED {
                *state = if moves % 2 == 0 || *state == 1 { moves + 1 } else { *state - 1 };
                if *state > DECIDED {
                    best[from] = vertex;
                    queue.push(from as u32);
                }
            } else if *state % 2 == 0 {
                // Every move of a lost vertex has been counted already.
                return Err(disagree(from));
            }
        }
    }
    // A drawn vertex has a move to a drawn vertex.
    let mut drawn = vertices - queue.len();
    for vertex in (0..vertices).filter(|&vertex| states[vertex] < DECIDED) {
        for from in predecessors(vertex) {
            if states[check_vertex(from, vertices)? as usize] < DECIDED && best[from] == NONE {
                (best[from], drawn) = (vertex as u32, drawn - 1);
            }
        }
        if drawn == 0 {
            break;
        }
    }
    match (0..vertices)
        .find(|&vertex| drawn > 0 && states[vertex] < DECIDED && best[vertex] == NONE)
    {
        Some(vertex) => Err(disagree(vertex)),
        None => Ok(Retrograde { states, best }),
    }
}

impl Graph {
    /// Win, loss or draw for every vertex, in O(V + E). A player with no move loses.
    ///
    /// # Errors
    ///
    /// Those of [`retrograde`] for size and memory.
    pub fn retrograde(&self) -> Result<Retrograde, Error> {
        let (backward, mut degrees) = (self.backward()?, filled(0u32, self.vertices)?);
        self.edges.iter().for_each(|edge| degrees[edge.0 as usize] += 1);
        retrograde(
            self.vertices,
            |vertex| degrees[vertex] as usize,
            |vertex| backward.of(vertex).iter().map(|&from| from as usize),
        )
    }
}
