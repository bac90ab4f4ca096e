//! Library Checker, Nim Product (64 bits).

use std::error::Error;
use std::io::{read_to_string, stdin, stdout, BufWriter, Write};

use impartial::Nimber;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<u64>);
    let mut next = || numbers.next().expect("another number");
    let mut output = BufWriter::new(stdout().lock());
    for _ in 0..next() {
        writeln!(output, "{}", (Nimber::from(next()) * Nimber::from(next())).get())?;
    }
    Ok(())
}
