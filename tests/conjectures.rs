use impartial::games::coins::{CoinRule, MockTurtles, Turnips};
use impartial::guess::Conjecture;
use impartial::heap::prove_period;
use impartial::{grundy_table, Error};
use proptest::prelude::*;

use crate::common::{integers, numbers, rows, seeded};

#[test]
fn each_known_game_gives_its_far_values_or_no_rule() -> Result<(), Error> {
    for row in rows("patterns.tsv") {
        let rule = Conjecture::fit(&numbers(&row[2]));
        assert_eq!(rule.is_none(), row[1] == "none", "{}", row[0]);
        for pair in integers(&row[1]).chunks(2) {
            let value = rule.as_ref().unwrap().conjectured_value(pair[0].into())?;
            assert_eq!(value.get(), pair[1].into(), "{}", row[0]);
        }
    }
    Ok(())
}

/// Whether a rule was fitted to the first values. If so, it must give all the others.
#[track_caller]
fn predicts(values: &[u32], seen: usize) -> bool {
    let Some(rule) = Conjecture::fit(&values[..seen]) else {
        return false;
    };
    for (heap, &value) in values.iter().enumerate().step_by(7) {
        assert_eq!(rule.conjectured_value(heap as u128), Ok(value.into()), "heap {heap}: {rule}");
    }
    true
}

/// The values of the game in which a move leaves any heap that the closure gives.
fn table<I: IntoIterator<Item = usize>>(rests: impl Fn(usize) -> I) -> Vec<u32> {
    let values = grundy_table(7000, |heap, values, options| {
        rests(heap).into_iter().for_each(|rest| options.push(values[rest]));
    });
    values.unwrap()
}

#[test]
fn other_games_of_these_kinds_get_a_rule_that_goes_on() {
    let mut games: Vec<Vec<u32>> = (2..=8).map(|k| table(|heap| heap - heap / k..heap)).collect();
    games.extend([
        table(|heap| heap / 2..heap),
        table(|heap| heap / 2 + 1..heap),
        table(|heap| 0..heap.div_ceil(2)),
        table(|heap| [2, 4, 7].into_iter().filter_map(move |take| heap.checked_sub(take))),
        table(|heap| (0..heap).filter(move |rest| ![2, 3, 5, 7].contains(&(heap - rest)))),
        table(|heap| (heap > 0).then(|| [heap - 1, heap / 2]).into_iter().flatten()),
        (0..7000u32).map(u32::count_ones).collect(),
        (0..7000u64).map(|heap| MockTurtles.value(heap + 1).get() as u32).collect(),
    ]);
    let found: Vec<bool> = games.iter().map(|values| predicts(values, 2000)).collect();
    assert_eq!(found, vec![true; games.len()]);
}

#[test]
fn mock_turtles_gets_a_rule_at_every_length_and_turnips_at_none() {
    fn fitted(rule: impl CoinRule) -> [[bool; 2]; 9] {
        let values: Vec<u32> =
            (1..=3u64.pow(10) + 1).map(|coin| rule.value(coin).get() as u32).collect();
        let from_zero = [&[0], &values[..]].concat();
        [500, 1000, 1024, 1500, 2000, 2048, 2187, 3000, 4096]
            .map(|seen| [predicts(&values, seen), predicts(&from_zero, seen)])
    }
    assert_eq!(fitted(MockTurtles), [[true; 2]; 9]);
    assert_eq!(fitted(Turnips), [[false; 2]; 9]);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_random_sequence_has_no_rule(length in 40..600usize, bound in 2..20u8, bytes in prop::collection::vec(any::<u8>(), 600)) {
        let values: Vec<u8> = bytes[..length].iter().map(|byte| byte % bound).collect();
        prop_assert_eq!(Conjecture::fit(&values), None);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_planted_period_with_a_saltus_is_found(start in prop::collection::vec(0..50u32, 0..20), cycle in prop::collection::vec(0..50u32, 1..40), saltus in 0..9u32) {
        let repeated = (0..5000).map(|index| cycle[index % cycle.len()] + (index / cycle.len()) as u32 * saltus);
        let values: Vec<u32> = start.into_iter().chain(repeated).collect();
        prop_assert!(predicts(&values, 500));
    }
}

#[test]
fn a_conjecture_does_not_overflow_or_invent_values() {
    let triples: Vec<u32> = (0..100).map(|heap| 3 * heap).collect();
    let rule = Conjecture::fit(&triples).unwrap();
    assert_eq!(rule.conjectured_value(u128::MAX / 3), Ok(u128::MAX.into()));
    assert!(matches!(rule.conjectured_value(u128::MAX / 3 + 1), Err(Error::TooLarge { .. })));

    let wins: Vec<bool> = (0..100).map(|heap| heap % 4 != 0).collect();
    let rule = Conjecture::fit(&wins).unwrap();
    assert!(rule.conjectured_outcome(1 << 100).unwrap().is_loss());
    assert!(matches!(rule.conjectured_value(5), Err(Error::Invalid { .. })));
    assert_eq!(Conjecture::fit::<u32>(&[]), None);
}

#[test]
fn a_table_of_your_own_is_proved_only_when_it_is_long_enough() {
    let kayles = |row: u32| impartial::games::Kayles::grundy(row).get();
    let values: Vec<u128> = (0..200).map(kayles).collect();
    // The theorem asks for 2 x (71 + 12) + 2 values.
    assert!(prove_period(&values[..168], 2, 2).proved().is_some());
    assert!(prove_period(&values[..167], 2, 2).proved().is_none());
}
