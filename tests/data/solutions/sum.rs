use impartial::*;

fn main() {
    let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
        for small in 1..(heap + 1) / 2 {
            options.push([small, heap - small]);
        }
    }));
    let best = solver.sum([13, 8]).winning_move().unwrap().unwrap();
    println!("{} {}", best.summand, best.mv);
}
