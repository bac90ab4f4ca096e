//! AtCoder ABC206 F, Interval Game 2: claim an interval that meets no claimed one.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::{from_fn, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().expect("another number");
    for _ in 0..next() {
        let intervals: Vec<(u32, u32)> = (0..next()).map(|_| (next(), next())).collect();
        let game = from_fn(|&(low, high): &(u32, u32), options| {
            for &(left, right) in &intervals {
                if low <= left && right <= high {
                    options.push([(low, left), (right, high)]);
                }
            }
        });
        let wins = Solver::new(game).outcome(&(1, 100))?.is_win();
        println!("{}", if wins { "Alice" } else { "Bob" });
    }
    Ok(())
}
