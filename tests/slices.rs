//! Thinking in slices: a query that a step limit stops goes on when it is asked again.

use std::collections::HashSet;

use impartial::games::{BoundedNim, Kayles};
use impartial::heap::{HeapTable, Row};
use impartial::misere::{GameQuotient, MisereSolver, MixedMisereSum, Quotient};
use impartial::sum::{Engine, MixedSum, Playable};
use impartial::{from_fn, BoxedGame, Error, Limits, Opponent, Solver};

fn slice(steps: u64) -> Limits {
    Limits::new().with_steps(steps)
}

/// The answer of a query that is stopped at least once, and needs fewer than `most` slices.
#[track_caller]
fn in_slices<T>(most: usize, mut query: impl FnMut() -> Result<T, Error>) -> T {
    for slices in 0..most {
        match query() {
            Err(Error::StepLimit { .. }) => {}
            answer => {
                assert!(slices > 0, "it was never stopped");
                return answer.unwrap();
            }
        }
    }
    panic!("no answer in {most} slices");
}

/// It has no closed form, and its moves come in the order of the amounts.
fn take_up_to(most: u32) -> BoxedGame<u32> {
    BoxedGame::new(from_fn(move |&heap: &u32, options| {
        for take in 1..=heap.min(most) {
            options.push([heap - take]);
            if options.is_full() {
                break;
            }
        }
    }))
}

#[test]
fn a_winning_move_that_comes_last_is_found_in_slices() {
    fn last_wins(mut engine: impl Engine<Game = BoxedGame<u32>>, left: u32) {
        engine.set_limits(slice(1000));
        assert_eq!(in_slices(30, || engine.winning_move(&5999)), Some([left].into()));
        assert_eq!(in_slices(30, || engine.count_winning_moves(&5999)), 1);
        // A bookmark belongs to its own position.
        assert!(engine.winning_move(&5999).is_err());
        assert_eq!(engine.winning_move(&10), Ok(Some([left].into())));
    }
    last_wins(Solver::new(take_up_to(6000)), 0);
    last_wins(MisereSolver::new(take_up_to(6000)), 1);
}

#[test]
fn a_sum_keeps_its_place_until_a_move_is_played() -> Result<(), Error> {
    let mut solver = Solver::new(take_up_to(6000)).with_limits(slice(1000));
    let mut sum = solver.sum([2047, 2047, 2047, 2047, 4096]);
    let best = in_slices(30, || sum.winning_move()).unwrap();
    assert_eq!((best.summand, best.mv), (4, [0].into()));
    assert_eq!(in_slices(30, || sum.count_winning_moves()), 1);
    let to_one = sum.moves().find(|mv| mv.summand == 4 && mv.mv == [1].into()).unwrap();
    sum.play(&to_one)?;
    assert_eq!(in_slices(30, || sum.count_winning_moves()), 5);

    let mut mixed = MixedSum::new();
    for heaps in [vec![2047; 4], vec![2047; 4], vec![5000]] {
        mixed.push(Solver::new(take_up_to(6000)).with_limits(slice(1000)), heaps);
    }
    assert_eq!(in_slices(40, || mixed.winning_move()).unwrap().term(), 2);
    Ok(())
}

#[test]
fn quotients_are_found_in_slices() -> Result<(), Error> {
    let kayles_sum = || {
        let mut sum = MixedMisereSum::new();
        sum.push(Kayles::<u32>::new(), [1000, 27]);
        sum
    };
    let mut sum = kayles_sum();
    sum.set_limits(slice(1000));
    assert_eq!(in_slices(100, || sum.winning_move()), kayles_sum().winning_move()?);

    // One verification takes far more steps than this.
    let mut kayles = Quotient::new("0.77".parse()?).with_limits(slice(3));
    in_slices(10_000, || kayles.extend_to(200));
    assert_eq!((kayles.order(), kayles.last_heap()), (40, u128::MAX));

    for (steps, most) in [(1000, 15), (1, 11_000)] {
        let mut quotient = GameQuotient::new(take_up_to(3)).with_limits(slice(steps));
        in_slices(most, || quotient.extend_to([5000]));
        assert_eq!(quotient.solved().lost_positions(4992..=5000)?, [4993, 4997]);
    }

    let mut solver = MisereSolver::new(Kayles::<u32>::new()).with_limits(slice(20));
    in_slices(1000, || solver.solve_all([12]));
    solver.solved().sum([5, 3, 1]).value().map(drop)
}

