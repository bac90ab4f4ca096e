use impartial::{grundy_table, mex, outcome_table, Error, Nimber, Printout};
use proptest::prelude::*;

use crate::common::{naive_mex, seeded};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn mex_is_the_least_missing_value(values in prop::collection::vec(prop_oneof![9 => 0..40u128, 1 => any::<u128>()], 0..200)) {
        prop_assert_eq!(mex(values.iter().copied().map(Nimber::new)).get(), naive_mex(values));
    }

    #[test]
    fn nimbers_add_by_xor_and_print_what_they_parse(a: u128, b: u128) {
        let (x, y) = (Nimber::new(a), Nimber::new(b));
        let (mut added, mut xored) = (x, x);
        added += y;
        xored ^= y;
        prop_assert_eq!([x + y, x ^ y, added, xored, [x, y].iter().sum()].map(u128::from), [a ^ b; 5]);
        prop_assert_eq!(x.cmp(&y), a.cmp(&b));
        prop_assert_eq!(x.to_string().parse(), Ok(x));
    }

    #[test]
    fn a_table_is_the_mex_of_what_is_pushed(rows in prop::collection::vec((0..400u32, prop::collection::vec(prop_oneof![0..500u32, any::<u32>()], 0..40)), 1..60)) {
        let pushed = |row: usize| (0..rows[row].0).rev().chain(rows[row].1.clone());
        let table = grundy_table(rows.len() - 1, |row, values, options| {
            assert_eq!(values.len(), row);
            pushed(row).for_each(|value| options.push(value));
        })?;
        for (row, &value) in table.iter().enumerate() {
            prop_assert_eq!(u128::from(value), naive_mex(pushed(row).map(u128::from)));
        }
    }

    #[test]
    fn an_outcome_table_loses_where_the_value_is_zero(amounts in prop::collection::vec(1..20usize, 0..5)) {
        let fitting = |heap| amounts.iter().filter(move |&&take| take <= heap).map(move |take| heap - take);
        let values = grundy_table(200, |heap, values, options| fitting(heap).for_each(|to| options.push(values[to])))?;
        let outcomes = outcome_table(200, |heap, outcomes| fitting(heap).any(|to| outcomes[to].is_loss()))?;
        prop_assert!(values.iter().map(|&value| Nimber::from(value).outcome()).eq(outcomes));
    }
}

#[test]
fn a_bad_nimber_is_refused_with_its_column() {
    assert_eq!(" * ".parse(), Ok(Nimber::new(1)));
    assert_eq!("0".parse(), Ok(Nimber::ZERO));
    let huge = format!("*{}0", u128::MAX);
    for (text, place) in
        [("", 1), ("**", 2), (" *1x", 4), ("*-1", 2), ("*+1", 2), ("*é", 2), (&huge, 2)]
    {
        assert!(
            matches!(text.parse::<Nimber>(), Err(Error::Parse { column, .. }) if column == place),
            "{text}"
        );
    }
}

#[test]
fn an_absurd_table_is_refused() {
    assert!(matches!(grundy_table(usize::MAX, |_, _, _| {}), Err(Error::TooLarge { .. })));
    assert!(matches!(outcome_table(usize::MAX, |_, _| true), Err(Error::TooLarge { .. })));
}

#[test]
fn printouts_align_their_columns() {
    let grid = Printout::wrapped([0, 10, 7], 2);
    assert_eq!(grid.to_string(), "  |  0  1\n--+------\n0 |  0 10\n2 |  7\n");
    assert_eq!(Printout::wrapped([1, 2], 0).to_string(), "  | 0 1\n--+----\n0 | 1 2\n");
    assert_eq!(Printout::wrapped([0; 0], 3).to_string(), "  |\n--+\n");
}
