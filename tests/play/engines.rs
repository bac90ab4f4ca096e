//! One piece of code serves every engine, in both conventions.

use std::sync::Arc;

use impartial::games::{BoundedNim, Kayles, MisereHeaps, MisereNim, MisereNimMove, Nim, Wythoff};
use impartial::heap::{HeapGame, HeapTable};
use impartial::misere::{Forms, GameQuotient, MisereSolver, MixedMisereSum};
use impartial::sum::{BoxedSum, Engine, MixedSum, Playable, Solved, Sum, SumMove};
use impartial::{
    from_fn, Error, HeapView, ImpartialGame, Limits, Opponent, Printout, Search, Solver,
};
use proptest::prelude::*;

use super::minimax::{small_games, small_sums, Minimax, Small, POSITIONS};
use crate::common::seeded;

fn equals_minimax(mut engine: impl Engine<Game = Small>, minimax: &mut Minimax) {
    let game = engine.game().clone();
    for position in 0..POSITIONS {
        let wins = |&mv: &usize| !minimax.wins(&game.0[position][mv]);
        let expected: Vec<usize> = game.moves(&position).filter(wins).collect();
        assert_eq!(engine.winning_move(&position), Ok(expected.first().copied()));
        assert_eq!(engine.count_winning_moves(&position), Ok(expected.len() as u64));
        assert_eq!(engine.winning_moves(&position).collect::<Result<_, _>>(), Ok(expected));
    }
    let lost = (0..POSITIONS).filter(|&position| !minimax.wins(&[position])).collect();
    assert_eq!(engine.lost_positions(0..POSITIONS), Ok(lost));
    assert!(engine.check_guess(0..POSITIONS, |&position| minimax.wins(&[position])).is_ok());
    let wrong =
        engine.check_guess(0..POSITIONS, |&position| minimax.wins(&[position]) ^ (position == 4));
    assert_eq!(wrong.unwrap_err().position, 4);
}

