//! Which vertices some maximum matching leaves out, by Edmonds' blossom algorithm.
//!
//! From each unmatched vertex grows a tree of paths whose edges alternate between unmatched and
//! matched. Its vertices at even depth are *outer*. An edge between two outer vertices closes an
//! odd cycle, a *blossom*, all of whose vertices become outer. A tree that reaches another
//! unmatched vertex enlarges the matching.
//!
//! A tree that does not is final: no later path can use it, so it keeps its labels. By the
//! Gallai-Edmonds theorem, the outer vertices of those trees are the ones that can be left out.

use crate::graph::edges::Adjacency;

const NOBODY: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unseen,
    Outer,
    /// At odd depth, or not in the graph at all.
    Inner,
}

struct Matcher<'a> {
    neighbours: &'a Adjacency,
    mates: Vec<usize>,
    labels: Vec<Label>,
    /// The next vertex on a path to the root, where that path takes an unmatched edge.
    parents: Vec<usize>,
    /// A union-find forest, whose roots are the bases of the blossoms.
    bases: Vec<usize>,
    /// The outer vertices of the current tree, in the order found.
    queue: Vec<usize>,
    /// For each base, the last search for a common ancestor that passed it.
    passed: Vec<u64>,
    searches: u64,
}

impl Matcher<'_> {
    fn base(&mut self, mut vertex: usize) -> usize {
        while self.bases[vertex] != vertex {
            self.bases[vertex] = self.bases[self.bases[vertex]];
            vertex = self.bases[vertex];
        }
        vertex
    }

    fn make_outer(&mut self, vertex: usize) {
        self.labels[vertex] = Label::Outer;
        self.queue.push(vertex);
    }

    /// The base where the paths from two outer vertices to the root meet. The two take turns, so
    /// that the cost is that of the new blossom.
    fn common_ancestor(&mut self, mut one: usize, mut other: usize) -> usize {
        self.searches += 1;
        loop {
            if one != NOBODY {
                let base = self.base(one);
                if std::mem::replace(&mut self.passed[base], self.searches) == self.searches {
                    return base;
                }
                one = self.parents.get(self.mates[base]).copied().unwrap_or(NOBODY);
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Takes one side of a blossom into it. The edge from `vertex` to `across` has closed it.
    fn shrink(&mut self, mut vertex: usize, mut across: usize, base: usize) {
        while self.base(vertex) != base {
            self.parents[vertex] = across;
            across = self.mates[vertex];
            if self.labels[across] == Label::Inner {
                self.make_outer(across);
            }
            for member in [vertex, across] {
                if self.bases[member] == member {
                    self.bases[member] = base;
                }
            }
            vertex = self.parents[across];
        }
    }

    /// Swaps the matched and unmatched edges from this unmatched vertex to the root.
    fn augment(&mut self, mut vertex: usize) {
        while vertex != NOBODY {
            let parent = self.parents[vertex];
            self.mates[vertex] = parent;
            vertex = std::mem::replace(&mut self.mates[parent], vertex);
        }
    }

    /// Grows a tree, and clears it away again if it has enlarged the matching.
    fn grow_tree(&mut self, root: usize) {
        let mut inner = Vec::new();
        self.queue.clear();
        self.make_outer(root);
        let mut next = 0;
        while let Some(&vertex) = self.queue.get(next) {
            next += 1;
            for other in self.neighbours.of(vertex).iter().map(|&other| other as usize) {
                if self.labels[other] == Label::Outer && self.base(vertex) != self.base(other) {
                    let base = self.common_ancestor(vertex, other);
                    self.shrink(vertex, other, base);
                    self.shrink(other, vertex, base);
                } else if self.labels[other] == Label::Unseen {
                    self.parents[other] = vertex;
                    if self.mates[other] == NOBODY {
                        self.augment(other);
                        for &member in self.queue.iter().chain(&inner) {
                            self.labels[member] = Label::Unseen;
                            self.bases[member] = member;
                        }
                        return;
                    }
                    self.labels[other] = Label::Inner;
                    inner.push(other);
                    self.make_outer(self.mates[other]);
                }
            }
        }
    }
}

/// For each vertex, whether some maximum matching leaves it out, in the graph without the vertices
/// that are `gone`.
pub(super) fn avoidable(neighbours: &Adjacency, gone: impl Iterator<Item = bool>) -> Vec<bool> {
    let labels: Vec<Label> =
        gone.map(|is_gone| if is_gone { Label::Inner } else { Label::Unseen }).collect();
    let vertices = labels.len();
    let mut matcher = Matcher {
        neighbours,
        mates: vec![NOBODY; vertices],
        labels,
        parents: vec![NOBODY; vertices],
        bases: (0..vertices).collect(),
        queue: Vec::new(),
        passed: vec![0; vertices],
        searches: 0,
    };
    for root in 0..vertices {
        if matcher.labels[root] == Label::Unseen && matcher.mates[root] == NOBODY {
            matcher.grow_tree(root);
        }
    }
    matcher.labels.iter().map(|&label| label == Label::Outer).collect()
}
