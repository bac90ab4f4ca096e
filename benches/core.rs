//! The solver, tables and sums, each beside the code that a user would write by hand.

#![allow(missing_docs)]

mod common;

use std::hash::Hash;
use std::hint::black_box;

use common::{compare, config, random};
use criterion::{criterion_group, criterion_main, Criterion};
use impartial::games::Nim;
use impartial::sum::MixedSum;
use impartial::{from_fn, grundy_table, outcome_table, ImpartialGame, Options, Solver};
use rustc_hash::FxHashMap;

const ROW: u32 = 3000;
const SIDE: u32 = 300;

/// The user's games, with and without a dense index. [`Looped`] adds the `options` hook.
struct Kayles<const DENSE: bool>;
struct Wythoff<const DENSE: bool>;
struct Intervals<'a, const DENSE: bool>(&'a [(u32, u32)]);

impl<const DENSE: bool> ImpartialGame for Kayles<DENSE> {
    type Position = u32;
    type Move = (u32, u32);

    fn moves(&self, &row: &u32) -> impl Iterator<Item = (u32, u32)> {
        (row.saturating_sub(2)..row)
            .flat_map(|rest| (0..rest + 1).map(move |left| (left, rest - left)))
    }

    fn play(&self, _: &u32, &(left, right): &(u32, u32)) -> impl IntoIterator<Item = u32> {
        [left, right]
    }

    fn dense_index(&self, &row: &u32) -> Option<usize> {
        DENSE.then_some(row as usize)
    }
}

impl<const DENSE: bool> ImpartialGame for Wythoff<DENSE> {
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn moves(&self, &(a, b): &(u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        let straight = (0..a).map(move |k| (k, b)).chain((0..b).map(move |k| (a, k)));
        straight.chain((1..a.min(b) + 1).map(move |k| (a - k, b - k)))
    }

    fn play(&self, _: &(u32, u32), &to: &(u32, u32)) -> impl IntoIterator<Item = (u32, u32)> {
        [to]
    }

    fn dense_index(&self, &(a, b): &(u32, u32)) -> Option<usize> {
        DENSE.then_some(cell(a, b))
    }
}

impl<const DENSE: bool> ImpartialGame for Intervals<'_, DENSE> {
    type Position = (u32, u32);
    type Move = (u32, u32);

