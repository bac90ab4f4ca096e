//! The value of a drawing, from one depth-first search.
//!
//! Fusion principle: the vertices of a cycle may be merged, which turns its edges into loops worth
//! *1 each. Colon principle: a bridge that carries the value n is worth n + 1.
//!
//! Every edge outside the search tree is a back edge, from a vertex to one of its ancestors. It
//! *covers* the tree edges between its ends, and a tree edge with no cover is a bridge.

use std::mem::size_of;

use crate::games::hackenbush::Drawing;

/// In place of a vertex, an edge or a depth: there is none.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// [`NONE`] if the search has not reached it.
    pub(super) depth: u32,
    pub(super) parent: u32,
    /// The edge from its parent.
    pub(super) edge: u32,
    /// How many back edges leave its subtree. With none, its edge is a bridge.
    pub(super) covers: i32,
    /// The value of its subtree with the back edges that start there, its cycles fused.
    pub(super) value: u32,
}

impl Vertex {
    const UNREACHED: Self = Self { depth: NONE, parent: NONE, edge: NONE, covers: 0, value: 0 };

    /// What its subtree and its edge add to the value of its parent.
    fn value_with_edge(self) -> u32 {
        debug_assert!(self.covers >= 0, "the subtree is finished");
        let is_bridge = self.covers == 0;
        if is_bridge {
            self.value + 1
        } else {
            self.value ^ 1
        }
    }
}

/// An edge outside the search tree. Its two ends are the same if it is a loop.
#[derive(Clone, Copy)]
pub(super) struct BackEdge {
    pub(super) edge: u32,
    pub(super) descendant: u32,
    pub(super) ancestor: u32,
}

/// The search tree of a drawing, from the ground.
pub(super) struct Fusion {
    pub(super) vertices: Vec<Vertex>,
    /// The vertices that hang on the ground, each after its parent.
    pub(super) order: Vec<u32>,
    pub(super) back_edges: Vec<BackEdge>,
}

impl Fusion {
    /// The most memory that [`new`](Self::new) takes.
    pub(super) fn bytes(vertices: usize, edges: usize) -> usize {
        let back_edges = edges.saturating_sub(vertices - 1);
        // A vertex has an entry in `first` and in `order`, and an edge has two in `next`.
        vertices * (size_of::<Vertex>() + 8) + 8 * edges + 2 * back_edges * size_of::<BackEdge>()
    }

    pub(super) fn new(drawing: &Drawing) -> Self {
        // Half-edge 2e leaves the first end of edge e, and 2e + 1 the second.
        let end = |half: u32| {
            let ends: [usize; 2] = drawing.edges[half as usize / 2].into();
            ends[half as usize % 2]
        };
        // The half-edges that each vertex has yet to follow, as a linked list.
        let mut first = vec![NONE; drawing.largest_vertex() + 1];
        let next: Vec<u32> = (0..2 * drawing.edges.len() as u32)
            .map(|half| std::mem::replace(&mut first[end(half)], half))
            .collect();
        let mut vertices = vec![Vertex::UNREACHED; first.len()];
        let mut at = drawing.ground;
        let mut order = Vec::with_capacity(vertices.len());
        let mut back_edges = Vec::new();
        order.push(at as u32);
        vertices[at].depth = 0;
        loop {
            let half = first[at];
            let here = vertices[at];
            if half == NONE {
                // The subtree is finished. Only the ground has no parent to return to.
                let Some(parent) = vertices.get_mut(here.parent as usize) else {
                    return Self { vertices, order, back_edges };
                };
                parent.covers += here.covers;
                parent.value ^= here.value_with_edge();
                at = here.parent as usize;
                continue;
            }
            first[at] = next[half as usize];
            let edge = half / 2;
            let to = end(half ^ 1);
            if vertices[to].depth == NONE {
                vertices[to] =
                    Vertex { depth: here.depth + 1, parent: at as u32, edge, covers: 0, value: 0 };
                order.push(to as u32);
                at = to;
                continue;
            }
            // A back edge is met twice. It counts from its deeper end, or a loop by its first half.
            let counts = vertices[to].depth < here.depth || (to == at && half % 2 == 0);
            if edge != here.edge && counts {
                back_edges.push(BackEdge { edge, descendant: at as u32, ancestor: to as u32 });
                vertices[at].value ^= 1;
                vertices[at].covers += 1;
                vertices[to].covers -= 1;
            }
        }
    }

    /// Whether the vertex hangs on the ground.
    pub(super) fn reaches(&self, vertex: usize) -> bool {
        self.vertices[vertex].depth != NONE
    }
}
