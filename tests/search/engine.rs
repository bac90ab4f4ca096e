use std::ops::ControlFlow;

use impartial::games::{Cram, Nim};
use impartial::{from_fn, Error, Limits, Nimber, Search, Solver};
use proptest::prelude::*;

use crate::common::listed::{rules, Listed};
use crate::common::{seeded, Naive};

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn search_equals_a_recursive_memo(rules in rules(), dense: bool, threads in 1..3usize, small: bool, wanted in 0..5u128) {
        let game = Listed { rules: &rules, offset: dense.then_some(0) };
        let limits = if small { Limits::new().with_memory(4096) } else { Limits::new() };
        let (mut naive, mut search) = (Naive::new(&game), Search::new(&game).with_limits(limits).with_threads(threads));
        for n in (0..rules.len()).rev().step_by(7) {
            prop_assert_eq!(search.outcome(&n)?.is_loss(), naive.value(&n) == 0);
            prop_assert_eq!(search.moves_to(&n, Nimber::new(wanted)).collect::<Result<Vec<_>, _>>()?, naive.moves_to(&n, wanted));
            prop_assert_eq!(search.grundy(&n)?.get(), naive.value(&n));
            let heaps = [n, n / 2, n / 3, n / 2];
            prop_assert!(search.sum(heaps).winning_moves().eq(Solver::new(&game).sum(heaps).winning_moves()));
        }
    }

    #[test]
    fn a_game_that_never_splits_equals_a_recursive_memo(cuts in prop::collection::vec((1..4096u16, 0..4096u16), 1..14), small: bool) {
        // A move needs some bits, and clears them and perhaps more.
        let game = from_fn(|&mask: &u16, options| {
            for &(need, more) in &cuts {
                let need = need & need.wrapping_neg();
                if mask & need != 0 {
                    options.push([mask & !need & !(more & more >> 1 & more >> 3)]);
                }
            }
        });
        let limits = if small { Limits::new().with_memory(2048) } else { Limits::new() };
        let mut naive = Naive::new(&game);
        let mut search = Search::new(&game).with_limits(limits);
        for mask in [4095, 2047, 4094, 1234] {
            prop_assert_eq!(search.outcome(&mask)?.is_loss(), naive.value(&mask) == 0);
            prop_assert_eq!(search.winning_move(&mask)?, naive.moves_to(&mask, 0).first().cloned());
        }
        prop_assert_eq!(search.grundy(&4095)?.get(), naive.value(&4095));
    }

    #[test]
    fn answers_are_right_after_a_limit(rules in rules(), steps in 0..40u64) {
        let (game, top) = (Listed { rules: &rules, offset: None }, rules.len() - 1);
        let mut search = Search::new(&game).with_limits(Limits::new().with_steps(steps));
        let expected = Nimber::new(Naive::new(&game).value(&top));
        let limited = search.grundy(&top);
        prop_assert!(limited == Ok(expected) || limited == Err(Error::StepLimit { steps }), "{:?}", limited);
        prop_assert_eq!(search.with_limits(Limits::new()).grundy(&top)?, expected);
    }
}

#[test]
fn large_values_and_huge_closed_forms_work() {
    let nim = from_fn(|&n: &u32, options| (0..n).for_each(|to| options.push([to])));
    assert_eq!(Search::new(&nim).grundy(&300), Ok(Nimber::new(300)));
    assert!(Search::new(&nim).sum([200, 100, 172]).outcome().unwrap().is_loss());
    let board = Cram::new(3, 6).unwrap();
    let mut search = Search::new((Nim::<u128>::new(), &board));
    assert_eq!(
        search.winning_move(&(u128::MAX, board.start()).into()).unwrap().unwrap().to_string(),
        format!("game 1: take {}", u128::MAX - 4)
    );
}

#[test]
fn an_outcome_costs_less_than_a_value_and_both_less_than_the_solver() {
    let board = Cram::new(4, 7).unwrap();
    let (mut outcome, mut value, mut solver) =
        (Search::new(&board), Search::new(&board), Solver::new(&board));
    assert!(outcome.outcome(&board.start()).unwrap().is_win());
    assert_eq!(value.grundy(&board.start()), solver.grundy(&board.start()));
    assert!(10 * outcome.steps() < value.steps() && 2 * value.steps() < solver.steps());
}

#[test]
fn a_deep_game_needs_no_stack() {
    let chain = || {
        Search::new(from_fn(|&n: &u32, options| {
            (0..n).rev().take(1).for_each(|to| options.push([to]))
        }))
        .grundy(&1_000_001)
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(128 << 10).spawn(chain).unwrap().join().unwrap(),
        Ok(Nimber::new(1))
    );
}

#[test]
fn cycles_endless_games_and_cancelling_are_errors() {
    for threads in [1, 2] {
        let game = from_fn(|&n: &u64, options| options.push([if n == 3 { 1 } else { n + 1 }]));
        let mut search =
            Search::new(game).with_threads(threads).with_limits(Limits::new().with_memory(1 << 22));
        assert_eq!(
            (search.grundy(&0), search.cycle()),
            (Err(Error::Cycle { length: 3 }), &[1, 2, 3][..])
        );
        assert_eq!(search.grundy(&4), Err(Error::MemoryLimit { bytes: 1 << 22 }));
        let mut search =
            search.with_limits(Limits::new().with_progress(|_| ControlFlow::Break(())));
        assert_eq!(search.outcome(&4), Err(Error::Cancelled));
    }
}

#[test]
fn a_panicking_thread_stops_its_team() {
    let caller = std::thread::current().id();
    // The calling thread has an endless game, so only the panic can end its work.
    let game = from_fn(|&n: &u64, options| {
        assert_eq!(std::thread::current().id(), caller);
        std::thread::yield_now();
        options.push([n + 1]);
    });
    let steps = std::sync::Arc::new(std::sync::atomic::AtomicU64::new(0));
    let seen = steps.clone();
    let limits = Limits::new().with_steps(2_000_000).with_progress(move |steps| {
        seen.store(steps, std::sync::atomic::Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    let mut search = Search::new(game).with_threads(2).with_limits(limits);
    let query = std::panic::AssertUnwindSafe(|| search.outcome(&0));
    assert!(std::panic::catch_unwind(query).is_err());
    assert!(steps.load(std::sync::atomic::Ordering::Relaxed) < 1_900_000);
}
