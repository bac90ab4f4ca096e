//! Every method and kernel against the recurrence itself. These tests are here, not in `tests/`,
//! because they choose the kernels and check which path ran.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::heap::methods::Usage;
use crate::heap::{HeapGame, HeapTable};
use crate::support::cpu::Cpu;

/// The values by definition. `digit` gives the code's digit for an amount.
fn naive(digit: impl Fn(usize) -> u8, unequal: bool, last: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    let mut largest = 0;
    let takes: Vec<(usize, u8)> =
        (0..=last).map(|taken| (taken, digit(taken))).filter(|&(_, digit)| digit > 0).collect();
    for heap in 0..=last {
        let mut seen = vec![false; 2 * largest + 2];
        for (digit, rest) in
            takes.iter().map_while(|&(taken, digit)| Some((digit, heap.checked_sub(taken)?)))
        {
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest] as usize] = true;
            }
            if digit & 4 != 0 && rest > 0 {
                let splits = if unequal { (rest - 1) / 2 } else { rest / 2 };
                let smaller = &values[1..1 + splits];
                let larger = &values[rest - splits..rest];
                for (a, b) in smaller.iter().zip(larger.iter().rev()) {
                    seen[(a ^ b) as usize] = true;
                }
            }
            for a in (1..=rest / 2).take_while(|_| digit & 8 != 0) {
                for b in a..rest - a {
                    seen[(values[a] ^ values[b] ^ values[rest - a - b]) as usize] = true;
                }
            }
        }
        values.push(seen.iter().position(|&met| !met).unwrap() as u32);
        largest = largest.max(values[heap] as usize);
    }
    values
}

fn of_digits(digits: &[u8]) -> impl Fn(usize) -> u8 + '_ {
    |taken| digits.get(taken).copied().unwrap_or(0)
}

/// Computes without the short cut of a period, restarting from the values alone at `resume`.
fn computed(
    game: &HeapGame,
    cpu: Cpu,
    threads: usize,
    resume: usize,
    last: usize,
) -> (Vec<u32>, Usage) {
    let mut table = HeapTable::new(game.clone()).with_threads(threads);
    table.cpu = cpu;
    for end in [resume.min(last), last + 1] {
        table.method = None;
        while table.len() < end {
            table.advance(0, end).unwrap();
        }
    }
    (table.values().map(|value| value.get() as u32).collect(), table.method.unwrap().usage())
}

/// Checks the vector and the portable kernels, and returns which paths ran.
#[track_caller]
fn check(game: &HeapGame, expected: &[u32], threads: usize, resume: usize) -> Usage {
    let [detected, _] = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| {
        let (values, usage) = computed(game, cpu, threads, resume, expected.len() - 1);
        let wrong = (0..expected.len()).find(|&heap| values[heap] != expected[heap]);
        assert_eq!(wrong, None, "{game} with {cpu:?}");
        usage
    });
    detected
}

/// Checks a finite code up to heap `last`.
#[track_caller]
fn check_code(digits: &[u8], last: usize, threads: usize, resume: usize) -> Usage {
    let game = HeapGame::from_digits(digits, &[]).unwrap();
    check(&game, &naive(of_digits(digits), false, last), threads, resume)
}

/// Checks every octal code `0.abc` and `4.ab`.
fn check_short_codes(last: usize, resume: usize) -> Vec<Usage> {
    let codes = (0..512u16)
        .map(|code| [0, code >> 6, code >> 3 & 7, code & 7])
        .chain((0..64).map(|code| [4, code >> 3, code & 7, 0]));
    codes.map(|digits| check_code(&digits.map(|digit| digit as u8), last, 2, resume)).collect()
}

#[test]
fn every_short_code_equals_the_recurrence() {
    let games = check_short_codes(2000, 300);
    let in_blocks = games.iter().filter(|usage| usage.in_blocks > 0).count();
    let changed_mask = games.iter().filter(|usage| usage.masks > 1).count();
    assert!(in_blocks > 100 && changed_mask > 0, "{in_blocks} {changed_mask}");
}

