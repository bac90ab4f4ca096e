//! What only a whole process shows: life under a memory cap, and death at any moment.
//!
//! Each test runs this binary again, with `IMPARTIAL_CHILD` set, to do the work.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;
use std::process::{Command, Stdio};
use std::time::Duration;

use impartial::games::{Chomp, Cram, Drawing, Hackenbush, Ordinal};
use impartial::graph::Graph;
use impartial::heap::{recurrence, HeapGame, HeapTable};
use impartial::misere::{MisereSolver, Quotient};
use impartial::{from_fn, grundy_table, outcome_table, Error, Limits, Search, Solver};

const CHILD: &str = "IMPARTIAL_CHILD";

/// The job of a child that has only a quarter of a gigabyte, which is quicker to fill.
const CRAMPED: &str = "cramped";

/// Runs one test of this binary with a gigabyte of address space.
fn child(test: &str, job: &str) -> Command {
    let kilobytes = if job == CRAMPED { 1 << 18 } else { 1 << 20 };
    let script = format!(r#"ulimit -v {kilobytes} && exec "$0" --include-ignored --exact "$1""#);
    let mut command = Command::new("sh");
    command.args(["-c", &script]);
    command.arg(std::env::current_exe().unwrap()).arg(format!("processes::{test}")).env(CHILD, job);
    command
}

#[track_caller]
fn is_too_much<T>(result: Result<T, Error>) {
    let error = result.err();
    assert!(
        matches!(
            error,
            Some(Error::MemoryLimit { .. } | Error::AllocationFailed | Error::TooLarge { .. })
        ),
        "{error:?}"
    );
}

#[test]
#[ignore = "fills a gigabyte a dozen times"]
fn absurd_requests_are_refused_within_a_gigabyte() {
    if std::env::var_os(CHILD).is_none() {
        let output = child("absurd_requests_are_refused_within_a_gigabyte", "").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    }
    let absurd = 10usize.pow(18);
    for last in [absurd, 1 << 31] {
        is_too_much(grundy_table(last, |_, _, _| {}));
        is_too_much(outcome_table(last, |_, _| true));
        is_too_much(HeapTable::new(HeapGame::officers()).extend_to(last));
        is_too_much(HeapTable::new(HeapGame::officers()).grundy(&(last as u128)));
        is_too_much(Graph::new(last, []).and_then(|graph| graph.retrograde()));
    }
    is_too_much(Quotient::new(HeapGame::dawsons_kayles()).with_order_limit(50).extend_to(absurd));
    is_too_much(recurrence(1, absurd, |earlier: &[[u64; 32]]| {
        [earlier.first().map_or(0, |term| term[0] + 1); 32]
    }));
    is_too_much(Cram::new(100, 100));
    is_too_much(Chomp::new(100, 100));
    assert!("w^(".repeat(1_000_000).parse::<Ordinal>().is_err());
    assert!(format!("0.{}", "[".repeat(1_000_000)).parse::<HeapGame>().is_err());

    let endless = from_fn(|&n: &u64, options| options.push([n + 1]));
    is_too_much(Solver::new(&endless).grundy(&0));
    is_too_much(Search::new(&endless).grundy(&0));
    is_too_much(MisereSolver::new(&endless).value(&0));
    let growing = from_fn(|list: &Vec<u64>, options| options.push([[&list[..], &[0]].concat()]));
    is_too_much(Solver::new(&growing).grundy(&vec![]));
    is_too_much(Search::new(&growing).grundy(&vec![]));
    is_too_much(MisereSolver::new(&growing).value(&vec![]));
    let words =
        from_fn(|(n, words): &(u32, Vec<String>), options| options.push([(n + 1, words.clone())]));
    let start = (0, vec!["a".to_owned(); 20]);
    is_too_much(Solver::new(&words).grundy(&start));
    is_too_much(Search::new(&words).grundy(&start));
    is_too_much(MisereSolver::new(&words).value(&start));
}

/// Runs a test of this binary in a child, and gives what it prints.
fn in_child(test: &str, job: &str) -> String {
    let output = child(test, job).env("RUST_TEST_NOCAPTURE", "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(printed.contains("1 passed"), "{job}: {output:?}");
    printed
}

#[test]
fn the_longest_hackenbush_path_does_not_abort_within_a_gigabyte() {
    if std::env::var_os(CHILD).is_none() {
        in_child("the_longest_hackenbush_path_does_not_abort_within_a_gigabyte", "");
        return;
    }
    let path = Drawing::new(0, (0..1 << 24).map(|vertex| (vertex, vertex + 1))).unwrap();
    assert_eq!(Hackenbush::grundy(&path).get(), 1 << 24);
    assert_eq!(Hackenbush::winning_move(&path).map(|cut| cut.0), Some(0));
    is_too_much(Solver::new(Hackenbush::new()).sum([path]).moves_to(1u8.into()).next().unwrap());
}

#[test]
fn a_refusal_by_the_system_is_not_blamed_on_a_limit() {
    if std::env::var_os(CHILD).is_none() {
        in_child("a_refusal_by_the_system_is_not_blamed_on_a_limit", CRAMPED);
        return;
    }
    let endless = from_fn(|&n: &[u64; 64], options| options.push([[n[0] + 1; 64]]));
    let limits = || Limits::new().with_memory(1 << 40);
    for error in [
        grundy_table(1 << 30, |_, _, _| {}).err(),
        Graph::new(1 << 30, []).unwrap().retrograde().err(),
        HeapTable::new(HeapGame::officers()).with_limits(limits()).extend_to(1 << 31).err(),
        Solver::new(&endless).with_limits(limits()).grundy(&[0; 64]).err(),
    ] {
        assert_eq!(error.unwrap().to_string(), "out of memory: the system refused more");
    }
}

/// A line of `/proc/self/status`, in bytes.
fn status(field: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    1024 * line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()
}

/// The most memory that has been in use, without the pages of this program's own code.
fn peak() -> usize {
    status("VmHWM") - status("RssFile")
}

const LIMIT: usize = 50 << 20;

fn limits() -> Limits {
    Limits::new().with_memory(LIMIT)
}

/// An endless game whose positions each own a clone of the same thing.
fn endless<T: Clone + Eq + Hash>() -> impl impartial::ImpartialGame<Position = (u32, T)> {
    from_fn(|(n, load): &(u32, T), options| options.push([(n + 1, load.clone())]))
}

fn by_solver<T: Clone + Eq + Hash>(load: T) {
    is_too_much(Solver::new(endless()).with_limits(limits()).grundy(&(0, load)));
}

fn by_search<T: Clone + Eq + Hash>(load: T) {
    is_too_much(Search::new(endless()).with_limits(limits()).grundy(&(0, load)));
}

fn by_misere<T: Clone + Eq + Hash>(load: T) {
    is_too_much(MisereSolver::new(endless()).with_limits(limits()).value(&(0, load)));
}

#[test]
fn the_peak_stays_near_the_limit_for_positions_of_vectors_and_strings() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Own(Vec<(u8, u16)>, String);

    fn words(count: usize) -> Vec<String> {
        vec!["ab".to_owned(); count]
    }
    fn set(count: u64) -> BTreeSet<u64> {
        (0..count).collect()
    }
    let jobs: [fn(); 16] = [
        || by_solver(words(20)),
        || by_search(words(20)),
        || by_misere(words(20)),
        || by_solver(vec![1u8]),
        || by_search(vec![1u8]),
        || by_misere(vec![1u8]),
        || by_solver(set(100)),
        || by_search(set(100)),
        || by_misere(set(100)),
        || by_solver(vec![vec![1u8]; 20]),
        || by_solver(vec![Vec::<u8>::new(); 20]),
        || by_solver(vec![vec![(1u8, 2u8)]; 9]),
        || by_solver(vec![Vec::<(u8, u8)>::new(); 20]),
        || by_solver(vec![(1usize, 2usize); 30]),
        || by_solver(VecDeque::from(vec![Some(Box::new(1u128)); 30])),
        || by_solver(Own(vec![(1, 2); 50], "name".to_owned())),
    ];
    let Ok(job) = std::env::var(CHILD) else {
        for job in 0..jobs.len() {
            print!(
                "{}",
                in_child(
                    "the_peak_stays_near_the_limit_for_positions_of_vectors_and_strings",
                    &job.to_string()
                )
            );
        }
        return;
    };
    let before = status("RssAnon");
    jobs[job.parse::<usize>().unwrap()]();
    let share = (peak() - before) as f64 / LIMIT as f64;
    println!("job {job} peaks at {share:.2} of its limit");
    assert!((0.15..1.15).contains(&share));
}

/// Saves a solver and loads it again, and checks the peak of each against the solver's size.
#[cfg(feature = "serde")]
fn save_and_load<G: impartial::ImpartialGame>(game: G, start: G::Position)
where
    G::Position: serde::Serialize + serde::de::DeserializeOwned,
{
    let before = status("RssAnon");
    let forget_peak = || std::fs::write("/proc/self/clear_refs", "5").unwrap();
    let mut solver = Solver::new(&game);
    let value = solver.grundy(&start).unwrap();
    let size = status("RssAnon") - before;
    let share = || (peak() - before) as f64 / size as f64;
    forget_peak();
    let bytes = solver.save("").unwrap();
    let saving = share();
    drop(solver);

    forget_peak();
    let mut small = Solver::new(&game).with_limits(Limits::new().with_memory(size / 8));
    is_too_much(small.load("", &bytes));
    let refusing = share();
    let mut restored = Solver::new(&game).with_limits(Limits::new().with_memory(2 * size));
    restored.load("", &bytes).unwrap();
    assert_eq!(restored.solved().grundy(&start), Ok(value));
    let loading = share();
    println!("{size} bytes, {} saved: {saving:.2} {refusing:.2} {loading:.2}", bytes.len());
    assert!(saving < 2.0 && loading < 2.0);
}

#[cfg(feature = "serde")]
fn saving_needs_little_memory(test: &str, side: u16) {
    #[derive(Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    struct King {
        distance_from_the_left: u16,
        distance_from_the_top: u16,
    }
    fn king<P: Clone + Eq + Hash>(
        at: fn(u16, u16) -> P,
        place: fn(&P) -> (u16, u16),
    ) -> impl impartial::ImpartialGame<Position = P> {
        from_fn(move |here: &P, options| {
            let (x, y) = place(here);
            let steps = [(1, 0), (0, 1), (1, 1)].into_iter().filter(|&(a, b)| a <= x && b <= y);
            steps.for_each(|(a, b)| options.push([at(x - a, y - b)]));
        })
    }
    let named = |x, y| King { distance_from_the_left: x, distance_from_the_top: y };
    let sparse = |x: u16, y: u16| u64::from(x) << 40 | u64::from(y);
    match std::env::var(CHILD).as_deref() {
        Ok("flat") => save_and_load(king(|x, y| (x, y), |&place| place), (side, side)),
        Ok("keyed") => {
            let place = |king: &King| (king.distance_from_the_left, king.distance_from_the_top);
            save_and_load(king(named, place), named(side / 2, side / 2));
        }
        Ok(_) => {
            let game = king(sparse, |&word| ((word >> 40) as u16, word as u16));
            save_and_load(game, sparse(side / 3, side / 3));
        }
        Err(_) => {
            ["flat", "keyed", "hashed"].iter().for_each(|job| print!("{}", in_child(test, job)))
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn saving_and_loading_stay_within_twice_the_engine() {
    saving_needs_little_memory("saving_and_loading_stay_within_twice_the_engine", 900);
}

#[test]
#[cfg(feature = "serde")]
#[ignore = "solves 25 million positions"]
fn a_king_on_a_huge_board_is_saved_within_a_gigabyte() {
    saving_needs_little_memory("a_king_on_a_huge_board_is_saved_within_a_gigabyte", 5000);
}

#[test]
fn a_run_that_is_killed_again_and_again_resumes_to_the_same_values() {
    const TEST: &str = "a_run_that_is_killed_again_and_again_resumes_to_the_same_values";
    let table = || HeapTable::new(HeapGame::officers());
    let resumed = |path: &str| table().with_checkpoint(path, Duration::ZERO).unwrap();
    if let Ok(path) = std::env::var(CHILD) {
        return resumed(&path).extend_to(100_000_000).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table").to_str().unwrap().to_owned();
    let (mut whole, mut kills, mut seed) = (table(), 0, 1u64);
    // Only a run that has saved something new counts.
    while kills < 50 {
        let mut run = child(TEST, &path).stdout(Stdio::null()).spawn().unwrap();
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        std::thread::sleep(Duration::from_micros(seed >> 48));
        assert_eq!(run.try_wait().unwrap(), None, "the run has failed");
        run.kill().and_then(|()| run.wait()).unwrap();
        let saved = resumed(&path);
        let length = saved.values().len();
        assert!(length >= whole.values().len(), "saved heaps were lost");
        if length > whole.values().len() {
            whole.extend_to(length - 1).unwrap();
            kills += 1;
        }
        assert!(saved.values().eq(whole.values()));
    }
}
