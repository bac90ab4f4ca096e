//! SPOJ MMMGAME: whoever takes the last counter loses.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::games::MisereNim;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u32>);
    let mut next = || numbers.next().expect("another number");
    for _ in 0..next() {
        let heaps = (0..next()).map(|_| next());
        let wins = MisereNim::outcome(heaps).is_win();
        println!("{}", if wins { "John" } else { "Brother" });
    }
    Ok(())
}
