//! What only a whole process shows: life under a memory cap, and death at any moment.
//!
//! Each test runs this binary again, with `IMPARTIAL_CHILD` set, to do the work.

#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;

use impartial::games::{Chomp, Cram, Ordinal};
use impartial::graph::Graph;
use impartial::heap::{recurrence, HeapGame, HeapTable};
use impartial::misere::{MisereSolver, Quotient};
use impartial::{from_fn, grundy_table, outcome_table, Error, Limits, Search, Solver};

const CHILD: &str = "IMPARTIAL_CHILD";

/// Runs one test of this binary with a gigabyte of address space.
fn child(test: &str, job: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 1048576 && exec "$0" --include-ignored --exact "$1""#]);
    command.arg(std::env::current_exe().unwrap()).arg(test).env(CHILD, job);
    command
}

#[track_caller]
fn is_too_much<T>(result: Result<T, Error>) {
    let error = result.err();
    assert!(matches!(error, Some(Error::MemoryLimit { .. } | Error::TooLarge { .. })), "{error:?}");
}

#[test]
#[ignore = "fills a gigabyte eight times"]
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
    // Here the system refuses before the limit does.
    is_too_much(
        Solver::new(&endless).with_limits(Limits::new().with_memory(usize::MAX)).grundy(&0),
    );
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
