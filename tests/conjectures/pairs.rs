//! Rules for two heaps.

use impartial::guess::{find_outcome_rule, find_rule, Conjecture, RuleSearch};
use impartial::{from_fn, Error, FromFn, Limits, OptionList};
use proptest::collection::btree_set;
use proptest::prelude::*;

use super::{gcd, FAR};
use crate::common::{naive_mex, seeded};

type Pair = (u64, u64);
type Rules<'a> = Box<dyn Fn(&Pair, &mut OptionList<'_, Pair>) + 'a>;

fn game<'a>(rests: impl Fn(u64, u64) -> Vec<Pair> + 'a) -> FromFn<Pair, Rules<'a>> {
    from_fn(Box::new(move |&(a, b): &Pair, options: &mut OptionList<'_, Pair>| {
        rests(a, b).into_iter().for_each(|rest| options.push([rest]))
    }))
}

/// This much memory keeps the grids small.
fn small() -> Limits {
    Limits::new().with_memory(1 << 22)
}

fn nim(a: u64, b: u64) -> Vec<Pair> {
    (0..a).map(|rest| (rest, b)).chain((0..b).map(|rest| (a, rest))).collect()
}

fn stepping(steps: &[Pair]) -> impl Fn(u64, u64) -> Vec<Pair> + '_ {
    |a, b| steps.iter().flat_map(|&(x, y)| a.checked_sub(x).zip(b.checked_sub(y))).collect()
}

/// The values of a game in which no heap grows, row by row.
pub fn grid_of_steps(steps: &[Pair], side: usize) -> Vec<Vec<u128>> {
    let mut rows = vec![vec![0; side]; side];
    for a in 0..side {
        for b in 0..side {
            let rests = stepping(steps)(a as u64, b as u64);
            rows[a][b] = naive_mex(rests.into_iter().map(|(a, b)| rows[a as usize][b as usize]));
        }
    }
    rows
}

