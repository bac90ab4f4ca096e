//! The solver's memo, as it moves between hashing and a flat table.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use impartial::misere::MisereSolver;
use impartial::{from_fn, Error, ImpartialGame, Limits, Nimber, Parts, Search, Solver};
use proptest::prelude::*;

use crate::common::{seeded, Naive};

/// A game on the numbers below 3000, each of which stands for a position of another type.
#[derive(Clone, Debug)]
struct Numbered {
    takes: Vec<usize>,
    /// Heaps that are a multiple of this may also be halved, or split unevenly.
    splitting: usize,
    /// Heaps that are a multiple of this may be reduced to any of the 100 below, or to nothing.
    wide: usize,
    /// Places a number on a line: `offset + stride * number`, but far away if it is a multiple of 97.
    offset: i64,
    stride: i64,
    outliers: bool,
    queries: Vec<usize>,
}

fn numbered() -> impl Strategy<Value = Numbered> {
    let offset = prop::sample::select(&[0, -1500, 1 << 40, i64::MAX - 1000, i64::MIN + 1000][..]);
    let stride = prop::sample::select(&[1, -1, 3, 12, 20, 1000][..]);
    let rules = (prop::collection::vec(1..40usize, 1..4), 2..50usize, 1..200usize);
    let queries = prop::collection::vec(0..3000usize, 1..5);
    (rules, offset, stride, any::<bool>(), queries).prop_map(
        |((takes, splitting, wide), offset, stride, outliers, queries)| Numbered {
            takes,
            splitting,
            wide,
            offset,
            stride,
            outliers,
            queries,
        },
    )
}

impl Numbered {
    fn options(&self, heap: usize) -> Vec<Vec<usize>> {
        let taken = self.takes.iter().filter_map(|&take| heap.checked_sub(take));
        let mut options: Vec<Vec<usize>> = taken.map(|rest| vec![rest]).collect();
        if heap > 2 && heap % self.splitting == 0 {
            options.extend([vec![heap / 2, heap / 2], vec![heap / 3, heap - 2]]);
        }
        if heap > 0 && heap % self.wide == 0 {
            options.extend((heap.saturating_sub(100)..heap).map(|rest| vec![rest]));
            options.push(Vec::new());
        }
        options
    }

    fn place(&self, number: usize) -> i64 {
        let far = i64::from(self.outliers && number % 97 == 0) << 50;
        self.offset.wrapping_add(self.stride * number as i64).wrapping_add(far)
    }

