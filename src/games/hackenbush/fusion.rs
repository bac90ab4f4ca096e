//! The value of a drawing, from one depth-first search.
//!
//! Fusion principle: the vertices of a cycle may be merged, which turns its edges into loops worth
//! *1 each. Colon principle: a bridge that carries the value n is worth n + 1.

use crate::games::hackenbush::Drawing;

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) depth: u32,
    pub(super) parent: u32,
    /// The edge from its parent.
    pub(super) edge: u32,
    /// How many back edges leave its subtree. With none, its edge is a bridge.
    pub(super) covers: i32,
    /// The value of its subtree with the back edges that start there, its cycles fused.
    pub(super) value: u32,
}

pub(super) struct Fusion {
    pub(super) vertices: Vec<Vertex>,
    /// The vertices that hang on the ground, each after its parent.
    pub(super) order: Vec<u32>,
    /// Each edge outside the search tree, with its deeper end and its other end.
    pub(super) back_edges: Vec<(u32, u32, u32)>,
}

impl Fusion {
    pub(super) fn new(drawing: &Drawing) -> Self {
        // Half-edge 2e leaves the first end of edge e, and 2e + 1 the second.
        let end = |half: u32| {
            [drawing.edges[half as usize / 2].0, drawing.edges[half as usize / 2].1]
                [half as usize % 2]
        };
        let mut first = vec![NONE; drawing.largest_vertex() + 1];
        let next: Vec<u32> = (0..2 * drawing.edges.len() as u32)
            .map(|half| std::mem::replace(&mut first[end(half)], half))
            .collect();
        let mut vertices =
            vec![
                Vertex { depth: NONE, parent: NONE, edge: NONE, covers: 0, value: 0 };
                first.len()
            ];
        let (mut at, mut order, mut back_edges) =
            (drawing.ground, vec![drawing.ground as u32], Vec::new());
        vertices[at].depth = 0;
        loop {
            let (half, here) = (first[at], vertices[at]);
            if half == NONE {
                let Some(parent) = vertices.get_mut(here.parent as usize) else {
                    return Self { vertices, order, back_edges };
                };
                parent.covers += here.covers;
                parent.value ^= if here.covers == 0 { here.value + 1 } else { here.value ^ 1 };
                at = here.parent as usize;
                continue;
            }
            first[at] = next[half as usize];
            let (edge, to) = (half / 2, end(half ^ 1));
            if vertices[to].depth == NONE {
                vertices[to] =
                    Vertex { depth: here.depth + 1, parent: at as u32, edge, covers: 0, value: 0 };
                order.push(to as u32);
                at = to;
            } else if edge != here.edge && (vertices[to].depth, half % 2) < (here.depth, 1) {
                back_edges.push((edge, at as u32, to as u32));
                vertices[at].value ^= 1;
                vertices[at].covers += 1;
                vertices[to].covers -= 1;
            }
        }
    }

    pub(super) fn reaches(&self, vertex: usize) -> bool {
        self.vertices[vertex].depth != NONE
    }
}
