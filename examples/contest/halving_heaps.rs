//! Codeforces 603C, Lieges of Legendre: take one counter, or turn a heap of 2x into k heaps of x.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::{from_fn, Nimber, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u64>);
    let mut next = || numbers.next().expect("another number");
    let (count, copies) = (next(), next());
    let game = from_fn(|&heap: &u64, options| {
        if heap > 0 {
            options.push([heap - 1]);
        }
        if heap > 0 && heap % 2 == 0 {
            options.push_copies([(heap / 2, copies)]);
        }
    });
    // Heap 4 is won for every k. From there on, an odd heap can only move to a won heap, and an
    // even heap can move to that lost odd one.
    let game = game.with_known_value(|&heap| (heap >= 5 && heap % 2 == 1).then_some(Nimber::ZERO));
    let wins = Solver::new(game).sum((0..count).map(|_| next())).outcome()?.is_win();
    println!("{}", if wins { "Kevin" } else { "Nicky" });
    Ok(())
}