    fn moves(&self, &(low, high): &(u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied().filter(move |&(left, right)| low <= left && right <= high)
    }

    fn play(
        &self,
        &(low, high): &(u32, u32),
        &(left, right): &(u32, u32),
    ) -> impl IntoIterator<Item = (u32, u32)> {
        [(low, left), (right, high)]
    }

    fn dense_index(&self, &(low, high): &(u32, u32)) -> Option<usize> {
        DENSE.then_some(span(low, high))
    }
}

fn cell(a: u32, b: u32) -> usize {
    a as usize * (SIDE as usize + 1) + b as usize
}

fn span(low: u32, high: u32) -> usize {
    low as usize * 101 + high as usize
}

/// The loops of each game, written once so that the closure form and both baselines share them.
macro_rules! kayles {
    ($row:expr, |$parts:ident| $body:expr) => {
        for rest in $row.saturating_sub(2)..$row {
            for left in 0..rest + 1 {
                let $parts = [left, rest - left];
                $body;
            }
        }
    };
}

macro_rules! wythoff {
    ($a:expr, $b:expr, |$to:ident| $body:expr) => {
        for k in 0..$a {
            let $to = (k, $b);
            $body;
        }
        for k in 0..$b {
            let $to = ($a, k);
            $body;
        }
        for k in 1..$a.min($b) + 1 {
            let $to = ($a - k, $b - k);
            $body;
        }
    };
}

macro_rules! intervals {
    ($list:expr, $low:expr, $high:expr, |$parts:ident| $body:expr) => {
        for &(left, right) in $list {
            if $low <= left && right <= $high {
                let $parts = [($low, left), (right, $high)];
                $body;
            }
        }
    };
}

struct Looped<G>(G);

macro_rules! looped {
    ($game:ty, $($life:lifetime,)? |$this:ident, $position:pat_param, $options:ident| $body:block) => {
        impl<$($life,)? const DENSE: bool> ImpartialGame for Looped<$game> {
            type Position = <$game as ImpartialGame>::Position;
            type Move = (u32, u32);

            fn moves(&self, position: &Self::Position) -> impl Iterator<Item = (u32, u32)> {
                self.0.moves(position)
            }

            fn play(&self, position: &Self::Position, mv: &(u32, u32)) -> impl IntoIterator<Item = Self::Position> {
                self.0.play(position, mv)
            }

            fn dense_index(&self, position: &Self::Position) -> Option<usize> {
                self.0.dense_index(position)
            }

            fn options(&$this, &$position: &Self::Position, $options: &mut impl Options<Self::Position>) $body
        }
    };
}

looped!(Kayles<DENSE>, |self, row, options| {
    kayles!(row, |parts| options.push(parts));
});
looped!(Wythoff<DENSE>, |self, (a, b), options| {
    wythoff!(a, b, |to| options.push([to]));
});
looped!(Intervals<'a, DENSE>, 'a, |self, (low, high), options| { intervals!(self.0.0, low, high, |parts| options.push(parts)); });

#[inline(always)]
fn memoized<P: Eq + Hash>(
    memo: &mut FxHashMap<P, u32>,
    position: P,
    compute: impl FnOnce(&mut FxHashMap<P, u32>) -> u32,
) -> u32 {
    if let Some(&value) = memo.get(&position) {
        return value;
    }
    let value = compute(memo);
    memo.insert(position, value);
    value
}

fn first_false(seen: &[bool]) -> u32 {
    seen.iter().take_while(|&&marked| marked).count() as u32
}

fn recursive_kayles(memo: &mut FxHashMap<u32, u32>, row: u32) -> u32 {
    let mut seen = vec![false; 4 * row as usize + 1];
    let mut value = |row: u32| memoized(memo, row, |memo| recursive_kayles(memo, row));
    kayles!(row, |parts| seen[(value(parts[0]) ^ value(parts[1])) as usize] = true);
    first_false(&seen)
}

fn recursive_wythoff(memo: &mut FxHashMap<(u32, u32), u32>, (a, b): (u32, u32)) -> u32 {
    let mut seen = vec![false; 2 * (a + b) as usize + 1];
    wythoff!(a, b, |to| seen[memoized(memo, to, |memo| recursive_wythoff(memo, to)) as usize] =
        true);
    first_false(&seen)
}

fn recursive_intervals(
    memo: &mut FxHashMap<(u32, u32), u32>,
    list: &[(u32, u32)],
    (low, high): (u32, u32),
) -> u32 {
    let mut seen = [false; 129];
    let mut value =
        |part: (u32, u32)| memoized(memo, part, |memo| recursive_intervals(memo, list, part));
    intervals!(list, low, high, |parts| seen[(value(parts[0]) ^ value(parts[1])) as usize] = true);
    first_false(&seen)
}

fn loop_kayles(last: u32) -> u32 {
    let (mut values, mut seen) = (vec![0u32; last as usize + 1], vec![false; 256]);
    for row in 0..last as usize + 1 {
        kayles!(row, |parts| seen[(values[parts[0]] ^ values[parts[1]]) as usize] = true);
        values[row] = first_false(&seen);
        seen.fill(false);
    }
    values[last as usize]
}

fn loop_wythoff(side: u32) -> u32 {
    let (mut values, mut seen) =
        (vec![0u32; cell(side, side) + 1], vec![false; 3 * side as usize + 2]);
    for a in 0..side + 1 {
        for b in 0..side + 1 {
            wythoff!(a, b, |to| seen[values[cell(to.0, to.1)] as usize] = true);
            values[cell(a, b)] = first_false(&seen);
            seen.fill(false);
        }
    }
    values[cell(side, side)]
}

fn loop_intervals(list: &[(u32, u32)]) -> u32 {
    let mut values = vec![0u32; span(100, 100) + 1];
    for low in (1..101).rev() {
        for high in low..101 {
            let mut seen = [false; 129];
            let value = |(low, high): (u32, u32)| values[span(low, high)];
            intervals!(list, low, high, |parts| seen
                [(value(parts[0]) ^ value(parts[1])) as usize] =
                true);
            values[span(low, high)] = first_false(&seen);
        }
    }
    values[span(1, 100)]
}

fn solve<G: ImpartialGame>(game: G, position: G::Position) -> u32 {
    Solver::new(game).grundy(&black_box(position)).unwrap().get() as u32
}

fn solver(criterion: &mut Criterion) {
    let closure = || from_fn(|&row: &u32, options| kayles!(row, |parts| options.push(parts)));
    compare(
        criterion,
        "kayles_hashed",
        &[
            ("baseline", &|| recursive_kayles(&mut FxHashMap::default(), black_box(ROW))),
            ("moves", &|| solve(Kayles::<false>, ROW)),
            ("options", &|| solve(Looped(Kayles::<false>), ROW)),
            ("closure", &|| solve(closure(), ROW)),
        ],
    );
    let closure = || from_fn(|&row: &u32, options| kayles!(row, |parts| options.push(parts)));
    compare(
        criterion,
        "kayles_dense",
        &[
            ("baseline", &|| loop_kayles(black_box(ROW))),
            ("moves", &|| solve(Kayles::<true>, ROW)),
            ("options", &|| solve(Looped(Kayles::<true>), ROW)),
            ("closure", &|| solve(closure().with_dense_index(|&row| row as usize), ROW)),
        ],
    );

    let closure = || {
        from_fn(|&(a, b): &(u32, u32), options| {
            wythoff!(a, b, |to| options.push([to]));
        })
    };
    compare(
        criterion,
        "wythoff_hashed",
        &[
            ("baseline", &|| recursive_wythoff(&mut FxHashMap::default(), black_box((SIDE, SIDE)))),
            ("moves", &|| solve(Wythoff::<false>, (SIDE, SIDE))),
            ("options", &|| solve(Looped(Wythoff::<false>), (SIDE, SIDE))),
            ("closure", &|| solve(closure(), (SIDE, SIDE))),
        ],
    );
    let closure = || {
        from_fn(|&(a, b): &(u32, u32), options| {
            wythoff!(a, b, |to| options.push([to]));
        })
    };
    compare(
        criterion,
        "wythoff_dense",
        &[
            ("baseline", &|| loop_wythoff(black_box(SIDE))),
            ("moves", &|| solve(Wythoff::<true>, (SIDE, SIDE))),
            ("options", &|| solve(Looped(Wythoff::<true>), (SIDE, SIDE))),
            ("closure", &|| solve(closure().with_dense_index(|&(a, b)| cell(a, b)), (SIDE, SIDE))),
        ],
    );

    // Twenty games of 100 intervals, as in the contest problem, from short intervals to long.
    let draws: Vec<u32> = random(4000, 1 << 30).map(|draw| draw as u32).collect();
    let interval = |draw: &[u32], longest: u32| {
        (1 + draw[0] % 99, (2 + draw[0] % 99 + draw[1] % longest).min(100))
    };
    let games = draws
        .chunks(200)
        .zip(1..)
        .map(|(draws, game)| draws.chunks(2).map(|draw| interval(draw, 3 * game)).collect());
    let games: Vec<Vec<(u32, u32)>> = games.collect();
    let each =
        |work: &dyn Fn(&[(u32, u32)]) -> u32| games.iter().map(|list| work(list)).sum::<u32>();
    compare(
        criterion,
        "intervals_hashed",
        &[
            ("baseline", &|| {
                each(&|list| recursive_intervals(&mut FxHashMap::default(), list, (1, 100)))
            }),
            ("moves", &|| each(&|list| solve(Intervals::<false>(list), (1, 100)))),
            ("options", &|| each(&|list| solve(Looped(Intervals::<false>(list)), (1, 100)))),
            ("closure", &|| {
                each(&|list| {
                    let game = from_fn(|&(low, high): &(u32, u32), options| {
                        intervals!(list, low, high, |parts| options.push(parts))
                    });
                    solve(game, (1, 100))
                })
            }),
        ],
    );
    compare(
        criterion,
        "intervals_dense",
        &[
            ("baseline", &|| each(&loop_intervals)),
            ("moves", &|| each(&|list| solve(Intervals::<true>(list), (1, 100)))),
            ("options", &|| each(&|list| solve(Looped(Intervals::<true>(list)), (1, 100)))),
            ("closure", &|| {
                each(&|list| {
                    let game = from_fn(|&(low, high): &(u32, u32), options| {
                        intervals!(list, low, high, |parts| options.push(parts))
                    });
                    solve(game.with_dense_index(|&(low, high)| span(low, high)), (1, 100))
                })
            }),
        ],
    );
}

fn tables(criterion: &mut Criterion) {
    compare(
        criterion,
        "grundy_table",
        &[
            ("baseline", &|| loop_kayles(black_box(ROW))),
            ("library", &|| {
                let table = grundy_table(black_box(ROW as usize), |row, values, options| {
                    kayles!(row, |parts| options.push(values[parts[0]] ^ values[parts[1]]));
                });
                table.unwrap()[ROW as usize]
            }),
        ],
    );
    let amounts: Vec<usize> = random(100, 5000).map(|amount| amount as usize + 1).collect();
    compare(
        criterion,
        "outcome_table",
        &[
            ("baseline", &|| {
                let mut wins = vec![false; black_box(1_000_001)];
                for heap in 0..wins.len() {
                    wins[heap] = amounts.iter().any(|&take| take <= heap && !wins[heap - take]);
                }
                wins.iter().filter(|&&wins| wins).count() as u32
            }),
            ("library", &|| {
                let table = outcome_table(black_box(1_000_000), |heap, outcomes| {
                    amounts.iter().any(|&take| take <= heap && outcomes[heap - take].is_loss())
                });
                table.unwrap().iter().filter(|outcome| outcome.is_win()).count() as u32
            }),
        ],
    );
}

fn sums(criterion: &mut Criterion) {
    compare(
        criterion,
        "mixed_sum",
        &[
            ("baseline", &|| solve(Kayles::<false>, 1000) ^ solve(Wythoff::<false>, (100, 100))),
            ("library", &|| {
                let mut sum = MixedSum::new();
                sum.push(Solver::new(Kayles::<false>), [black_box(1000)]);
                sum.push(Solver::new(Wythoff::<false>), [black_box((100, 100))]);
                sum.grundy().unwrap().get() as u32
            }),
        ],
    );
    let heaps: Vec<u64> = random(1_000_000, 1_000_000_000).collect();
    compare(
        criterion,
        "nim_heaps",
        &[
            ("baseline", &|| black_box(&heaps).iter().fold(0, |total, heap| total ^ heap) as u32),
            ("library", &|| Nim::grundy(black_box(&heaps)).get() as u32),
        ],
    );
}

criterion_group! {
    name = benches;
    config = config();
    targets = solver, tables, sums
}
criterion_main!(benches);