    /// Solves the game with each number replaced by a position, which `encode` makes of its place.
    fn check<P: Clone + Eq + Hash>(&self, encode: impl Fn(usize, i64) -> P) {
        let positions: Vec<P> = (0..3000).map(|n| encode(n, self.place(n))).collect();
        let numbers: std::collections::HashMap<&P, usize> = positions.iter().zip(0..).collect();
        let asked = RefCell::new(HashSet::new());
        let mut solver = Solver::new(from_fn(|position: &P, options| {
            asked.borrow_mut().insert(numbers[position]);
            for parts in self.options(numbers[position]) {
                options.push_parts(parts.into_iter().map(|part| positions[part].clone()));
            }
        }));
        let plain = from_fn(|&heap: &usize, options| {
            self.options(heap).into_iter().for_each(|parts| options.push_parts(parts));
        });
        let mut naive = Naive::new(&plain);
        // Smallest first, so that the recursion stays shallow.
        let values: Vec<u128> = (0..3000).map(|heap| naive.value(&heap)).collect();

        let mut reached = HashSet::new();
        for &query in &self.queries {
            assert_eq!(solver.grundy(&positions[query]).unwrap().get(), values[query]);
            let mut unseen = vec![query];
            while let Some(heap) = unseen.pop() {
                if reached.insert(heap) {
                    unseen.extend(self.options(heap).concat());
                }
            }
        }
        for &heap in &reached {
            assert_eq!(solver.grundy(&positions[heap]).unwrap().get(), values[heap]);
        }
        assert_eq!(solver.steps(), reached.len() as u64);
        assert_eq!(*asked.borrow(), reached, "the rules see only what play can reach");
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Varying {
    Short(i64),
    Long(i64, u8),
}

/// Hashes only its first field.
#[derive(Clone, PartialEq, Eq)]
struct Partial<T>(T, usize);

impl<T: Hash> Hash for Partial<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn primitive_positions_equal_a_recursive_memo(game in numbered()) {
        game.check(|_, place| place);
        game.check(|n, place| ((n % 7) as i8 - 3, i128::from(place), n % 2 == 0));
        game.check(|n, _| [(n % 200) as u8, (n / 200) as u8]);
    }

    #[test]
    fn other_positions_equal_a_recursive_memo(game in numbered()) {
        game.check(|n, place| if n % 5 == 0 { Varying::Long(place, 1) } else { Varying::Short(place) });
        game.check(|n, place| Partial(place / 4, n));
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_constant_hash_changes_no_answer(game in numbered()) {
        game.check(|n, _| Partial((), n));
    }
}

fn subtraction() -> impl ImpartialGame<Position = u32, Move = Parts<u32>> + Clone {
    from_fn(|&heap: &u32, options| {
        [1, 3, 4]
            .iter()
            .filter_map(|&take| heap.checked_sub(take))
            .for_each(|to| options.push([to]));
    })
}

/// Asks again after each step limit. Gives the answer, and how many slices it took.
fn in_slices<T>(mut query: impl FnMut() -> Result<T, Error>) -> (T, usize) {
    for slices in 1..100 {
        match query() {
            Err(Error::StepLimit { .. }) => {}
            answer => return (answer.unwrap(), slices),
        }
    }
    panic!("the query gets no further");
}

#[test]
fn a_query_goes_on_from_where_its_step_limit_stopped_it() {
    let limits = Limits::new().with_steps(1000);
    let expected = Solver::new(subtraction()).grundy(&5001).unwrap();
    let mut solver = Solver::new(subtraction()).with_limits(limits.clone());
    assert_eq!(in_slices(|| solver.grundy(&5001)), (expected, 6));

    let mut search = Search::new(subtraction()).with_limits(limits.clone());
    assert_eq!(in_slices(|| search.grundy(&5001)).0, expected);
    let ordered = from_fn(|heap: &u32, options| subtraction().options(heap, options));
    let ordered = ordered.with_difficulty(|&heap| heap.into());
    let mut search = Search::new(ordered).with_limits(limits.clone());
    assert_eq!(in_slices(|| search.grundy(&5001)).0, expected);

    let mut misere = MisereSolver::new(subtraction()).with_limits(limits);
    assert_eq!(
        Ok(in_slices(|| misere.value(&5001)).0),
        MisereSolver::new(subtraction()).value(&5001)
    );
}

#[test]
fn another_query_after_a_step_limit_meets_no_false_cycle() {
    let mut solver = Solver::new(subtraction()).with_limits(Limits::new().with_steps(100));
    assert!(solver.grundy(&5000).is_err());
    solver.set_limits(Limits::new());
    assert_eq!(solver.grundy(&5008), Solver::new(subtraction()).grundy(&5008));
}

#[test]
fn many_independent_options_take_few_passes() {
    let passes = RefCell::new(0);
    let game = from_fn(|&n: &u32, options| {
        if n == 0 {
            *passes.borrow_mut() += 1;
            (1..=100_000).for_each(|leaf| options.push([leaf]));
        }
    });
    assert_eq!(Solver::new(game).grundy(&0), Ok(Nimber::new(1)));
    assert!(*passes.borrow() < 20);
}

#[test]
fn a_colliding_dense_index_changes_no_answer() {
    fn check<P: Clone + Eq + Hash>(pair: fn(usize, usize) -> P, heaps: fn(&P) -> (usize, usize)) {
        let game = from_fn(|position: &P, options| {
            let (a, b) = heaps(position);
            (0..a).for_each(|k| options.push([pair(k, b)]));
            (0..b).for_each(|k| options.push([pair(a, k)]));
        });
        let mut solver = Solver::new(game.with_dense_index(|p| heaps(p).0 * 10 + heaps(p).1));
        for (a, b) in (0..121).rev().map(|n| (n / 11, n % 11)) {
            assert_eq!(solver.grundy(&pair(a, b)), Ok((a ^ b).into()));
        }
    }
    check(|a, b| (a, b), |&pair| pair);
    check(Partial, |pair| (pair.0, pair.1));
    check(|a, b| vec![a, b], |pair| (pair[0], pair[1]));
}

#[test]
fn values_that_do_not_fit_a_cell_are_kept_and_used() {
    // Heaps from `FIRST` on play as in Nim, and those below are worth their size.
    const FIRST: u32 = 32_760;
    let nim = from_fn(|&n: &u32, options| (0..n).for_each(|to| options.push([to])));
    let mut solver = Solver::new(nim.with_known_value(|&n| (n < FIRST).then_some(n.into())));
    for heap in [FIRST + 100, FIRST + 7, FIRST + 8, FIRST + 101] {
        assert_eq!(solver.grundy(&heap), Ok(heap.into()));
    }
    assert_eq!(solver.steps(), 102);
}
