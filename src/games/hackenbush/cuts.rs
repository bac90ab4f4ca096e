//! Every cut that changes a drawing's value by a given amount.
//!
//! Edges that lie on exactly the same cycles form a necklace, with fused beads between them.
//! Cutting one turns the others into bridges, which hang from the ground side as two chains.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::games::hackenbush::chains::prefix_chains;
use crate::games::hackenbush::fusion::{Fusion, NONE};
use crate::games::hackenbush::Drawing;
use crate::nimber::Nimber;

/// For each vertex, the back edge over its own edge that ends nearest to it.
#[inline]
fn tightest_covers(fusion: &mut Fusion) -> Vec<u32> {
    let vertices = &fusion.vertices;
    fusion.back_edges.sort_by_key(|back| Reverse(vertices[back.2 as usize].depth));
    let mut covers = vec![NONE; vertices.len()];
    // Leads from a vertex toward its nearest ancestor that has no cover yet.
    let mut skip: Vec<u32> = (0..vertices.len() as u32).collect();
    for &(edge, mut at, top) in &fusion.back_edges {
        while vertices[at as usize].depth > vertices[top as usize].depth {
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
#[inline]
pub(super) fn changing(drawing: &Drawing, change: Nimber) -> Vec<usize> {
    let mut fusion = Fusion::new(drawing);
    let (covers, vertices) = (tightest_covers(&mut fusion), &fusion.vertices);
    // The change that each vertex's fused part must undergo, if a cut there can serve.
    let mut needed: Vec<Option<u128>> = vec![None; vertices.len()];
    needed[drawing.ground] = Some(change.get());
    let mut serves = vec![false; drawing.edges.len()];
    // Two tree edges have the same covers if they have as many, and the same tightest one.
    let mut necklaces: BTreeMap<(u32, i32), Vec<usize>> = BTreeMap::new();
    for at in fusion.order[1..].iter().map(|&at| at as usize) {
        let (here, value) = (vertices[at], u128::from(vertices[at].value));
        needed[at] = needed[here.parent as usize];
        if here.covers > 0 {
            necklaces.entry((covers[at], here.covers)).or_default().push(at);
        } else if let Some(change) = needed[at] {
            serves[here.edge as usize] = change == value + 1;
            needed[at] = ((value + 1) ^ change).checked_sub(1).map(|wanted| wanted ^ value);
        }
    }
    // A back edge that is in no necklace is one loop the less.
    for &(edge, at, _) in &fusion.back_edges {
        serves[edge as usize] = needed[at as usize] == Some(1);
    }
    for ((cover, count), members) in necklaces {
        let mut edges: Vec<u32> = members.iter().map(|&at| vertices[at].edge).collect();
        let mut below: Vec<u32> = members.iter().map(|&at| vertices[at].value).collect();
        if count == 1 {
            edges.push(cover);
            below.push(0);
        }
        let mut beads: Vec<u32> = below.windows(2).map(|pair| pair[0] ^ pair[1] ^ 1).collect();
        let whole = beads.iter().fold(edges.len() as u32 % 2, |value, bead| value ^ bead);
        let lefts = prefix_chains(&beads);
        beads.reverse();
        for ((edge, left), right) in
            edges.into_iter().zip(lefts).zip(prefix_chains(&beads).into_iter().rev())
        {
            serves[edge as usize] = needed[members[0]] == Some((whole ^ left ^ right).into());
        }
    }
    (0..serves.len()).filter(|&edge| serves[edge]).collect()
}
