//! The parts that have lately given witnesses.
//!
//! A witness for a value is a split that has it. Finding one by a scan is slow. But a part that
//! gave a witness at one heap is likely to give others at the next ones, since it tends to have an
//! unusual value. So the parts that scans have found are listed, and are split off each heap before
//! any scan. The oldest drop out at a steady rate, which keeps the list short and up to date.
//!
//! Any list gives the right values; a poor one only costs time.

use std::collections::VecDeque;

use crate::heap::methods::mask::Part;
use crate::heap::values::Values;

#[derive(Default)]
pub(super) struct Witnesses {
    /// Oldest first.
    pub(super) parts: VecDeque<Part>,
    /// How often a part has been used, less what the dropped ones account for.
    uses: usize,
}

impl Witnesses {
    pub(super) fn add(&mut self, heap: usize, values: &Values) {
        self.parts.push_back(Part { heap, value: values.get(heap) as usize });
    }

    /// Notes that the list has served so many `heaps`. A part lasts for about `life` of them.
    pub(super) fn age(&mut self, heaps: usize, life: usize) {
        self.uses += heaps * self.parts.len();
        while self.uses >= life {
            self.uses -= life;
            self.parts.pop_front();
        }
    }
}
