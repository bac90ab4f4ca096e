use impartial::games::coins::{CustomRule, MockTurtles, Ruler, Tartan};
use impartial::games::Geography;
use impartial::{mex, ImpartialGame, Limits, Solver};
use proptest::prelude::*;

use crate::common::{seeded, Naive};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn matchings_say_who_wins_geography(edges in prop::collection::vec((0..11usize, 0..11usize), 0..22)) {
        let game = Geography::new(11, edges).unwrap();
        let mut naive = Naive::new(&game);
        let mut solver = Solver::new(&game).with_limits(Limits::new().with_steps(0));
        let last_move = |trail: &_| game.moves(trail).last();
        for (start, outcome) in game.outcomes().into_iter().enumerate() {
            let mut trail = game.start(start).unwrap();
            prop_assert_eq!(outcome.is_loss(), naive.value(&trail) == 0);
            prop_assert_eq!(game.winning_move(start)?, naive.moves_to(&trail, 0).first().copied());
            while let Some(step) = last_move(&trail) {
                trail = impartial::try_play(&game, &trail, &step)?.into_iter().next().unwrap();
                let winning: Result<Vec<_>, _> = solver.winning_moves(&trail).collect();
                prop_assert_eq!(winning?, naive.moves_to(&trail, 0));
            }
        }
    }

    #[test]
    fn histograms_count_the_winning_moves_of_a_tartan(heads in prop::collection::btree_set((1..7u64, 1..6u64), 0..6)) {
        let game = Tartan::new(Ruler, MockTurtles);
        let wins = |mv: &_| game.play(&heads, mv).into_iter().all(|next| game.grundy(&next).unwrap().is_zero());
        prop_assert_eq!(game.count_winning_moves(&heads)?, game.moves(&heads).filter(wins).count() as u64);
    }

    #[test]
    fn the_mex_of_integers_ignores_negative_ones(values in prop::collection::vec(-3..12i32, 0..20)) {
        prop_assert_eq!(mex(values.clone()).get() as i32, (0..).find(|n| !values.contains(n)).unwrap());
    }
}

#[test]
fn geography_works_on_large_graphs() {
    // With a corner gone, the cells of the other colour are the more, and each can be left out.
    let cells = (1..10_000).map(|cell| (cell, cell % 100));
    let edges = cells.flat_map(|(cell, column)| {
        [(column < 99).then_some((cell, cell + 1)), (cell < 9900).then_some((cell, cell + 100))]
    });
    let outcomes = Geography::new(10_000, edges.flatten()).unwrap().outcomes();
    assert!((1..10_000).all(|cell| outcomes[cell].is_win() == ((cell / 100 + cell % 100) % 2 == 0)));

    // An odd circle with chords has a matching that leaves out any one vertex.
    let edges =
        (0..1001).flat_map(|one| (1..=100).map(move |step| (one, (one + step * step) % 1001)));
    assert!(Geography::new(1001, edges)
        .unwrap()
        .outcomes()
        .iter()
        .all(|outcome| outcome.is_loss()));
    assert!(Geography::new(3, [(0, 3)]).is_err());
}

/// Project Euler 459.
#[test]
fn the_flipping_game_has_its_published_counts() {
    for (side, expected) in [(1u64, 1), (2, 0), (5, 8), (100, 31395)] {
        let rule = |length: fn(u64) -> u64| {
            let runs = move |coin: u64| {
                (1..)
                    .map(length)
                    .take_while(move |&run| run <= coin)
                    .map(move |run| coin + 1 - run..coin)
            };
            CustomRule::new(side as usize, runs).unwrap()
        };
        let game = Tartan::new(rule(|n| n * n), rule(|n| n * (n + 1) / 2));
        let heads =
            (1..=side).flat_map(|row| (1..=side).map(move |column| (row, column))).collect();
        assert_eq!(Solver::new(game).count_winning_moves(&heads), Ok(expected));
    }
}
