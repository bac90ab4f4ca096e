//! How often the solver calls the rules, where it stops, and what it needs of the thread's stack.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use impartial::misere::MisereSolver;
use impartial::sum::MixedSum;
use impartial::{from_fn, Error, ImpartialGame, Limits, Nimber, Parts, Solver};

/// A subtraction game that counts the calls of its rules. It holds the counter while it pushes, so
/// it fails if it is called while it runs.
fn counted<'a>(
    takes: &'a [u32],
    calls: &'a RefCell<u32>,
) -> impl ImpartialGame<Position = u32, Move = Parts<u32>> + 'a {
    from_fn(move |&heap: &u32, options| {
        let mut calls = calls.borrow_mut();
        *calls += 1;
        takes.iter().filter_map(|&take| heap.checked_sub(take)).for_each(|to| options.push([to]));
    })
}

#[test]
fn most_positions_get_one_pass_in_whatever_order_the_moves_come() {
    for takes in [[1, 3, 4, 9], [9, 4, 3, 1]] {
        let calls = RefCell::new(0);
        let mut solver = Solver::new(counted(&takes, &calls));
        solver.grundy(&100_000).unwrap();
        assert!(calls.take() < 115_000);
        for heap in 100_001..=101_000 {
            solver.grundy(&heap).unwrap();
        }
        assert_eq!(calls.take(), 1000);
    }
}

#[test]
fn many_outcomes_take_no_more_passes_than_their_values() {
    let takes: Vec<u32> = (1..60).map(|root| root * root).collect();
    for heaps in [Vec::from_iter(0..4000), Vec::from_iter((0..4000).rev())] {
        let calls = RefCell::new(0);
        let mut solver = Solver::new(counted(&takes, &calls));
        let values: Vec<_> =
            heaps.iter().map(|heap| solver.grundy(heap).unwrap().outcome()).collect();
        let for_values = calls.take();
        let mut solver = Solver::new(counted(&takes, &calls));
        assert!(heaps.iter().map(|heap| solver.outcome(heap).unwrap()).eq(values));
        // A few positions get a second pass, and how many depends on the size of a stack frame.
        assert!(calls.take() <= for_values + for_values / 10);
    }
}

#[test]
fn a_wide_position_above_many_deep_ones_gets_few_passes() {
    let passes = Cell::new(0);
    // The top chooses one of 300 chains. Only the middle one is lost.
    let game = from_fn(|&(chain, left): &(u32, u32), options| match (chain, left) {
        (0, _) => {
            passes.set(passes.get() + 1);
            (1..=300).for_each(|chain| options.push([(chain, 1001 - u32::from(chain == 150))]));
        }
        (_, 0) => {}
        _ => options.push([(chain, left - 1)]),
    });
    assert_eq!(Solver::new(&game).grundy(&(0, 0)), Ok(Nimber::new(2)));
    assert!(passes.take() < 8);
    let mut solver = Solver::new(&game);
    assert!(solver.outcome(&(0, 0)).unwrap().is_win());
    assert!(passes.take() < 8 && solver.steps() < 160_000, "{} steps", solver.steps());
}

#[test]
fn memory_does_not_grow_with_the_moves_of_a_deep_line() {
    let game = from_fn(|&heap: &u64, options| {
        (0..heap.min(1) * 70_000).for_each(|_| options.push([heap - 1]));
    });
    let mut solver = Solver::new(game).with_limits(Limits::new().with_memory(4 << 20));
    assert_eq!(solver.grundy(&41), Ok(Nimber::new(1)));
}

