//! Win, loss or draw on a graph with cycles, worked backwards from where play ends.
//!
//! This is retrograde analysis. A vertex is won as soon as one option is known to be lost, and lost
//! once every option is known to be won. What is never decided is drawn.
//!
//! Invariant: vertices are decided in the order of their number of moves left. So the option that
//! decides a vertex is its fastest win, or its slowest loss.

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

/// In place of a best move: there is none, or none is known yet.
const NONE: u32 = u32::MAX;

/// What is known of a vertex, in one word. It is either decided, with a number of moves left, or
/// undecided, with a number of options that are not known to be won.
#[derive(Clone, Copy, PartialEq, Eq)]
struct State(u32);

impl State {
    /// The bit that tells the two kinds apart. The number is in the other bits.
    const DECIDED: u32 = 1 << 31;
    /// Lost, with no moves left.
    const FINISHED: Self = Self(Self::DECIDED);

    #[inline]
    fn undecided(open_options: u32) -> Self {
        debug_assert!((1..Self::DECIDED).contains(&open_options));
        Self(open_options)
    }

    #[inline]
    fn is_decided(self) -> bool {
        self.0 >= Self::DECIDED
    }

    #[inline]
    fn moves_left(self) -> Option<u32> {
        self.0.checked_sub(Self::DECIDED)
    }

    /// Whether a decided vertex is lost. The winner makes the last move.
    #[inline]
    fn is_lost(self) -> bool {
        debug_assert!(self.is_decided());
        self.0 % 2 == 0
    }

    /// The state of an undecided vertex, once one more of its options is decided.
    #[inline]
    fn with_option(self, option: Self) -> Self {
        debug_assert!(!self.is_decided());
        if option.is_lost() || self == Self::undecided(1) {
            // Decided, with one move more left than the option has.
            Self(option.0 + 1)
        } else {
            Self::undecided(self.0 - 1)
        }
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

/// Best play from every vertex: the winner hurries, and the loser delays.
///
/// Each query takes O(1), and gives [`Error::Invalid`] for a vertex out of range.
///
/// # Examples
///
/// ```
/// use impartial::graph::{Graph, LoopyOutcome};
///
/// let solved = Graph::new(3, [(0, 0), (1, 0), (1, 2)])?.retrograde()?;
/// assert_eq!(solved.outcome(0)?, LoopyOutcome::Draw);
/// assert_eq!((solved.best_move(1)?, solved.moves_left(1)?), (Some(2), Some(1)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retrograde {
    states: Vec<State>,
    best: Vec<u32>,
}

impl Retrograde {
    /// Who wins.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a vertex out of range.
    pub fn outcome(&self, vertex: usize) -> Result<LoopyOutcome, Error> {
        Ok(match self.moves_left(vertex)? {
            None => LoopyOutcome::Draw,
            Some(moves) if moves % 2 == 1 => LoopyOutcome::Win,
            Some(_) => LoopyOutcome::Loss,
        })
    }

    /// The number of moves until the game ends, by both players together. `None` in a draw.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a vertex out of range.
    pub fn moves_left(&self, vertex: usize) -> Result<Option<usize>, Error> {
        let state = self.states[check_vertex(vertex, self.states.len())? as usize];
        Ok(state.moves_left().map(|moves| moves as usize))
    }

    /// Where to move: the fastest win, a move that keeps a draw, or the slowest loss. `None` if
    /// there is no move.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a vertex out of range.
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
/// # Examples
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
    let mut states = filled(State::FINISHED, vertices)?;
    let mut best = filled(NONE, vertices)?;
    // The decided vertices, in order. There is room for all from the start.
    let mut queue = filled(0u32, vertices)?;
    queue.clear();
    for (vertex, state) in states.iter_mut().enumerate() {
        let degree = out_degree(vertex);
        Error::check_size("the number of moves from a vertex", degree as u128, MOST as u128 - 1)?;
        if degree == 0 {
            queue.push(vertex as u32);
        } else {
            *state = State::undecided(degree as u32);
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
        let option = states[vertex as usize];
        for from in predecessors(vertex as usize) {
            let state = &mut states[check_vertex(from, vertices)? as usize];
            if !state.is_decided() {
                *state = state.with_option(option);
                if state.is_decided() {
                    best[from] = vertex;
                    queue.push(from as u32);
                }
            } else if state.is_lost() {
                // Every move of a lost vertex has been counted already.
                return Err(disagree(from));
            }
        }
    }

    // The rest are drawn, and each has a move to a drawn vertex.
    let is_drawn = |vertex: usize| !states[vertex].is_decided();
    let mut without_move = vertices - queue.len();
    for vertex in (0..vertices).filter(|&vertex| is_drawn(vertex)) {
        for from in predecessors(vertex) {
            check_vertex(from, vertices)?;
            if is_drawn(from) && best[from] == NONE {
                best[from] = vertex as u32;
                without_move -= 1;
            }
        }
        if without_move == 0 {
            break;
        }
    }
    if without_move > 0 {
        if let Some(vertex) = (0..vertices).find(|&vertex| is_drawn(vertex) && best[vertex] == NONE)
        {
            return Err(disagree(vertex));
        }
    }
    Ok(Retrograde { states, best })
}

impl Graph {
    /// Win, loss or draw for every vertex, in O(V + E). A player with no move loses.
    ///
    /// # Errors
    ///
    /// Those of [`retrograde`] for size and memory.
    pub fn retrograde(&self) -> Result<Retrograde, Error> {
        let backward = self.backward()?;
        let mut degrees = filled(0u32, self.vertices)?;
        self.edges.iter().for_each(|edge| degrees[edge.from as usize] += 1);
        retrograde(
            self.vertices,
            |vertex| degrees[vertex] as usize,
            |vertex| backward.of(vertex).iter().map(|&from| from as usize),
        )
    }
}
