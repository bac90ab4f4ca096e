//! Codeforces 1091H, New Year and the Tricolore Recreation: take a prime or a product of two.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::heap::{HeapGame, HeapTable};
use impartial::Nimber;

const LAST: usize = 200_000;

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<i64>);
    let mut next = || numbers.next().expect("another number");
    let (rows, forbidden) = (next(), next() as usize);
    let mut factors = vec![0; LAST + 1];
    for n in 2..=LAST {
        if factors[n] == 0 {
            for (cofactor, multiple) in (1..).zip((n..=LAST).step_by(n)) {
                factors[multiple] = factors[cofactor] + 1;
            }
        }
    }
    let amounts = (2..=LAST).filter(|&n| factors[n] <= 2 && n != forbidden);
    let mut table = HeapTable::new(HeapGame::subtraction(amounts.map(|n| n as u64))?);
    let mut total = Nimber::ZERO;
    for _ in 0..rows {
        let (blue, white, red) = (next(), next(), next());
        total += table.grundy(&((white - blue - 1) as u128))?
            + table.grundy(&((red - white - 1) as u128))?;
    }
    println!("{}", if total.outcome().is_win() { "Alice\nBob" } else { "Bob\nAlice" });
    Ok(())
}
