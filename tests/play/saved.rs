use std::fmt::Debug;
use std::hash::Hash;
use std::io::Read;

use flate2::read::{DeflateDecoder, DeflateEncoder};
use flate2::Compression;
use impartial::games::{Chomp, Cram, Geography, Kayles, NodeKayles};
use impartial::heap::{HeapGame, HeapTable};
use impartial::misere::{GameQuotient, MisereSolver, Quotient};
use impartial::{from_fn, BoxedGame, Error, ImpartialGame, Limits, Search, Solver};
use proptest::prelude::*;
use serde::{de::DeserializeOwned, Deserialize, Serialize};

use super::held::notakto;
use super::minimax::{small_games, small_sums, Minimax, POSITIONS};
use crate::common::seeded;

fn fixture(engine: &str) -> Vec<u8> {
    fixture_of(engine, 1)
}

fn fixture_of(engine: &str, version: u32) -> Vec<u8> {
    let folder = format!("{}/tests/data/saved", crate::ROOT);
    std::fs::read(format!("{folder}/{engine}-{version}.bin")).unwrap()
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
fn the_files_of_each_format_version_still_open() -> Result<(), Error> {
    let answers = ENGINES.map(|engine| load_and_ask(engine, &fixture(engine)).unwrap());
    assert_eq!(answers, ENGINES.map(|one| load_and_ask(one, &fixture_of(one, 2)).unwrap()));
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

/// Takes one of these amounts from a heap, which is held as a `P`.
fn subtract<P: Clone + Eq + Hash + 'static>(
    amounts: &'static [u32],
    wrap: fn(u32) -> P,
    heap: fn(&P) -> u32,
) -> BoxedGame<P> {
    BoxedGame::new(from_fn(move |here: &P, options| {
        let rests = amounts.iter().filter_map(|&take| heap(here).checked_sub(take));
        rests.for_each(|rest| options.push([wrap(rest)]));
    }))
}

#[track_caller]
fn is_refused(result: Result<(), Error>, cause: &str) {
    let is_named = matches!(&result, Err(Error::Unreadable { reason }) if reason.contains(cause));
    assert!(is_named, "{result:?}");
}

#[test]
fn other_rules_under_the_same_name_are_refused_and_leave_no_trace() -> Result<(), Error> {
    fn check<P>(wrap: fn(u32) -> P, heap: fn(&P) -> u32) -> Result<(), Error>
    where
        P: Clone + Eq + Hash + Serialize + DeserializeOwned + 'static,
    {
        let pairs: [(&[u32], &[u32]); 3] =
            [(&[1, 2, 3], &[1, 2, 3, 4]), (&[1, 2, 3], &[1, 2]), (&[2, 4], &[1, 2, 4])];
        for ((old, new), last) in pairs.into_iter().flat_map(|pair| [(pair, 12), (pair, 6000)]) {
            let [old, new] = [old, new].map(|amounts| subtract(amounts, wrap, heap));
            let (mut values, mut outcomes) = (Solver::new(old.clone()), Solver::new(old.clone()));
            values.grundy(&wrap(last))?;
            outcomes.outcome(&wrap(last))?;
            for saved in [values, outcomes] {
                let mut solver = Solver::new(new.clone());
                is_refused(solver.load("take", &saved.save("take")?), "does not follow");
                assert_eq!(solver.solved().outcome(&wrap(last)), Err(Error::Unsolved));
            }
            let mut misere = [(); 2].map(|_| MisereSolver::new(old.clone()));
            misere[0].value(&wrap(last))?;
            misere[1].outcome(&wrap(last))?;
            for saved in misere {
                let mut solver = MisereSolver::new(new.clone());
                is_refused(solver.load("take", &saved.save("take")?), "does not follow");
                let fresh = MisereSolver::new(new.clone()).value(&wrap(12));
                assert_eq!(solver.value(&wrap(12)), fresh);
            }
            let mut quotient = GameQuotient::new(old);
            quotient.extend_to([wrap(12)])?;
            is_refused(GameQuotient::new(new).load("", &quotient.save("")?), "does not follow");
        }
        Ok(())
    }
    check(|heap| heap, |&heap| heap)?;
    check(Some, |heap| heap.unwrap())?;
    check(|heap| vec![heap], |heap| heap[0])
}

#[test]
fn a_search_refuses_what_contradicts_its_rules_or_its_table() -> Result<(), Error> {
    let take = |amounts| subtract(amounts, |heap| heap, |&heap| heap);
    let mut saved = Search::new(take(&[1, 2, 3]));
    saved.grundy(&1000)?;
    let bytes = saved.save("take")?;
    let mut search = Search::new(take(&[1, 2, 3, 4]));
    is_refused(search.load("take", &bytes), "does not follow");
    assert_eq!(search.grundy(&104)?.get(), 4);
    is_refused(search.load("take", &bytes), "contradicts");
    Ok(())
}

#[test]
fn a_search_refuses_other_rules_whose_options_it_never_met() -> Result<(), Error> {
    let take = |amounts| subtract(amounts, |heap| heap, |&heap| heap);
    for last in [100, 5000] {
        let mut saved = Search::new(take(&[2]));
        saved.grundy(&last)?;
        is_refused(Search::new(take(&[1])).load("", &saved.save("")?), "does not follow");
    }
    Ok(())
}

#[test]
fn a_change_to_the_late_positions_of_a_wide_game_is_found() -> Result<(), Error> {
    let nim = |changed: u32| {
        BoxedGame::new(from_fn(move |&heap: &u32, options| {
            (0..heap - u32::from(heap >= changed)).for_each(|rest| options.push([rest]));
        }))
    };
    let mut saved = Solver::new(nim(u32::MAX));
    saved.grundy(&2500)?;
    is_refused(Solver::new(nim(2000)).load("", &saved.save("")?), "does not follow");
    Ok(())
}

#[test]
fn tables_that_lie_far_apart_are_merged_whole() -> Result<(), Error> {
    let game = from_fn(|&(row, heap): &(u32, u32), options| {
        (1..=heap.min(3)).for_each(|take| options.push([(row, heap - take)]));
    });
    let mut solvers = [(); 2].map(|_| Solver::new(&game));
    solvers[0].grundy(&(0, 5000))?;
    solvers[1].grundy(&(1 << 30, 5000))?;
    let bytes = solvers[0].save("")?;
    solvers[1].load("", &bytes)?;
    for position in (0..=5000).flat_map(|heap| [(0, heap), (1 << 30, heap)]) {
        assert_eq!(solvers[1].solved().grundy(&position)?.get(), u128::from(position.1 % 4));
    }
    Ok(())
}

#[test]
fn a_position_of_any_depth_is_saved_only_if_it_loads() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(transparent)]
    struct Nest(Vec<Nest>);

    let game =
        from_fn(|nest: &Nest, options| nest.0.iter().for_each(|x| options.push([x.clone()])));
    let mut nest = Nest(vec![]);
    let mut solver = Solver::new(&game);
    let mut deepest = 0;
    for depth in 1..260 {
        let value = solver.grundy(&nest);
        if let Some(bytes) = (depth > 250).then(|| solver.save("").ok()).flatten() {
            let mut restored = Solver::new(&game);
            restored.load("", &bytes).unwrap();
            assert_eq!(restored.solved().grundy(&nest), value);
            deepest = depth;
        }
        nest = Nest(vec![nest]);
    }
    assert_eq!(deepest, 255);
}