#[test]
fn an_opponent_rolls_its_dice_once_for_a_move() {
    let plays_its_best = |&seed: &u64| {
        let mut solver = Solver::new(take_up_to(20)).with_limits(slice(10));
        let mut sum = solver.sum([300]);
        let mut opponent = Opponent::new().with_strength(90).with_seed(seed);
        let chosen = std::iter::repeat_with(|| opponent.choose(&mut sum)).find_map(Result::ok);
        chosen.flatten().unwrap().mv == [294].into()
    };
    let games = (0..200).filter(plays_its_best).count();
    assert!((168..=192).contains(&games), "{games}");
}

#[test]
fn a_random_move_may_be_any_move() -> Result<(), Error> {
    fn chosen<S: Playable>(mut game: S) -> usize
    where
        S::Move: std::fmt::Debug,
    {
        let mut opponent = Opponent::new().with_strength(0);
        let moves = (0..4000).map(|_| format!("{:?}", opponent.choose(&mut game)));
        HashSet::<String>::from_iter(moves).len()
    }
    assert_eq!(chosen(Solver::new(Kayles::<u32>::new()).sum([129])), 257);
    assert_eq!(chosen(Row::new(HeapTable::new("0.77".parse()?), [true; 129])?), 257);
    let mut mixed = MixedSum::new();
    mixed.push(Solver::new(Kayles::<u32>::new()), [0, 70]);
    mixed.push(Solver::new(Kayles::<u32>::new()), [70, 0]);
    assert_eq!(chosen(mixed), 2 * 139);
    Ok(())
}

#[test]
fn the_best_move_so_far_costs_no_step_and_no_progress() -> Result<(), Error> {
    let mut solver = Solver::new(take_up_to(3)).with_limits(slice(1000));
    let mut sum = solver.sum([20_002]);
    let mut opponent = Opponent::new();
    let best = in_slices(25, || {
        let steps = sum.steps();
        assert!(opponent.best_so_far(&mut sum).is_some());
        assert_eq!(sum.steps(), steps);
        opponent.choose(&mut sum)
    });
    assert_eq!(opponent.best_so_far(&mut sum), best);

    // Only one option is unsolved, and the others are known to lose.
    let mut solver = Solver::new(take_up_to(3));
    solver.grundy(&99)?;
    let mut sum = solver.sum([101]);
    assert_eq!(opponent.best_so_far(&mut sum).unwrap().mv, [100].into());
    assert_eq!(opponent.best_so_far(&mut solver.sum([0])), None);

    let mut mixed = MixedMisereSum::new();
    mixed.push(BoundedNim::new(3u32)?, [1002]);
    assert!(opponent.best_so_far(&mut mixed).is_some() && mixed.steps() == 0);
    let best = mixed.winning_move()?;
    assert_eq!(opponent.best_so_far(&mut mixed), best);
    Ok(())
}

/// At these sizes, quadratic time would be many minutes.
#[test]
fn long_games_take_work_in_proportion() -> Result<(), Error> {
    let mut quotient = GameQuotient::new(take_up_to(2));
    quotient.extend_to([100_000])?;
    assert_eq!(quotient.order(), 6);
    assert!(quotient.steps() < 2 * 100_000 + 100, "{}", quotient.steps());

    let mut kayles = Solver::new(Kayles::<u32>::new());
    let winning = |hint: Result<(_, impartial::Outcome), Error>| {
        hint.map(|(_, outcome)| u64::from(outcome.is_win()))
    };
    let mut rows = kayles.sum(vec![3; 500_001]);
    assert_eq!(rows.hints().map(winning).sum::<Result<u64, _>>(), Ok(500_001));

    let mut row = Row::new(HeapTable::new("0.77".parse()?), vec![true; 300_000])?;
    let wins = row.hints().filter(|hint| hint.as_ref().unwrap().1.is_win()).count();
    assert_eq!(kayles.count_winning_moves(&300_000), Ok(wins as u64));
    Ok(())
}

#[test]
fn a_period_that_is_proved_between_two_slices_loses_no_move() -> Result<(), Error> {
    let mut table = HeapTable::new("0.127".parse()?);
    table.extend_to(150_000)?;
    assert_eq!(table.period(), None);
    let heap = (149_000..).find(|&heap| table.get(heap).unwrap().get() != 0).unwrap();
    let expected = table.clone().count_winning_moves(&heap)?;
    table.set_limits(slice(100_000));
    assert!(table.count_winning_moves(&heap).is_err());
    table.set_limits(Limits::new());
    assert!(table.find_period(150_000)?.proved().is_some());
    assert_eq!(table.count_winning_moves(&heap), Ok(expected));
    Ok(())
}

#[test]
fn a_fill_that_was_given_up_does_not_burden_the_next() -> Result<(), Error> {
    let mut solver = MisereSolver::new(Kayles::<u32>::new()).with_limits(slice(5000));
    assert!(solver.solve_all([200]).is_err() && solver.remoteness(&200).is_err());
    solver.solve_all([8])
}
