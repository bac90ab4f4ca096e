//! AtCoder AGC017 D, Game on Tree: green Hackenbush.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::games::{Drawing, Hackenbush};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<usize>);
    let mut next = || numbers.next().expect("another number");
    let tree = Drawing::new(1, (1..next()).map(|_| (next(), next())))?;
    println!("{}", if Hackenbush::outcome(&tree).is_win() { "Alice" } else { "Bob" });
    Ok(())
}