#[test]
fn an_engine_that_ran_out_of_memory_loads_under_the_same_limit() {
    let game = from_fn(|&n: &u64, options| {
        // The small heaps lie in the flat table, and the large ones are hashed.
        let last = if n < 1 << 20 { n / 2 } else { n.wrapping_mul(0x9E37_79B9) % n };
        (0..3)
            .filter_map(|less| last.checked_sub(less))
            .filter(|&to| to < n)
            .for_each(|to| options.push([to]));
    });
    let starts = || (0..20_000).chain((1..).map(|n| n << 21));
    for limit in (1..8).map(|step| step * 150_000) {
        let limits = Limits::new().with_memory(limit);
        let mut solver = Solver::new(&game).with_limits(limits.clone());
        let mut misere = MisereSolver::new(&game).with_limits(limits.clone());
        assert!(starts().any(|start| solver.grundy(&start).is_err()));
        assert!(starts().any(|start| misere.value(&start).is_err()));
        Solver::new(&game).with_limits(limits.clone()).load("", &solver.save("").unwrap()).unwrap();
        MisereSolver::new(&game).with_limits(limits).load("", &misere.save("").unwrap()).unwrap();
    }
}

#[test]
fn the_built_in_boards_resume() -> Result<(), Error> {
    fn resumes<G: ImpartialGame>(game: G, start: G::Position) -> Result<(), Error>
    where
        G::Position: Serialize + DeserializeOwned,
    {
        let no_steps = Limits::new().with_steps(0);
        let (mut search, mut solver) = (Search::new(&game), Solver::new(&game));
        let value = search.grundy(&start)?;
        assert_eq!(solver.grundy(&start)?, value);
        let mut restored = Search::new(&game).with_limits(no_steps.clone());
        restored.load("", &search.save("")?)?;
        assert_eq!(restored.grundy(&start)?, value);
        let mut restored = Solver::new(&game).with_limits(no_steps);
        restored.load("", &solver.save("")?)?;
        assert_eq!(restored.grundy(&start)?, value);
        Ok(())
    }
    let (cram, chomp) = (Cram::new(4, 5)?, Chomp::new(4, 4)?);
    let ring = Geography::new(6, (0..6).map(|vertex| (vertex, (vertex + 1) % 6)))?;
    resumes(&cram, cram.start())?;
    resumes(&chomp, chomp.start())?;
    resumes(&ring, ring.start(0)?)
}

