// Compares the engines of a bundle with plain recursion, on random games.

use std::collections::HashMap;
use std::hash::Hash;

use impartial::{from_fn, Error, Limits, Search, Solver};

type Rules = Vec<Vec<Vec<usize>>>;

fn random(state: &mut u64, below: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*state >> 33) as usize % below
}

/// Each option of a number leaves up to `most_parts` smaller ones.
fn rules(state: &mut u64, most_parts: usize) -> Rules {
    let options = |number: usize| {
        let count = if random(state, 9) == 0 { 150 } else { random(state, 5) };
        let mut option = || {
            let parts = 0..1 + random(state, most_parts);
            parts.map(|_| number - 1 - random(state, number.min(120))).collect()
        };
        (0..count.min(number)).map(|_| option()).collect()
    };
    (0..1500).map(options).collect()
}

fn values(rules: &Rules) -> Vec<u128> {
    let mut values: Vec<u128> = Vec::new();
    for options in rules {
        let xor = |parts: &Vec<usize>| parts.iter().fold(0, |all, &part| all ^ values[part]);
        let seen: Vec<u128> = options.iter().map(xor).collect();
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
    }
    values
}

fn check<P: Clone + Eq + Hash>(rules: &Rules, encode: fn(usize) -> P) {
    let numbers: HashMap<P, usize> = (0..rules.len()).map(|n| (encode(n), n)).collect();
    let game = from_fn(|position: &P, options| {
        for parts in &rules[numbers[position]] {
            options.push_parts(parts.iter().map(|&part| encode(part)));
        }
    });
    let mut solver = Solver::new(&game).with_limits(Limits::new().with_steps(50));
    let mut deciding = Solver::new(&game);
    let mut search = Search::new(&game);
    for (number, value) in values(rules).into_iter().enumerate().rev().step_by(37) {
        let found = (0..100).find_map(|_| solver.grundy(&encode(number)).ok());
        assert_eq!(found.unwrap().get(), value);
        assert_eq!(deciding.outcome(&encode(number)).unwrap().is_loss(), value == 0);
        assert_eq!(search.outcome(&encode(number)).unwrap().is_loss(), value == 0);
        assert_eq!(search.grundy(&encode(number)).unwrap().get(), value);
    }
}

fn main() {
    let mut state = 1;
    for round in 0..8 {
        let rules = rules(&mut state, 1 + round % 2);
        check(&rules, |n| 700 - 3 * n as i64);
        check(&rules, |n| (n as u8, (n >> 8) as u64));
        check(&rules, |n| n.to_string());
    }

    let nim = from_fn(|&heap: &u32, options| (0..heap).for_each(|to| options.push([to])));
    assert_eq!(Solver::new(nim).grundy(&300).unwrap().get(), 300);

    let game = from_fn(|&n: &u64, options| options.push([if n == 3 { 1 } else { n + 1 }]));
    let mut solver = Solver::new(game).with_limits(Limits::new().with_memory(1 << 20));
    assert_eq!(solver.grundy(&0), Err(Error::Cycle { length: 3 }));
    assert_eq!(solver.cycle(), [1, 2, 3]);
    assert_eq!(solver.grundy(&4), Err(Error::MemoryLimit { bytes: 1 << 20 }));
    print!("equal");
}
