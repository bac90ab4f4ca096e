use impartial::heap::HeapTable;

fn main() {
    let mut table = HeapTable::new("0.137".parse().unwrap());
    let best = table.sum([52, 7, 1000]).winning_move().unwrap().unwrap();
    println!("{} {}", best.summand, best.mv);
}
