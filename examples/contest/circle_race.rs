//! Codeforces 786A, Berzerk: each player moves a token round a circle by amounts of their own.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::graph::{retrograde, LoopyOutcome};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<usize>);
    let mut next = || numbers.next().expect("another number");
    let cells = next();
    let amounts: [Vec<usize>; 2] = [(); 2].map(|()| (0..next()).map(|_| next()).collect());
    // Vertex 2 * cell + player. Whoever is to move on cell 0 has lost.
    let out_degree = |vertex: usize| if vertex < 2 { 0 } else { amounts[vertex % 2].len() };
    let solved = retrograde(2 * cells, out_degree, |vertex| {
        let (cell, mover) = (vertex / 2, 1 - vertex % 2);
        let starts = amounts[mover]
            .iter()
            .map(move |&step| cell + if step > cell { cells } else { 0 } - step);
        starts.filter(|&start| start > 0).map(move |start| 2 * start + mover)
    })?;
    for player in 0..2 {
        for cell in 1..cells {
            print!(
                "{} ",
                match solved.outcome(2 * cell + player)? {
                    LoopyOutcome::Win => "Win",
                    LoopyOutcome::Loss => "Lose",
                    LoopyOutcome::Draw => "Loop",
                }
            );
        }
        println!();
    }
    Ok(())
}
