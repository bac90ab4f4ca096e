//! What holds for every engine and every kind of sum.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use impartial::games::coins::{
    CoinRule, CoinTurning, MockTurtles, Ruler, Tartan, Turn, TurnUpTo, Turnips,
};
use impartial::games::{
    BoundedNim, Cram, Euclid, FibonacciNim, Kayles, LaskersNim, MooresNim, Nim, Wythoff,
};
use impartial::heap::HeapTable;
use impartial::misere::{MisereSolver, MixedMisereSum, Quotient};
use impartial::sum::{MixedSum, OneOf2};
use impartial::{from_fn, Error, ImpartialGame, Limits, Nimber, Search, Solver};

use crate::common::Naive;

const HUGE: u64 = 10u64.pow(18);

/// Limits that end a long query, each with the error that it gives.
fn stoppers() -> [(Limits, Error); 2] {
    [
        (Limits::new().with_steps(1000), Error::StepLimit { steps: 1000 }),
        (Limits::new().with_progress(|_| ControlFlow::Break(())), Error::Cancelled),
    ]
}

#[test]
fn counting_the_moves_of_a_huge_row_obeys_the_limits() {
    for (limits, error) in stoppers() {
        let row = 1 << 50;
        let mut solver = Solver::new(Kayles::<u64>::new()).with_limits(limits.clone());
        assert_eq!(solver.count_winning_moves(&row), Err(error.clone()));
        assert_eq!(solver.sum([row]).count_winning_moves(), Err(error.clone()));
        let mut search = Search::new(Kayles::<u64>::new()).with_limits(limits.clone());
        assert_eq!(search.count_winning_moves(&row), Err(error.clone()));

        let mut mixed = MixedSum::new();
        mixed.push(Solver::new(Kayles::<u64>::new()), [row, 3]);
        mixed.set_limits(limits.clone());
        assert_eq!(mixed.count_winning_moves(), Err(error.clone()));

        let mut table = HeapTable::new("0.77".parse().unwrap());
        let _ = table.find_period(1000).unwrap();
        table.set_limits(limits.clone());
        assert_eq!(table.count_winning_moves(&row.into()), Err(error.clone()));

        let mut quotient = Quotient::new("0.77".parse().unwrap());
        quotient.extend_to(200).unwrap();
        quotient.set_limits(limits);
        assert_eq!(quotient.count_winning_moves(&[row.into()]), Err(error));
    }
}

/// Nim with the winning move last among its options.
fn wide_nim() -> impl ImpartialGame<Position = u64, Move = impartial::Parts<u64>> {
    let game = from_fn(|&heap: &u64, options| {
        for to in (0..heap).rev() {
            options.push([to]);
            if options.is_full() {
                break;
            }
        }
    });
    game.with_known_value(|&heap| Some(heap.into()))
}

#[test]
fn a_game_with_only_a_known_value_obeys_the_limits() {
    for (limits, error) in stoppers() {
        let mut solver = Solver::new(wide_nim()).with_limits(limits.clone());
        assert_eq!(solver.winning_move(&HUGE), Err(error.clone()));
        assert_eq!(Search::new(wide_nim()).with_limits(limits).winning_move(&HUGE), Err(error));
    }
}

#[test]
fn the_move_list_of_a_closure_stays_within_the_memory_limit() {
    let bytes = 1 << 22;
    let limits = Limits::new().with_memory(bytes);
    let refusal = Err(Error::MemoryLimit { bytes });
    assert_eq!(Solver::new(wide_nim()).with_limits(limits.clone()).winning_move(&HUGE), refusal);
    assert_eq!(MisereSolver::new(wide_nim()).with_limits(limits).winning_move(&HUGE), refusal);
}

#[test]
fn a_wide_game_is_heard_from_after_a_few_positions() {
    let game = from_fn(|&heap: &u32, options| {
        if heap > 0 {
            (0..100_000).for_each(|_| options.push([heap - 1]));
        }
    });
    let [_, (limits, cancelled)] = stoppers();
    assert_eq!(Solver::new(&game).with_limits(limits.clone()).grundy(&5), Err(cancelled.clone()));
    assert_eq!(Search::new(&game).with_limits(limits.clone()).grundy(&5), Err(cancelled.clone()));
    assert_eq!(MisereSolver::new(&game).with_limits(limits).value(&5), Err(cancelled));
}