fn body(rule: &Conjecture<(u128, u128)>) -> Vec<String> {
    rule.to_string().lines().skip(1).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn nim_on_two_heaps_gives_xor() -> Result<(), Error> {
    let rule = find_rule(game(nim), 0..=FAR, small())?.found().unwrap();
    assert_eq!(body(&rule), ["g(a, b) = a XOR b"]);
    assert!(rule.tested().is_some());
    assert_eq!(rule.conjectured_value((u128::MAX, 5))?.get(), u128::MAX - 5);
    Ok(())
}

#[test]
fn discarding_one_heap_and_splitting_the_other_counts_trailing_ones() -> Result<(), Error> {
    let splits =
        |a, b| [a, b].into_iter().flat_map(|n: u64| (1..n).map(move |part| (part, n - part)));
    for first in [0, 1] {
        let game = game(|a, b| splits(a, b).collect());
        let rule = find_rule(game, first..=FAR, small())?.found().unwrap();
        assert!(body(&rule)[0].starts_with("g(a, b) = f((a - 1) OR (b - 1))"), "{rule}");
        assert_eq!(body(&rule)[1..3], ["f(2n) = 0", "f(2n + 1) = f(n) + 1"]);
        for (a, b) in [(1, 1), (1 << 100, 3), (6 << 40, 1 << 70), (u128::MAX, 2)] {
            let ones = ((a - 1) | (b - 1)).trailing_ones();
            assert_eq!(rule.conjectured_value((a, b))?.get(), ones.into());
        }
    }
    Ok(())
}

#[test]
fn values_that_stay_the_same_along_diagonals_are_found() -> Result<(), Error> {
    // Inside the edges, each value is the mex of the one above and the one to the left.
    let rests = |a: u64, b: u64| match (a, b) {
        (0, _) => stepping(&[(0, 1), (0, 2)])(a, b),
        (_, 0) => stepping(&[(1, 0), (3, 0), (4, 0)])(a, b),
        _ => vec![(a - 1, b), (a, b - 1)],
    };
    let rule = find_rule(game(rests), 0..=FAR, small())?.found().unwrap();
    assert!(body(&rule)[0].starts_with("g(a, b) = g(a - 1, b - 1) for a >= "), "{rule}");
    assert_eq!(rule.tested(), Some(FAR.into()));
    Ok(())
}

#[test]
fn outcomes_may_have_a_rule_of_the_distance() -> Result<(), Error> {
    // Take 2i from one heap, and add i to the other.
    let rests = |a: u64, b: u64| {
        let from_a = (1..=a / 2).map(|i| (a - 2 * i, b + i));
        from_a.chain((1..=b / 2).map(|i| (a + i, b - 2 * i))).collect()
    };
    let rule = find_outcome_rule(game(rests), 0..=FAR, small())?.found().unwrap();
    assert!(rule.conjectured_outcome((1 << 90, (1 << 90) + 1))?.is_loss());
    assert!(rule.conjectured_outcome((1 << 90, (1 << 90) + 2))?.is_win());
    Ok(())
}

#[test]
fn wythoffs_game_has_no_rule_and_shows_its_lost_pairs() -> Result<(), Error> {
    let rests =
        |a: u64, b: u64| [nim(a, b), (1..=a.min(b)).map(|i| (a - i, b - i)).collect()].concat();
    for search in [find_rule, find_outcome_rule].map(|find| find(game(rests), 0..=FAR, small())) {
        let RuleSearch::NotFound { groups, .. } = search? else { panic!("a false rule") };
        let lost = groups.to_string().lines().next().unwrap().replace(' ', "");
        assert!(lost.contains("(0,0)(1,2)(2,1)(3,5)(5,3)(4,7)"), "{groups}");
    }
    Ok(())
}

#[test]
fn a_step_that_no_grid_shows_refutes_the_rule() -> Result<(), Error> {
    let search = find_rule(game(stepping(&[(1, 0), (0, 1), (5000, 7000)])), 0..=FAR, small())?;
    assert!(matches!(search, RuleSearch::NotFound { refuted: Some(7000..), .. }), "{search}");
    Ok(())
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn random_steps_get_the_truth_or_no_rule(steps in btree_set((0..4u64, 1..4u64), 1..4), down in 1..4u64) {
        let steps: Vec<Pair> = steps.into_iter().chain([(down, 0)]).collect();
        if let Some(rule) = find_rule(game(stepping(&steps)), 0..=FAR, small())?.found() {
            for (a, row) in (0..).zip(grid_of_steps(&steps, 500)) {
                for (b, value) in (0..).zip(row) {
                    prop_assert_eq!(rule.conjectured_value((a, b)), Ok(value.into()));
                }
            }
        }
    }
}

/// Values of each kind of key.
pub fn by_keys() -> Vec<fn(u64, u64) -> u64> {
    vec![
        |a, b| a ^ b,
        |a, b| (a | b).count_ones().into(),
        |a, b| (a & b).count_ones().into(),
        |a, b| (a % 7 + b % 7) % 7,
        |a, b| a.abs_diff(b) % 5,
        |a, b| a.min(b) / 2,
        |a, b| a.max(b),
        gcd,
        |a, b| (a % 3) ^ (b / 2),
        |a, b| (a & !b).count_ones().into(),
        |a, b| (a % 3 + 1) * (b % 4),
        |a, b| (b % 2 + 1) * u64::from(a.count_ones()),
    ]
}

pub fn grid(value: fn(u64, u64) -> u64, first: u64, side: u64) -> Vec<Vec<u64>> {
    let heaps = first..first + side;
    heaps.clone().map(|a| heaps.clone().map(|b| value(a, b)).collect()).collect()
}

#[test]
fn each_key_is_found_in_a_bare_grid() {
    for (index, value) in by_keys().into_iter().enumerate() {
        let rule =
            Conjecture::fit_grid(0, &grid(value, 0, 128)).unwrap_or_else(|| panic!("{index}"));
        for (a, b) in [(FAR, 12_345), (3, FAR + 1), (u64::MAX, 3u64.pow(39)), (6 << 50, 15 << 40)] {
            assert_eq!(
                rule.conjectured_value((a.into(), b.into())),
                Ok(value(a, b).into()),
                "{rule}"
            );
        }
    }
}

#[test]
fn a_grid_may_be_ragged_but_every_entry_counts() {
    let mut rows = grid(|a, b| a ^ b, 1, 100);
    rows[0].extend((101..200).map(|b| 1 ^ b));
    rows[99].truncate(5);
    assert_eq!(Conjecture::fit_grid(1, &rows).unwrap().seen(), 1..=99);
    rows[0][150] += 1;
    assert_eq!(Conjecture::fit_grid(1, &rows), None);
    for tiny in [&[][..], &[vec![]], &[vec![0u8]], &[vec![0, 1], vec![]]] {
        assert_eq!(Conjecture::fit_grid(0, tiny), None);
    }
}
