//! Sharing the farthest pairs among helper threads.
//!
//! A far pair needs only heaps that were settled some blocks ago. So each helper keeps its own
//! planes, is sent each block as it is confirmed, and works ahead of the main thread.

use std::sync::mpsc::{channel, Receiver, Sender, TryRecvError};
use std::thread;

use crate::cpu::Cpu;
use crate::heap::methods::blocks::{Blocks, Marks, Moves, BLOCK};
use crate::heap::methods::mask::Mask;
use crate::heap::methods::planes::{Groups, Pair, Window, HISTORY};
use crate::heap::values::Values;

/// The main thread's other work, in pairs that would take as long.
const OTHER_WORK: usize = 2000;
/// The fewest pairs that are worth a thread.
const SHARE: usize = 32;

/// A number of threads. The work is behind a pointer, so that only its users bundle it.
#[derive(Clone, Copy)]
pub(in crate::heap) struct Threads {
    count: usize,
    work: fn(usize, &mut Blocks, Cpu, Moves<'_>, &mut Values, usize) -> bool,
}

impl Threads {
    #[inline]
    pub(in crate::heap) fn at_most(count: usize) -> Option<Self> {
        // Threads that wait for each other this often must each have a core.
        let count = count.min(thread::available_parallelism().map_or(1, usize::from).max(2));
        (count > 1).then_some(Self { count, work: share })
    }

    /// As [`Blocks::run`]. Does nothing and returns `false` if there is too little to share.
    pub(super) fn run(
        self,
        blocks: &mut Blocks,
        cpu: Cpu,
        moves: Moves<'_>,
        values: &mut Values,
        count: usize,
    ) -> bool {
        (self.work)(self.count, blocks, cpu, moves, values, count)
    }
}

/// Waits without sleeping: waking up would take longer than a block.
fn receive<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            message => return message.ok(),
        }
    }
}

struct Helper {
    cpu: Cpu,
    mask: Mask,
    pairs: Vec<Pair>,
    /// The number of planes of recent heaps, and of marks.
    planes: (usize, usize),
    start: usize,
    count: usize,
}

impl Helper {
    #[inline]
    fn work(self, heaps: &Receiver<Vec<u32>>, results: &Sender<Marks>) -> Option<()> {
        let (groups, mut planes) =
            (Groups::new(&self.pairs), Window::new(self.planes.0, 1, self.start));
        let mut entered = self.start.saturating_sub(HISTORY).max(1);
        for first in (self.start..).step_by(BLOCK).take(self.count) {
            planes.slide_to(first);
            while entered + self.pairs[0].distance < first + BLOCK {
                let values = receive(heaps)?;
                self.cpu.run(
                    #[inline(always)]
                    || {
                        for &value in &values {
                            planes.toggle(self.mask, entered, value as usize);
                            entered += 1;
                        }
                    },
                );
            }
            let mut marks = vec![[0; BLOCK]; self.planes.1];
            self.cpu.run(
                #[inline(always)]
                || planes.mark::<BLOCK>(&groups, first, &mut marks, 0),
            );
            results.send(marks).ok()?;
        }
        Some(())
    }
}

#[inline]
fn share(
    threads: usize,
    blocks: &mut Blocks,
    cpu: Cpu,
    moves: Moves<'_>,
    values: &mut Values,
    count: usize,
) -> bool {
    let end = blocks.nearer(HISTORY);
    let fair = (end + OTHER_WORK) / threads * (threads - 1);
    let first = blocks.nearer(2 * BLOCK).max(end.saturating_sub(fair));
    if end - first < SHARE || count < 32 {
        return false;
    }
    let (start, own) = (values.len(), Groups::new(&blocks.pairs[blocks.nearer(BLOCK)..first]));
    let since = |values: &Values, heap: usize| {
        (heap..values.len()).map(|heap| values.get(heap)).collect::<Vec<u32>>()
    };
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for pairs in blocks.pairs[first..end].chunks((end - first).div_ceil(threads - 1).max(SHARE))
        {
            let planes = (values.bound.div_ceil(16), blocks.marks.len());
            let helper =
                Helper { cpu, mask: blocks.mask, pairs: pairs.to_vec(), planes, start, count };
            let ((to_helper, heaps), (results, from_helper)) = (channel(), channel());
            if thread::Builder::new()
                .spawn_scoped(scope, move || helper.work(&heaps, &results))
                .is_err()
            {
                return false;
            }
            helpers.push((to_helper, from_helper));
        }
        let mut sent = start.saturating_sub(HISTORY).max(1);
        for _ in 0..count {
            for (to_helper, _) in &helpers {
                // A helper that has finished needs no more heaps.
                let _ = to_helper.send(since(values, sent));
            }
            sent = values.len();
            for (_, from_helper) in &helpers {
                let marks = receive(from_helper).expect("a helper marks every block");
                for (own, theirs) in blocks.marks.iter_mut().zip(&marks) {
                    own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
                }
            }
            if !blocks.block(cpu, moves, values, &own) {
                break;
            }
        }
        true
    })
}
