//! Guessed rules: from bare tables, from games, for two heaps, and as Rust.

mod games;
mod pairs;
mod pasted;
mod primes;
mod tables;

use impartial::guess::{find_rule, Conjecture};
use impartial::{from_fn, grundy_table, Limits, OptionList};

/// Gives the heap that each move leaves.
type Rests<'a> = &'a dyn Fn(u64) -> Vec<u64>;

const FAR: u64 = 10u64.pow(18);

/// The values up to `last`, without the solver.
fn values_of(rests: Rests<'_>, last: usize) -> Vec<u32> {
    let values = grundy_table(last, |heap, values, options| {
        rests(heap as u64).into_iter().for_each(|rest| options.push(values[rest as usize]));
    });
    values.unwrap()
}

/// One type for every game of one heap, so that the solver is compiled once.
fn game_of<'a>(
    rules: impl Fn(&u64, &mut OptionList<'_, u64>) + 'a,
) -> impartial::FromFn<u64, Box<dyn Fn(&u64, &mut OptionList<'_, u64>) + 'a>> {
    from_fn(Box::new(rules))
}

fn leaving(
    rests: Rests<'_>,
) -> impartial::FromFn<u64, Box<dyn Fn(&u64, &mut OptionList<'_, u64>) + '_>> {
    game_of(move |&heap, options| rests(heap).into_iter().for_each(|rest| options.push([rest])))
}

fn rule_of(rests: Rests<'_>) -> Option<Conjecture> {
    find_rule(leaving(rests), 0..=FAR, Limits::new()).unwrap().found()
}

/// From a heap above 1, move to the heap divided by 2 to 9, rounded up.
fn dividing(heap: u64) -> Vec<u64> {
    (2..=9).filter(|_| heap > 1).map(|divisor| heap.div_ceil(divisor)).collect()
}

/// Move to a smaller heap between the fourth root and the square root.
fn rooting(heap: u64) -> Vec<u64> {
    let below_root = (0..heap).take_while(|rest| rest * rest <= heap);
    below_root.filter(|&rest| u128::from(rest).pow(4) >= heap.into()).collect()
}

#[track_caller]
fn assert_gives(rule: &Conjecture, values: &[u32]) {
    for (heap, &value) in (0..).zip(values) {
        assert_eq!(rule.conjectured_value(heap), Ok(value.into()), "heap {heap}: {rule}");
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

/// The prime factors with repeats, from the least.
fn factors(mut number: u64) -> Vec<u64> {
    let mut found = Vec::new();
    let mut trial = 2;
    while number > 1 {
        if number % trial == 0 {
            found.push(trial);
            number /= trial;
        } else {
            trial = if trial * trial > number { number } else { trial + 1 };
        }
    }
    found
}