/// The contents of a file of version 2 are compressed.
fn with_contents(mut file: Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut contents = file.split_off(20);
    contents.truncate(contents.len() - 8);
    if file[16] == 2 {
        let mut plain = Vec::new();
        DeflateDecoder::new(&contents[..]).read_to_end(&mut plain).unwrap();
        change(&mut plain);
        DeflateEncoder::new(&plain[..], Compression::none()).read_to_end(&mut file).unwrap();
    } else {
        change(&mut contents);
        file.extend(contents);
    }
    resealed([file, vec![0; 8]].concat())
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
        refused(other, &bytes, "not a");
        refused(engine, &bytes[..bytes.len() - 1], "damaged");
        refused(engine, b"", "not a saved engine");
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
        version in 1..=2u32,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..24u8, any::<u8>()]), 1..4),
    ) {
        let bytes = with_contents(fixture_of(engine, version), |contents| {
            edits.iter().for_each(|(place, byte)| *place.get_mut(contents) = *byte);
        });
        prop_assert_eq!(load_and_ask(engine, &bytes), load_and_ask(engine, &bytes));
    }
}

#[test]
fn a_mixed_sum_and_its_history_are_taken_up_again_term_by_term() {
    use impartial::misere::MixedMisereSum;
    use impartial::sum::{MixedSum, MixedUndo, Playable, Sum};

    fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }

    let mut sum = MixedSum::new();
    let term = sum.push(Solver::new(Kayles::<u32>::new()), [4, 3]);
    let best = sum.winning_move().unwrap().unwrap();
    let undo = sum.play_undoably(&best).unwrap();
    let parts = stored(&sum.to_parts::<u32>(term).unwrap());
    let undo = MixedUndo::new(undo.term(), stored(undo.undo::<u32>().unwrap()));

    let mut restored = MixedSum::new();
    restored.push_sum(Sum::from_parts(Solver::new(Kayles::<u32>::new()), parts).unwrap());
    assert!(restored.outcome().unwrap().is_loss());
    restored.undo(undo).unwrap();
    assert_eq!(restored.positions::<u32>(term), Some(&[4, 3][..]));

    let mut misere = MixedMisereSum::new();
    misere.push_parts(Kayles::<u32>::new(), [1, 1, 1].into()).unwrap();
    assert!(misere.outcome().unwrap().is_loss());
}
