use std::fmt::Debug;
use std::hash::Hash;

use impartial::games::{Kayles, NodeKayles};
use impartial::heap::{HeapGame, HeapTable};
use impartial::misere::{GameQuotient, MisereSolver, Quotient};
use impartial::{from_fn, BoxedGame, Error, Limits, Search, Solver};
use proptest::prelude::*;
use serde::{de::DeserializeOwned, Deserialize, Serialize};

use crate::common::seeded;
use crate::held::notakto;
use crate::minimax::{small_games, small_sums, Minimax, POSITIONS};

fn fixture(engine: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/saved");
    std::fs::read(format!("{folder}/{engine}-1.bin")).unwrap()
}

/// A ring of twelve vertices, with two chords.
fn ring() -> NodeKayles {
    NodeKayles::new(12, (0..12).map(|vertex| (vertex, (vertex + 1) % 12)).chain([(0, 5), (2, 9)]))
        .unwrap()
}

fn kayles() -> HeapGame {
    "0.77".parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_loaded_is_right_and_saves_the_same_work(game in small_games(), asked in small_sums(), earlier in 0..POSITIONS) {
        let mut solvers = [(); 2].map(|_| Solver::new(game.clone()));
        let mut searches = [(); 2].map(|_| Search::new(game.clone()));
        let mut miseres = [(); 2].map(|_| MisereSolver::new(game.clone()));
        solvers[0].sum(asked.clone()).outcome()?;
        searches[0].sum(asked.clone()).outcome()?;
        miseres[0].sum(asked.clone()).outcome()?;

        // The engines that load already know something else.
        solvers[1].outcome(&earlier)?;
        searches[1].grundy(&earlier)?;
        miseres[1].outcome(&earlier)?;
        let bytes = [solvers[0].save("")?, searches[0].save("")?, miseres[0].save("")?];
        let [_, mut solver] = solvers;
        let [_, mut search] = searches;
        let [_, mut misere] = miseres;
        solver.load("", &bytes[0])?;
        search.load("", &bytes[1])?;
        misere.load("", &bytes[2])?;

        let mut minimax = [false, true].map(|is_misere| Minimax::new(&game, is_misere));
        prop_assert_eq!(solver.solved().sum(asked.clone()).outcome()?.is_win(), minimax[0].wins(&asked));
        prop_assert_eq!(misere.solved_sum(asked.clone()).outcome()?.is_win(), minimax[1].wins(&asked));
        for position in 0..POSITIONS {
            let sum = [position, earlier];
            prop_assert_eq!(search.grundy(&position)?, solver.grundy(&position)?);
            prop_assert_eq!(solver.sum(sum).outcome()?.is_win(), minimax[0].wins(&sum));
            prop_assert_eq!(misere.sum(sum).outcome()?.is_win(), minimax[1].wins(&sum));
        }
    }
}

/// Saves a chain of positions, and reads each value from a second solver.
fn survives<P>(position: fn(i32) -> P, index: fn(&P) -> i32)
where
    P: Clone + Eq + Hash + Debug + Serialize + DeserializeOwned + 'static,
{
    let game = BoxedGame::new(from_fn(move |here: &P, options| {
        (1..=index(here).min(4)).for_each(|back| options.push([position(index(here) - back)]));
    }));
    let mut solver = Solver::new(game.clone());
    solver.grundy(&position(5000)).unwrap();
    let bytes = solver.save("chain").unwrap();
    let mut restored = Solver::new(game);
    restored.load("chain", &bytes).unwrap();
    for index in 0..=5000 {
        assert_eq!(restored.solved().grundy(&position(index)).unwrap().get(), index as u128 % 5);
    }
    assert_eq!(restored.save("chain").unwrap(), bytes);
}

