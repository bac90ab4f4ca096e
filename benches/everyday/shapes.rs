//! Other types of position, and other ways to ask.

use std::hint::black_box;

use impartial::{from_fn, Solver};
use rustc_hash::FxHashMap;

use crate::timing::{value, winner, Rows};

pub fn all(rows: &mut Rows) {
    splitting(rows);
    signed(rows);
    triples(rows);
    structs(rows);
    ascending(rows);
    sparse(rows);
    searching(rows);
}

fn first_unseen(seen: &[bool]) -> usize {
    seen.iter().position(|seen| !seen).unwrap()
}

/// Grundy's game.
fn splitting(rows: &mut Rows) {
    let n = black_box(10_000u32);
    let by_hand = || {
        let mut values = vec![0usize; n as usize + 1];
        for heap in 1..=n as usize {
            let mut seen = [false; 512];
            for small in 1..heap.div_ceil(2) {
                seen[values[small] ^ values[heap - small]] = true;
            }
            values[heap] = first_unseen(&seen);
        }
        values[n as usize] as u64
    };
    let game = from_fn(|&heap: &u32, options| {
        for small in 1..heap.div_ceil(2) {
            options.push([small, heap - small]);
        }
    });
    rows.time("u32: splitting", by_hand, || value(&game, n));
}

/// A token climbs from -n to n, by powers of three.
fn signed(rows: &mut Rows) {
    let n = black_box(500_000i64);
    let by_hand = || {
        let mut values = vec![0u8; 2 * n as usize + 1];
        for place in (-n..n).rev() {
            let mut seen = 0u32;
            let mut leap = 1;
            while place + leap <= n {
                seen |= 1 << values[(place + leap + n) as usize];
                leap *= 3;
            }
            values[(place + n) as usize] = seen.trailing_ones() as u8;
        }
        values[0].into()
    };
    let game = from_fn(|&place: &i64, options| {
        let mut leap = 1;
        while place + leap <= n {
            options.push([place + leap]);
            leap *= 3;
        }
    });
    rows.time("i64: climbing", by_hand, || value(&game, -n));
}

/// Take from one of three heaps, or equally from all.
fn triples(rows: &mut Rows) {
    let n = black_box(50usize);
    let by_hand = || {
        let mut values = vec![vec![vec![0usize; n + 1]; n + 1]; n + 1];
        for a in 0..=n {
            for b in 0..=n {
                for c in 0..=n {
                    let mut seen = [false; 256];
                    (0..a).for_each(|k| seen[values[k][b][c]] = true);
                    (0..b).for_each(|k| seen[values[a][k][c]] = true);
                    (0..c).for_each(|k| seen[values[a][b][k]] = true);
                    (1..a.min(b).min(c) + 1).for_each(|k| seen[values[a - k][b - k][c - k]] = true);
                    values[a][b][c] = first_unseen(&seen);
                }
            }
        }
        values[n][n][n] as u64
    };
    let game = from_fn(|&(a, b, c): &(u16, u16, u16), options| {
        (0..a).for_each(|k| options.push([(k, b, c)]));
        (0..b).for_each(|k| options.push([(a, k, c)]));
        (0..c).for_each(|k| options.push([(a, b, k)]));
        (1..a.min(b).min(c) + 1).for_each(|k| options.push([(a - k, b - k, c - k)]));
    });
    rows.time("triples", by_hand, || value(&game, (n as u16, n as u16, n as u16)));
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap {
    size: usize,
    last_taken: usize,
}

/// Take up to 30, but not what was taken last.
fn structs(rows: &mut Rows) {
    let (n, most) = black_box((20_000usize, 30usize));
    let by_hand = || {
        let mut values = vec![vec![0u8; most + 1]; n + 1];
        for size in 1..=n {
            for last_taken in 0..=most {
                let mut seen = 0u64;
                for take in 1..most.min(size) + 1 {
                    if take != last_taken {
                        seen |= 1 << values[size - take][take];
                    }
                }
                values[size][last_taken] = seen.trailing_ones() as u8;
            }
        }
        values[n][0].into()
    };
    let game = from_fn(|heap: &Heap, options| {
        for take in 1..most.min(heap.size) + 1 {
            if take != heap.last_taken {
                options.push([Heap { size: heap.size - take, last_taken: take }]);
            }
        }
    });
    rows.time("struct", by_hand, || value(&game, Heap { size: n, last_taken: 0 }));
}

/// A query for each heap in turn, taking a power of two.
fn ascending(rows: &mut Rows) {
    let n = black_box(1_000_000usize);
    let by_hand = || {
        let mut values = vec![0u8; n + 1];
        for heap in 1..=n {
            let seen =
                (0..heap.ilog2() + 1).fold(0u32, |seen, k| seen | 1 << values[heap - (1 << k)]);
            values[heap] = seen.trailing_ones() as u8;
        }
        values.iter().map(|&value| u64::from(value)).sum()
    };
    let game = from_fn(|&heap: &usize, options| {
        (0..usize::BITS - heap.leading_zeros()).for_each(|k| options.push([heap - (1 << k)]));
    });
    rows.time("a query for each heap", by_hand, || {
        let mut solver = Solver::new(&game);
        (0..=n).map(|heap| solver.grundy(&heap).unwrap().get() as u64).sum()
    });
}

/// Divide by 2 to 30, from 10^14.
fn sparse(rows: &mut Rows) {
    fn memoized(heap: u64, memo: &mut FxHashMap<u64, u32>) -> u32 {
        if let Some(&value) = memo.get(&heap) {
            return value;
        }
        let mut seen = 0u64;
        for divisor in 2..heap.min(30) + 1 {
            seen |= 1 << memoized(heap / divisor, memo);
        }
        memo.insert(heap, seen.trailing_ones());
        seen.trailing_ones()
    }
    let n = black_box(10u64.pow(14));
    let game = from_fn(|&heap: &u64, options| {
        (2..heap.min(30) + 1).for_each(|divisor| options.push([heap / divisor]));
    });
    rows.time("sparse", || memoized(n, &mut FxHashMap::default()).into(), || value(&game, n));
}

/// Node Kayles on a circle with chords, where the mask holds the vertices that have gone.
fn searching(rows: &mut Rows) {
    fn wins(gone: u64, cuts: &[u64], memo: &mut FxHashMap<u64, bool>) -> bool {
        if let Some(&known) = memo.get(&gone) {
            return known;
        }
        let mut free = cuts.iter().enumerate().filter(|(vertex, _)| gone >> vertex & 1 == 0);
        let found = free.any(|(_, cut)| !wins(gone | cut, cuts, memo));
        memo.insert(gone, found);
        found
    }
    let n = black_box(36usize);
    let neighbours =
        |vertex: usize| [0, 1, n - 1, 7, n - 7].map(|step| 1u64 << ((vertex + step) % n));
    let cuts: Vec<u64> = (0..n).map(|vertex| neighbours(vertex).iter().sum()).collect();
    let game = from_fn(|&gone: &u64, options| {
        for (vertex, cut) in cuts.iter().enumerate() {
            if gone >> vertex & 1 == 0 {
                options.push([gone | cut]);
            }
        }
    });
    let by_hand = || wins(0, &cuts, &mut FxHashMap::default()).into();
    rows.time("winner: vertices", by_hand, || winner(&game, 0));
}
