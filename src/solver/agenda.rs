//! The positions that the evaluator has still to finish, and the slow paths of a pass.

use crate::error::Error;
use crate::footprint::reserve;
use crate::meter::Meter;
use crate::nimber::Nimber;
use crate::solver::marks::Marks;
#[cfg(debug_assertions)]
use crate::solver::owners::Owners;
use crate::solver::slot::VALUES;

/// The target of a part whose value no record waits for.
const NOWHERE: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Agenda<P> {
    /// Above each open position lie the parts that it waits for.
    pub(super) stack: Vec<P>,
    /// For each entry of `stack`, the place in `records` that its value is XORed into. The list
    /// ends early if no later entry has such a place.
    pub(super) targets: Vec<usize>,
    /// For each open position that has a record, the values of its options so far, and then
    /// their number.
    pub(super) records: Vec<u32>,
    /// Whether the pass is making a record.
    pub(super) is_recording: bool,
    /// The place on `stack` of the position of the pass.
    top: usize,
    /// Where its record starts.
    first_value: usize,
    /// The length of `stack` at which the pass ignores further unknown parts.
    pub(super) ceiling: usize,
    /// What ended the pass.
    pub(super) fault: Option<Error>,
    /// An open position that the pass has met again.
    pub(super) repeated: Option<P>,
    #[cfg(debug_assertions)]
    pub(super) owners: Owners<P>,
}

impl<P: Eq> Agenda<P> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            stack: Vec::new(),
            targets: Vec::new(),
            records: Vec::new(),
            is_recording: false,
            top: 0,
            first_value: 0,
            ceiling: 0,
            fault: None,
            repeated: None,
            #[cfg(debug_assertions)]
            owners: Owners::new(),
        }
    }

    /// Empties the lists, and frees them if a query has made them large.
    pub(super) fn clear(&mut self) {
        self.fault = None;
        self.repeated = None;
        self.targets.clear();
        self.records.clear();
        if self.stack.capacity() + self.records.capacity() > 1 << 16 {
            self.stack = Vec::new();
            self.targets = Vec::new();
            self.records = Vec::new();
        }
    }

    /// Makes room for that many parts, so that the pass itself never allocates.
    #[inline(always)]
    pub(super) fn begin_pass(&mut self, room: usize, is_recording: bool) -> Result<(), Error> {
        self.ceiling = self.stack.len() + room;
        self.top = self.stack.len() - 1;
        self.is_recording = is_recording;
        if is_recording {
            self.first_value = self.records.len();
            let more = self.ceiling - self.targets.len();
            reserve(&mut self.targets, more)?;
            self.targets.resize(self.stack.len(), NOWHERE);
            reserve(&mut self.records, room)?;
        }
        reserve(&mut self.stack, room)
    }

    /// Ends a pass that has deferred parts or failed, and says whether it leaves a record. A pass
    /// that failed is undone.
    #[inline(always)]
    pub(super) fn end_pass(
        &mut self,
        is_hashed: bool,
        marks: &Marks<'_>,
        options: usize,
    ) -> Result<bool, Error> {
        if is_hashed && self.is_recording && self.stack.len() < self.ceiling {
            // The mex of n values is at most n, so values from n on cannot matter.
            let count = options.min(marks.bound);
            reserve(&mut self.records, count + 1)?;
            marks.list(count, &mut self.records);
            self.records.push((self.records.len() - self.first_value) as u32);
            return Ok(true);
        }
        if is_hashed {
            self.targets.truncate(self.top + 1);
            self.records.truncate(self.first_value);
        }
        if self.fault.is_some() {
            self.stack.truncate(self.top + 1);
        }
        self.fault.take().map_or(Ok(false), Err)
    }

    /// Marks the values in the last record, which is complete, and drops it.
    #[inline(always)]
    pub(super) fn take_record(&mut self, marks: &mut Marks<'_>) {
        let length = self.records.pop().unwrap_or(0) as usize;
        for value in self.records.drain(self.records.len() - length..) {
            marks.add(Nimber::new(value.into()));
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
        self.ceiling = 0;
    }

    /// Puts an unknown part on the stack. One with an even number of copies adds nothing to its
    /// option. It is still evaluated, because the copies cancel only if they are free of cycles.
    #[inline(never)]
    pub(super) fn defer(&mut self, part: P, is_open: bool, is_odd: bool) {
        if self.stack.len() >= self.ceiling {
            return;
        }
        // The position of the pass itself may not have its slot yet.
        if is_open || part == self.stack[self.top] {
            self.repeated = Some(part);
            return self.fail(Error::Cycle { length: 0 });
        }
        self.stack.push(part);
        if self.is_recording {
            self.targets.push(if is_odd { self.records.len() } else { NOWHERE });
        }
    }

    /// Ends an option that has deferred parts. `value` is the XOR of its other parts.
    #[inline]
    pub(super) fn record(&mut self, value: Nimber) {
        if self.is_recording && self.stack.len() < self.ceiling {
            // Computed values are below VALUES, so they cannot bring a larger XOR back into range.
            self.records.push(value.get().min(VALUES.into()) as u32);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report(&mut self, meter: &Meter, options: usize) {
        if self.fault.is_none() {
            meter.report_options(options).unwrap_or_else(|error| self.fail(error));
        }
    }
}
