//! A new board game, solved twice: `cargo run --release --example knights`.

use impartial::{Error, ImpartialGame, Search, Solver};

/// Place a knight on a square that no knight attacks. A position is the squares still open.
struct Knights {
    columns: u32,
}

impl ImpartialGame for Knights {
    type Position = u64;
    type Move = u32;

    fn moves(&self, &open: &u64) -> impl Iterator<Item = u32> {
        (0..64).filter(move |square| open >> square & 1 == 1)
    }

    fn play(&self, open: &u64, &at: &u32) -> impl IntoIterator<Item = u64> {
        let n = self.columns;
        let attacked = |&to: &u32| (at / n).abs_diff(to / n) * (at % n).abs_diff(to % n) == 2;
        [self.moves(open).filter(attacked).fold(open & !(1 << at), |open, to| open & !(1 << to))]
    }

    fn difficulty(&self, open: &u64) -> u64 {
        1 << (open.count_ones() / 2)
    }
}

fn main() -> Result<(), Error> {
    let (game, board) = (Knights { columns: 5 }, (1 << 25) - 1);
    let (mut solver, mut search) = (Solver::new(&game), Search::new(&game));
    println!("Solver: a {} after {} positions", solver.outcome(&board)?, solver.steps());
    println!("Search: a {} after {} positions", search.outcome(&board)?, search.steps());
    Ok(())
}