/// Checks that every engine and sum finds a winning move with no step at all.
#[track_caller]
fn wins_by_closed_form<G>(game: G, position: G::Position)
where
    G: ImpartialGame + Clone + Send + 'static,
    G::Position: Debug + Send,
    G::Move: Debug + PartialEq + Send + Sync,
{
    let limits = Limits::new().with_steps(0);
    let mut solver = Solver::new(game.clone()).with_limits(limits.clone());
    let best = solver.winning_move(&position).unwrap().expect("the position is won");
    assert!(game.is_legal(&position, &best));
    let left: Vec<_> = game.play(&position, &best).into_iter().collect();
    assert!(solver.sum(left).outcome().unwrap().is_loss());

    let mut search = Search::new(game.clone()).with_limits(limits.clone());
    assert_eq!(search.winning_move(&position).unwrap().as_ref(), Some(&best));
    assert_eq!(solver.sum([position.clone()]).winning_move().unwrap().unwrap().mv, best);
    assert_eq!(search.sum([position.clone()]).winning_move().unwrap().unwrap().mv, best);

    let mut mixed = MixedSum::new();
    mixed.push(Solver::new(Nim::<u8>::new()), [3, 3]);
    mixed.push(solver, [position.clone()]);
    assert!(mixed.outcome().unwrap().is_win());
    let found = mixed.winning_move().unwrap().unwrap();
    mixed.play(&found).unwrap();
    assert!(mixed.outcome().unwrap().is_loss());

    let mut pair = Solver::new((Nim::<u8>::new(), game)).with_limits(limits);
    assert_eq!(pair.winning_move(&(0, position).into()), Ok(Some(OneOf2::Second(best))));
}

#[test]
fn closed_forms_reach_full_range_through_every_engine() {
    wins_by_closed_form(Wythoff::new(), (HUGE, HUGE + 12345));
    wins_by_closed_form(FibonacciNim::<u64>::new(), (HUGE, HUGE - 1));
    wins_by_closed_form(MooresNim::<u64>::new(2).unwrap(), vec![HUGE, HUGE / 3, 77, HUGE / 7]);
    wins_by_closed_form(CoinTurning::new(MockTurtles), BTreeSet::from([5, HUGE]));
    wins_by_closed_form(CoinTurning::new(Turnips), BTreeSet::from([HUGE + 2]));
    wins_by_closed_form(CoinTurning::new(Ruler), BTreeSet::from([HUGE]));
    wins_by_closed_form(Tartan::new(Ruler, MockTurtles), BTreeSet::from([(4, HUGE)]));
}

#[test]
fn a_turn_too_long_to_play_is_still_found() {
    let heads = BTreeSet::from([1 << 59, 1 << 60]);
    let game = CoinTurning::new(Ruler);
    let turn = Solver::new(game).winning_move(&heads).unwrap().unwrap();
    assert!(game.is_legal(&heads, &turn));
    assert!(matches!(impartial::try_play(&game, &heads, &turn), Err(Error::TooLarge { .. })));
}

#[test]
fn a_coin_rule_allows_exactly_the_turns_that_it_lists() {
    fn check(rule: impl CoinRule) {
        for coins in 1..1u32 << 9 {
            let turn = Turn::new((1..=9).filter(|coin| coins >> (coin - 1) & 1 == 1));
            let highest = turn.coins().next_back().unwrap();
            assert_eq!(rule.allows(highest, &turn), rule.turns(highest).any(|legal| legal == turn));
        }
    }
    check(Ruler);
    check(MockTurtles);
    check(Turnips);
    check(TurnUpTo::new(4, 9).unwrap());
    check(impartial::games::coins::Grunt::new(9).unwrap());
}

#[test]
fn winning_moves_without_a_solver_equal_brute_force() {
    let bounded = BoundedNim::from_amounts(2..=5u64).unwrap();
    let mut by_kayles = Naive::new(Kayles::<u64>::new());
    let mut by_lasker = Naive::new(LaskersNim::new());
    let mut by_euclid = Naive::new(Euclid::<u64>::new());
    for n in 0..100 {
        assert_eq!(Vec::from_iter(Kayles::winning_moves(n)), by_kayles.moves_to(&n, 0));
        assert_eq!(Vec::from_iter(LaskersNim::winning_moves(n)), by_lasker.moves_to(&n, 0));
        assert_eq!(Vec::from_iter(bounded.winning_moves(n)), Naive::new(bounded).moves_to(&n, 0));
        for pair in (0..30).map(|other| (n, other)) {
            assert_eq!(Vec::from_iter(Euclid::winning_moves(pair)), by_euclid.moves_to(&pair, 0));
        }
    }
    assert!(Kayles::winning_move(u128::MAX).is_some());
    assert!(LaskersNim::winning_move(u64::MAX).is_some());
    assert!(Euclid::winning_move((u128::MAX, 7)).is_some());
    assert!(bounded.winning_move(HUGE + 2).is_some());
}

