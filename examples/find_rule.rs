//! From the rules of a game to a function that can be pasted: take at most half of the heap.

use impartial::guess::{find_rule, RuleSearch};
use impartial::{from_fn, Error, Limits};

fn main() -> Result<(), Error> {
    let game = from_fn(|&heap: &u64, options| {
        (1..=heap / 2).for_each(|take| options.push([heap - take]));
    });
    match find_rule(game, 0..=2 * 10u64.pow(18), Limits::new())? {
        RuleSearch::Found(rule) => print!("{}", rule.to_rust()),
        no_rule => print!("{no_rule}"),
    }
    Ok(())
}
