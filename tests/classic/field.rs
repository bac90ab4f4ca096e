use impartial::counting::{xor_range, XorBasis};
use impartial::games::Nim;
use impartial::{Nimber, Solver};
use num_traits::{Inv, One, Pow, Zero};
use proptest::prelude::*;

use crate::common::{family, integers, naive_mex, numbers, seeded};

fn nimber(bits: u32) -> impl Strategy<Value = Nimber> {
    (any::<u128>(), prop_oneof![Just(bits), 1..=bits])
        .prop_map(|(value, bits)| Nimber::new(value >> (128 - bits)))
}

#[test]
fn the_published_values_are_reproduced() {
    for [position, quantity, values] in family("nimber") {
        let given = integers(&position);
        for (index, expected) in (0..).zip(numbers(&values)) {
            let n = Nimber::from(given[0] + if quantity == "product" { 0 } else { index });
            let found = match quantity.as_str() {
                "product" => n * Nimber::from(given[1] + index),
                "inverse" => n.inv(),
                "sqrt" => n.sqrt(),
                _ => Pow::pow(n, 2u8),
            };
            assert_eq!(found.get(), expected, "{position} {quantity}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn nimbers_form_a_field(a in nimber(128), b in nimber(128), c in nimber(128)) {
        prop_assert_eq!(a * b, b * a);
        prop_assert_eq!((a * b) * c, [b, c, a].iter().product());
        prop_assert_eq!(a * (b + c), a * b + a * c);
        prop_assert_eq!([a * Nimber::one(), a + Nimber::zero(), a.sqrt() * a.sqrt(), a.pow(u128::MAX) * a], [a; 4]);
        prop_assert_eq!((a * b).checked_div(b), (!b.is_zero()).then_some(a));
    }

    #[test]
    fn the_product_is_the_mex_of_its_definition(a in 0..70u128, b in 0..300u128) {
        let times = |a, b| (Nimber::new(a) * Nimber::new(b)).get();
        prop_assert_eq!(times(a, b), naive_mex((0..a).flat_map(|x| (0..b).map(move |y| times(x, b) ^ times(a, y) ^ times(x, y)))));
    }

    #[test]
    fn fermat_powers_multiply_by_conways_rule(level in 0..7u32, small: u64) {
        let (fermat, small) = (1u128 << (1 << level), u128::from(small) % (1 << (1 << level)));
        prop_assert_eq!((Nimber::new(fermat) * Nimber::new(small)).get(), fermat * small);
        prop_assert_eq!(Nimber::new(fermat).pow(2).get(), fermat + fermat / 2);
    }

    #[test]
    fn the_logarithm_is_the_least_exponent(small in [nimber(8), nimber(8)], base in nimber(64), exponent: u64) {
        prop_assert_eq!(small[0].log(small[1])?, (0..256).find(|&k| small[1].pow(k.into()) == small[0]));
        let power = base.pow(exponent.into());
        let found = power.log(base)?.unwrap();
        prop_assert!(found <= exponent && base.pow(found.into()) == power);
        prop_assert!(power.log(Nimber::new(1 << 64)).is_err());
    }

    #[test]
    fn ranges_and_bases_equal_enumeration(first: u8, last: u8, values in prop::collection::vec(nimber(6), 0..8)) {
        prop_assert_eq!(xor_range(first..=last), Nim::grundy(first..=last));
        prop_assert_eq!(xor_range(u128::MAX - u128::from(first)..=u128::MAX), Nim::grundy(u128::MAX - u128::from(first)..=u128::MAX));
        let basis: XorBasis = values.iter().copied().collect();
        let sums: Vec<Nimber> = (0..1 << values.len()).map(|set| (0..values.len()).filter(|i| set >> i & 1 == 1).map(|i| values[i]).sum()).collect();
        prop_assert_eq!(sums.iter().filter(|sum| sum.is_zero()).count(), sums.len() >> basis.rank());
        prop_assert_eq!(Some(&basis.largest()), sums.iter().max());
        prop_assert!((0..64).map(Nimber::new).all(|value| basis.contains(value) == sums.contains(&value)));
        let heaps = values.iter().map(|value| value.get());
        prop_assert_eq!(Solver::new(Nim::new()).sum(heaps.clone()).count_winning_moves()?, Nim::winning_moves(heaps).count() as u64);
    }
}
