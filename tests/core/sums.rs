use impartial::games::{BoundedNim, Kayles, Nim, Pins, Take};
use impartial::sum::{LiteralSum, MixedMove, MixedSum, OneOf2, SumMove};
use impartial::{from_fn, Error, ImpartialGame, Nimber, Parts, Solver};
use proptest::prelude::*;

use crate::common::{seeded, Naive};

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_sum_equals_the_literal_sum(rows in prop::collection::vec(0..6u8, 0..4), wanted in 0..6u128) {
        let (mut literal, mut solver) = (Naive::new(LiteralSum::new(Kayles::new())), Solver::new(Kayles::new()));
        let mut sum = solver.sum(rows.clone());
        prop_assert_eq!(sum.grundy()?.get(), literal.value(&rows));
        prop_assert_eq!(sum.outcome()?.is_loss(), literal.value(&rows) == 0);
        let moves: Result<Vec<_>, _> = sum.moves_to(Nimber::new(wanted)).collect();
        prop_assert_eq!(moves?, literal.moves_to(&rows, wanted));
    }

    #[test]
    fn tuples_and_mixed_sums_equal_the_literal_sum(a in 0..5u8, b in 0..7u16, c in 0..6u32, wanted in 0..6u128) {
        let games = (Nim::new(), (Kayles::new(), BoundedNim::new(2)?));
        let position = (a, (b, c).into()).into();
        let mut literal = Naive::new(LiteralSum::new(games));
        let expected: Vec<_> = literal.moves_to(&vec![position], wanted).into_iter().map(|found| found.mv).collect();
        let mut solver = Solver::new(games);
        prop_assert_eq!(solver.grundy(&position)?.get(), literal.value(&vec![position]));
        prop_assert_eq!(&solver.moves_to(&position, Nimber::new(wanted)).collect::<Result<Vec<_>, _>>()?, &expected);

        let mut mixed = MixedSum::new();
        mixed.push(Solver::new(games.0), [a]);
        mixed.push(Solver::new(games.1.0), [b]);
        mixed.push(Solver::new(games.1.1), [c]);
        prop_assert_eq!(mixed.grundy()?, solver.grundy(&position)?);
        let typed = |mv: MixedMove| match mv.term() {
            0 => OneOf2::First(*mv.mv().unwrap()),
            1 => OneOf2::Second(OneOf2::First(*mv.mv().unwrap())),
            _ => OneOf2::Second(OneOf2::Second(*mv.mv().unwrap())),
        };
        prop_assert_eq!(mixed.moves_to(Nimber::new(wanted)).map(|mv| typed(mv.unwrap())).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_winning_move_may_raise_its_summand() {
    let mut solver = Solver::new(Kayles::<u8>::new());
    let raising = SumMove { summand: 0, mv: Pins { first: 1, last: 1 } };
    assert_eq!(solver.sum([4, 3]).winning_move(), Ok(Some(raising)));
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let mut solver = Solver::new(Kayles::<u64>::new());
    let mut sum = solver.sum([u64::MAX, 5]);
    for (summand, first, last) in [(2, 1, 1), (1, 0, 0), (1, 5, 6), (1, 1, 3), (1, 2, 1)] {
        assert!(matches!(
            sum.play(&SumMove { summand, mv: Pins { first, last } }),
            Err(Error::IllegalMove { .. })
        ));
    }
    sum.play(&SumMove { summand: 0, mv: Pins { first: u64::MAX - 2, last: u64::MAX - 1 } })
        .unwrap();
    assert_eq!(sum.positions(), [u64::MAX - 3, 1, 5]);

    let mut mixed = MixedSum::new();
    mixed.push(Solver::new(Nim::<u8>::new()), [3]);
    let wrong = [
        MixedMove::new(1, 0, Take(1u8)),
        MixedMove::new(0, 1, Take(1u8)),
        MixedMove::new(0, 0, Take(4u8)),
        MixedMove::new(0, 0, Take(1u64)),
    ];
    for mv in wrong {
        assert!(matches!(mixed.play(&mv), Err(Error::IllegalMove { .. })));
    }
    mixed.play(&MixedMove::new(0, 0, Take(1u8))).unwrap();
    assert_eq!((mixed.positions(0), mixed.positions::<u64>(0)), (Some(&[2u8][..]), None));
}

#[test]
fn a_sum_lists_its_moves() {
    let mut solver = Solver::new(Nim::<u8>::new());
    let listed: Vec<_> = solver.sum([1, 0, 2]).moves().map(|mv| mv.to_string()).collect();
    assert_eq!(listed, ["take 1 in summand 0", "take 1 in summand 2", "take 2 in summand 2"]);
    let mut misere = impartial::misere::MisereSolver::new(Nim::<u8>::new());
    assert!(misere.sum([1, 0, 2]).moves().eq(solver.sum([1, 0, 2]).moves()));

    let mut mixed = MixedSum::new();
    mixed.push(&mut solver, [0, 1]);
    mixed.push(Solver::new(Nim::<u16>::new()), [1]);
    let [first, second] = [MixedMove::new(0, 1, Take(1u8)), MixedMove::new(1, 0, Take(1u16))];
    assert_eq!(mixed.moves().collect::<Vec<_>>(), [first.clone(), second]);
    assert_eq!(first.to_string(), "Take(1) in summand 1 of term 0");
    for (summand, mv) in [(1, Take(2u8)), (0, Take(1))] {
        assert_ne!(first, MixedMove::new(0, summand, mv));
    }
}

#[test]
fn parts_print_and_iterate_with_their_copies() {
    let parts = Parts::from_copies([(3, 1), (4, 0), (5, 2), (7, 1)]);
    assert_eq!(format!("{parts} {parts:?}"), "leave 3 + 5 x 2 + 7 [3, 5 x 2, 7]");
    assert!((&parts).into_iter().eq(&[3, 5, 5, 7]) && parts.into_iter().eq([3, 5, 5, 7]));
    assert_eq!((1..4).collect::<Parts<u8>>(), [1, 2, 3].into());
    assert_eq!(Parts::<u8>::from([]).to_string(), "leave nothing");
}

#[test]
fn a_billion_copies_are_never_listed() {
    const COPIES: u64 = 1_000_000_000_000;
    let game = from_fn(|&n: &u32, options| {
        (0..n).rev().take(1).for_each(|to| options.push_copies([(to, COPIES)]))
    });
    let mut solver = Solver::new(&game);
    let mut sum = solver.sum([2]);
    let best = sum.winning_move().unwrap().unwrap();
    assert_eq!(best.mv, Parts::from_copies([(1, COPIES)]));
    sum.play(&best).unwrap();
    assert_eq!(sum.grundy(), Ok(Nimber::ZERO));
    sum.play(&SumMove { summand: 0, mv: game.moves(&1).next().unwrap() }).unwrap();
    assert_eq!((sum.positions(), sum.copies()), (&[1, 0][..], &[COPIES - 1, COPIES][..]));
    assert_eq!(sum.grundy(), Ok(Nimber::new(1)));
    assert!(Solver::new((&game, Nim::<u8>::new())).winning_move(&(2, 0).into()).unwrap().is_some());
}
