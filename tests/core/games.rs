use std::fmt::Debug;

use impartial::games::{
    BoundedNim, Kayles, MisereHeaps, MisereNim, MisereNimMove, Nim, NimMove, Take,
};
use impartial::{Error, HeapSize, ImpartialGame, Nimber, Solver};
use proptest::prelude::*;

use crate::common::{naive_mex, numbers, rows, seeded, Naive};

/// Every heap of a `u8`, so `MAX` too, against brute force.
fn agrees_on_all_bytes<G: ImpartialGame<Position = u8> + Clone>(game: G)
where
    G::Move: PartialEq + Debug,
{
    let (mut naive, mut solver) = (Naive::new(game.clone()), Solver::new(game));
    for heap in 0..=u8::MAX {
        assert_eq!(solver.grundy(&heap).unwrap().get(), naive.value(&heap));
        for wanted in [0, 1, 2, 5, 8, 254, u128::MAX] {
            let moves: Result<Vec<_>, _> = solver.moves_to(&heap, Nimber::new(wanted)).collect();
            assert_eq!(moves.unwrap(), naive.moves_to(&heap, wanted), "{heap} to {wanted}");
        }
    }
}

#[test]
fn closed_forms_equal_brute_force_on_every_byte() {
    agrees_on_all_bytes(Nim::new());
    agrees_on_all_bytes(Kayles::new());
    for amounts in
        [1..=1, 1..=3, 1..=255, 10..=10, 2..=7, 3..=10, 100..=155, 100..=156, 100..=200, 255..=255]
    {
        agrees_on_all_bytes(BoundedNim::from_amounts(amounts).unwrap());
    }
}

fn plays_at_the_ends<T: HeapSize>() {
    fn check<T: HeapSize, G: ImpartialGame<Position = T> + Copy>(game: G)
    where
        G::Move: PartialEq,
    {
        let mut solver = Solver::new(game);
        assert_eq!(solver.grundy(&T::zero()), Ok(Nimber::ZERO));
        assert_eq!(game.moves(&T::zero()).count(), 0);
        for heap in [T::max_value(), T::max_value() - T::one()] {
            let mut sum = solver.sum([heap]);
            if sum.outcome().unwrap().is_win() {
                let best = sum.winning_move().unwrap().unwrap();
                sum.play(&best).unwrap();
            }
            assert_eq!(sum.grundy(), Ok(Nimber::ZERO));
            assert!(sum.moves_to(Nimber::new(u128::MAX)).next().is_none());
        }
    }
    let most = T::max_value();
    check(Nim::<T>::new());
    check(Kayles::<T>::new());
    for amounts in [T::one()..=most, most..=most, T::one()..=T::one(), most >> 1..=most] {
        check(BoundedNim::from_amounts(amounts).unwrap());
    }
    assert_eq!(
        MisereNim::winning_move([most]),
        Some(NimMove { heap: 0, from: most, to: T::one() })
    );
}

#[test]
fn every_heap_type_is_right_at_zero_and_max() {
    plays_at_the_ends::<u8>();
    plays_at_the_ends::<u16>();
    plays_at_the_ends::<u32>();
    plays_at_the_ends::<u64>();
    plays_at_the_ends::<u128>();
    plays_at_the_ends::<usize>();
}

#[test]
fn bounds_that_allow_no_move_or_a_pass_are_errors() {
    let (three, two) = (3u8, 2);
    for rules in
        [BoundedNim::new(0), BoundedNim::from_amounts(0..=3), BoundedNim::from_amounts(three..=two)]
    {
        assert!(matches!(rules, Err(Error::Invalid { .. })));
    }
    assert_eq!(BoundedNim::from_amounts(10..=10u8).unwrap().grundy(3), Nimber::ZERO);
    assert!(!BoundedNim::from_amounts(2..=3u8).unwrap().is_legal(&9, &Take(1)));
}

