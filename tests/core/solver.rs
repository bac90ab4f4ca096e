use std::ops::ControlFlow;

use impartial::{from_fn, Error, ImpartialGame, Limits, Nimber, Options, Solver};
use proptest::prelude::*;

use crate::common::listed::{rules, Listed};
use crate::common::{seeded, Naive};

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_solver_equals_a_recursive_memo(rules in rules(), offset in prop::sample::select(&[None, Some(0), Some(1 << 26)][..]), wanted in 0..4u128) {
        let game = Listed { rules: &rules, offset };
        let closure = from_fn(|n: &usize, options| game.moves(n).for_each(|mv| options.push_parts(game.play(n, &mv))));
        let (mut naive, mut solver, mut by_closure) = (Naive::new(&game), Solver::new(Box::new(&game)), Solver::new(closure));
        for n in (0..rules.len()).rev() {
            prop_assert_eq!(solver.grundy(&n)?.get(), naive.value(&n));
            prop_assert_eq!(by_closure.grundy(&n)?.get(), naive.value(&n));
            let moves: Result<Vec<_>, _> = solver.moves_to(&n, Nimber::new(wanted)).collect();
            prop_assert_eq!(moves?, naive.moves_to(&n, wanted));
            prop_assert_eq!(solver.winning_move(&n)?, naive.moves_to(&n, 0).first().copied());
        }
        prop_assert_eq!(solver.steps(), rules.len() as u64);
    }

    #[test]
    fn answers_are_right_after_any_limit(rules in rules(), dense: bool, steps in 0..60u64, bytes in 0..6000usize) {
        let game = Listed { rules: &rules, offset: dense.then_some(0) };
        let (mut naive, mut solver) = (Naive::new(&game), Solver::new(&game));
        for limits in [Limits::new().with_memory(bytes), Limits::new().with_steps(steps), Limits::new()] {
            solver = solver.with_limits(limits);
            let top = rules.len() - 1;
            match solver.grundy(&top) {
                Ok(value) => prop_assert_eq!(value.get(), naive.value(&top)),
                Err(error) => prop_assert!([Error::MemoryLimit { bytes }, Error::StepLimit { steps }].contains(&error), "{}", error),
            }
        }
        for n in 0..rules.len() {
            prop_assert_eq!(solver.grundy(&n)?.get(), naive.value(&n));
        }
    }

    #[test]
    fn a_cycle_is_shown_exactly_when_one_is_reachable(edges in prop::collection::vec((0..12u8, 0..12u8), 0..20)) {
        let game = from_fn(|&from: &u8, options| edges.iter().filter(|edge| edge.0 == from).for_each(|edge| options.push([edge.1])));
        let mut solver = Solver::new(&game);
        for start in 0..12 {
            let mut frontier = vec![start];
            for _ in 0..12 {
                frontier = edges.iter().filter(|edge| frontier.contains(&edge.0)).map(|edge| edge.1).collect();
            }
            let (result, cycle) = (solver.grundy(&start), solver.cycle());
            if frontier.is_empty() {
                prop_assert_eq!(result?.get(), Naive::new(&game).value(&start));
                prop_assert!(cycle.is_empty());
            } else {
                prop_assert_eq!(result, Err(Error::Cycle { length: cycle.len() }));
                prop_assert!(!cycle.is_empty());
                prop_assert!((0..cycle.len()).all(|i| edges.contains(&(cycle[i], cycle[(i + 1) % cycle.len()]))));
            }
        }
    }
}

#[test]
fn a_chain_of_a_million_solves_on_a_small_stack() {
    let solve = || {
        Solver::new(from_fn(|&n: &u64, options| {
            n.checked_sub(1).into_iter().for_each(|to| options.push([to]))
        }))
        .grundy(&1_000_001)
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(Nimber::new(1)));
}

#[test]
fn take_one_to_three_solves_a_heap_of_a_million() {
    let mut solver = Solver::new(from_fn(|&n: &u32, options| {
        (1..=n.min(3)).for_each(|take| options.push([n - take]))
    }));
    assert_eq!([1_000_000, 1_000_001].map(|n| solver.grundy(&n).unwrap().get()), [0, 1]);
}

#[test]
fn values_do_not_wrap_at_a_byte_or_two() {
    let nim = from_fn(|&n: &u32, options| (0..n).for_each(|to| options.push([to])));
    assert_eq!(Solver::new(&nim).grundy(&300), Ok(Nimber::new(300)));
    let nim = nim.with_known_value(|&n| (n < 70_000).then_some(n.into()));
    assert_eq!(Solver::new(nim).grundy(&70_002), Ok(Nimber::new(70_002)));
}

#[test]
fn a_wide_known_value_is_not_cut_down_beside_an_unknown_part() {
    for wide in [1 << 31, 1 << 32, 1 << 64, (1 << 100) + 1] {
        let game = from_fn(|&n: &u8, options| match n {
            3 => options.push([2, 1]),
            1 => options.push([0]),
            _ => {}
        });
        let game = game.with_known_value(|&n| (n == 2).then_some(Nimber::new(wide)));
        assert_eq!(Solver::new(game).grundy(&3), Ok(Nimber::ZERO));
    }
}

