//! The Grundy values of a graph with no cycle, by depth-first search on an explicit stack.
//!
//! A vertex gathers the small values of its options in one word as it passes over them, so most
//! vertices need one pass. Only a vertex whose options have every small value needs a second.
//!
//! Invariant: the vertices that wait on the stack are marked [`OPEN`], and form a path. So an edge
//! to an open vertex closes a cycle.

use crate::error::Error;
use crate::graph::edges::{filled, Graph};

/// In place of a value: the vertex has not been visited.
const NEW: u32 = u32::MAX;
/// In place of a value: the vertex waits for the value of an option.
const OPEN: u32 = NEW - 1;
/// Values below this have a bit of their own in [`Frame::small_values`]. The rest share this bit.
const SMALL: u32 = u32::BITS - 1;

/// A vertex whose options are being passed over.
struct Frame {
    vertex: u32,
    next_option: u32,
    /// The values of the options before that one, a bit each.
    small_values: u32,
}

impl Frame {
    fn start(vertex: u32) -> Self {
        Self { vertex, next_option: 0, small_values: 0 }
    }
}

/// The length of the cycle that an edge from the top of the stack to the open vertex `to` closes.
fn cycle_length(stack: &[Frame], to: u32) -> usize {
    1 + stack.iter().rev().take_while(|frame| frame.vertex != to).count()
}

/// The mex of the values of a vertex's options. `seen_by` holds for each value the last vertex that
/// had it among its options, so it never needs clearing.
fn large_mex(vertex: u32, options: &[u32], values: &[u32], seen_by: &mut Vec<u32>) -> u32 {
    seen_by.resize(seen_by.len().max(options.len()), NEW);
    for &to in options {
        if let Some(seen) = seen_by.get_mut(values[to as usize] as usize) {
            *seen = vertex;
        }
    }
    seen_by.iter().take_while(|&&by| by == vertex).count() as u32
}

impl Graph {
    /// The Grundy value of every vertex, in O(V + E) and without recursion. As in
    /// [`grundy_table`](crate::grundy_table), they are plain `u32`s.
    ///
    /// # Errors
    ///
    /// [`Error::Cycle`] if the graph has one; a [`Solver`](crate::Solver) can show it.
    /// [`Error::AllocationFailed`] if the system refuses the memory.
    pub fn grundy_values(&self) -> Result<Vec<u32>, Error> {
        let forward = self.forward()?;
        let mut values = filled(NEW, self.vertices)?;
        let mut stack = Vec::new();
        let mut seen_by = Vec::new();
        for root in 0..self.vertices {
            if values[root] == NEW {
                stack.push(Frame::start(root as u32));
            }
            'visit: while let Some(Frame { vertex, next_option, mut small_values }) = stack.pop() {
                let options = forward.of(vertex as usize);
                for (index, &to) in options.iter().enumerate().skip(next_option as usize) {
                    let value = values[to as usize];
                    if matches!(value, NEW | OPEN) {
                        // The vertex is marked first, so that a loop is seen as a cycle.
                        values[vertex as usize] = OPEN;
                        stack.push(Frame { vertex, next_option: index as u32, small_values });
                        if values[to as usize] == OPEN {
                            return Err(Error::Cycle { length: cycle_length(&stack, to) });
                        }
                        stack.push(Frame::start(to));
                        continue 'visit;
                    }
                    small_values |= 1 << value.min(SMALL);
                }
                let mut mex = small_values.trailing_ones();
                if mex >= SMALL {
                    mex = large_mex(vertex, options, &values, &mut seen_by);
                }
                debug_assert!(mex as usize <= options.len());
                values[vertex as usize] = mex;
            }
        }
        Ok(values)
    }
}