/// Guy-Smith: a period p from heap s holds for ever if it holds for s <= n < 2s + p + t, where
/// t = 2 is the most that a move takes.
#[test]
fn the_period_of_kayles_is_proved() {
    let (start, period, mut naive) = (71, 12, Naive::new(Kayles::<u64>::new()));
    let values: Vec<u128> = (0..400).map(|row| naive.value(&row)).collect();
    assert!((start..2 * start + period + 2).all(|row| values[row] == values[row + period]));
    assert_ne!(values[start - 1], values[start - 1 + period]);
    assert!((0..400).all(|row| Kayles::grundy(row).get() == values[row]));
    assert_eq!([0, 1, 70, 82, 10u64.pow(18)].map(|row| Kayles::grundy(row).get()), [0, 1, 6, 2, 1]);
    let published =
        numbers(&rows("heap_values.tsv").iter().find(|row| row[0] == "0.77").unwrap()[2]);
    assert_eq!(published, values[..published.len()]);
}

#[test]
fn nim_names_the_only_winning_move() {
    assert!(Nim::<u8>::columns([2, 3, 6, 7]).is_balanced());
    assert_eq!(
        Nim::<u8>::winning_moves([15, 5, 8]).collect::<Vec<_>>(),
        [NimMove { heap: 0, from: 15, to: 13 }]
    );
}

#[test]
fn misere_nim_has_its_corner_cases_right() {
    let cases: [&[u8]; 5] = [&[], &[1], &[1, 1], &[1, 1, 1], &[2, 2]];
    assert_eq!(
        cases.map(|heaps| MisereNim::outcome(heaps).is_win()),
        [true, false, true, false, false]
    );
    let moves =
        |heaps: &[u8]| MisereNim::winning_moves(heaps).map(|mv| mv.to_string()).collect::<Vec<_>>();
    assert_eq!(moves(&[1, 1, 2]), ["2 -> 1"]);
    assert_eq!(moves(&[1, 2]), ["2 -> 0"]);
}

fn textbook_misere_value(heaps: &[u8]) -> u128 {
    let options = (0..heaps.len())
        .flat_map(|i| (0..heaps[i]).map(move |to| [&heaps[..i], &[to], &heaps[i + 1..]].concat()));
    let values: Vec<u128> = options.map(|next| textbook_misere_value(&next)).collect();
    if values.is_empty() {
        1
    } else {
        naive_mex(values)
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn nim_moves_are_those_of_the_solver(heaps in prop::collection::vec(any::<u64>(), 0..9)) {
        let direct = Nim::winning_moves(&heaps).map(|mv| (mv.heap, Take(mv.from - mv.to)));
        let mut solver = Solver::new(Nim::new());
        prop_assert!(solver.sum(heaps.clone()).winning_moves().map(|found| found.map(|found| (found.summand, found.mv)).unwrap()).eq(direct));
    }

    #[test]
    fn misere_nim_equals_the_textbook(heaps in prop::collection::vec(0..4u8, 0..4), wanted in 0..4u128) {
        let (position, mut naive, mut solver) = (MisereHeaps::new(&heaps), Naive::new(MisereNim::new()), Solver::new(MisereNim::new()));
        let value = textbook_misere_value(&heaps);
        prop_assert_eq!([solver.grundy(&position)?.get(), naive.value(&position)], [value; 2]);
        prop_assert_eq!(MisereNim::outcome(&heaps).is_win(), value != 0);
        let real: Vec<_> = naive.moves_to(&position, wanted).into_iter().filter(|mv| *mv != MisereNimMove::Close).collect();
        prop_assert_eq!(solver.moves_to(&position, Nimber::new(wanted)).collect::<Result<Vec<_>, _>>()?, real);
        let takes = naive.moves_to(&position, 0).into_iter().filter(|mv| *mv != MisereNimMove::Close);
        prop_assert!(MisereNim::winning_moves(&heaps).map(MisereNimMove::Take).eq(takes));
    }
}
