use impartial::heap::{HeapGame, HeapTable, PeriodSearch};

use crate::common::{numbers, rows};

fn game(name: &str) -> HeapGame {
    let amounts =
        |member: fn(u64) -> bool| HeapGame::subtraction((1..2000).filter(|&n| member(n))).unwrap();
    match name {
        "subtract-square" => amounts(|n| (1..=n).any(|root| root * root == n)),
        "subtract-prime" => amounts(|n| n > 1 && (2..n).all(|divisor| n % divisor > 0)),
        "subtract-fibonacci" => {
            amounts(|n| (1..=3 * n).any(|root| (root * root).abs_diff(5 * n * n) == 4))
        }
        "lasker" => "4.[3]".parse().unwrap(),
        code => code.parse().unwrap(),
    }
}

fn values(name: &str, last: usize) -> Vec<u128> {
    let mut table = HeapTable::new(game(name));
    table.extend_to(last).unwrap();
    table.values().map(u128::from).collect()
}

#[test]
fn the_published_values_are_reproduced() {
    for row in rows("heap_values.tsv") {
        let (first, expected): (usize, _) = (row[1].parse().unwrap(), numbers(&row[2]));
        assert_eq!(values(&row[0], first + expected.len() - 1)[first..], expected, "{}", row[0]);
    }
}

#[test]
fn the_published_landmarks_are_reproduced() {
    let (grundy, officers, all) =
        (values("grundy", 100_000), values("0.6", 98_303), rows("values.tsv"));
    let listed = |family: &str, quantity: &str| {
        numbers(&all.iter().find(|row| row[0] == family && row[2] == quantity).unwrap()[3])
    };
    assert!((0..=100_000)
        .filter(|&heap| grundy[heap as usize] == 0)
        .eq(listed("grundy", "zero_heaps")));
    assert!(listed("grundy", "record_heaps")
        .iter()
        .zip(listed("grundy", "record_values"))
        .all(|(&heap, value)| grundy[heap as usize] == value));
    assert_eq!(officers[98_204..], listed("0.6", "grundy"));
    assert!(listed("0.6", "rare_heaps")
        .iter()
        .zip(listed("0.6", "rare_values"))
        .all(|(&heap, value)| officers[heap as usize] == value));
}

fn prove_periods(preperiods: std::ops::Range<usize>) {
    let mut count = 0;
    for row in
        rows("octal_periods.tsv").iter().filter(|row| preperiods.contains(&row[2].parse().unwrap()))
    {
        let mut table = HeapTable::new(game(&row[0]));
        let found = table.find_period(usize::MAX).unwrap().proved().unwrap();
        assert_eq!(
            [found.period(), found.preperiod()].map(|n| n.to_string()),
            row[1..3],
            "{}",
            row[0]
        );
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn the_published_periods_are_proved() {
    prove_periods(0..1_000_000);
}

#[test]
#[ignore = "takes minutes"]
fn the_published_periods_past_a_million_are_proved() {
    prove_periods(1_000_000..1_000_000_000);
}

#[test]
fn arithmetic_periods_are_observed_but_not_proved() {
    for row in rows("hex_periods.tsv") {
        let mut table = HeapTable::new(game(&row[0]));
        assert_eq!(table.find_period(330), Ok(PeriodSearch::NotFound { last: 330 }));
        let seen = table.observe_pattern().unwrap();
        assert_eq!(
            [seen.period, seen.saltus as usize, seen.preperiod].map(|n| n.to_string()),
            row[1..4],
            "{}",
            row[0]
        );
        assert_eq!((seen.last, table.get(331)), (330, None));
    }
}

#[test]
fn subtraction_periods_are_least_and_not_accepted_early() {
    let cases: [(&[u64], _); 5] = [
        (&[1, 2], (0, 3)),
        (&[1, 3], (0, 2)),
        (&[10], (0, 20)),
        (&[1, 10], (0, 11)),
        (&[2, 4, 7], (8, 3)),
    ];
    for (amounts, expected) in cases {
        let search = |last| {
            HeapTable::new(HeapGame::subtraction(amounts.iter().copied()).unwrap())
                .find_period(last)
                .unwrap()
                .proved()
        };
        assert!(search(40).is_some());
        assert!(
            (0..=40)
                .filter_map(search)
                .all(|found| (found.preperiod(), found.period()) == expected),
            "{amounts:?}"
        );
    }
}
