//! A new board game, solved in three ways: `cargo run --release --example knights`.

use impartial::{Error, ImpartialGame, Search, Solver};

/// Place a knight on a square that no knight attacks. A position is the squares still open.
struct Knights {
    columns: u32,
    /// Whether groups of squares that cannot attack each other count as separate games.
    splits: bool,
}

fn squares(set: u64) -> impl Iterator<Item = u32> {
    (0..64).filter(move |square| set >> square & 1 == 1)
}

impl Knights {
    /// The square `at`, and the open squares that it attacks.
    fn reach(&self, open: u64, at: u32) -> u64 {
        let n = self.columns;
        let is_attacked = |&to: &u32| (at / n).abs_diff(to / n) * (at % n).abs_diff(to % n) == 2;
        squares(open).filter(is_attacked).fold(1 << at, |reach, to| reach | 1 << to)
    }

    /// The open squares that a chain of attacks joins to the first one.
    fn first_group(&self, open: u64) -> u64 {
        let mut group = 1 << open.trailing_zeros();
        loop {
            let larger = squares(group).fold(group, |group, at| group | self.reach(open, at));
            if larger == group {
                return group;
            }
            group = larger;
        }
    }
}

impl ImpartialGame for Knights {
    type Position = u64;
    type Move = u32;

    fn moves(&self, &open: &u64) -> impl Iterator<Item = u32> {
        squares(open)
    }

    fn play(&self, &open: &u64, &at: &u32) -> impl IntoIterator<Item = u64> {
        [open & !self.reach(open, at)]
    }

    fn split(&self, mut open: u64) -> impl IntoIterator<Item = u64> {
        std::iter::from_fn(move || {
            let part = if self.splits && open != 0 { self.first_group(open) } else { open };
            open &= !part;
            (part != 0).then_some(part)
        })
    }

    fn difficulty(&self, open: &u64) -> u64 {
        1 << (open.count_ones() / 2)
    }
}

fn main() -> Result<(), Error> {
    let board = (1 << 25) - 1;
    let mut solver = Solver::new(Knights { columns: 5, splits: false });
    println!("Solver: a {} after {} positions", solver.outcome(&board)?, solver.steps());
    println!("Solver: the value {} after {} positions", solver.grundy(&board)?, solver.steps());
    let mut search = Search::new(Knights { columns: 5, splits: true });
    println!("Search: the value {} after {} positions", search.grundy(&board)?, search.steps());
    Ok(())
}
