//! Rules that are tested against a game of one heap.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use impartial::games::Kayles;
use impartial::guess::{find_outcome_rule, find_rule, Conjecture, RuleSearch};
use impartial::heap::HeapGame;
use impartial::{Error, Limits, OptionList};
use proptest::collection::btree_set;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{assert_gives, dividing, game_of, leaving, rooting, rule_of, values_of, Rests, FAR};
use crate::common::{integers, naive_mex, numbers, rows, seeded};

fn subtracting(amounts: &[u64]) -> impl Fn(u64) -> Vec<u64> + '_ {
    |heap| amounts.iter().flat_map(|&amount| heap.checked_sub(amount)).collect()
}

/// The value by plain recursion, which reaches far in a game that divides its heap.
fn by_recursion(rests: Rests<'_>, heap: u64, memo: &mut HashMap<u64, u128>) -> u128 {
    if !memo.contains_key(&heap) {
        let value = naive_mex(rests(heap).into_iter().map(|rest| by_recursion(rests, rest, memo)));
        memo.insert(heap, value);
    }
    memo[&heap]
}

fn rules_of_pattern(name: &str) -> fn(&u64, &mut OptionList<'_, u64>) {
    match name {
        "take 1 to half the heap" => |&n, to| (1..=n / 2).for_each(|take| to.push([n - take])),
        "take 1 to a third of the heap" => {
            |&n, to| (1..=n / 3).for_each(|take| to.push([n - take]))
        }
        // Its cost does not show in its options.
        "take a proper divisor" => {
            |&n, to| (1..n).filter(|take| n % take == 0).for_each(|take| to.push([n - take]))
        }
        "turn a run of coins" => |&n, to| (1..=n).for_each(|left| to.push_parts(left..n)),
        "take a power of two" => |&n, to| {
            (0..64).flat_map(|bit| n.checked_sub(1 << bit)).for_each(|rest| to.push([rest]))
        },
        "take any number, or split" => |&n, to| {
            (0..n).for_each(|rest| to.push([rest]));
            (1..=n / 2).for_each(|part| to.push([part, n - part]));
        },
        "take 1, or replace 2x by an odd number of heaps x" => |&n, to| {
            if n > 0 {
                to.push([n - 1]);
                if n % 2 == 0 {
                    to.push_copies([(n / 2, 999)]);
                }
            }
        },
        "take a square" => |&n, to| {
            (1..).map_while(|root: u64| n.checked_sub(root * root)).for_each(|rest| to.push([rest]))
        },
        "split into two unequal heaps" => {
            |&n, to| (1..n.div_ceil(2)).for_each(|part| to.push([part, n - part]))
        }
        _ => panic!("no rules for {name}"),
    }
}

#[test]
fn each_known_game_gives_its_far_values_or_no_rule() -> Result<(), Error> {
    for row in rows("patterns.tsv") {
        // The memory ends a hopeless search sooner than the clock would.
        let limits = Limits::new().with_memory(1 << 20);
        let rule = find_rule(game_of(rules_of_pattern(&row[0])), 0..=FAR, limits)?.found();
        assert_eq!(rule.is_none(), row[1] == "none", "{}", row[0]);
        let Some(rule) = rule else { continue };
        let values: Vec<u32> = numbers(&row[2]).into_iter().map(|value| value as u32).collect();
        assert_gives(&rule, &values);
        for pair in integers(&row[1]).chunks(2) {
            assert_eq!(rule.conjectured_value(pair[0].into())?.get(), pair[1].into(), "{}", row[0]);
        }
    }
    Ok(())
}

#[test]
fn a_game_that_divides_gets_its_true_values_and_outcomes() -> Result<(), Error> {
    let values = rule_of(&dividing).unwrap();
    let outcomes = find_outcome_rule(leaving(&dividing), 0..=FAR, Limits::new())?.found().unwrap();
    assert_eq!((values.tested(), outcomes.tested()), (Some(FAR.into()), Some(FAR.into())));
    let mut memo = HashMap::new();
    for heap in [2485, 18u64.pow(9), 18u64.pow(9) + 1, 9 * 18u64.pow(11) + 1, FAR] {
        let value = by_recursion(&dividing, heap, &mut memo);
        assert_eq!(values.conjectured_value(heap.into())?.get(), value);
        assert_eq!(outcomes.conjectured_outcome(heap.into())?.is_win(), value != 0);
    }
    Ok(())
}

