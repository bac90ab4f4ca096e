//! CSES 1730, Nim Game I.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::games::Nim;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().expect("another number");
    let mut output = String::new();
    for _ in 0..next() {
        let heaps = (0..next()).map(|_| next());
        output += if Nim::outcome(heaps).is_win() { "first\n" } else { "second\n" };
    }
    print!("{output}");
    Ok(())
}
