//! Cram and Chomp beside `igsolve`, if it is on the `PATH`, and the gain from a second thread.
//! Every run starts cold.

mod peer;

use impartial::games::{Chomp, Cram};
use impartial::{Search, Solver};
use peer::{fastest, peer, selected, summarise};

const CRAM: [(usize, usize, u128); 6] =
    [(4, 9, 1), (5, 7, 1), (3, 14, 3), (3, 15, 1), (5, 8, 1), (4, 11, 1)];
const CHOMP: [(usize, usize, u128); 2] = [(10, 13, 80), (12, 12, 41)];

/// The value, and the steps that it took.
fn cram(rows: usize, columns: usize, threads: usize) -> (u128, u64) {
    let board = Cram::new(rows, columns).unwrap();
    let mut search = Search::new(&board).with_threads(threads);
    (search.grundy(&board.start()).unwrap().get(), search.steps())
}

/// Chomp never falls into parts, so the solver is the faster engine.
fn chomp(rows: usize, columns: usize, _: usize) -> (u128, u64) {
    let game = Chomp::new(rows, columns).unwrap();
    let mut solver = Solver::new(&game);
    (solver.grundy(&game.start()).unwrap().get(), solver.steps())
}

fn race(
    name: &str,
    command: &str,
    boards: &[(usize, usize, u128)],
    solve: fn(usize, usize, usize) -> (u128, u64),
) {
    let mut ratios = Vec::new();
    for &(rows, columns, expected) in
        boards.iter().filter(|board| selected(&format!("{name}{}x{}", board.0, board.1)))
    {
        // The two take turns, so that a slow spell of the machine does not fall on one alone.
        let (mut ours, mut theirs, mut steps) = (f64::MAX, None, 0);
        for _ in 0..3 {
            let (found, seconds) = fastest(1, || solve(rows, columns, 1));
            assert_eq!(found.0, expected);
            (ours, steps) = (ours.min(seconds), found.1);
            if let Some((output, seconds)) =
                peer(1, "igsolve", &format!("{command} -r {rows} -c {columns}"))
            {
                assert!(output.contains(&format!("initial position: {expected}\n")), "{output}");
                theirs = Some(seconds.min(theirs.unwrap_or(seconds)));
            }
        }
        print!("{name:5} {rows:2} x {columns:2}: {ours:7.3} s, {steps:8} steps");
        if let Some(theirs) = theirs {
            ratios.push(theirs / ours);
            print!("  igsolve {theirs:7.3} s  {:5.2}x", theirs / ours);
        }
        println!();
    }
    summarise(name, &ratios);
}

fn main() {
    race("cram", "--tt hash-map cram", &CRAM, cram);
    race("chomp", "chomp", &CHOMP, chomp);
    if selected("threads") {
        let [one, two] = [1, 2].map(|threads| fastest(1, || cram(6, 7, threads)));
        assert_eq!([one.0 .0, two.0 .0], [5, 5]);
        println!(
            "Cram 6 x 7: {:.1} s on one thread, {:.1} s on two, {:.2}x",
            one.1,
            two.1,
            one.1 / two.1
        );
    }
}
