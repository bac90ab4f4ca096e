//! Coin-turning games. A position is written as the places of its heads.

use std::collections::BTreeSet;

use impartial::games::coins::{CoinRule, CoinTurning, Turn};

use crate::failure::Failure;
use crate::games::Game;
use crate::input::terms::Inside;
use crate::position::notation::{displayed, joined, joined_from, Notation, LISTED};

/// A longer row is not drawn.
const DRAWN: u64 = 60;

type Heads = BTreeSet<u64>;

pub fn game<R: CoinRule + Clone + Send + 'static>(name: &str, rule: R) -> Game {
    let notation = Notation::<CoinTurning<R>> {
        noun: "row",
        show: |_, heads| joined(heads),
        describe: displayed,
        draw: |_, heads| draw(heads),
        show_result: Some(show_result),
        ..Notation::typed_as("COIN ...", read_turn)
    };
    Game::solved(name, CoinTurning::new(rule), notation, read_heads)
}

fn read_heads(inside: Inside<'_>) -> Result<Vec<Heads>, Failure> {
    let places = inside.small_heaps()?;
    let heads: Heads = places.iter().copied().collect();
    if heads.len() < places.len() || heads.contains(&0) {
        return Err(inside.error("expected the places of the heads: different numbers from 1"));
    }
    Ok(vec![heads])
}

fn read_turn(_: &Heads, coins: &[u128]) -> Option<Turn> {
    let coins: Option<Vec<u64>> = coins.iter().map(|&coin| coin.try_into().ok()).collect();
    coins.map(Turn::new)
}

fn draw(heads: &Heads) -> Option<String> {
    let &last = heads.last().filter(|&&last| last <= DRAWN)?;
    Some((1..=last).map(|coin| if heads.contains(&coin) { 'H' } else { 't' }).collect())
}

/// The heads after a turn, in a time that does not depend on the lengths of its runs.
fn show_result(heads: &Heads, turn: &Turn) -> String {
    let is_turned = |coin: &u64| turn.runs().iter().any(|run| run.contains(coin));
    let kept: Vec<u64> = heads.iter().copied().filter(|coin| !is_turned(coin)).collect();
    let turned: u128 = turn.runs().iter().map(|run| u128::from(run.end() - run.start()) + 1).sum();
    let turned_down = (heads.len() - kept.len()) as u128;
    let count = kept.len() as u128 + turned - turned_down;

    let first_turned_up = turn.coins().filter(|coin| !heads.contains(coin)).take(LISTED);
    let first: Heads = kept.into_iter().take(LISTED).chain(first_turned_up).collect();
    joined_from(first, count)
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_result_is_shown_as_if_each_coin_were_turned(
            heads in btree_set(1..200u64, 0..100),
            turned in btree_set(1..200u64, 0..100),
        ) {
            let expected = joined(&heads ^ &turned);
            prop_assert_eq!(show_result(&heads, &Turn::new(turned)), expected);
        }
    }
}
