//! Codeforces 1312F, Attack on Red Kingdom: attacks of kinds 1 and 2 may not follow themselves.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::{heap::recurrence, mex, Nimber};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let mut numbers = input.split_ascii_whitespace().flat_map(str::parse::<usize>);
    let mut next = || numbers.next().expect("another number");
    for _ in 0..next() {
        let (count, amounts) = (next(), [next(), next(), next()]);
        // A heap has one value for each kind of attack that it last suffered.
        let search = recurrence(5, 10_000, |earlier: &[[Nimber; 3]]| {
            let after =
                |kind: usize| Some(earlier.get(earlier.len().saturating_sub(amounts[kind]))?[kind]);
            [0, 1, 2]
                .map(|last| mex((0..3).filter(|&kind| kind == 0 || kind != last).filter_map(after)))
        })?;
        let values = search.proved().ok_or("no period")?;
        let value = |heap: usize, last: usize| values.get(heap as u128)[last];
        let heaps: Vec<usize> = (0..count).map(|_| next()).collect();
        let total: Nimber = heaps.iter().map(|&heap| value(heap, 0)).sum();
        let wins = |heap: usize, kind: usize| {
            value(heap.saturating_sub(amounts[kind]), kind) == value(heap, 0) + total
        };
        println!(
            "{}",
            heaps
                .iter()
                .map(|&heap| (0..3).filter(|&kind| wins(heap, kind)).count())
                .sum::<usize>()
        );
    }
    Ok(())
}
