//! A few answers from each engine, computed as wasm with a 32-bit `usize`. `.ci/targets` runs it.

use impartial::games::{Cram, Kayles, Nim};
use impartial::guess::Conjecture;
use impartial::heap::HeapTable;
use impartial::misere::MisereSolver;
use impartial::{from_fn, grundy_table, Error, Nimber, Opponent, Search, Solver};

fn answers() -> Result<Vec<bool>, Error> {
    let mut take_three = Solver::new(from_fn(|&heap: &u64, options| {
        let floor = heap & !0xFFFF;
        (floor..heap).rev().take(3).for_each(|rest| options.push([rest]));
    }));
    let period = HeapTable::new("0.156".parse()?).find_period(100_000)?.proved();
    let board = Cram::new(4, 5)?;
    let halves = grundy_table(1000, |heap, values, options| {
        (1..=heap / 2).for_each(|take| options.push(values[heap - take]));
    })?;
    let far_value = Conjecture::fit(&halves).map(|rule| rule.conjectured_value(1 << 100));
    let mut nim = Solver::new(Nim::<u128>::new());
    Ok(vec![
        take_three.grundy(&50_003)?.get() == 3,
        take_three.grundy(&((1 << 40) + 50_002))?.get() == 2,
        period.map(|period| (period.preperiod(), period.period())) == Some((3479, 349)),
        Search::new(&board).grundy(&board.start())?.get() == 2,
        MisereSolver::new(Kayles::<u32>::new()).genus(&5)?.to_string() == "4^146",
        far_value == Some(Ok(Nimber::new(1 << 99))),
        Opponent::new().choose(&mut nim.sum([1 << 100, 1 << 100]))?.is_some(),
        Nimber::new(1 << 32) * Nimber::new(1 << 32) == Nimber::new(3 << 31),
    ])
}

/// Zero if all is right, the number of the first wrong answer from 1, or -1 after an error.
#[no_mangle]
pub extern "C" fn first_fault() -> i32 {
    let first_wrong = |answers: Vec<bool>| answers.iter().position(|&is_right| !is_right);
    answers().map_or(-1, |answers| first_wrong(answers).map_or(0, |index| index as i32 + 1))
}
