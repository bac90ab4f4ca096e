//! CSES 1098, Nim Game II: take one to three counters.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::{games::BoundedNim, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().expect("another number");
    let mut solver = Solver::new(BoundedNim::new(3)?);
    let mut output = String::new();
    for _ in 0..next() {
        let heaps = (0..next()).map(|_| next());
        output += if solver.sum(heaps).outcome()?.is_win() { "first\n" } else { "second\n" };
    }
    print!("{output}");
    Ok(())
}