#[test]
fn without_a_rule_the_heaps_come_grouped_by_value() -> Result<(), Error> {
    let search = find_rule(leaving(&rooting), 0..=60_000, Limits::new())?;
    let lines = [
        "The heaps up to 60000 show no rule. By value, they are:",
        "0 |         0-3     82-6723",
        "1 |        4-15 50626-60000",
        "2 |       16-81",
        "3 |  6724-50625",
    ];
    assert_eq!(search.to_string().lines().collect::<Vec<_>>(), lines);
    Ok(())
}

#[test]
fn a_move_that_no_table_shows_refutes_the_rule() -> Result<(), Error> {
    let rule = rule_of(&subtracting(&[1, 2500])).unwrap();
    assert_eq!((rule.period(), rule.preperiod()), (Some(2501), Some(0)));
    assert_gives(&rule, &values_of(&subtracting(&[1, 2500]), 30_000));

    let limits = Limits::new().with_memory(1 << 22);
    let search = find_rule(leaving(&subtracting(&[1, FAR])), 0..=FAR, limits)?;
    assert!(
        matches!(search, RuleSearch::NotFound { refuted: Some(heap), .. } if heap == FAR.into())
    );
    Ok(())
}

#[test]
fn a_rule_that_fails_only_at_far_squares_is_refuted() -> Result<(), Error> {
    // Take one, or replace a square by its root. The values alternate from 10202 to below its square.
    let rests = |heap: u64| {
        let root = Some((heap as f64).sqrt() as u64).filter(|root| root * root == heap);
        root.into_iter().chain([heap - 1]).filter(|_| heap > 1).collect()
    };
    let search = find_rule(leaving(&rests), 1..=1_000_000_000, Limits::new().with_memory(1 << 24))?;
    assert!(
        matches!(search, RuleSearch::NotFound { refuted: Some(104_080_804..), .. }),
        "{search}"
    );
    Ok(())
}

#[test]
fn one_odd_heap_beyond_the_fitted_table_refutes_the_rule() {
    let stuck = |heap: u64| Vec::from_iter(heap.checked_sub(1).filter(|_| heap != 9877));
    let rule = rule_of(&stuck).unwrap();
    assert_gives(&rule, &values_of(&stuck, 30_000));
}

#[test]
fn a_run_that_starts_one_heap_late_refutes_the_rule() -> Result<(), Error> {
    // From 10^9 on, the rounding changes. That matters only at the ends of runs.
    let thirds = |heap: u64| match heap {
        0..=6 => vec![],
        7..=999_999_999 => vec![heap / 3],
        _ => vec![(heap + 1) / 3],
    };
    let rule = Conjecture::fit(&values_of(&thirds, 3000)).unwrap();
    assert!(rule.clone().test_against(leaving(&thirds), 999_999_999, Limits::new())?.is_some());
    assert_eq!(rule.test_against(leaving(&thirds), FAR, Limits::new())?, None);
    Ok(())
}

