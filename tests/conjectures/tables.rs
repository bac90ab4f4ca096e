//! Rules of bare tables.

use std::f64::consts::{E, PI, SQRT_2};

use impartial::games::coins::{CoinRule, MockTurtles, Turnips};
use impartial::guess::Conjecture;
use impartial::heap::{prove_period, HeapGame, HeapTable};
use impartial::{grundy_table, Error, Printout};
use proptest::prelude::*;

use super::{dividing, rooting, values_of};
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

#[test]
fn a_table_of_long_runs_gives_the_truth_or_no_rule_at_every_length() {
    let values = values_of(&dividing, 2_000_000);
    let wins: Vec<bool> = values.iter().map(|&value| value > 0).collect();
    let changes: Vec<usize> =
        (1..wins.len()).filter(|&heap| wins[heap] != wins[heap - 1]).collect();
    for length in 300..=6000 {
        let rule = Conjecture::fit(&wins[..length]);
        // The run that starts at heap 325 is the first that can bear the rule out.
        assert_eq!(rule.is_some(), length > 325, "{length}");
        let Some(rule) = rule else { continue };
        for heap in changes.iter().flat_map(|&heap| [heap - 1, heap, heap / 8 * 7]).chain([2485]) {
            assert_eq!(rule.conjectured_outcome(heap as u128).unwrap().is_win(), wins[heap]);
        }
    }
}

#[test]
fn a_long_last_run_is_not_taken_to_go_on_for_ever() {
    let values = values_of(&rooting, 6723);
    assert!((20..=6724).step_by(29).all(|length| Conjecture::fit(&values[..length]).is_none()));
}

fn assert_no_rule_for_slope(slope: f64, lengths: impl Iterator<Item = usize>) {
    let floors: Vec<u32> = (0..=6000).map(|n| (f64::from(n) * slope) as u32).collect();
    for length in lengths {
        assert_eq!(Conjecture::fit(&floors[..length]), None, "{slope}");
    }
}

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

#[test]
fn an_irrational_slope_gets_no_rule() {
    for slope in [GOLDEN_RATIO, SQRT_2, E, PI] {
        assert_no_rule_for_slope(slope, (300..=6000).step_by(380));
    }
}

#[test]
#[ignore = "takes a minute or two"]
fn the_golden_ratio_gets_no_rule_at_any_length() {
    assert_no_rule_for_slope(GOLDEN_RATIO, 300..=6000);
}

#[test]
fn a_periodic_background_is_no_evidence_for_a_formula() {
    let marked = |heap: u32| 2 * u32::from([1, 2, 6, 24, 120, 720, 5040].contains(&heap));
    let values: Vec<u32> = (0..6000).map(|heap| heap % 2 + marked(heap)).collect();
    assert!((500..5000).step_by(500).all(|seen| !predicts(&values, seen)));
}

#[test]
fn binary_digit_rules_show_in_short_tables_though_they_are_nearly_periodic() {
    for value in [u32::count_ones, |heap: u32| (heap + 1).trailing_zeros()] {
        let values: Vec<u32> = (0..5000).map(value).collect();
        assert!((300..1000).step_by(50).all(|seen| predicts(&values, seen)));
    }
}

#[test]
fn a_period_after_a_long_periodic_start_is_found() {
    let values: Vec<u32> = (0..200_000).map(|heap| (heap + u32::from(heap >= 3000)) % 2).collect();
    let rule = Conjecture::fit(&values).unwrap();
    assert_eq!((rule.preperiod(), rule.period()), (Some(3000), Some(2)));
}

#[test]
fn a_long_period_and_a_long_group_show_that_they_are_cut() {
    let values: Vec<u32> =
        (0..9000).map(|heap| if heap % 1000 == 999 { 7 } else { heap % 2 }).collect();
    let printed = Conjecture::fit(&values).unwrap().to_string();
    assert!(printed.contains("1, ... 900 more ..., 0") && printed.ends_with("0, 7]"), "{printed}");
    let groups = Printout::by_value(0, &values).to_string();
    assert_eq!(
        groups.lines().map(|line| line.ends_with("...")).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[test]
fn a_period_is_printed_with_its_preperiod() {
    let printed = |game: HeapGame| {
        let mut table = HeapTable::new(game);
        table.extend_to(300).unwrap();
        let rule = Conjecture::fit(&table.values().collect::<Vec<_>>()).unwrap();
        rule.to_string().lines().last().unwrap().trim().to_owned()
    };
    assert_eq!(printed("0.77".parse().unwrap()), "from heap 71 on, which is the preperiod");
    assert_eq!(printed(HeapGame::dawsons_chess()), "from heap 52 on, which is the preperiod");
    assert!(printed(HeapGame::subtraction([2, 4, 7]).unwrap()).ends_with("the preperiod is 8"));
}