#[test]
fn positions_of_every_shape_survive_and_give_the_same_bytes() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Cell {
        row: u8,
        column: i64,
    }
    survives(|index| index - 2000, |position| position + 2000);
    survives(|index| u128::MAX - index as u128, |position| (u128::MAX - position) as i32);
    survives(|index| [(index / 70) as u8, (index % 70) as u8], |&[a, b]| a as i32 * 70 + b as i32);
    survives(
        |index| Cell { row: (index / 70) as u8, column: -i64::from(index % 70) },
        |cell| i32::from(cell.row) * 70 - cell.column as i32,
    );
}

#[test]
fn a_stopped_search_goes_on_from_what_it_saved() -> Result<(), Error> {
    let game = NodeKayles::new(30, (0..30).flat_map(|v| [(v, (v + 1) % 30), (v, (v + 4) % 30)]))?;
    let mut whole = Search::new(game.clone());
    let value = whole.grundy(&game.start())?;
    let mut half =
        Search::new(game.clone()).with_limits(Limits::new().with_steps(whole.steps() / 2));
    assert!(half.grundy(&game.start()).is_err());
    let mut resumed = Search::new(game.clone());
    resumed.load("ring", &half.save("ring")?)?;
    assert_eq!(resumed.grundy(&game.start())?, value);
    assert!(resumed.steps() < whole.steps() * 3 / 4);
    Ok(())
}

/// Loads the bytes into the engine that a fixture is named after, and asks it something.
fn load_and_ask(engine: &str, bytes: &[u8]) -> Result<String, Error> {
    let limits = Limits::new().with_memory(1 << 22).with_steps(10_000);
    Ok(match engine {
        "solver" => {
            let mut solver = Solver::new(notakto()).with_limits(limits);
            solver.load("notakto", bytes)?;
            solver.solved().grundy(&0o20)?.to_string()
        }
        "search" => {
            let mut search = Search::new(ring()).with_limits(limits);
            search.load("ring", bytes)?;
            search.solved().grundy(&ring().start())?.to_string()
        }
        "misere-solver" => {
            let mut solver = MisereSolver::new(Kayles::<u64>::new()).with_limits(limits);
            solver.load("kayles", bytes)?;
            let known = solver.solved_sum([4, 5]).outcome()?;
            format!("{known} {}", solver.genus(&5)?)
        }
        "quotient" => {
            let mut quotient = Quotient::new(kayles()).with_limits(limits);
            quotient.load(bytes)?;
            let known = format!("{} {}", quotient.order(), quotient.outcome(&[4, 5])?);
            quotient.extend_to(13).map(|_| known)?
        }
        _ => {
            let mut quotient = GameQuotient::new(notakto()).with_limits(limits);
            quotient.load("notakto", bytes)?;
            format!("{} {}", quotient.order(), quotient.solved_sum([0o20]).outcome()?)
        }
    })
}

const ENGINES: [&str; 5] = ["solver", "search", "misere-solver", "quotient", "game-quotient"];

#[test]
fn the_files_of_format_version_1_still_open() -> Result<(), Error> {
    let answers = ENGINES.map(|engine| load_and_ask(engine, &fixture(engine)).unwrap());
    assert_eq!(answers[0], Solver::new(notakto()).grundy(&0o20)?.to_string());
    assert_eq!(answers[1], Search::new(ring()).grundy(&ring().start())?.to_string());
    let mut quotient = Quotient::new(kayles());
    quotient.extend_to(10)?;
    assert_eq!(answers[2..], ["loss 4^146", &format!("{} loss", quotient.order()), "18 loss"]);

    let mut officers = HeapTable::new(HeapGame::officers());
    let checkpoint = include_bytes!("../data/version-1.checkpoint");
    officers.load(checkpoint)?;
    assert_eq!(officers.save(), checkpoint);
    Ok(())
}

