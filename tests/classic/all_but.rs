use impartial::games::AllBut;
use impartial::{Error, Nimber, Solver};

fn brute_force(excluded: &[u64], heaps: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..heaps {
        let mut is_option = vec![false; heap + 1];
        for (rest, &value) in values.iter().enumerate() {
            let amount = (heap - rest) as u64;
            is_option[value] |= amount > 10 || !excluded.contains(&amount);
        }
        values.push(is_option.iter().position(|&is_option| !is_option).unwrap());
    }
    values
}

#[test]
fn the_proof_equals_brute_force_on_every_set_within_one_to_ten() -> Result<(), Error> {
    for set in 0..1 << 10 {
        let excluded: Vec<u64> = (1..=10).filter(|amount| set >> (amount - 1) & 1 == 1).collect();
        let game = AllBut::new(excluded.clone())?;
        let heaps = 300 + 6 * (game.preperiod() + game.period());
        let values = brute_force(&excluded, heaps);
        assert!((0..heaps).all(|heap| game.grundy(heap as u128).get() == values[heap] as u128));

        let period = game.period();
        let holds_at = |heap: usize| values[heap + period] == values[heap] + game.saltus();
        let last_exception = (0..heaps - period).rfind(|&heap| !holds_at(heap));
        assert_eq!(last_exception.map_or(0, |heap| heap + 1), game.preperiod());
        let late = &values[heaps / 2..];
        let is_period = |length: usize| {
            let saltus = late[length].wrapping_sub(late[0]);
            late.iter().zip(&late[length..]).all(|(a, b)| b.wrapping_sub(*a) == saltus)
        };
        assert_eq!((1..).find(|&length| is_period(length)), Some(period), "{excluded:?}");

        let mut solver = Solver::new(game);
        for (heap, value) in [(9, 0), (25, 3), (heaps - 1, 0), (heaps - 1, values[heaps - 9])] {
            let position = heap as u128;
            let moves = solver.moves_to(&position, Nimber::new(value as u128));
            let taken: Vec<u128> = moves.map(|mv| mv.unwrap().taken()).collect();
            let leaves_value = |&amount: &u128| {
                !excluded.contains(&(amount as u64)) && values[heap - amount as usize] == value
            };
            assert_eq!(taken, (1..=position).filter(leaves_value).collect::<Vec<_>>());
        }
    }
    Ok(())
}

#[test]
fn the_largest_heap_has_a_value_and_a_winning_move() -> Result<(), Error> {
    let mut solver = Solver::new(AllBut::new([2, 3])?);
    let mut sum = solver.sum([u128::MAX, 10u128.pow(18)]);
    let best = sum.winning_move()?.unwrap();
    sum.play(&best)?;
    assert!(sum.outcome()?.is_loss());
    Ok(())
}
