use impartial::*;

fn main() {
    let mut solver = Solver::new(from_fn(|&heap: &u32, options| {
        for small in 1..(heap + 1) / 2 {
            options.push([small, heap - small]);
        }
    }));
    println!("{}", solver.grundy(&13).unwrap().get());
}