#[test]
fn an_even_number_of_copies_does_not_hide_a_cycle() {
    let mut solver = Solver::new(from_fn(|&n: &u8, options| options.push_copies([(1 - n, 2)])));
    assert_eq!(solver.grundy(&0), Err(Error::Cycle { length: 2 }));
    assert_eq!(solver.cycle(), [0, 1]);
    assert_eq!(solver.winning_moves(&0).collect::<Vec<_>>(), [Err(Error::Cycle { length: 2 })]);
}

#[test]
fn two_moves_to_one_position_both_count() {
    let twice = from_fn(|&n: &u8, options| (0..2 * n).for_each(|_| options.push([0])));
    assert_eq!(Solver::new(twice).winning_moves(&1).count(), 2);
}

struct EndlessMoves(u64);

impl ImpartialGame for EndlessMoves {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &n: &u64) -> impl Iterator<Item = u64> {
        (1..).take_while(move |_| n == 0)
    }

    fn play(&self, _: &u64, mv: &u64) -> impl IntoIterator<Item = u64> {
        [1 + mv % self.0]
    }
}

#[test]
fn games_that_never_end_reach_the_memory_limit() {
    let (limits, expected) =
        (Limits::new().with_memory(1 << 22), Err(Error::MemoryLimit { bytes: 1 << 22 }));
    let deep = from_fn(|&n: &u64, options| options.push([n + 1]));
    assert_eq!(Solver::new(deep).with_limits(limits.clone()).grundy(&0), expected);
    let longest = std::cell::Cell::new(0);
    let growing = from_fn(|word: &Vec<u64>, options| {
        longest.set(word.len());
        options.push([[&word[..], &[1]].concat()]);
    });
    assert_eq!(Solver::new(growing).with_limits(limits.clone()).grundy(&vec![]), expected);
    assert!(longest.get() * longest.get() * 8 < 1 << 22);
    for distinct in [1, u64::MAX] {
        assert_eq!(
            Solver::new(EndlessMoves(distinct)).with_limits(limits.clone()).grundy(&0),
            expected
        );
    }
}

#[test]
fn progress_can_cancel() {
    let limits = Limits::new().with_progress(|steps| {
        if steps > 10_000 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let endless = from_fn(|&n: &u64, options| options.push([n + 1]));
    assert_eq!(Solver::new(endless).with_limits(limits).grundy(&0), Err(Error::Cancelled));
}

#[test]
fn a_panic_in_the_game_leaves_no_false_cycle() {
    let armed = std::cell::Cell::new(true);
    let mut solver = Solver::new(from_fn(|&n: &u32, options| {
        (0..n).rev().take(2).for_each(|to| options.push([to]));
        assert!(n != 5 || !armed.replace(false));
    }));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| solver.grundy(&6))).is_err());
    assert_eq!(solver.grundy(&20), Ok(Nimber::new(2)));
}

/// Take one counter.
fn chain() -> impl ImpartialGame<Position = u32> {
    from_fn(|&n: &u32, options| (0..n).rev().take(1).for_each(|to| options.push([to])))
        .with_dense_index(|&n| n as usize)
}

#[test]
fn the_step_limit_is_exact_and_holds_for_each_query() {
    for steps in [10, 4096] {
        let solver = || Solver::new(chain()).with_limits(Limits::new().with_steps(steps));
        let last = steps as u32 - 1;
        assert_eq!(solver().grundy(&(last + 1)), Err(Error::StepLimit { steps }));
        let mut solver = solver();
        assert_eq!(solver.grundy(&last), Ok(Nimber::new(1)));
        assert_eq!(solver.grundy(&(2 * last + 1)), Ok(Nimber::new(1)));
    }
}

#[test]
fn progress_that_continues_is_heard_now_and_then() {
    let (sender, heard) = std::sync::mpsc::channel();
    let limits = Limits::new().with_progress(move |steps| {
        sender.send(steps).unwrap();
        ControlFlow::Continue(())
    });
    assert_eq!(Solver::new(chain()).with_limits(limits).grundy(&10_001), Ok(Nimber::new(1)));
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [4096, 8192]);
}

#[test]
fn the_flat_table_counts_two_bytes_a_position_against_the_limit() {
    let bytes = 1 << 16;
    let mut solver = Solver::new(chain()).with_limits(Limits::new().with_memory(bytes));
    let refused = (0..).find(|heap| solver.grundy(heap).is_err()).unwrap() as usize;
    assert!((bytes / 4..bytes / 2 + 16).contains(&refused), "{refused}");
}

/// Take one or two counters, with the options pushed as split already.
struct TakeTwo;

impl ImpartialGame for TakeTwo {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &n: &u32) -> impl Iterator<Item = u32> {
        1..=n.min(2)
    }

    fn play(&self, n: &u32, take: &u32) -> impl IntoIterator<Item = u32> {
        [n - take]
    }

    fn options(&self, n: &u32, options: &mut impl Options<u32>) {
        self.moves(n).for_each(|take| options.push_split([n - take]));
    }
}

#[test]
fn options_that_are_split_already_count() {
    assert_eq!(Solver::new(TakeTwo).grundy(&11), Ok(Nimber::new(2)));
}

#[test]
fn by_default_a_move_is_legal_when_it_is_listed() {
    assert_eq!([0, 1, 2, 3].map(|take| TakeTwo.is_legal(&9, &take)), [false, true, true, false]);
    assert!(matches!(impartial::try_play(&TakeTwo, &1, &2), Err(Error::IllegalMove { .. })));
}