/// Each rule must be right on a table ten times as long as the one it was seen on.
fn check_random_games(cases: u32) {
    let found = Cell::new([0; 2]);
    let check = |kind: usize, rests: Rests<'_>| {
        let rule = rule_of(rests)?;
        assert_gives(&rule, &values_of(rests, 10 * rule.seen().end()));
        let mut counts = found.get();
        counts[kind] += 1;
        found.set(counts);
        Some(rule)
    };
    let amounts = prop_oneof![1..12u64, 1..100u64, 1..3000u64];
    let games = (btree_set(amounts, 1..6), btree_set(2..20u64, 1..6), any::<bool>());
    let result = TestRunner::new(seeded(cases)).run(&games, |(amounts, divisors, rounds_up)| {
        check(0, &subtracting(&Vec::from_iter(amounts)));
        let quotient = |heap: u64, by: u64| if rounds_up { heap.div_ceil(by) } else { heap / by };
        let rests =
            |heap| divisors.iter().map(|&by| quotient(heap, by)).filter(|&q| q < heap).collect();
        if let Some(rule) = check(1, &rests) {
            let mut memo = HashMap::new();
            for heap in (15..32).map(|power| 3u64.pow(power)) {
                let value = by_recursion(&rests, heap, &mut memo);
                prop_assert_eq!(rule.conjectured_value(heap.into()), Ok(value.into()));
            }
        }
        Ok(())
    });
    result.unwrap();
    println!("rules found for subtraction and division: {:?}", found.get());
    assert!(found.get().iter().all(|&count| count > cases / 3), "{found:?}");
}

#[test]
fn random_subtraction_and_division_games_get_the_truth_or_no_rule() {
    check_random_games(4);
}

#[test]
#[ignore = "takes about twenty minutes"]
fn a_thousand_random_games_of_each_kind_get_the_truth_or_no_rule() {
    check_random_games(1000);
}

#[test]
fn built_in_games_are_tested_by_their_closed_forms_and_proved_periods() -> Result<(), Error> {
    let kayles = find_rule(Kayles::<u64>::new(), 0..=FAR, Limits::new())?.found().unwrap();
    let chess =
        find_rule(HeapGame::dawsons_chess(), 0..=u128::MAX, Limits::new())?.found().unwrap();
    assert_eq!((kayles.preperiod(), kayles.period()), (Some(71), Some(12)));
    assert_eq!((chess.preperiod(), chess.period()), (Some(52), Some(34)));
    assert_eq!((kayles.tested(), chess.tested()), (Some(FAR.into()), Some(u128::MAX)));
    Ok(())
}

#[test]
fn the_game_is_asked_only_about_its_heaps_and_what_they_reach() -> Result<(), Error> {
    // Heap 0 would underflow, and heap 1 is only reached.
    let rests = |heap: u64| {
        assert!((1..=1_000_000).contains(&heap));
        [1, heap - 1].into_iter().filter(|&rest| rest > 0 && rest < heap).collect()
    };
    let rule = find_rule(leaving(&rests), 2..=1_000_000, Limits::new())?.found().unwrap();
    assert_eq!(rule.tested(), Some(1_000_000));
    assert_eq!(rule.conjectured_value(1_000_001)?.get(), 2);
    assert!(matches!(rule.conjectured_value(1), Err(Error::Invalid { .. })));
    Ok(())
}

#[test]
fn limits_and_bad_games_end_the_search_with_an_error() {
    let search =
        |rests: Rests<'_>, first, limits| find_rule(leaving(rests), first..=FAR, limits).err();
    for steps in [10, 1000, 100_000] {
        let calls = Cell::new(0);
        let counted = |heap| {
            calls.set(calls.get() + 1);
            subtracting(&[1, 2])(heap)
        };
        assert_eq!(
            search(&counted, 0, Limits::new().with_steps(steps)),
            Some(Error::StepLimit { steps })
        );
        assert!(calls.get() <= 2 * steps);
    }
    let cancelling = Limits::new().with_progress(|_| ControlFlow::Break(()));
    assert_eq!(search(&dividing, 0, cancelling), Some(Error::Cancelled));
    assert_eq!(search(&|heap| vec![heap / 2], 0, Limits::new()), Some(Error::Cycle { length: 1 }));
    let endless = search(&|heap| vec![heap + 1], 0, Limits::new().with_memory(1 << 20));
    assert!(matches!(endless, Some(Error::MemoryLimit { .. })));
    assert!(matches!(search(&dividing, FAR + 1, Limits::new()), Some(Error::Invalid { .. })));
    assert!(matches!(search(&dividing, 1 << 24, Limits::new()), Some(Error::TooLarge { .. })));
}
