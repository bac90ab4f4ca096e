//! CSES 1729, Stick Game: who wins each heap, taking one of the given amounts.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::outcome_table;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<usize>);
    let mut next = || numbers.next().expect("another number");
    let (last, count) = (next(), next());
    let amounts: Vec<usize> = (0..count).map(|_| next()).collect();
    let outcomes = outcome_table(last, |heap, outcomes| {
        amounts.iter().any(|&take| take <= heap && outcomes[heap - take].is_loss())
    })?;
    let letters = outcomes[1..].iter().map(|outcome| if outcome.is_win() { 'W' } else { 'L' });
    println!("{}", letters.collect::<String>());
    Ok(())
}
