use impartial::*;

fn main() {
    let mut search = Search::new(from_fn(|&heap: &u32, options| {
        for small in 1..(heap + 1) / 2 {
            options.push([small, heap - small]);
        }
    }));
    println!("{}", search.grundy(&13).unwrap().get());
}
