//! The games whose ratios make up the headline figure.

use std::hint::black_box;

use impartial::from_fn;
use rustc_hash::FxHashMap;

use crate::timing::{value, winner, Rows};

pub fn all(rows: &mut Rows) {
    take_a_square(rows);
    long_chain(rows);
    two_heaps(rows);
    bitmask(rows);
    vector_position(rows);
    small_games(rows);
    winners(rows);
}

fn low(seen: u128) -> u32 {
    seen.trailing_ones()
}

fn take_a_square(all: &mut Rows) {
    let n = black_box(200_000usize);
    all.time(
        "take a square",
        || {
            let mut g = vec![0u8; n + 1];
            for i in 1..=n {
                let mut seen = [false; 256];
                let mut k = 1;
                while k * k <= i {
                    seen[g[i - k * k] as usize] = true;
                    k += 1;
                }
                g[i] = seen.iter().position(|s| !s).unwrap() as u8;
            }
            g[n].into()
        },
        || {
            value(
                from_fn(|&h: &usize, o| {
                    let mut k = 1;
                    while k * k <= h {
                        o.push([h - k * k]);
                        k += 1;
                    }
                }),
                n,
            )
        },
    );
}

fn long_chain(all: &mut Rows) {
    let (n, takes) = black_box((3_000_000usize, [1usize, 3, 4, 9]));
    all.time(
        "long chain",
        || {
            let mut g = vec![0u8; n + 1];
            for i in 1..=n {
                let mut seen = 0u32;
                for &t in &takes {
                    if t <= i {
                        seen |= 1 << g[i - t];
                    }
                }
                g[i] = seen.trailing_ones() as u8;
            }
            g[n].into()
        },
        || {
            value(
                from_fn(|&h: &usize, o| {
                    for &t in &takes {
                        if t <= h {
                            o.push([h - t])
                        }
                    }
                }),
                n,
            )
        },
    );
}

fn two_heaps(all: &mut Rows) {
    let n = black_box(300usize);
    all.time(
        "two heaps",
        || {
            let mut g = vec![vec![0usize; n + 1]; n + 1];
            for a in 0..=n {
                for b in 0..=n {
                    let mut seen = vec![false; 3 * n + 2];
                    for k in 0..a {
                        seen[g[k][b]] = true
                    }
                    for k in 0..b {
                        seen[g[a][k]] = true
                    }
                    for k in 1..=a.min(b / 2) {
                        seen[g[a - k][b - 2 * k]] = true
                    }
                    g[a][b] = seen.iter().position(|s| !s).unwrap();
                }
            }
            g[n][n] as u64
        },
        || {
            value(
                from_fn(|&(a, b): &(usize, usize), o| {
                    for k in 0..a {
                        o.push([(k, b)])
                    }
                    for k in 0..b {
                        o.push([(a, k)])
                    }
                    for k in 1..=a.min(b / 2) {
                        o.push([(a - k, b - 2 * k)])
                    }
                }),
                (n, n),
            )
        },
    );
}

fn bitmask(all: &mut Rows) {
    let bits = black_box(25usize);
    let powers: Vec<u32> =
        (1..=bits).map(|i| (i..=bits).step_by(i).map(|j| 1u32 << (j - 1)).sum()).collect();
    fn masks(m: u32, p: &[u32], memo: &mut FxHashMap<u32, u32>) -> u32 {
        if let Some(&v) = memo.get(&m) {
            return v;
        }
        let mut seen = 0u128;
        for (i, &cut) in p.iter().enumerate() {
            if m >> i & 1 == 1 {
                seen |= 1 << masks(m & !cut, p, memo);
            }
        }
        memo.insert(m, low(seen));
        low(seen)
    }
    all.time(
        "bitmask",
        || masks((1 << bits) - 1, &powers, &mut FxHashMap::default()).into(),
        || {
            value(
                from_fn(|&m: &u32, o| {
                    for (i, &cut) in powers.iter().enumerate() {
                        if m >> i & 1 == 1 {
                            o.push([m & !cut])
                        }
                    }
                }),
                (1 << bits) - 1,
            )
        },
    );
}

