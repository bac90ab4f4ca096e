use impartial::games::{Kayles, Wythoff};
use impartial::heap::HeapTable;
use impartial::misere::{GameQuotient, MisereSolver, MixedMisereSum};
use impartial::sum::{MixedMove, MixedSum, MixedUndo, Sum};
use impartial::{from_fn, BoxedGame, Error, ImpartialGame, Search, Solver};
use proptest::prelude::*;

use super::minimax::{small_games, small_sums, Minimax, POSITIONS};
use crate::common::seeded;

/// Notakto on 3 x 3 boards, with a bit for each cross.
pub fn notakto() -> BoxedGame<u16> {
    const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    BoxedGame::new(from_fn(|&board: &u16, options| {
        if LINES.iter().all(|line| board & line != *line) {
            let free = (0..9).filter(|cell| board >> cell & 1 == 0);
            free.for_each(|cell| options.push([board | 1 << cell]));
        }
    }))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_shared_view_is_right_or_says_that_it_does_not_know(game in small_games(), asked in small_sums()) {
        let mut solver = Solver::new(game.clone());
        let mut search = Search::new(game.clone());
        let mut misere = MisereSolver::new(game.clone());
        for position in &asked {
            solver.grundy(position)?;
            search.winning_move(position)?;
            misere.winning_move(position)?;
        }
        let mut minimax = [false, true].map(|is_misere| Minimax::new(&game, is_misere));
        for position in 0..POSITIONS {
            let answers = [
                (0, solver.solved().winning_move(&position)),
                (0, search.solved().winning_move(&position)),
                (1, misere.solved_sum([position]).winning_move().map(|best| best.map(|best| best.mv))),
            ];
            for (convention, answer) in answers {
                let minimax = &mut minimax[convention];
                match answer {
                    Ok(Some(mv)) => prop_assert!(!minimax.wins(&game.0[position][mv])),
                    Ok(None) => prop_assert_eq!(minimax.winning_moves(&[position]), 0),
                    // A search may forget all but its last query.
                    Err(error) => prop_assert!(error == Error::Unsolved && asked.last() != Some(&position)),
                }
            }
        }
    }
}

#[test]
fn a_boxed_game_keeps_its_moves_and_its_closed_forms() -> Result<(), Error> {
    let kayles = Kayles::<u64>::new();
    let boxed = BoxedGame::new(kayles);
    assert!(boxed.moves(&500).eq(kayles.moves(&500)));
    let mut solver = Solver::new(boxed);
    assert_eq!(solver.winning_move(&(1 << 60))?, Solver::new(kayles).winning_move(&(1 << 60))?);
    assert_eq!(solver.steps(), 0);
    assert!(BoxedGame::new(Wythoff::new()).known_outcome(&(3, 5)).unwrap().is_loss());
    Ok(())
}

#[test]
fn notakto_has_a_quotient_of_order_18_that_answers_for_a_million_boards() -> Result<(), Error> {
    let mut quotient = GameQuotient::new(notakto());
    assert_eq!(quotient.solved_sum([0]).outcome(), Err(Error::Unsolved));
    quotient.extend_to(0..512)?;
    assert_eq!(quotient.order(), 18);
    let mut solver = MisereSolver::new(notakto());
    for board in (0..512).step_by(7) {
        for sum in [vec![board], vec![board, 16], vec![0, board, board]] {
            assert_eq!(quotient.solved_sum(sum.clone()).outcome(), solver.sum(sum).outcome());
        }
    }
    let mut boards = quotient.solved_sum(vec![0; 1_000_001]);
    let best = boards.winning_move()?.unwrap();
    boards.play(&best)?;
    assert!(boards.outcome()?.is_loss());
    Ok(())
}

#[test]
fn a_sum_is_taken_up_again_from_its_parts() -> Result<(), Error> {
    let game = BoxedGame::new(from_fn(|&heap: &u16, options| {
        if heap > 0 {
            options.push_copies([(heap / 2, 3)]);
        }
    }));
    let mut sum = Sum::new(Solver::new(game.clone()), [9, 4]);
    let first = sum.moves().next().unwrap();
    sum.play(&first)?;
    let mut again = Sum::from_parts(Solver::new(game.clone()), sum.to_parts())?;
    assert_eq!((again.positions(), again.copies()), (&[4, 4][..], &[3, 1][..]));
    assert!(again.outcome()?.is_loss());
    assert!(Sum::from_parts(MisereSolver::new(game), sum.to_parts())?.outcome()?.is_win());
    Ok(())
}

#[test]
fn engines_that_an_app_holds_can_be_cloned_and_sent() -> Result<(), Error> {
    fn is_shared<T: Send + Sync + Clone>() {}
    fn is_sent<T: Send>() {}
    is_shared::<(BoxedGame<u16>, MisereSolver<BoxedGame<u16>>, GameQuotient<BoxedGame<u16>>)>();
    is_sent::<(MixedSum<'static>, MixedMisereSum<'static>, MixedMove, MixedUndo)>();
    is_sent::<Sum<MisereSolver<BoxedGame<u16>>>>();

    let mut table = HeapTable::new("0.6".parse()?);
    table.extend_to(1000)?;
    let mut copy = table.clone();
    assert_eq!(copy.solved().grundy(&5000), Err(Error::Unsolved));
    assert_eq!(copy.grundy(&5000), table.grundy(&5000));
    Ok(())
}
