use impartial::games::{Kayles, Wythoff};
use impartial::misere::{GameQuotient, MisereSolver, MixedMisereSum};
use impartial::sum::{MixedSum, Playable};
use impartial::{Error, Opponent, Search, Solver};
use proptest::prelude::*;

use super::minimax::{small_games, small_sums, Minimax};
use crate::common::seeded;

fn expanded(positions: &[usize], copies: &[u64]) -> Vec<usize> {
    let each = positions.iter().zip(copies);
    each.flat_map(|(&position, &copies)| vec![position; copies as usize]).collect()
}

/// Plays a whole game. At each turn the hints and the opponent's move must agree with minimax, and
/// at the end every move is taken back.
fn referee<S: Playable>(mut sum: S, read: fn(&S) -> Vec<usize>, minimax: &mut Minimax) {
    let mut opponent = Opponent::new();
    let mut history = Vec::new();
    loop {
        let before = read(&sum);
        let hints: Vec<_> = sum.hints().collect::<Result<_, _>>().unwrap();
        assert_eq!(hints.len(), minimax.options(&before).len());
        for (mv, outcome) in &hints {
            let undo = sum.play_undoably(mv).unwrap();
            assert_eq!(outcome.is_win(), !minimax.wins(&read(&sum)));
            sum.undo(undo).unwrap();
            assert_eq!(read(&sum), before);
        }
        let Some(mv) = opponent.choose(&mut sum).unwrap() else {
            assert!(hints.is_empty());
            break;
        };
        assert_eq!(read(&sum), before);
        let undo = sum.play_undoably(&mv).unwrap();
        let after = read(&sum);
        assert_eq!(minimax.wins(&after), !minimax.wins(&before));
        let replies = minimax.options(&before).into_iter().map(|next| minimax.winning_moves(&next));
        let fewest = replies.filter(|&replies| replies > 0).min();
        if let (false, Some(fewest)) = (minimax.wins(&before), fewest) {
            assert_eq!(minimax.winning_moves(&after), fewest);
        }
        history.push((undo, before));
    }
    for (undo, before) in history.into_iter().rev() {
        sum.undo(undo).unwrap();
        assert_eq!(read(&sum), before);
    }
}

macro_rules! summands {
    () => {
        |sum| expanded(sum.positions(), sum.copies())
    };
}

macro_rules! two_terms {
    () => {
        |sum| {
            let term = |term| expanded(sum.positions(term).unwrap(), sum.copies(term).unwrap());
            [term(0), term(1)].concat()
        }
    };
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn hints_undo_and_the_opponent_equal_minimax_in_normal_play(game in small_games(), start in small_sums()) {
        let minimax = &mut Minimax::new(&game, false);
        let mut solver = Solver::new(game.clone());
        referee(solver.sum(start.clone()), summands!(), minimax);
        referee(solver.solved().sum(start.clone()), summands!(), minimax);
        referee(Search::new(game.clone()).sum(start.clone()), summands!(), minimax);

        let (left, right) = start.split_at(start.len() / 2);
        let mut mixed = MixedSum::new();
        for term in [left, right] {
            mixed.push(Solver::new(game.clone()), term.to_vec());
        }
        referee(mixed, two_terms!(), minimax);
    }

    #[test]
    fn hints_undo_and_the_opponent_equal_minimax_in_misere_play(game in small_games(), start in small_sums()) {
        let minimax = &mut Minimax::new(&game, true);
        let mut solver = MisereSolver::new(game.clone());
        referee(solver.sum(start.clone()), summands!(), minimax);
        let mut filled = MisereSolver::new(game.clone());
        filled.solve_all(start.clone())?;
        referee(filled.solved_sum(start.clone()), summands!(), minimax);

        let mut quotient = GameQuotient::new(game.clone()).with_order_limit(100);
        if quotient.extend_to(start.clone()).is_ok() {
            referee(quotient.solved_sum(start.clone()), summands!(), minimax);
        }

        let (left, right) = start.split_at(start.len() / 2);
        let mut mixed = MixedMisereSum::new();
        mixed.push(game.clone(), left.to_vec());
        mixed.push(game.clone(), right.to_vec());
        referee(mixed, two_terms!(), minimax);
    }
}

#[test]
fn the_opponent_has_a_move_in_a_lost_position_of_any_size() -> Result<(), Error> {
    let mut kayles = Solver::new(Kayles::<u64>::new());
    for rows in [vec![1 << 60; 2], vec![7; 100_000]] {
        let mut sum = kayles.sum(rows);
        let mv = Opponent::new().choose(&mut sum)?.unwrap();
        sum.play(&mv)?;
    }
    let mut wythoff = Solver::new(Wythoff::new());
    let mut lost = wythoff.sum([(1_618_033_988_749_894_848, 2_618_033_988_749_894_848)]);
    assert!(lost.outcome()?.is_loss());
    let mv = Opponent::new().choose(&mut lost)?.unwrap();
    lost.play(&mv)
}

#[test]
fn strength_is_the_share_of_best_moves_and_a_seed_repeats_a_game() {
    let mut kayles = Solver::new(Kayles::<u64>::new());
    let mut sum = kayles.sum([20, 9]);
    let winning: Vec<_> = sum.winning_moves().map(Result::unwrap).collect();
    let mut choices = |strength, seed| {
        let mut opponent = Opponent::new().with_strength(strength).with_seed(seed);
        (0..400).map(|_| opponent.choose(&mut sum).unwrap().unwrap()).collect::<Vec<_>>()
    };
    let wins = [0, 50, 100]
        .map(|strength| choices(strength, 1).iter().filter(|mv| winning.contains(mv)).count());
    assert!(wins[0] < 120 && (170..290).contains(&wins[1]) && wins[2] == 400, "{wins:?}");
    assert_eq!(choices(50, 1), choices(50, 1));
    assert_ne!(choices(50, 1), choices(50, 2));
}
