//! The table that a rule is fitted to.

use crate::guess::of_heap::formula::Progression;

/// The values of the heaps from `first` on. None is negative.
#[derive(Clone, Copy)]
pub(crate) struct Observed<'a> {
    pub(crate) first: usize,
    pub(crate) values: &'a [i64],
}

impl Observed<'_> {
    /// One past the last heap.
    pub(crate) fn end(self) -> usize {
        self.first + self.values.len()
    }

    /// The heap that lies one part in `parts` along the table.
    pub(crate) fn fraction(self, parts: usize) -> usize {
        self.first + self.values.len() / parts
    }

    pub(crate) fn at(self, heap: usize) -> Option<i64> {
        self.values.get(heap.checked_sub(self.first)?).copied()
    }

    pub(crate) fn term(self, heaps: Progression, n: usize) -> Option<i64> {
        self.at((heaps.modulus * n).checked_add_signed(heaps.offset)?)
    }

    /// The part of the table from the heap `start` on.
    pub(crate) fn tail(self, start: usize) -> Self {
        Self { first: start, values: &self.values[start - self.first..] }
    }

    /// The heaps at which one run ends and the next starts. In a *run*, the values lie on a line.
    pub(crate) fn turns(&self) -> impl Iterator<Item = usize> + '_ {
        let windows = (self.first + 1..).zip(self.values.windows(3));
        windows.filter(|(_, near)| near[1] - near[0] != near[2] - near[1]).map(|(heap, _)| heap)
    }

    /// Those of these heaps at which a rule does not hold, in increasing order. `None` if there are
    /// over `most`, or if one lies beyond the first third of the table.
    pub(crate) fn exceptions(
        self,
        heaps: impl DoubleEndedIterator<Item = usize>,
        most: usize,
        holds: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut exceptions = Vec::new();
        // A wrong rule is soonest found out from the far end.
        for heap in heaps.rev().filter(|&heap| !holds(heap)) {
            if heap > self.fraction(3) || exceptions.len() == most {
                return None;
            }
            exceptions.push(heap);
        }
        exceptions.reverse();
        Some(exceptions)
    }
}
