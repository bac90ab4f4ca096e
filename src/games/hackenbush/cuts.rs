//! Every cut that changes a drawing's value by a given amount.
//!
//! Edges that lie on exactly the same cycles form a necklace, with fused beads between them.
//! Cutting one turns the others into bridges, which hang from the ground side as two chains.
//!
//! The change that is wanted at the ground is passed up through each bridge, by undoing the colon
//! principle. A cut serves if it makes the change that is needed in its own fused part.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::games::hackenbush::chains::prefix_chains;
use crate::games::hackenbush::fusion::{BackEdge, Fusion, Vertex, NONE};
use crate::games::hackenbush::Drawing;
use crate::nimber::Nimber;

/// No value exceeds the number of edges, which is at most 2^24, so no change passes this.
const LARGEST_CHANGE: u32 = 1 << 25;

/// The back edges that cover a tree edge. Two tree edges have the same ones if they have as many,
/// and the same tightest one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Covers {
    tightest: u32,
    count: i32,
}

/// For each vertex, the back edge over its own edge that ends nearest to it. A tree needs none.
fn tightest_covers(fusion: &mut Fusion) -> Vec<u32> {
    let vertices = &fusion.vertices;
    fusion.back_edges.sort_by_key(|back| Reverse(vertices[back.ancestor as usize].depth));
    if fusion.back_edges.is_empty() {
        return Vec::new();
    }
    let mut covers = vec![NONE; vertices.len()];
    // Leads from a vertex toward its nearest ancestor that has no cover yet.
    let mut skip: Vec<u32> = (0..vertices.len() as u32).collect();
    for &BackEdge { edge, descendant, ancestor } in &fusion.back_edges {
        let mut at = descendant;
        while vertices[at as usize].depth > vertices[ancestor as usize].depth {
            let next = skip[at as usize];
            if next == at {
                covers[at as usize] = edge;
                skip[at as usize] = vertices[at as usize].parent;
            } else {
                skip[at as usize] = skip[next as usize];
                at = next;
            }
        }
    }
    covers
}

/// The indices of the edges whose cutting changes the value by XOR with `change`, in order.
pub(super) fn changing(drawing: &Drawing, change: Nimber) -> Vec<usize> {
    let Ok(change @ 0..=LARGEST_CHANGE) = u32::try_from(change.get()) else {
        return Vec::new();
    };
    let mut fusion = Fusion::new(drawing);
    let tightest = tightest_covers(&mut fusion);
    let vertices = &fusion.vertices;
    // The change that each vertex's fused part must undergo, if a cut there can serve.
    let mut needed: Vec<Option<u32>> = vec![None; vertices.len()];
    needed[drawing.ground] = Some(change);
    let mut serves = vec![false; drawing.edges.len()];
    // The vertices whose edges form each necklace, from the ground side.
    let mut necklaces: BTreeMap<Covers, Vec<usize>> = BTreeMap::new();
    for at in fusion.order[1..].iter().map(|&at| at as usize) {
        let here = vertices[at];
        needed[at] = needed[here.parent as usize];
        if here.covers > 0 {
            let covers = Covers { tightest: tightest[at], count: here.covers };
            necklaces.entry(covers).or_default().push(at);
        } else if let Some(change) = needed[at] {
            let with_bridge = here.value + 1;
            serves[here.edge as usize] = change == with_bridge;
            needed[at] = (with_bridge ^ change).checked_sub(1).map(|wanted| wanted ^ here.value);
        }
    }
    // A back edge that is in no necklace is one loop the less.
    for back in &fusion.back_edges {
        serves[back.edge as usize] = needed[back.descendant as usize] == Some(1);
    }
    for (covers, members) in necklaces {
        for (edge, change) in necklace_cuts(vertices, &members, covers) {
            serves[edge as usize] = needed[members[0]] == Some(change);
        }
    }
    (0..serves.len()).filter(|&edge| serves[edge]).collect()
}

/// Each edge of a necklace, with the change that cutting it makes to the value of its fused part.
fn necklace_cuts(
    vertices: &[Vertex],
    members: &[usize],
    covers: Covers,
) -> impl Iterator<Item = (u32, u32)> {
    let mut edges: Vec<u32> = members.iter().map(|&at| vertices[at].edge).collect();
    let mut subtrees: Vec<u32> = members.iter().map(|&at| vertices[at].value).collect();
    // A lone cover lies on the same cycles as the edges that it covers.
    if covers.count == 1 {
        edges.push(covers.tightest);
        subtrees.push(0);
    }
    // A bead is one subtree without the next, and without the edge to it.
    let mut beads: Vec<u32> = subtrees.windows(2).map(|pair| pair[0] ^ pair[1] ^ 1).collect();
    let uncut = beads.iter().fold(edges.len() as u32 % 2, |value, bead| value ^ bead);
    let lefts = prefix_chains(&beads);
    beads.reverse();
    let rights = prefix_chains(&beads).into_iter().rev();
    debug_assert_eq!(lefts.len(), edges.len());
    let changes = lefts.into_iter().zip(rights).map(move |(left, right)| uncut ^ left ^ right);
    edges.into_iter().zip(changes)
}
