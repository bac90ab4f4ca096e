//! Property tests of the Sprague-Grundy theorem, and of a game of one's own.
//!
//! In your project, a file like this goes into `tests/`. Here, run it with
//! `cargo test --features proptest --example property_tests`.

#![cfg_attr(not(test), allow(dead_code, unused_imports))]

use impartial::laws::{finite_games, Law, Laws};
use impartial::sum::LiteralSum;
use impartial::{from_fn, ImpartialGame, Nimber, Parts, Solver};
use proptest::prelude::*;

/// Take one, three or four counters, with a formula for the values.
fn my_game() -> impl ImpartialGame<Position = u64, Move = Parts<u64>> {
    let rules = from_fn(|&heap: &u64, options| {
        for take in [1, 3, 4] {
            if take <= heap {
                options.push([heap - take]);
            }
        }
    });
    rules.with_known_value(|&heap| Some(Nimber::new([0, 1, 0, 1, 2, 3, 2][(heap % 7) as usize])))
}

proptest! {
    /// In any game, playing out a sum move by move gives the XOR of its parts' values.
    #[test]
    fn the_sprague_grundy_theorem_holds(game in finite_games(6)) {
        let parts = [game.start(), game.start() / 2];
        let played_out = Solver::new(LiteralSum::new(&game)).grundy(&parts.to_vec())?;
        let mut solver = Solver::new(&game);
        prop_assert_eq!(played_out, solver.grundy(&parts[0])? ^ solver.grundy(&parts[1])?);
    }

    /// One law, on cases of your own choice.
    #[test]
    fn the_winning_moves_of_my_game_win(g in 0..20u64, h in 0..20u64) {
        Law::WinningMovesWin.check(my_game(), &[g, h])?;
    }
}

/// Every law. The large heaps are checked one step deep.
#[test]
fn my_game_obeys_the_laws() {
    let heaps = prop_oneof![0..20u64, 0..u64::MAX];
    println!("{}", Laws::new(my_game(), heaps).report().unwrap());
}

fn main() {
    println!("{}", Laws::new(my_game(), 0..20u64).report().expect("the laws hold"));
}
