//! Why the theory of impartial games is binary: `cargo run --release --example why_base_two`.
//!
//! Every game is its own inverse, so values form a vector space over the field of two elements.
//! Binary digits are just coordinates in one basis, and any other basis does as well.

use impartial::games::{Kayles, Nim};
use impartial::{sum::LiteralSum, Error, Solver};

/// Swaps the 2s and 8s bits, so 9 = 1001 becomes 0011.
fn swap_bits(value: u8) -> u8 {
    value & !0b1010 | (value & 2) << 2 | (value & 8) >> 2
}

/// The Gray code: 0, 1, 2, 3 become 00, 01, 11, 10.
fn gray(value: u8) -> u8 {
    value ^ value >> 1
}

/// Invertible, but not linear: it swaps 3 and 4 and keeps 1 and 2.
fn swap_three_and_four(value: u8) -> u8 {
    match value {
        3 | 4 => 7 - value,
        _ => value,
    }
}

/// How many three-heap positions below 16 the XOR of the labels misjudges.
fn mistakes(label: fn(u8) -> u8) -> Result<usize, Error> {
    let mut literal = Solver::new(LiteralSum::new(Nim::<u8>::new()));
    let mut count = 0;
    for code in 0..4096u16 {
        let heaps: Vec<u8> = [0, 4, 8].map(|shift| (code >> shift & 15) as u8).into();
        let cancels = heaps.iter().fold(0, |total, &heap| total ^ label(heap)) == 0;
        count += usize::from(cancels != literal.outcome(&heaps)?.is_loss());
    }
    Ok(count)
}

fn main() -> Result<(), Error> {
    println!("Every game is its own inverse. Kayles, played out move by move with no XOR:");
    let mut literal = Solver::new(LiteralSum::new(Kayles::<u8>::new()));
    for row in 1..=6 {
        let (once, twice) = (literal.grundy(&vec![row])?, literal.grundy(&vec![row, row])?);
        println!("  row {row} is {once}, and two of them are {twice}");
        assert!(twice.outcome().is_loss());
    }

    println!("\nSo any invertible XOR-linear relabelling decides sums just as well.");
    println!("Mistakes in 4096 Nim positions, against playing them out:");
    let (swapped, grayed) = (mistakes(swap_bits)?, mistakes(gray)?);
    println!("  swap the 2s and 8s bits (9 is {:04b}): {swapped}", swap_bits(9));
    let labels = [0, 1, 2, 3].map(|value| format!("{:02b}", gray(value)));
    println!("  label 0, 1, 2, 3 as {}: {grayed}", labels.join(", "));
    let nonlinear = mistakes(swap_three_and_four)?;
    println!("  swap 3 and 4, which is not linear: {nonlinear}");
    assert!(swapped == 0 && grayed == 0 && nonlinear > 0);
    Ok(())
}
