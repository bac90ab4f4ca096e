//! POJ 1067, widened to 10^18: take from one of two heaps, or equally from both.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::games::Wythoff;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let heaps: Vec<u64> = input.split_ascii_whitespace().flat_map(str::parse::<u64>).collect();
    let answer =
        |pair: &[u64]| if Wythoff::outcome((pair[0], pair[1])).is_win() { "1\n" } else { "0\n" };
    print!("{}", heaps.chunks_exact(2).map(answer).collect::<String>());
    Ok(())
}
