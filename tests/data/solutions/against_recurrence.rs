// Compares the heap table of a bundle with the recurrence of Officers.

use impartial::heap::HeapTable;

fn main() {
    let mut officers = HeapTable::new("0.6".parse().unwrap());
    let mut values: Vec<u128> = Vec::new();
    for heap in 0..1200 {
        let seen: Vec<u128> = (1..heap).map(|left| values[left] ^ values[heap - 1 - left]).collect();
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
        assert_eq!(officers.grundy(&(heap as u128)).unwrap().get(), values[heap]);
    }
    print!("equal");
}
