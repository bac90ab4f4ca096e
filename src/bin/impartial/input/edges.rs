//! Graphs with named vertices, as they are read.

use string_interner::{DefaultStringInterner, Symbol};

use crate::failure::Failure;

/// The most vertices, the most edges, and the most lines of a file.
const MOST: usize = 8_000_000;

#[derive(Default)]
pub struct EdgeList {
    /// Numbered in the order in which they first appear.
    names: DefaultStringInterner,
    pub edges: Vec<(usize, usize)>,
}

pub(super) fn check_size(count: usize) -> Result<(), Failure> {
    let reason = || format!("a graph may have {MOST} vertices, and as many edges or lines");
    (count <= MOST).then_some(()).ok_or_else(|| Failure::Stopped(reason()))
}

impl EdgeList {
    /// Vertices with no edges, which are named by their numbers.
    pub(super) fn numbered(first: usize, vertices: usize) -> Result<Self, Failure> {
        check_size(vertices)?;
        let names = (first..first + vertices).map(|number| number.to_string()).collect();
        Ok(Self { names, edges: Vec::new() })
    }

    /// The vertex of this name, which is added if it is new.
    pub(super) fn add_vertex(&mut self, name: &str) -> Result<usize, Failure> {
        let vertex = self.names.get_or_intern(name).to_usize();
        check_size(self.vertices()).map(|()| vertex)
    }

    pub(super) fn add_edge(&mut self, from: usize, to: usize) -> Result<(), Failure> {
        self.edges.push((from, to));
        check_size(self.edges.len())
    }

    pub fn vertices(&self) -> usize {
        self.names.len()
    }

    pub fn vertex(&self, name: &str) -> Option<usize> {
        self.names.get(name).map(Symbol::to_usize)
    }

    pub fn name(&self, vertex: usize) -> &str {
        let symbol = Symbol::try_from_usize(vertex);
        symbol.and_then(|symbol| self.names.resolve(symbol)).unwrap_or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(_, name)| name)
    }
}
