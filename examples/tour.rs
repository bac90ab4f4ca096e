//! A tour of the library: `cargo run --release --example tour`.

use impartial::games::{BoundedNim, Kayles, MisereNim, Nim};
use impartial::{from_fn, Error, Printout, Solver};

fn main() -> Result<(), Error> {
    nim();
    misere_nim();
    sum_of_three_games()?;
    custom_game()?;
    many_heaps();
    Ok(())
}

fn nim() {
    for heaps in [&[2u32, 3, 6, 7][..], &[15, 5, 8]] {
        let columns = Nim::columns(heaps);
        let balance = if columns.is_balanced() { "balanced" } else { "unbalanced" };
        println!("Nim {heaps:?} is {balance}, with value {}:\n{columns}", Nim::grundy(heaps));
        let moves: Vec<String> = Nim::winning_moves(heaps).map(|mv| mv.to_string()).collect();
        println!("Winning moves: [{}]\n", moves.join(", "));
    }
}

fn misere_nim() {
    println!("Misère Nim, where taking the last counter loses:");
    for heaps in [&[1u32, 1, 2][..], &[1, 1, 1], &[2, 2]] {
        let reply = MisereNim::winning_move(heaps).map(|mv| format!(", by {mv}"));
        println!("  {heaps:?} is a {}{}", MisereNim::outcome(heaps), reply.unwrap_or_default());
    }
}

fn sum_of_three_games() -> Result<(), Error> {
    let games = (Nim::<u64>::new(), BoundedNim::<u64>::new(3)?, Kayles::<u64>::new());
    let mut solver = Solver::new(games);
    let position = (4, 10, 10u64.pow(18)).into();
    let value = solver.grundy(&position)?;
    println!("\nNim 4, take-1-to-3 from 10 and a Kayles row of 10^18 add up to {value}.");
    for mv in solver.winning_moves(&position).take(3) {
        println!("  A winning move in {}", mv?);
    }
    Ok(())
}

fn custom_game() -> Result<(), Error> {
    let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
        for take in [1, 3, 4] {
            if take <= heap {
                options.push([heap - take]);
            }
        }
    }));
    let values: Result<Vec<_>, _> = (0..28).map(|heap| solver.grundy(&heap)).collect();
    println!("\nA custom game, take 1, 3 or 4:\n{}", Printout::wrapped(values?, 7));
    if let Some(parts) = solver.winning_move(&1_000_003)? {
        println!("From 1000003, move to {parts:?}.");
    }
    Ok(())
}

fn many_heaps() {
    let heaps: Vec<u64> = (1..=1_000_000u64).map(|i| i * i * 7919 % 1_000_000_000 + 1).collect();
    println!("\nA million Nim heaps of up to 10^9 have the value {}.", Nim::grundy(&heaps));
    if let Some(mv) = Nim::winning_move(&heaps) {
        println!("  A winning move in heap {}: {mv}", mv.heap);
    }
}
