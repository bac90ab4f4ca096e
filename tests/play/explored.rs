use impartial::graph::{Explored, Graph, LoopyOutcome};
use impartial::{from_fn, Error, Limits, Solver};
use proptest::prelude::*;

use super::minimax::{small_games, POSITIONS};
use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_vertex_has_the_value_of_its_parts(game in small_games()) {
        let explored = Explored::new(game.clone(), POSITIONS - 1, Limits::new())?;
        prop_assert_eq!(explored.vertex(&(POSITIONS - 1)), Some(0));
        let mut solver = Solver::new(game);
        for (vertex, value) in explored.graph().grundy_values()?.into_iter().enumerate() {
            let parts = explored.position(vertex).unwrap();
            prop_assert_eq!(solver.sum(parts).grundy()?.get(), value.into());
        }
    }
}

#[test]
fn northcotts_game_is_nim_on_the_gaps() -> Result<(), Error> {
    // On each row, the mover's and the other player's distance from their own edge.
    const WIDTH: u8 = 5;
    let game = from_fn(|&rows: &[(u8, u8); 2], options| {
        for (row, (own, other)) in rows.into_iter().enumerate() {
            for place in (0..WIDTH - 1 - other).filter(|&place| place != own) {
                let mut next = rows;
                next[row].0 = place;
                options.push([next.map(|(own, other)| (other, own))]);
            }
        }
    });
    let explored = Explored::new(&game, [(0, 0); 2], Limits::new())?;
    let solved = explored.graph().retrograde()?;
    assert!(explored.graph().vertices() > 50);
    for vertex in 0..explored.graph().vertices() {
        let rows = explored.position(vertex).unwrap().into_iter().next();
        let is_lost = rows.map_or(true, |[one, other]| one.0 + one.1 == other.0 + other.1);
        let expected = if is_lost { LoopyOutcome::Loss } else { LoopyOutcome::Win };
        assert_eq!(solved.outcome(vertex)?, expected);
    }
    let stopped = Explored::new(&game, [(0, 0); 2], Limits::new().with_steps(9));
    assert_eq!(stopped.err(), Some(Error::StepLimit { steps: 9 }));
    Ok(())
}

#[test]
fn labels_stay_text_in_dot() -> Result<(), Error> {
    let dot = Graph::new(2, [(0, 1)])?.to_dot(|_| "\"]; \\N &lt;\n\0".to_owned())?;
    assert!(dot.contains(r#"0 [label="\"]; \\N &amp;lt;\n \n*1"];"#), "{dot}");
    assert!(dot.contains("0 -> 1 [color=black"));
    Ok(())
}