#[test]
fn a_sum_reaches_its_engine() {
    let mut solver =
        Solver::new(from_fn(|&n: &u32, options| (0..n).for_each(|to| options.push([to]))));
    let mut sum = solver.sum([50, 3]);
    sum.set_limits(Limits::new().with_steps(10));
    assert_eq!(sum.grundy(), Err(Error::StepLimit { steps: 10 }));
    sum.engine_mut().set_limits(Limits::new());
    assert_eq!(sum.grundy(), Ok(Nimber::new(50 ^ 3)));
    assert_eq!([sum.steps(), sum.engine().steps()], [51, 51]);
}

#[test]
fn a_search_in_a_mixed_sum_is_spared_its_value() {
    let board = Cram::new(4, 7).unwrap();
    let steps = |query: fn(&mut MixedSum)| {
        let mut sum = MixedSum::new();
        sum.push(Search::new(&board), [board.start()]);
        sum.push(Solver::new(Nim::<u8>::new()), [1, 1]);
        query(&mut sum);
        sum.steps()
    };
    let for_outcome = steps(|sum| assert!(sum.outcome().unwrap().is_win()));
    let for_value = steps(|sum| assert_eq!(sum.grundy(), Ok(Nimber::new(3))));
    assert!(5 * for_outcome < for_value);
}

/// Nim that counts the calls of its rules.
struct Counted<'a>(&'a AtomicUsize);

impl ImpartialGame for Counted<'_> {
    type Position = u8;
    type Move = u8;

    fn moves(&self, &heap: &u8) -> impl Iterator<Item = u8> {
        self.0.fetch_add(1, Relaxed);
        0..heap
    }

    fn play(&self, _: &u8, &to: &u8) -> impl IntoIterator<Item = u8> {
        [to]
    }

    fn split(&self, heap: u8) -> impl IntoIterator<Item = u8> {
        self.0.fetch_add(1, Relaxed);
        [heap]
    }
}

#[test]
fn playing_out_a_sum_is_linear() {
    const HEAPS: usize = 100_000;
    let calls = AtomicUsize::new(0);
    macro_rules! play_out {
        ($sum:expr) => {{
            let mut turns = 0;
            while let Some(mv) = $sum.winning_move().unwrap().or_else(|| $sum.moves().next()) {
                $sum.play(&mv).unwrap();
                turns += 1;
                assert!(calls.load(Relaxed) < 40 * HEAPS);
            }
            assert_eq!(turns, HEAPS);
            calls.store(0, Relaxed);
        }};
    }
    let heaps = || vec![1; HEAPS];

    let mut solver = Solver::new(Counted(&calls));
    let mut sum = solver.sum(heaps());
    play_out!(sum);

    let mut sum = MixedSum::new();
    sum.push(Solver::new(Counted(&calls)), heaps());
    play_out!(sum);

    let mut solver = MisereSolver::new(Counted(&calls));
    let mut sum = solver.sum(heaps());
    play_out!(sum);

    let mut sum = MixedMisereSum::new();
    sum.push(Counted(&calls), heaps());
    play_out!(sum);
}

#[test]
fn a_mixed_misere_sum_equals_the_solver_on_a_tuple() {
    let mut solver = MisereSolver::new((Kayles::<u8>::new(), Nim::<u8>::new()));
    for row in 0..12 {
        for heap in 0..5 {
            let mut sum = MixedMisereSum::new();
            sum.push(Kayles::<u8>::new(), [row]);
            sum.push(Nim::<u8>::new(), [heap]);
            let position = (row, heap).into();
            assert_eq!(sum.outcome(), solver.outcome(&position));
            assert_eq!(sum.count_winning_moves(), solver.count_winning_moves(&position));
        }
    }
}

#[test]
fn games_with_equal_rules_share_a_quotient() {
    let code: impartial::heap::HeapGame = "0.77".parse().unwrap();
    let mut quotient = Quotient::new(code.clone());
    quotient.extend_to(200).unwrap();
    for row in 200..215 {
        let mut sum = MixedMisereSum::new();
        sum.push(Kayles::<u32>::new(), [row]);
        sum.push(code.clone(), [5]);
        assert_eq!(sum.outcome(), quotient.outcome(&[row.into(), 5]));
        if let Some(best) = sum.winning_move().unwrap() {
            sum.play(&best).unwrap();
            assert!(sum.outcome().unwrap().is_loss());
        }
    }
}
