//! Allocations and memory, counted by a wrapper around the system allocator.

use std::alloc::System;

use impartial::games::Nim;
use impartial::{from_fn, Limits, Solver};
use stats_alloc::{Region, StatsAlloc, INSTRUMENTED_SYSTEM};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap(u64);

/// The number of calls to the allocator, and the bytes still held afterwards.
fn cost<T>(work: impl FnOnce() -> T) -> (usize, usize) {
    let region = Region::new(ALLOCATOR);
    let _result = work();
    let stats = region.change();
    (stats.allocations + stats.reallocations, stats.bytes_allocated - stats.bytes_deallocated)
}

/// The counters are global, so this is one test.
#[test]
fn memory_follows_the_positions_and_not_the_moves() {
    let splitting =
        from_fn(|&n: &u32, options| (1..n).for_each(|left| options.push([left, n - left])));
    let (calls, _) = cost(|| Solver::new(splitting).grundy(&2000));
    assert!(calls < 100, "{calls} allocations for two million moves");

    let chain = from_fn(|&n: &u64, options| (0..n).rev().take(1).for_each(|to| options.push([to])));
    let sparse = from_fn(|&n: &u64, options| {
        n.checked_sub(1 << 20).into_iter().for_each(|to| options.push([to]))
    });
    let wrapped = from_fn(|&Heap(n): &Heap, options| {
        n.checked_sub(1).into_iter().for_each(|to| options.push([Heap(to)]))
    });
    let sizes = if cfg!(debug_assertions) { &[1_000_000][..] } else { &[1_000_000, 10_000_000] };
    for &positions in sizes {
        let mut flat = Solver::new(&chain);
        let mut keyed = Solver::new(&wrapped);
        let mut hashed = Solver::new(&sparse);
        let bytes = [
            cost(|| flat.grundy(&positions)).1,
            cost(|| keyed.grundy(&Heap(positions))).1,
            cost(|| hashed.grundy(&(positions << 20))).1,
        ];
        let [flat, keyed, hashed] = bytes.map(|bytes| bytes as f64 / positions as f64);
        println!(
            "{positions} positions: {flat:.1} bytes each, {keyed:.1} keyed, {hashed:.1} hashed"
        );
        assert!(flat < 3.0 && keyed < 15.0 && hashed < 42.0);

        // The limit bounds the peak, and no depth needs more of the thread's stack.
        let limits = Limits::new().with_memory(16 * positions as usize);
        let mut limited = Solver::new(chain.clone()).with_limits(limits);
        let thread = std::thread::Builder::new().stack_size(64 << 10);
        let solving = thread.spawn(move || limited.grundy(&positions)).unwrap();
        assert!(solving.join().unwrap().unwrap().is_zero());
    }
    let mut far = Solver::new(from_fn(|&n: &u64, options| {
        if n > 1 {
            options.push([n / 3]);
        }
    }));
    assert!(cost(|| far.grundy(&10u64.pow(18))).1 < 20_000);

    let heaps: Vec<u64> = (0..1_000_000).collect();
    assert_eq!(cost(|| (Nim::grundy(&heaps), Nim::winning_move(&heaps[2..]))).0, 0);
}
