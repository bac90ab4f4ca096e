//! Timing one game by hand and through the library.

use std::hint::black_box;
use std::time::Instant;

use impartial::{ImpartialGame, Solver};

use crate::peer::selected;

/// The least time of up to five runs, in seconds, and the answer.
fn time(work: impl Fn() -> u64) -> (f64, u64) {
    let all = Instant::now();
    let mut best = f64::MAX;
    let mut answer = 0;
    for _ in 0..5 {
        let start = Instant::now();
        answer = black_box(work());
        best = best.min(start.elapsed().as_secs_f64());
        if all.elapsed().as_secs_f64() > 4.0 {
            break;
        }
    }
    (best, answer)
}

/// Our time over the hand-written code's, for each game so far.
#[derive(Default)]
pub struct Rows(Vec<f64>);

impl Rows {
    pub fn time(&mut self, name: &str, by_hand: impl Fn() -> u64, ours: impl Fn() -> u64) {
        if !selected(name) {
            return;
        }
        let (base, expected) = time(by_hand);
        let (taken, found) = time(ours);
        assert_eq!(found, expected, "{name}");
        println!("{name}: {:.1} ms by hand, ratio {:.2}", base * 1e3, taken / base);
        self.0.push(taken / base);
    }

    pub fn summarise(&self) {
        let mean = self.0.iter().product::<f64>().powf(1.0 / self.0.len() as f64);
        let worst = self.0.iter().copied().fold(0.0, f64::max);
        println!("geometric mean {mean:.2}, worst {worst:.2}\n");
    }
}

pub fn value<G: ImpartialGame>(game: G, position: G::Position) -> u64 {
    Solver::new(game).grundy(&position).unwrap().get() as u64
}

pub fn winner<G: ImpartialGame>(game: G, position: G::Position) -> u64 {
    Solver::new(game).outcome(&position).unwrap().is_win().into()
}
