//! CSES 2207, Grundy's Game: split a heap into two unequal heaps.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::heap::{HeapGame, HeapTable};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u128>);
    let mut next = || numbers.next().expect("another number");
    let mut table = HeapTable::new(HeapGame::grundys_game());
    table.extend_to(1_000_000)?;
    let mut output = String::new();
    for _ in 0..next() {
        output += if table.outcome(&next())?.is_win() { "first\n" } else { "second\n" };
    }
    print!("{output}");
    Ok(())
}
