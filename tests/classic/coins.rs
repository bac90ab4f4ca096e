use std::collections::BTreeSet;

use impartial::games::coins::*;
use impartial::{ImpartialGame, Nimber};
use proptest::prelude::*;

use crate::common::{family, naive_mex, numbers, seeded};

fn rest(rule: &impl CoinRule, turn: &Turn) -> Nimber {
    turn.coins().rev().skip(1).map(|coin| rule.value(coin)).sum()
}

/// The values follow the mex rule, and each smaller value has a legal move.
fn checked(rule: impl CoinRule, coins: u64) -> Vec<u128> {
    for coin in 1..=coins {
        let turns: Vec<Turn> = rule.turns(coin).collect();
        assert_eq!(
            rule.value(coin).get(),
            naive_mex(turns.iter().map(|turn| rest(&rule, turn).get())),
            "coin {coin}"
        );
        for wanted in (0..rule.value(coin).get()).map(Nimber::new) {
            let turn = rule.turn_to(coin, wanted).unwrap();
            assert!(
                turns.contains(&turn) && rest(&rule, &turn) == wanted,
                "coin {coin} to {wanted}"
            );
        }
    }
    (1..=rule.last_coin().min(20)).map(|coin| rule.value(coin).get()).collect()
}

/// The rule that allows each set of other coins that `allowed` accepts, given as distances.
fn custom(allowed: fn(u64, &[u64]) -> bool) -> Vec<u128> {
    let rule = CustomRule::new(20, move |coin| {
        let sets = (0..1u32 << (coin - 1)).map(move |bits| {
            (1..coin).filter(|gap| bits >> (gap - 1) & 1 == 1).collect::<Vec<_>>()
        });
        sets.filter(move |gaps| allowed(coin, gaps))
            .map(move |gaps| gaps.into_iter().map(move |gap| coin - gap))
    });
    checked(rule.unwrap(), 8)
}

#[test]
fn the_published_values_are_reproduced() {
    for [name, _, expected] in family("coin_turning") {
        let expected = numbers(&expected);
        let found = match name.split(' ').next().unwrap() {
            "mock_turtles" => checked(MockTurtles, 40),
            "ruler" => checked(Ruler, 130),
            "turnips" => checked(Turnips, 800),
            "grunt" => checked(Grunt::new(100).unwrap(), 100),
            "moidores" => checked(TurnUpTo::new(9, 20).unwrap(), 11),
            "triplets" => custom(|_, gaps| gaps.len() == 2),
            "mock_turtle_fives" => {
                custom(|_, gaps| gaps.len() <= 2 && gaps.iter().all(|&gap| gap < 5))
            }
            "triplet_fives" => custom(|_, gaps| gaps.len() == 2 && gaps[1] < 5),
            "ruler_fives" => {
                custom(|_, gaps| gaps.len() < 5 && gaps.iter().copied().eq(1..=gaps.len() as u64))
            }
            "sym" => custom(|_, gaps| {
                gaps.iter().all(|gap| {
                    gap == &gaps[gaps.len() - 1] || gaps.contains(&(gaps[gaps.len() - 1] - gap))
                })
            }),
            _ => {
                let mogul = CoinTurning::new(TurnUpTo::new(7, 24).unwrap());
                let lost = |bits: &u128| {
                    mogul
                        .outcome(&(1..=24).filter(|coin| bits >> (coin - 1) & 1 == 1).collect())
                        .unwrap()
                        .is_loss()
                };
                (0..).filter(lost).take(expected.len()).collect()
            }
        };
        assert_eq!(found, expected, "{name}");
    }
    assert_eq!(checked(TurnUpTo::new(1, 3).unwrap(), 3), [1, 1, 1]);
    assert_eq!(checked(TurnUpTo::new(usize::MAX, 4).unwrap(), 4), [1, 2, 4, 8]);
}

#[cfg(feature = "proptest")]
#[test]
fn coin_games_obey_the_laws() {
    use impartial::laws::Laws;
    let rows = |coins: u64| prop::collection::btree_set(1..=coins, 0..3);
    Laws::new(CoinTurning::new(MockTurtles), rows(4)).with_cases(16).check().unwrap();
    Laws::new(CoinTurning::new(Turnips), rows(7)).with_cases(16).check().unwrap();
    Laws::new(CoinTurning::new(Ruler), rows(4)).with_cases(16).check().unwrap();
    Laws::new(CoinTurning::new(Grunt::new(7).unwrap()), rows(7)).with_cases(16).check().unwrap();
    Laws::new(
        Tartan::new(Ruler, MockTurtles),
        prop::collection::btree_set((1..3u64, 1..3u64), 0..3),
    )
    .with_cases(16)
    .check()
    .unwrap();
}

#[test]
fn coins_out_of_range_are_refused() {
    assert!(CoinTurning::new(Ruler).grundy(&[0].into()).is_err());
    assert!(CoinTurning::new(Grunt::new(5).unwrap()).winning_move(&[6].into()).is_err());
    assert!(
        CustomRule::new(5, |coin| [[coin]]).is_err()
            && TurnUpTo::new(0, 5).is_err()
            && TurnUpTo::new(9, 10_000).is_err()
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn winning_moves_work_at_full_range(heads in prop::collection::btree_set(prop_oneof![1..u64::MAX, u64::MAX - 3.., (0..40u32).prop_map(|k| 2 * 3u64.pow(k) + 1)], 1..4)) {
        fn check(rule: impl CoinRule, heads: &BTreeSet<u64>) -> Vec<u64> {
            let game = CoinTurning::new(rule);
            let best = game.winning_move(heads).unwrap();
            let next = best.as_ref().map_or(heads.clone(), |turn| game.play(heads, turn).into_iter().next().unwrap());
            assert!(game.outcome(&next).unwrap().is_loss() && next.iter().rev().le(heads.iter().rev()));
            best.map_or(Vec::new(), |turn| turn.coins().collect())
        }
        prop_assert!(check(MockTurtles, &heads).len() <= 3);
        let turned = check(Turnips, &heads);
        prop_assert!(turned.is_empty() || turned[1] - turned[0] == turned[2] - turned[1]);
        prop_assert_eq!(CoinTurning::new(Ruler).winning_move(&[1 << 63].into())?.unwrap().coins().next(), Some(1 << 63));
    }

    #[test]
    fn a_tartan_move_is_legal_and_wins(heads in prop::collection::btree_set((1..12u64, 1..12u64), 0..4)) {
        let game = Tartan::new(MockTurtles, Ruler);
        let next = game.winning_move(&heads)?.map_or(heads.clone(), |mv| impartial::try_play(&game, &heads, &mv).unwrap().iter().next().unwrap().clone());
        prop_assert!(game.outcome(&next)?.is_loss());
    }
}
