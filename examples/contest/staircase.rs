//! CSES 1099, Stair Game.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::games::StaircaseNim;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().expect("another number");
    let mut output = String::new();
    for _ in 0..next() {
        let steps = (0..next()).map(|_| next());
        output += if StaircaseNim::outcome(steps).is_win() { "first\n" } else { "second\n" };
    }
    print!("{output}");
    Ok(())
}