fn vector_position(all: &mut Rows) {
    fn bites(rows: &Vec<u8>, mut f: impl FnMut(Vec<u8>)) {
        for r in 0..rows.len() {
            for c in u8::from(r == 0)..rows[r] {
                let mut next = rows.clone();
                next[r..].iter_mut().for_each(|x| *x = (*x).min(c));
                f(next);
            }
        }
    }
    fn chomp(rows: Vec<u8>, memo: &mut FxHashMap<Vec<u8>, u32>) -> u32 {
        if let Some(&v) = memo.get(&rows) {
            return v;
        }
        let mut seen = 0u128;
        bites(&rows, |next| seen |= 1 << chomp(next, memo));
        memo.insert(rows, low(seen));
        low(seen)
    }
    let bar = black_box(vec![10u8; 9]);
    all.time(
        "vector position",
        || chomp(bar.clone(), &mut FxHashMap::default()).into(),
        || value(from_fn(|rows: &Vec<u8>, o| bites(rows, |next| o.push([next]))), bar.clone()),
    );
}

fn small_games(all: &mut Rows) {
    all.time(
        "100,000 small games",
        || {
            (0..100_000usize)
                .map(|t| {
                    let (n, k) = black_box((20 + t % 20, 2 + t % 7));
                    let mut g = vec![0u8; n + 1];
                    for i in 1..=n {
                        let mut seen = 0u32;
                        for t in [1, k] {
                            if t <= i {
                                seen |= 1 << g[i - t];
                            }
                        }
                        g[i] = seen.trailing_ones() as u8;
                    }
                    u64::from(g[n])
                })
                .sum()
        },
        || {
            (0..100_000usize)
                .map(|t| {
                    let (n, k) = black_box((20 + t % 20, 2 + t % 7));
                    value(
                        from_fn(|&h: &usize, o| {
                            for t in [1, k] {
                                if t <= h {
                                    o.push([h - t])
                                }
                            }
                        }),
                        n,
                    )
                })
                .sum()
        },
    );
}

fn winners(all: &mut Rows) {
    // Only the winner is asked for, so the hand-written memo stops at the first losing option.
    fn early(m: u64, cuts: &[(u64, u64)], memo: &mut FxHashMap<u64, bool>) -> bool {
        if let Some(&v) = memo.get(&m) {
            return v;
        }
        let v = cuts.iter().any(|&(need, cut)| m & need == need && !early(m & !cut, cuts, memo));
        memo.insert(m, v);
        v
    }
    let bits = black_box(30usize);
    let divisors: Vec<(u64, u64)> = (2..=bits)
        .map(|i| (1 << i, (1..=i).filter(|j| i % j == 0).map(|j| 1u64 << j).sum()))
        .collect();
    let (rows, cols) = black_box((5usize, 5usize));
    let dominoes: Vec<(u64, u64)> = (0..rows * cols)
        .flat_map(|c| {
            [
                (c % cols + 1 < cols).then(|| 3u64 << c),
                (c + cols < rows * cols).then(|| (1u64 | 1 << cols) << c),
            ]
        })
        .flatten()
        .map(|d| (d, d))
        .collect();
    for (name, cuts, start) in [
        ("winner: divisors", &divisors, (1u64 << (bits + 1)) - 4),
        ("winner: dominoes", &dominoes, (1 << (rows * cols)) - 1),
    ] {
        let game = || {
            from_fn(|&m: &u64, o| {
                for &(need, cut) in cuts.iter() {
                    if m & need == need {
                        o.push([m & !cut])
                    }
                }
            })
        };
        all.time(
            name,
            || early(start, cuts, &mut FxHashMap::default()).into(),
            || winner(game(), start),
        );
    }
}