#[test]
fn large_positions_and_rules_need_little_stack_at_any_depth() {
    let solve = || {
        let game = from_fn(|position: &[u32; 500], options| {
            let scratch = std::hint::black_box([position[0]; 5000]);
            for take in 1..=scratch[4999].min(2) {
                options.push([[position[0] - take; 500]]);
            }
        });
        let start = [3001; 500];
        let outcome = MisereSolver::new(&game).outcome(&start).unwrap();
        (Solver::new(&game).grundy(&start), Solver::new(&game).outcome(&start), outcome)
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(solve).unwrap();
    let (value, outcome, misere) = thread.join().unwrap();
    assert_eq!(value, Ok(Nimber::new(1)));
    assert!(outcome.unwrap().is_win() && misere.is_loss());
}

/// The numbers that are left, and the last one that was taken.
type Garden = (u32, u32);

/// Juniper Green: take an unused divisor or multiple of the last number. The first must be even.
fn juniper_moves((left, last): Garden) -> impl Iterator<Item = Garden> {
    let fits = move |n: &u32| if last == 0 { n % 2 == 0 } else { n % last == 0 || last % n == 0 };
    (1..=30).filter(move |n| left >> n & 1 == 1).filter(fits).map(move |n| (left ^ 1 << n, n))
}

fn juniper_wins(position: Garden, is_misere: bool, memo: &mut HashMap<Garden, bool>) -> bool {
    if let Some(&wins) = memo.get(&position) {
        return wins;
    }
    let wins = is_misere && juniper_moves(position).next().is_none()
        || juniper_moves(position).any(|next| !juniper_wins(next, is_misere, memo));
    memo.insert(position, wins);
    wins
}

#[test]
fn who_wins_costs_about_the_positions_of_a_recursion_that_stops_early() -> Result<(), Error> {
    let game = from_fn(|&at: &Garden, options| juniper_moves(at).for_each(|to| options.push([to])));
    let start = (u32::MAX >> 1, 0);
    let [(normal, limits), (misere, misere_limits)] = [false, true].map(|is_misere| {
        let mut memo = HashMap::new();
        let wins = juniper_wins(start, is_misere, &mut memo);
        (wins, Limits::new().with_steps(2 * memo.len() as u64))
    });
    let solver = || Solver::new(&game).with_limits(limits.clone());
    assert!(solver().grundy(&start).is_err());
    assert_eq!(solver().outcome(&start)?.is_win(), normal);
    assert_eq!(solver().winning_move(&start)?.is_some(), normal);
    assert_eq!(solver().sum([start]).winning_move()?.is_some(), normal);
    let mut mixed = MixedSum::new();
    mixed.push(solver(), [start]);
    assert_eq!(mixed.outcome()?.is_win(), normal);

    let solver = || MisereSolver::new(&game).with_limits(misere_limits.clone());
    assert!(solver().value(&start).is_err());
    assert_eq!(solver().outcome(&start)?.is_win(), misere);
    assert_eq!(solver().winning_move(&start)?.is_some(), misere);
    assert_eq!(solver().sum([start]).winning_move()?.is_some(), misere);
    Ok(())
}

#[test]
fn no_option_is_searched_after_a_lost_one() {
    // The first move ends the game, and the second leads to play that never ends.
    let game = from_fn(|word: &String, options| match word.as_str() {
        "end" => {}
        "start" => ["end", "a"].into_iter().for_each(|next| options.push([next.to_owned()])),
        _ => options.push([format!("{word}a")]),
    });
    let mut solver = Solver::new(game).with_limits(Limits::new().with_steps(100));
    assert!(solver.outcome(&"start".to_owned()).unwrap().is_win());
    assert_eq!(solver.steps(), 2);
}

#[test]
fn a_move_to_two_copies_of_a_cycle_is_not_called_winning() {
    // Position 2 is won by its move to nothing. Position 1 only loops.
    let game = from_fn(|&n: &u8, options| match n {
        2 => [&[][..], &[1, 1]].iter().for_each(|parts| options.push_parts(parts.iter().copied())),
        _ => options.push([1]),
    });
    let moves: Vec<_> = Solver::new(game).winning_moves(&2).collect();
    assert_eq!(moves, [Ok([].into()), Err(Error::Cycle { length: 1 })]);
}

#[test]
fn a_view_can_play_out_a_game_whose_outcome_alone_was_asked_for() -> Result<(), Error> {
    let calls = RefCell::new(0);
    let game = counted(&[1, 3, 4], &calls);
    let mut solver = Solver::new(&game);
    let mut misere = MisereSolver::new(&game);
    assert!(solver.outcome(&1000)?.is_win() && misere.outcome(&1000)?.is_win());
    assert_eq!(solver.solved().grundy(&1000), Err(Error::Unsolved));
    let mut heap = solver.solved().sum([1000]);
    let mut misere_heap = misere.solved_sum([1000]);
    while let Some(best) = heap.winning_move()? {
        heap.play(&best)?;
        let reply = heap.moves().next();
        reply.map(|reply| heap.play(&reply)).transpose()?;
    }
    while let Some(best) = misere_heap.winning_move()? {
        misere_heap.play(&best)?;
        let reply = misere_heap.moves().next().expect("the loser makes the last move");
        misere_heap.play(&reply)?;
    }
    assert_eq!([heap.positions(), misere_heap.positions()], [[0], [0]]);
    Ok(())
}
