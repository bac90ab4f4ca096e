//! Sharing the farthest pairs among helper threads, as a pipeline.
//!
//! A far pair needs only heaps that were settled some blocks ago. So each helper keeps its own
//! planes, is sent each block as it is confirmed, and works ahead of the main thread.
//!
//! Invariants: a helper sends the marks of one block after another, in order. Its pairs are at
//! least two blocks away, so it never needs the block that the main thread is working on. It stops
//! when the main thread hangs up.

use std::sync::mpsc::{channel, Receiver, Sender, TryRecvError};
use std::thread;

use crate::heap::methods::blocks::Blocks;
use crate::heap::methods::mask::Mask;
use crate::heap::methods::planes::{oldest_heap, Groups, Marks, Pair, Planes, BLOCK, REACH};
use crate::heap::methods::scan::Moves;
use crate::heap::methods::witnesses::Witnesses;
use crate::heap::values::Values;
use crate::support::cpu::Cpu;

/// The main thread's other work, in pairs that would take as long.
const OTHER_WORK: usize = 2000;
/// The fewest pairs that are worth a thread.
const FEWEST_PAIRS: usize = 32;
/// The fewest blocks that are worth starting threads for.
const FEWEST_BLOCKS: usize = 32;

/// A number of threads, at least two.
#[derive(Clone, Copy)]
pub(in crate::heap) struct Threads {
    count: usize,
    /// Always `share`. Behind a pointer, it is bundled only for programs that ask for threads.
    work: fn(usize, &mut Blocks, Moves<'_>, &mut Witnesses, &mut Values, usize) -> bool,
}

impl Threads {
    /// Up to `count` threads, or `None` for a single one.
    pub(in crate::heap) fn at_most(count: usize) -> Option<Self> {
        // Threads that wait for each other this often must each have a core.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let count = count.min(cores.max(2));
        (count > 1).then_some(Self { count, work: share })
    }

    /// As [`Blocks::run`]. Does nothing and returns `false` if there is too little to share, or
    /// if a thread cannot be started.
    pub(super) fn run(
        self,
        blocks: &mut Blocks,
        moves: Moves<'_>,
        witnesses: &mut Witnesses,
        values: &mut Values,
        count: usize,
    ) -> bool {
        (self.work)(self.count, blocks, moves, witnesses, values, count)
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

/// One thread's task: to mark the options of `pairs` in `count` blocks from heap `start` on.
struct Helper {
    cpu: Cpu,
    mask: Mask,
    /// Nearest first.
    pairs: Vec<Pair>,
    planes: Planes,
    /// The number of planes in a block's marks.
    marked_planes: usize,
    start: usize,
    count: usize,
}

impl Helper {
    /// Returns `None` if the main thread hangs up before the last block.
    fn work(self, heaps: &Receiver<Vec<u32>>, results: &Sender<Marks>) -> Option<()> {
        let groups = Groups::new(&self.pairs);
        let mut planes = self.planes;
        let mut entered = oldest_heap(self.start);
        for first in (self.start..).step_by(BLOCK).take(self.count) {
            planes.slide_to(first);
            // Wait for the heap that the nearest pair leaves of the block's last heap.
            while entered + self.pairs[0].distance < first + BLOCK {
                let values = receive(heaps)?;
                self.cpu.run(
                    #[inline(always)]
                    || {
                        for &value in &values {
                            planes.enter(self.mask, entered, value as usize);
                            entered += 1;
                        }
                    },
                );
            }
            let mut marks = vec![[0; BLOCK]; self.marked_planes];
            self.cpu.run(
                #[inline(always)]
                || planes.mark::<BLOCK>(&groups, first, &mut marks, 0),
            );
            results.send(marks).ok()?;
        }
        Some(())
    }
}

/// The main thread's ends of the channels to and from a helper.
struct Link {
    heaps: Sender<Vec<u32>>,
    results: Receiver<Marks>,
}

/// The main thread's side of [`Threads::run`].
fn share(
    threads: usize,
    blocks: &mut Blocks,
    moves: Moves<'_>,
    witnesses: &mut Witnesses,
    values: &mut Values,
    count: usize,
) -> bool {
    // The helpers get the pairs `first..end`: their fair part of all the work, if that many pairs
    // are far enough.
    let helpers = threads - 1;
    let end = blocks.nearer(REACH);
    let fair = (end + OTHER_WORK) / threads * helpers;
    let first = blocks.nearer(2 * BLOCK).max(end.saturating_sub(fair));
    if end - first < FEWEST_PAIRS || count < FEWEST_BLOCKS {
        return false;
    }
    let pairs_each = (end - first).div_ceil(helpers).max(FEWEST_PAIRS);
    let own_pairs = Groups::new(&blocks.pairs[blocks.nearer(BLOCK)..first]);
    let start = values.len();
    thread::scope(|scope| {
        let mut links = Vec::new();
        for pairs in blocks.pairs[first..end].chunks(pairs_each) {
            let helper = Helper {
                cpu: moves.cpu,
                mask: moves.sparse.mask,
                pairs: pairs.to_vec(),
                planes: Planes::new(moves.splits, values.bound, start),
                marked_planes: blocks.marks.len(),
                start,
                count,
            };
            let (heaps, from_main) = channel();
            let (to_main, results) = channel();
            let work = move || helper.work(&from_main, &to_main);
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                return false;
            }
            links.push(Link { heaps, results });
        }
        let mut unsent = oldest_heap(start);
        for _ in 0..count {
            for link in &links {
                let settled = (unsent..values.len()).map(|heap| values.get(heap)).collect();
                // A helper that has finished needs no more heaps.
                let _ = link.heaps.send(settled);
            }
            unsent = values.len();
            for link in &links {
                let marks = receive(&link.results).expect("a helper marks every block");
                for (own, theirs) in blocks.marks.iter_mut().zip(&marks) {
                    own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
                }
            }
            if !blocks.block(moves, witnesses, values, &own_pairs) {
                break;
            }
        }
        true
    })
}
