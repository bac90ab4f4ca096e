use std::ops::ControlFlow;

use impartial::heap::{recurrence, HeapGame, HeapMove, HeapTable, PeriodSearch};
use impartial::{Error, ImpartialGame, Limits, Nimber, Solver};
use proptest::prelude::*;

use crate::common::{seeded, Naive};

fn games(cycle: usize) -> impl Strategy<Value = HeapGame> {
    let digit = || prop_oneof![4 => 0..8u8, 1 => 8..16u8];
    let parts = (
        prop::sample::select(&[0, 0, 0, 4, 8, 12][..]),
        prop::collection::vec(digit(), 0..4),
        prop::collection::vec(digit(), 0..=cycle),
    );
    let coded = parts.prop_map(|(first, rest, cycle)| {
        HeapGame::from_digits(&[vec![first], rest].concat(), &cycle).unwrap()
    });
    prop_oneof![20 => coded, 1 => Just(HeapGame::grundys_game()), 3 => prop::collection::vec(1..30u64, 0..4).prop_map(|set| HeapGame::subtraction(set).unwrap())]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn printing_round_trips(game in games(3)) {
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }

    #[test]
    fn any_text_is_parsed_or_refused(text in "(subtract\\[|[04.7Ff\\[\\], é]|.){0,8}") {
        match text.parse::<HeapGame>() {
            Ok(game) => prop_assert_eq!(game.to_string().parse(), Ok(game)),
            Err(error) => prop_assert!(matches!(error, Error::Parse { .. }), "{}", error),
        }
    }

    #[test]
    fn the_table_gives_the_moves_of_brute_force(game in games(2), heap in 0..25u128, wanted in 0..5u128) {
        let (mut naive, mut table) = (Naive::new(game.clone()), HeapTable::new(game.clone()));
        prop_assert_eq!(table.grundy(&heap)?.get(), naive.value(&heap));
        prop_assert_eq!(Solver::new(&game).grundy(&heap)?.get(), naive.value(&heap));
        prop_assert_eq!(table.moves_to(&heap, Nimber::new(wanted)).collect::<Result<Vec<_>, _>>()?, naive.moves_to(&heap, wanted));
    }

    /// The limit is arbitrary, so that a proof is tried on tables that are only just long enough.
    #[test]
    fn a_proved_period_holds_and_skips_no_move(game in games(0), wanted in 0..4u128) {
        let mut plain = Solver::new(&game);
        let mut table = HeapTable::new(game.clone());
        let Some(found) = (0..45).find_map(|last| table.find_period(last).unwrap().proved()) else { return Ok(()) };
        let values: Vec<Nimber> = (0..=110).map(|heap| plain.grundy(&heap).unwrap()).collect();
        prop_assert!((0..=110).all(|heap| table.get(heap) == Some(values[heap as usize])));
        let holds = |from: usize, period: usize| (from..=110 - period).all(|heap| values[heap] == values[heap + period]);
        prop_assert!((1..found.period()).all(|shorter| !holds(found.preperiod(), shorter)));
        prop_assert!(found.preperiod() == 0 || !holds(found.preperiod() - 1, found.period()));
        prop_assert!(table.moves_to(&110, Nimber::new(wanted)).eq(plain.moves_to(&110, Nimber::new(wanted))));

        let mut sum = table.sum([u128::MAX, 5]);
        if let Some(best) = sum.winning_move()? {
            sum.play(&best)?;
        }
        prop_assert_eq!(sum.grundy()?, Nimber::ZERO);
        table.extend_to(110)?;
        prop_assert!(table.values().eq(values));
    }

    #[test]
    fn a_recurrence_is_periodic_as_proved(table in prop::collection::vec(0..3usize, 27), memory in 0..4usize) {
        let next = |earlier: &[usize]| table[earlier.iter().fold(0, |index, term| 3 * index + term)];
        let proved = recurrence(memory, 100, next)?.proved().unwrap();
        let mut terms = Vec::new();
        for heap in 0..300usize {
            terms.push(next(&terms[heap.saturating_sub(memory)..]));
            prop_assert_eq!(*proved.get(heap as u128), terms[heap]);
        }
    }
}

#[cfg(feature = "proptest")]
#[test]
fn heap_games_obey_the_laws() {
    for code in ["0.137", "4.3", "0.3F", "0.[37]", "grundy", "subtract[2,5]"] {
        impartial::laws::Laws::new(code.parse::<HeapGame>().unwrap(), 0..8u128)
            .with_cases(16)
            .check()
            .unwrap();
    }
}

