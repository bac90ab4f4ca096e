//! Rules that go by prime factors.

use impartial::guess::Conjecture;
use impartial::Error;
use proptest::prelude::*;

use super::{assert_gives, factors, gcd, rule_of, values_of};
use crate::common::seeded;

fn coprime_rule() -> Conjecture {
    let rests =
        |heap| (1..=heap).filter(|&take| gcd(heap, take) == 1).map(|take| heap - take).collect();
    Conjecture::fit(&values_of(&rests, 400)).unwrap()
}

#[test]
fn replacing_a_heap_by_a_divisor_counts_its_prime_factors() -> Result<(), Error> {
    let rule = rule_of(&|heap| (1..heap).filter(|rest| heap % rest == 0).collect()).unwrap();
    assert!(rule.to_string().contains("g(n) = the number of prime factors of n, with repeats"));
    assert!(rule.to_string().contains("evaluated for n up to 2^40"));
    for (heap, value) in
        [(10u128.pow(12), 24), (999_999_999_989, 1), (999_983 * 1_000_003, 2), (1 << 40, 40)]
    {
        assert_eq!(rule.conjectured_value(heap)?.get(), value);
    }
    assert!(matches!(rule.conjectured_value((1 << 40) + 1), Err(Error::TooLarge { .. })));
    Ok(())
}

#[test]
fn taking_a_coprime_amount_gives_the_rank_of_the_least_prime() -> Result<(), Error> {
    let rule = coprime_rule();
    // The last primes below 10^7 and 10^10, whose ranks are in OEIS A006880.
    let far =
        [(9_999_991, 664_579), (9_999_999_967, 455_052_511), (7 * 9_999_991, 4), (1 << 40, 0)];
    for (heap, value) in [(0, 0), (1, 1), (2, 0), (3, 2)].into_iter().chain(far) {
        assert_eq!(rule.conjectured_value(heap)?.get(), value);
    }
    Ok(())
}

#[test]
fn ranks_that_are_counted_equal_those_of_a_plain_sieve() {
    let rule = coprime_rule();
    let mut is_prime = vec![true; 3_000_000];
    let mut rank = 0u32;
    for number in 2..is_prime.len() {
        if is_prime[number] {
            (number..is_prime.len())
                .step_by(number)
                .for_each(|multiple| is_prime[multiple] = false);
            rank += 1;
            if rank % 97 == 0 {
                assert_eq!(rule.conjectured_value(number as u128), Ok(rank.into()));
            }
        }
    }
}

/// Values of each kind that the factors can give.
pub fn by_factors() -> Vec<fn(u64) -> u64> {
    fn distinct(heap: u64) -> Vec<u64> {
        let mut primes = factors(heap);
        primes.dedup();
        primes
    }
    fn exponent(heap: u64, prime: u64) -> u64 {
        factors(heap).into_iter().filter(|&other| other == prime).count() as u64
    }
    vec![
        |heap| factors(heap).len() as u64,
        |heap| factors(heap).len().saturating_sub(1) as u64,
        |heap| factors(heap).len() as u64 % 3,
        |heap| factors(heap).into_iter().filter(|prime| prime % 2 == 1).count() as u64,
        |heap| factors(heap).into_iter().filter(|prime| prime % 4 == 3).count() as u64,
        |heap| factors(heap).into_iter().sum(),
        |heap| factors(heap).first().map_or(0, |prime| prime - 1),
        |heap| distinct(heap).len() as u64,
        |heap| {
            factors(heap).into_iter().filter(|prime| prime % 2 == 1).count() as u64 + 1 - heap % 2
        },
        |heap| distinct(heap).into_iter().map(|prime| exponent(heap, prime) / 2).sum(),
        |heap| {
            distinct(heap).into_iter().map(|prime| exponent(heap, prime) % 2 * (prime - 1)).sum()
        },
        |heap| {
            distinct(heap).into_iter().fold(0, |total, prime| total ^ (exponent(heap, prime) % 3))
        },
        |heap| distinct(heap).into_iter().fold(0, |total, prime| total ^ exponent(heap, prime)),
    ]
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn each_way_of_combining_factors_is_found(heaps in prop::collection::vec(2..1u64 << 36, 5)) {
        for value in by_factors() {
            let table: Vec<u32> = (0..1000).map(|heap| value(heap) as u32).collect();
            let rule = Conjecture::fit(&table).unwrap();
            assert_gives(&rule, &table);
            for &heap in &heaps {
                prop_assert_eq!(rule.conjectured_value(heap.into()), Ok(value(heap).into()));
            }
        }
    }
}

#[test]
fn other_functions_of_the_factors_get_no_rule() {
    let greatest = |heap| factors(heap).last().copied().unwrap_or(0);
    let divisors = |heap| (1..=heap).filter(|other| heap % other == 0).count() as u64;
    let capped = |heap| factors(heap).len().min(5) as u64;
    for value in [&greatest as &dyn Fn(u64) -> u64, &divisors, &capped] {
        assert_eq!(Conjecture::fit(&(0..2000).map(value).collect::<Vec<_>>()), None);
    }
}
