use impartial::counting::{
    checked_xor_convolution, checked_xor_multisets, checked_xor_power, histogram,
    inverse_walsh_hadamard_mod, walsh_hadamard_mod, xor_convolution_mod, xor_power_mod,
};
use impartial::{grundy_table, Error};
use proptest::prelude::*;

use crate::common::seeded;

/// Every pair of values, one by one.
fn naive(left: &[u128], right: &[u128], modulus: Option<u128>) -> Vec<u128> {
    let reduce = |count: u128| modulus.map_or(count, |modulus| count % modulus);
    let mut sums = vec![0; left.len().max(right.len()).next_power_of_two()];
    for (a, &x) in left.iter().enumerate() {
        for (b, &y) in right.iter().enumerate() {
            sums[a ^ b] = reduce(sums[a ^ b] + reduce(reduce(x) * reduce(y)));
        }
    }
    sums
}

fn wide(counts: &[u64]) -> Vec<u128> {
    counts.iter().map(|&count| count.into()).collect()
}

fn moduli() -> impl Strategy<Value = u64> {
    let shifted = (any::<u64>(), 0..64u32).prop_map(|(number, twos)| (number | 1) << twos);
    prop_oneof![1..20u64, Just(u64::MAX), shifted]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn counting_modulo_any_number_equals_the_naive_count(left in prop::collection::vec(any::<u64>(), 0..20), right in prop::collection::vec(any::<u64>(), 0..20), games in 1..7u64, modulus in moduli()) {
        let times = |a: &[u128], b: &[u64]| naive(a, &wide(b), Some(modulus.into()));
        prop_assert_eq!(wide(&xor_convolution_mod(&left, &right, modulus)?), times(&wide(&left), &right));
        let power = (0..games).fold(vec![1], |power, _| times(&power, &left));
        prop_assert_eq!(wide(&xor_power_mod(&left, games, modulus)?), power);
    }

    #[test]
    fn exact_counting_equals_the_naive_count_up_to_the_last_bit(left in prop::collection::vec(0..u64::MAX / 8, 0..8), right in prop::collection::vec(0..u64::MAX / 8, 0..8), padding in 0..200usize) {
        let right = [right, vec![0; padding]].concat();
        prop_assert_eq!(checked_xor_convolution(&left, &right)?, naive(&wide(&left), &wide(&right), None));
    }

    #[test]
    fn unordered_choices_equal_a_list_of_them(values in prop::collection::vec(0..9u32, 1..7), choices in 0..5u64) {
        // Each choice is its last position and its value.
        let mut all = vec![(0, 0)];
        for _ in 0..choices {
            let values = &values;
            all = all.into_iter().flat_map(|(last, total)| (last..values.len()).map(move |next| (next, total ^ values[next]))).collect();
        }
        for (value, count) in checked_xor_multisets(&histogram(values.clone())?, choices)?.into_iter().enumerate() {
            prop_assert_eq!(count as usize, all.iter().filter(|choice| choice.1 as usize == value).count());
        }
    }

    #[test]
    fn the_transform_is_a_signed_sum_and_can_be_undone(counts in prop::collection::vec(any::<u64>(), 16), modulus in any::<u64>()) {
        let modulus = modulus | 1;
        let spectrum = walsh_hadamard_mod(&counts, modulus)?;
        for (index, &entry) in spectrum.iter().enumerate() {
            let signed = (0..16).map(|at| i128::from(counts[at]) * (-1i128).pow((at & index).count_ones()));
            prop_assert_eq!(i128::from(entry), signed.sum::<i128>().rem_euclid(modulus.into()));
        }
        let reduced: Vec<u64> = counts.iter().map(|count| count % modulus).collect();
        prop_assert_eq!(inverse_walsh_hadamard_mod(&spectrum, modulus)?, reduced);
    }
}

#[test]
fn exact_counting_refuses_to_overflow() {
    assert_eq!(checked_xor_power(&[1u8, 1], 127), Ok(vec![1 << 126; 2]));
    assert_eq!(checked_xor_power(&[0, u128::MAX], 1), Ok(vec![0, u128::MAX]));
    assert_eq!(checked_xor_power(&[0u8, 1], u64::MAX), Ok(vec![0, 1]));
    assert_eq!(checked_xor_power(&[3u8, 4], 0), Ok(vec![1, 0]));
    assert!(matches!(checked_xor_power(&[1u8, 1], 128), Err(Error::TooLarge { .. })));
    assert!(matches!(xor_power_mod(&[1u8], 1, 0), Err(Error::Invalid { .. })));
}

#[test]
fn project_euler_649_is_counted_modulo_a_billion() -> Result<(), Error> {
    const MODULUS: u64 = 1_000_000_000;
    let values = grundy_table(10_000_018, |heap, values, options| {
        for take in [2, 3, 5, 7].into_iter().filter(|&take| take <= heap) {
            options.push(values[heap - take]);
        }
    })?;
    let mut heaps = [0u64; 8];
    values.iter().for_each(|&value| heaps[value as usize] += 1);
    let won: u64 = xor_power_mod(&heaps, 200, MODULUS)?[1..].iter().sum();
    assert_eq!(won % MODULUS, 924_668_016);
    Ok(())
}

#[test]
fn project_euler_310_counts_unordered_heaps() -> Result<(), Error> {
    let values = grundy_table(100_000, |heap, values, options| {
        let squares = (1..).map(|root| root * root).take_while(|&square| square <= heap);
        squares.for_each(|square| options.push(values[heap - square]));
    })?;
    assert_eq!(checked_xor_multisets(&histogram(values)?, 3)?[0], 2_586_528_661_783);
    Ok(())
}