#[test]
fn a_bad_code_names_its_cause() {
    for (code, cause) in [
        ("", "expected a code"),
        ("0.7 7", "column 4: ' ' is not a digit"),
        ("0.7z", "column 4: 'z'"),
        ("1.7", "first digit"),
        ("0.", "expected a code"),
        ("0.[3", "final ]"),
        ("0.[]", "repeating"),
        ("subtract[1,0]", "positive"),
    ] {
        assert!(code.parse::<HeapGame>().unwrap_err().to_string().contains(cause), "{code}");
    }
    assert_eq!("0.78".parse(), HeapGame::from_digits(&[0, 7, 8], &[]));
    assert!(
        HeapGame::take_adjacent(1..=u64::MAX).is_err()
            && HeapGame::subtraction(1..).is_err()
            && HeapGame::all_but([u64::MAX]).is_err()
    );
}

#[test]
fn named_games_have_their_codes() {
    let games = [
        HeapGame::dawsons_kayles(),
        HeapGame::dawsons_chess(),
        HeapGame::officers(),
        HeapGame::treblecross(),
        HeapGame::take_adjacent(1..=2).unwrap(),
        HeapGame::all_but([3, 1]).unwrap(),
    ];
    assert_eq!(
        games.map(|game| game.to_string()),
        ["0.07", "0.137", "0.6", "0.007", "0.77", "0.030[3]"]
    );
    assert_eq!(HeapTable::new(HeapGame::dawsons_kayles()).sum([0, 1]).grundy(), Ok(Nimber::ZERO));
    assert!(!HeapGame::grundys_game().is_legal(&4, &HeapMove::new(0, &[2, 2]).unwrap()));
    assert!(!HeapGame::officers().is_legal(&0, &HeapMove::new(1, &[u128::MAX]).unwrap()));
}

#[test]
fn thousands_of_digits_work() {
    let mut table = HeapTable::new(HeapGame::take_adjacent(700..=2000).unwrap());
    assert_eq!([699, 700, 1399, 1400].map(|heap| table.grundy(&heap).unwrap().get()), [0, 1, 1, 2]);
    assert!(table.outcome(&4001).unwrap().is_win());
}

#[test]
fn values_widen_past_one_byte_and_two() {
    let mut table = HeapTable::new("0.[3]".parse().unwrap());
    table.extend_to(66_000).unwrap();
    assert!(table.values().map(u128::from).eq(0..=66_000));
}

#[test]
fn limits_stop_a_table_and_it_goes_on_afterwards() {
    let mut table = HeapTable::new(HeapGame::officers());
    assert!(matches!(table.extend_to(usize::MAX), Err(Error::MemoryLimit { .. })));
    assert!(matches!(table.grundy(&10u128.pow(18)), Err(Error::TooLarge { .. })));
    let before = table.values().len();
    table = table.with_limits(Limits::new().with_steps(5000));
    assert_eq!(
        (table.extend_to(9000), table.values().len()),
        (Err(Error::StepLimit { steps: 5000 }), before + 5000)
    );
    table = table.with_limits(Limits::new().with_progress(|steps| {
        if steps > 30_000 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }));
    assert_eq!(table.find_period(1 << 30), Err(Error::Cancelled));
    table = table.with_limits(Limits::new());
    assert_eq!(table.find_period(98_204), Ok(PeriodSearch::NotFound { last: 98_204 }));
    assert_eq!(table.get(98_204), Some(Nimber::new(99)));
}

#[test]
fn terms_with_equal_hashes_prove_no_false_period() {
    #[derive(Debug, PartialEq, Eq)]
    struct Colliding(u32);

    impl std::hash::Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let next =
        |earlier: &[Colliding]| Colliding(earlier.last().map_or(0, |term| (term.0 + 1) % 100));
    let proved = recurrence(1, 1000, next).unwrap().proved().unwrap();
    assert_eq!((proved.period().preperiod(), proved.period().period()), (0, 100));
}

#[test]
fn a_recurrence_with_no_period_stops_at_the_last_heap() {
    for last in 0..200 {
        let calls = std::cell::Cell::new(0);
        let found = recurrence(1, last, |earlier: &[usize]| {
            calls.set(calls.get() + 1);
            earlier.last().map_or(0, |term| term + 1)
        });
        assert_eq!((found, calls.get()), (Ok(PeriodSearch::NotFound { last }), last + 1));
    }
}

#[test]
fn what_the_terms_of_a_recurrence_own_counts_against_its_memory() {
    // Each term hashes as if it owned these 64 MiB.
    let shared = std::rc::Rc::new(vec![0u8; 64 << 20]);
    let run = |last| recurrence(0, last, |_| shared.clone()).map(|_| ());
    assert_eq!(run(0), Ok(()));
    assert!(matches!(run(15), Err(Error::MemoryLimit { .. })));
}