#[test]
#[ignore = "takes minutes"]
fn every_short_code_equals_the_recurrence_far_enough_for_threads() {
    // Helpers join only at the start of a run of blocks, and resuming starts one.
    let games = check_short_codes(34_000, 25_000);
    let with_helpers = games.iter().filter(|usage| usage.helped > 0).count();
    assert!(with_helpers > 10, "{with_helpers}");
}

#[test]
fn blocks_and_threads_equal_the_recurrence_across_a_widening_and_a_resume() {
    let officers = naive(of_digits(&[0, 6]), false, 75_000);
    assert!(officers.iter().any(|&value| value > 255));
    assert!(check(&HeapGame::officers(), &officers, 2, 20_000).helped > 10_000);
    assert!(check(&HeapGame::officers(), &officers, 1, 66_000).in_blocks > 8000);
}

#[test]
fn rare_heaps_beyond_the_planes_and_unequal_splits_equal_the_recurrence() {
    // Heaps 36,184 and 82,860 of Grundy's game are rare, so blocks are also rolled back.
    let usage = check(&HeapGame::grundys_game(), &naive(of_digits(&[4]), true, 84_000), 2, 0);
    assert!(usage.in_blocks > 50_000, "{}", usage.in_blocks);
    assert!(usage.helped > 10_000, "{}", usage.helped);
}

#[test]
fn several_splitting_amounts_equal_the_recurrence_in_blocks() {
    // Its rare heaps go on beyond the planes.
    assert!(check_code(&[0, 3, 7, 6], 45_000, 1, 0).in_blocks > 20_000);
    // Its far pairs are enough for a helper, which starts at the resume.
    assert!(check_code(&[0, 7, 7, 4], 30_000, 2, 21_000).helped > 8000);
}

#[test]
fn splitting_amounts_that_lie_far_apart_equal_the_recurrence() {
    // With the first gap, the amounts just share their planes.
    for gap in [61, 63, 65, 67] {
        let digits = [vec![0, 0, 5], vec![0; gap], vec![6]].concat();
        assert!(check_code(&digits, 4000, 1, 2000).in_blocks > 0, "{gap}");
    }
}

#[test]
fn games_without_a_sparse_space_equal_the_recurrence() {
    check(&HeapGame::treblecross(), &naive(of_digits(&[0, 0, 0, 7]), false, 12_000), 1, 5000);
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Codes with digits below `base`, many of them zero, and `length` digits after the point.
fn code(base: u8, length: std::ops::Range<usize>) -> impl Strategy<Value = Vec<u8>> {
    let first = (0..4u8).prop_map(move |first| (4 * first) % base);
    let rest = prop::collection::vec(prop_oneof![Just(0), 0..base], length);
    (first, rest).prop_map(|(first, rest)| [vec![first], rest].concat())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn longer_octal_codes_equal_the_recurrence(digits in code(8, 4..9), resume in 0..3000usize) {
        check_code(&digits, 3000, 2, resume);
    }

    #[test]
    fn long_codes_equal_the_recurrence(digits in code(8, 20..150), resume in 0..400usize) {
        check_code(&digits, 400, 1, resume);
    }

    #[test]
    fn hexadecimal_and_repeating_codes_equal_the_recurrence(
        digits in code(16, 0..4),
        cycle in prop::collection::vec(0..16u8, 0..4),
        resume in 0..90usize,
    ) {
        let digit = |taken: usize| {
            digits.iter().chain(cycle.iter().cycle()).nth(taken).copied().unwrap_or(0)
        };
        check(&HeapGame::from_digits(&digits, &cycle)?, &naive(digit, false, 90), 1, resume);
    }

    #[test]
    fn games_that_never_split_equal_the_recurrence(digits in code(4, 0..700), resume in 0..2500usize) {
        check_code(&digits, 2500, 1, resume);
    }
}