#[test]
fn the_dense_entries_and_winners_of_version_1_load_whole_and_are_saved_again() -> Result<(), Error>
{
    let game = from_fn(|&heap: &u32, options| {
        [1, 3, 4]
            .iter()
            .filter_map(|&take| heap.checked_sub(take))
            .for_each(|to| options.push([to]));
    });
    let game = game.with_dense_index(|&heap| 3 * heap as usize);
    let mut fresh = Solver::new(&game);
    fresh.grundy(&3001)?;
    let mut files = [fixture("dense-solver"), fixture("dense-search")];
    for _ in 0..2 {
        let mut solver = Solver::new(&game);
        solver.load("take", &files[0])?;
        assert!((0..=300).all(|heap| solver.solved().grundy(&heap) == fresh.grundy(&heap)));
        let saved_again = solver.save("take")?;
        assert_eq!((solver.grundy(&301), solver.steps()), (fresh.grundy(&301), 1));

        // The search that was saved knew 3000 outcomes, and 928 values among them.
        let mut search = Search::new(&game).with_limits(Limits::new().with_steps(0));
        search.load("take", &files[1])?;
        let has_outcome = |heap: &u32| search.solved().outcome(heap) == fresh.outcome(heap);
        assert_eq!((0..=3000).filter(has_outcome).count(), 3000);
        let has_value = |heap: &u32| search.grundy(heap) == fresh.grundy(heap);
        assert_eq!((0..=3000).filter(has_value).count(), 928);
        files = [saved_again, search.save("take")?];
    }

    let other = from_fn(|&heap: &u32, options| (0..heap).for_each(|to| options.push([to])));
    let mut solver = Solver::new(other.with_dense_index(|&heap| 3 * heap as usize));
    solver.grundy(&5)?;
    assert!(matches!(solver.load("take", &fixture("dense-solver")), Err(Error::Unreadable { .. })));
    Ok(())
}

#[test]
fn outcomes_that_have_no_value_yet_are_saved() -> Result<(), Error> {
    let no_steps = Limits::new().with_steps(0);
    let mut solver = Solver::new(notakto());
    let best = solver.winning_move(&0)?;
    let mut restored = Solver::new(notakto()).with_limits(no_steps.clone());
    restored.load("", &solver.save("")?)?;
    assert_eq!(restored.winning_move(&0)?, best);
    assert!(restored.grundy(&0).is_err());

    let mut solver = MisereSolver::new(notakto());
    let best = solver.winning_move(&0)?;
    let mut restored = MisereSolver::new(notakto()).with_limits(no_steps);
    restored.load("", &solver.save("")?)?;
    assert_eq!(restored.winning_move(&0)?, best);
    Ok(())
}

/// Gives changed bytes the right checksum, as a careless program might.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let checksum = bytes.iter().fold(0xCBF2_9CE4_8422_2325, fnv);
    [bytes, checksum.to_le_bytes().to_vec()].concat()
}

#[test]
fn damaged_foreign_and_newer_data_is_refused_with_its_cause() {
    let refused = |engine, bytes: &[u8], cause: &str| {
        let error = load_and_ask(engine, bytes).unwrap_err();
        assert!(
            matches!(&error, Error::Unreadable { reason } if reason.contains(cause)),
            "{error}"
        );
    };
    for (engine, other) in ENGINES.into_iter().zip(ENGINES.into_iter().cycle().skip(1)) {
        let mut bytes = fixture(engine);
        refused(other, &bytes, "not of a");
        refused(engine, &bytes[..bytes.len() - 1], "damaged");
        refused(engine, b"", "not saved by");
        bytes[40] ^= 1;
        refused(engine, &bytes, "checksum");
        bytes[16] = 3;
        refused(engine, &resealed(bytes), "version 3");
    }
    assert!(Solver::new(notakto()).load("other rules", &fixture("solver")).is_err());
    assert!(Quotient::new(HeapGame::officers()).load(&fixture("quotient")).is_err());
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// The same bytes must give the same result, and above all no panic.
    #[test]
    fn any_bytes_under_a_right_checksum_are_loaded_or_refused(
        engine in prop::sample::select(&ENGINES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..24u8, any::<u8>()]), 1..4),
    ) {
        let mut bytes = fixture(engine);
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        let bytes = resealed(bytes);
        prop_assert_eq!(load_and_ask(engine, &bytes), load_and_ask(engine, &bytes));
    }
}