/// Plays at random for a while with no query, and then asks before each move is taken back.
fn asks_on_the_way_back(mut sum: Sum<impl Engine<Game = Small>>, minimax: &mut Minimax) {
    let mut player = Opponent::new().with_strength(0);
    let mut history = Vec::new();
    while let Some(mv) = player.choose(&mut sum).unwrap() {
        history.push(sum.play_undoably(&mv).unwrap());
    }
    while let Some(undo) = history.pop() {
        sum.undo(undo).unwrap();
        assert_eq!(sum.count_winning_moves(), Ok(minimax.winning_moves(sum.positions()) as u64));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_engine_equals_minimax_through_the_trait(game in small_games(), start in small_sums()) {
        let normal = &mut Minimax::new(&game, false);
        let mut solver = Solver::new(game.clone());
        equals_minimax(&mut solver, normal);
        equals_minimax(Search::new(game.clone()), normal);
        (0..POSITIONS).try_for_each(|position| solver.grundy(&position).map(drop))?;
        equals_minimax(Solved::new(Arc::new(solver)), normal);

        let misere = &mut Minimax::new(&game, true);
        equals_minimax(MisereSolver::new(game.clone()), misere);
        asks_on_the_way_back(Sum::new(MisereSolver::new(game.clone()), start.clone()), misere);
        let quotient = GameQuotient::new(game.clone()).with_order_limit(100);
        if quotient.clone().extend_to(0..POSITIONS).is_ok() {
            equals_minimax(quotient.clone(), misere);
            // The quotient grows at each undo, and numbers its elements anew.
            asks_on_the_way_back(Sum::new(quotient, [start, vec![0; 12]].concat()), misere);
        }
    }

    #[test]
    fn misere_nim_by_its_rule_equals_its_forms(heaps in prop::collection::vec(0..6u8, 0..4)) {
        let mut by_rule = MisereSolver::new(Nim::<u8>::new());
        let mut by_forms = MisereSolver::new(from_fn(|&heap: &u8, options| {
            (0..heap).for_each(|rest| options.push([rest]));
        }));
        prop_assert_eq!(by_rule.sum(heaps.clone()).value(), by_forms.sum(heaps.clone()).value());
        prop_assert_eq!(by_rule.sum(heaps.clone()).count_winning_moves(), by_forms.sum(heaps.clone()).count_winning_moves());
        for heap in heaps {
            prop_assert_eq!(by_rule.genus(&heap), by_forms.genus(&heap));
        }
        prop_assert_eq!(by_rule.steps(), 0);
    }
}

#[test]
fn values_can_be_guessed_and_printed_in_misere_play_and_from_a_heap_table() -> Result<(), Error> {
    let mut misere = MisereSolver::new(BoundedNim::new(3u32)?);
    assert!(misere.check_guess(0..50, |&heap| [1u8, 0, 2, 3][heap as usize % 4]).is_ok());
    let wrong = misere.check_guess(0..50, |&heap| heap % 4).unwrap_err();
    assert_eq!(wrong.to_string(), "at 0, the guess gives 0, but the solver gives 1");
    let grid = Printout::from_ranges([0], 0..4u32, |_, heap| misere.value(&heap))?;
    assert!(grid.to_string().ends_with("0 | 1 0 2 3\n"), "{grid}");

    let mut table = HeapTable::new(HeapGame::subtraction(1..=3)?);
    assert!(table.check_guess(0..50, |&heap| heap % 4).is_ok());
    let valueless = GameQuotient::new(BoundedNim::new(3u32)?).value(&5);
    assert!(matches!(valueless, Err(Error::Invalid { .. })));
    Ok(())
}

#[test]
fn an_app_chooses_the_convention_at_run_time() -> Result<(), Error> {
    for is_misere in [false, true] {
        let nim = Nim::<u8>::new();
        let mut game: BoxedSum<u8, _> = match is_misere {
            false => Box::new(Sum::new(Solver::new(nim), [1, 1])),
            true => Box::new(Sum::new(MisereSolver::new(nim), [1, 1])),
        };
        assert_eq!(game.outcome()?.is_win(), is_misere);
        let mv = Opponent::new().choose(&mut game)?.unwrap();
        let undo = game.play_undoably(&mv)?;
        assert_eq!(game.snapshot().iter().sum::<u8>(), 1);
        #[cfg(feature = "serde")]
        let undo = serde_json::from_str(&serde_json::to_string(&undo).unwrap()).unwrap();
        game.undo(undo)?;
        assert_eq!(game.snapshot(), [1, 1].into());
    }

    let mut normal = MixedSum::new();
    normal.push(Solver::new(Nim::<u8>::new()), [1, 1]);
    let mut misere = MixedMisereSum::new();
    misere.push(Nim::<u8>::new(), [1, 1]);
    let games: [Box<dyn Playable<Move = _, Undo = _, Snapshot = _>>; 2] =
        [Box::new(normal), Box::new(misere)];
    for (mut game, wins) in games.into_iter().zip([false, true]) {
        assert_eq!(game.outcome()?.is_win(), wins);
        assert_eq!(game.snapshot().of_term::<u8>(0), Some(&[1, 1].into()));
    }
    Ok(())
}

#[test]
fn a_filled_misere_solver_answers_every_game_through_its_view() -> Result<(), Error> {
    let mut solver = MisereSolver::new(Kayles::<u32>::new());
    solver.solve_all([12])?;
    for seed in 0..100 {
        let mut game = solver.solved().sum([12]);
        let mut player = Opponent::new().with_strength(50).with_seed(seed);
        while let Some(mv) = player.choose(&mut game)? {
            game.hints().try_for_each(|hint| hint.map(drop))?;
            game.play(&mv)?;
            game.value()?;
        }
    }
    Ok(())
}

#[test]
fn a_mixed_move_prints_as_a_plain_one_does() -> Result<(), Error> {
    let mut sum = MixedSum::new();
    sum.push(Solver::new(Kayles::<u32>::new()), [1]);
    let lower_first =
        from_fn(|&(a, b): &(u8, u8), options| (0..a).for_each(|a| options.push([(a, b)])));
    sum.push(Solver::new(lower_first), [(1, 7)]);
    let words = Vec::from_iter(sum.moves().map(|mv| mv.to_string()));
    assert_eq!(
        words,
        ["knock down pin 1 in summand 0 of term 0", "leave (0, 7) in summand 0 of term 1"]
    );

    let mut sum = MixedMisereSum::new();
    sum.push(Nim::<u8>::new(), [5]);
    assert_eq!(sum.winning_move()?.unwrap().to_string(), "take 4 in summand 0 of term 0");
    Ok(())
}

#[test]
fn a_misere_nim_heap_of_any_size_is_solved_by_the_rule() -> Result<(), Error> {
    let mut solver = MisereSolver::new(Nim::<u64>::new());
    assert_eq!(solver.value(&10_000)?.get(), 10_000);
    assert_eq!(solver.genus(&10_000)?.to_string(), "10000");
    assert_eq!(solver.winning_move(&u64::MAX)?.unwrap().0, u64::MAX - 1);
    assert!(solver.solved().sum([1 << 60, 1 << 60]).outcome()?.is_loss());
    assert!(matches!(solver.value(&(1 << 32)), Err(Error::TooLarge { .. })));
    assert_eq!(solver.steps(), 0);
    Ok(())
}

#[test]
fn a_summand_that_equals_a_heap_shares_its_quotient() -> Result<(), Error> {
    let mut forms = Forms::new();
    assert_eq!(forms.of(Kayles::<u32>::new(), 0..4)?, forms.of(Nim::<u32>::new(), 0..4)?);
    for (row, heap) in [100, 1001].into_iter().flat_map(|row| (0..4).map(move |heap| (row, heap))) {
        let mut plain = MixedMisereSum::new();
        plain.push(Kayles::<u32>::new(), [row, heap]);
        let mut mixed = MixedMisereSum::new();
        mixed.push(Nim::<u32>::new(), [heap]);
        mixed.push(Kayles::<u32>::new(), [row]);
        assert_eq!(mixed.outcome()?, plain.outcome()?);
        assert!(mixed.steps() < plain.steps() + 100, "{} steps", mixed.steps());
        while let Some(mv) = Opponent::new().choose(&mut mixed)? {
            let was_won = mixed.outcome()?.is_win();
            mixed.play(&mv)?;
            assert_eq!(mixed.outcome()?.is_loss(), was_won);
            if row > 100 {
                break;
            }
        }
    }
    Ok(())
}

#[test]
fn a_heap_game_of_ones_own_gets_the_quotient_and_other_games_can_join_it() -> Result<(), Error> {
    let take_two = || {
        from_fn(|&heap: &u64, options| {
            (1..=heap.min(2)).for_each(|take| options.push([heap - take]))
        })
    };
    let mut solver = MisereSolver::new((take_two(), Kayles::<u8>::new()));
    // Rows of up to two are equal to heaps of this game, and longer ones are not.
    for (heap, row) in (101..107).flat_map(|heap| (0..5).map(move |row| (heap, row))) {
        let view = HeapView::new(HeapGame::subtraction([1, 2])?, |&heap: &u64| heap.into());
        let mut sum = MixedMisereSum::new();
        sum.push(take_two().with_heap_view(view), [heap + if row < 3 { 3 << 58 } else { 0 }]);
        sum.push(Kayles::<u8>::new(), [row]);
        assert_eq!(sum.outcome(), solver.outcome(&(heap, row).into()));
        assert_eq!(sum.count_winning_moves(), solver.count_winning_moves(&(heap, row).into()));
    }
    Ok(())
}

#[test]
fn misere_nim_has_only_real_moves() -> Result<(), Error> {
    let mut solver = Solver::new(MisereNim::<u8>::new());
    let mut plain = MisereSolver::new(impartial::sum::LiteralSum::new(Nim::<u8>::new()));
    for heaps in [vec![0], vec![1], vec![1, 1], vec![2, 3]] {
        let position = MisereHeaps::new(&heaps);
        assert_eq!(solver.remoteness(&position), plain.remoteness(&heaps));
        assert_eq!(solver.best_move(&position)?.is_some(), heaps != [0]);
        assert_ne!(solver.winning_move(&position)?, Some(MisereNimMove::Close));

        let mut game = solver.sum([position]);
        let first_wins = game.outcome()?.is_win();
        let mut turns = 0;
        while let Some(mv) = Opponent::new().choose(&mut game)? {
            assert_ne!(mv.mv, MisereNimMove::Close);
            game.play(&mv)?;
            turns += 1;
        }
        assert_eq!((game.hints().count(), turns % 2 == 0), (0, first_wins));
        assert!(game.outcome()?.is_win());
        assert!(game.play(&SumMove { summand: 0, mv: MisereNimMove::Close }).is_err());
    }
    Ok(())
}

#[test]
fn a_small_game_with_a_known_move_does_not_hide_the_candidates_of_a_huge_one() {
    let pair = (Nim::<u64>::new(), Wythoff::new());
    let mut solver = Solver::new(pair).with_limits(Limits::new().with_steps(1000));
    assert_eq!(solver.count_winning_moves(&(1 << 60, (3, 5)).into()), Ok(1));
}

#[test]
fn a_sum_that_has_been_asked_before_needs_no_more_than_a_fresh_one() -> Result<(), Error> {
    let limits = Limits::new().with_steps(1000);
    let mut wythoff = Solver::new(Wythoff::new()).with_limits(limits.clone());
    let mut sum = wythoff.sum([(165_580_140, 267_914_295); 3]);
    assert!(sum.outcome()?.is_loss());
    let first = sum.moves().next().unwrap();
    sum.play(&first)?;
    assert!(sum.winning_move()?.is_some());

    let countdown =
        from_fn(|&n: &u64, options| n.checked_sub(1).into_iter().for_each(|n| options.push([n])));
    let mut solver = Solver::new(countdown.with_always_ends(true)).with_limits(limits);
    let huge = 1 << 60;
    let mut sum = solver.sum([huge, huge, 1, 2, 3, 4, 5, 6]);
    assert!(sum.outcome()?.is_win());
    for (summand, left) in [(0, huge - 1), (1, huge - 1), (0, huge - 2), (1, huge - 2)] {
        sum.play(&SumMove { summand, mv: [left].into() })?;
    }
    assert!(sum.outcome()?.is_win());
    Ok(())
}
