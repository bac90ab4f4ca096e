use impartial::games::Kayles;
use impartial::misere::MisereSolver;
use impartial::{from_fn, Error, Limits, Solver};
use proptest::prelude::*;

use super::minimax::{small_games, Minimax, POSITIONS};
use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn remoteness_and_best_moves_equal_minimax_in_both_conventions(game in small_games()) {
        let mut normal = Solver::new(game.clone());
        let mut misere = MisereSolver::new(game.clone());
        for is_misere in [false, true] {
            let mut minimax = Minimax::new(&game, is_misere);
            for position in (0..POSITIONS).rev() {
                let (remoteness, best) = match is_misere {
                    false => (normal.remoteness(&position)?, normal.best_move(&position)?),
                    true => (misere.remoteness(&position)?, misere.best_move(&position)?),
                };
                let (wins, moves) = minimax.solve(&[position]);
                prop_assert_eq!(remoteness, moves);
                let achieves = |parts: &Vec<usize>| minimax.solve(parts) == (!wins, moves - 1);
                prop_assert_eq!(best, game.0[position].iter().position(achieves));
            }
        }
    }
}

#[test]
fn remoteness_needs_no_stack_and_obeys_the_limits() {
    let game = from_fn(|&place: &u32, options| match place {
        0 => {}
        u32::MAX => options.push([place]),
        _ => options.push([place - 1]),
    });
    let mut solver = Solver::new(game);
    assert_eq!(solver.remoteness(&u32::MAX), Err(Error::Cycle { length: 1 }));
    assert_eq!(solver.remoteness(&300_000), Ok(300_000));

    // The closed form for values says nothing of remoteness.
    let mut kayles = Solver::new(Kayles::<u64>::new()).with_limits(Limits::new().with_steps(500));
    assert_eq!(kayles.remoteness(&100), Err(Error::StepLimit { steps: 500 }));
    kayles.set_limits(Limits::new().with_memory(1 << 20));
    assert_eq!(kayles.best_move(&(1 << 50)), Err(Error::MemoryLimit { bytes: 1 << 20 }));
    kayles.set_limits(Limits::new());
    assert_eq!(kayles.remoteness(&3), Ok(3));
}
