//! Green Hackenbush.
//!
//! `fusion` finds the value of a drawing, and `cuts` the moves that change it by a given amount,
//! with `chains` for the edges on cycles.

mod chains;
mod cuts;
mod fusion;

use std::fmt;

use crate::error::Error;
use crate::game::{ImpartialGame, KnownMoves};
use crate::games::hackenbush::fusion::Fusion;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::support::room::reserve;

/// Cut the edge with this index in [`Drawing::edges`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cut(pub usize);

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cut edge {}", self.0)
    }
}

/// A position of [`Hackenbush`]: edges that all hang together with the ground.
///
/// # Examples
///
/// ```
/// use impartial::games::{Drawing, Hackenbush};
///
/// let stalk = Drawing::new(0, [(0, 1), (1, 2)])?;
/// assert_eq!(Hackenbush::grundy(&stalk).get(), 2);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    ground: usize,
    edges: Vec<(usize, usize)>,
}

impl Drawing {
    /// A rooted graph. Loops and parallel edges are allowed. Takes O(edges + largest vertex).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if an edge is not connected to the ground, and [`Error::TooLarge`] if a
    /// vertex, or the number of edges, exceeds 2^24. [`Error::AllocationFailed`] if the system
    /// refuses the memory that finding its value takes.
    pub fn new(
        ground: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        const MOST: usize = 1 << 24;
        let edges = edges.into_iter().take(MOST + 1);
        let mut drawing = Self { ground, edges: Vec::new() };
        reserve(&mut drawing.edges, edges.size_hint().0)?;
        for edge in edges {
            reserve(&mut drawing.edges, 1)?;
            drawing.edges.push(edge);
        }
        Error::check_size("the number of edges", drawing.edges.len() as u128, MOST as u128)?;
        Error::check_size("a vertex", drawing.largest_vertex() as u128, MOST as u128)?;
        drawing.check_memory(0)?;
        let fusion = Fusion::new(&drawing);
        match drawing.edges.iter().find(|&&(end, _)| !fusion.reaches(end)) {
            Some(edge) => Err(Error::invalid(format!(
                "the edge {edge:?} is not connected to the ground, vertex {ground}"
            ))),
            None => Ok(drawing),
        }
    }

    /// The vertex that is the ground.
    #[must_use]
    pub fn ground(&self) -> usize {
        self.ground
    }

    /// The edges that are left, in their given order.
    #[must_use]
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    fn largest_vertex(&self) -> usize {
        self.edges.iter().fold(self.ground, |largest, &(from, to)| largest.max(from).max(to))
    }

    /// Checks that the system can give the memory for one analysis, and `more` bytes. The analysis
    /// itself has no way to fail.
    fn check_memory(&self, more: usize) -> Result<(), Error> {
        let vertices = self.largest_vertex() + 1;
        let bytes = Fusion::bytes(vertices, self.edges.len()).saturating_add(more);
        let mut trial: Vec<u8> = Vec::new();
        reserve(&mut trial, bytes)?;
        // An allocation that nothing uses may be optimised away.
        std::hint::black_box(&mut trial);
        Ok(())
    }
}

/// Green Hackenbush: cut an edge, and whatever no longer hangs on the ground falls away.
///
/// The value comes from the colon and fusion principles in O(V + E), and all winning cuts in
/// O(V + E log E). Nothing recurses.
///
/// # Examples
///
/// ```
/// use impartial::games::{Cut, Drawing, Hackenbush};
///
/// // A triangle on a stalk.
/// let drawing = Drawing::new(0, [(0, 1), (1, 2), (2, 3), (3, 1)])?;
/// assert_eq!(Hackenbush::grundy(&drawing).get(), 2);
/// assert_eq!(Hackenbush::winning_move(&drawing), Some(Cut(0)));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hackenbush;

impl Hackenbush {
    /// The rules.
    #[must_use]
    pub const fn new() -> Self {
        Self
    }

    /// The Grundy value.
    #[must_use]
    pub fn grundy(drawing: &Drawing) -> Nimber {
        Nimber::new(Fusion::new(drawing).vertices[drawing.ground].value.into())
    }

    /// Whether the player to move wins.
    #[must_use]
    pub fn outcome(drawing: &Drawing) -> Outcome {
        Self::grundy(drawing).outcome()
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the drawing is lost.
    #[must_use]
    pub fn winning_move(drawing: &Drawing) -> Option<Cut> {
        Self::winning_moves(drawing).next()
    }

    /// Every winning cut, in the order of the edges.
    pub fn winning_moves(drawing: &Drawing) -> impl Iterator<Item = Cut> {
        cuts::changing(drawing, Self::grundy(drawing)).into_iter().map(Cut)
    }
}

impl ImpartialGame for Hackenbush {
    type Position = Drawing;
    type Move = Cut;

    fn moves(&self, drawing: &Drawing) -> impl Iterator<Item = Cut> {
        (0..drawing.edges.len()).map(Cut)
    }

    fn play(&self, drawing: &Drawing, cut: &Cut) -> impl IntoIterator<Item = Drawing> {
        let mut next = drawing.clone();
        if cut.0 < next.edges.len() {
            next.edges.remove(cut.0);
        }
        let fusion = Fusion::new(&next);
        next.edges.retain(|&(end, _)| fusion.reaches(end));
        [next]
    }

    fn known_value(&self, drawing: &Drawing) -> Option<Nimber> {
        Some(Self::grundy(drawing))
    }

    fn known_moves<'a>(&self, drawing: &'a Drawing, _: Nimber) -> KnownMoves<'a, Cut> {
        KnownMoves::candidates(|change| cuts::changing(drawing, change).into_iter().map(Cut))
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn validate(&self, drawing: &Drawing) -> Result<(), Error> {
        // An engine copies the drawing, and copies it again to try a cut.
        drawing.check_memory(2 * std::mem::size_of_val(drawing.edges()))
    }
}
