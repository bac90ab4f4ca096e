//! Misère play.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use crate::common::listed::{rules, Listed};
use crate::common::{family, integers, naive_mex, numbers, rows, seeded};
use impartial::games::{Cram, Kayles, MisereNim, Nim};
use impartial::heap::HeapGame;
use impartial::misere::{Form, Forms, MisereSolver, Quotient};
use impartial::sum::SumMove;
use impartial::{from_fn, Error, ImpartialGame, Limits, Nimber, Outcome};
use proptest::prelude::*;

/// Plain misère minimax on lists of positions.
struct Minimax<G: ImpartialGame>(G, HashMap<Vec<G::Position>, u128>);

impl<G: ImpartialGame> Minimax<G>
where
    G::Position: Ord,
{
    fn options(&self, sum: &[G::Position]) -> Vec<(SumMove<G::Move>, Vec<G::Position>)> {
        let moves = (0..sum.len())
            .flat_map(|summand| self.0.moves(&sum[summand]).map(move |mv| SumMove { summand, mv }));
        moves
            .map(|mv| {
                let mut next = sum.to_vec();
                next.splice(mv.summand..=mv.summand, self.0.play(&sum[mv.summand], &mv.mv));
                next.retain(|part| self.0.moves(part).next().is_some());
                next.sort();
                (mv, next)
            })
            .collect()
    }

    fn value(&mut self, sum: &[G::Position]) -> u128 {
        if let Some(&value) = self.1.get(sum) {
            return value;
        }
        let values: Vec<u128> =
            self.options(sum).iter().map(|option| self.value(&option.1)).collect();
        let value = if values.is_empty() { 1 } else { naive_mex(values) };
        *self.1.entry(sum.to_vec()).or_insert(value)
    }

    fn winning_moves(&mut self, sum: &[G::Position]) -> Vec<SumMove<G::Move>> {
        self.options(sum)
            .into_iter()
            .filter(|option| self.value(&option.1) == 0)
            .map(|option| option.0)
            .collect()
    }
}

fn codes() -> impl Strategy<Value = HeapGame> {
    (
        prop::sample::select(&[0, 0, 0, 4][..]),
        prop::collection::vec(prop_oneof![6 => 0..8u8, 1 => 8..16u8], 1..4),
    )
        .prop_map(|(first, rest)| {
            HeapGame::from_digits(&[vec![first], rest].concat(), &[]).unwrap()
        })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_solver_and_the_quotient_equal_minimax(game in codes(), sums in prop::collection::vec(prop::collection::vec(0..9u128, 0..5), 8)) {
        let (mut naive, mut solver) = (Minimax(&game, HashMap::new()), MisereSolver::new(&game));
        let mut quotient = Quotient::new(game.clone()).with_order_limit(100);
        prop_assert!(matches!(quotient.extend_to(8), Ok(()) | Err(Error::TooLarge { .. })), "{}", game);
        for sum in sums {
            let expected = naive.winning_moves(&sum);
            prop_assert_eq!(solver.sum(sum.clone()).value()?.get(), naive.value(&sum));
            prop_assert_eq!(&solver.sum(sum.clone()).winning_moves().collect::<Result<Vec<_>, _>>()?, &expected);
            if sum.iter().all(|&heap| heap <= quotient.last_heap()) {
                prop_assert_eq!(quotient.outcome(&sum)?.is_loss(), naive.value(&sum) == 0);
                prop_assert_eq!(quotient.winning_moves(&sum).collect::<Result<Vec<_>, _>>()?, expected);
            } else {
                prop_assert!(quotient.winning_move(&sum).is_err());
            }
        }
    }

    #[test]
    fn forms_of_random_games_play_as_the_games_do(mut rules in rules(), a in 0..5usize, b in 0..5usize) {
        rules.resize(5, Vec::new());
        rules.iter_mut().for_each(|options| { options.truncate(4); options.iter_mut().for_each(|parts| parts.truncate(1)) });
        let (game, mut forms) = (Listed { rules: &rules, offset: None }, Forms::new());
        let found = forms.of(&game, [a, b])?;
        let (both, expected) = (forms.add(found[0], found[1])?, Minimax(&game, HashMap::new()).value(&[a, b]));
        prop_assert_eq!([forms.value(&found)?, forms.value(&[both])?, forms.genus(both)?.value(0)].map(|value| value.get()), [expected; 3]);
    }

    #[test]
    fn the_general_solver_agrees_with_misere_nim(heaps in prop::collection::vec(prop_oneof![0..2u8, 0..20u8], 0..6)) {
        let mut solver = MisereSolver::new(Nim::new());
        let mut sum = solver.sum(heaps.clone());
        prop_assert_eq!(sum.outcome()?, MisereNim::outcome(&heaps));
        let direct = MisereNim::winning_moves(&heaps).map(|mv| (mv.heap, mv.from - mv.to));
        prop_assert!(sum.winning_moves().map(|found| found.map(|found| (found.summand, found.mv.0)).unwrap()).eq(direct));
    }
}

#[test]
fn the_forms_born_by_each_day_are_counted_rightly() {
    let (mut forms, mut born, mut counts): (_, Vec<Form>, _) =
        (Forms::new(), Vec::new(), Vec::new());
    for _ in 0..5 {
        let subsets = (0..1 << born.len()).map(|set| {
            (0..born.len()).filter(|i| set >> i & 1 == 1).map(|i| born[i]).collect::<Vec<_>>()
        });
        born = subsets
            .map(|options| forms.of_options(&options).unwrap())
            .collect::<HashSet<_>>()
            .into_iter()
            .collect();
        counts.push(born.len());
    }
    assert_eq!(counts, [1, 2, 3, 5, 22]);
    assert!(Forms::new().add(born[0], born[0]).is_err());
}

#[test]
fn the_published_genera_are_reproduced() {
    for row in rows("genus.tsv") {
        let genus = MisereSolver::new(row[0].parse::<HeapGame>().unwrap())
            .genus(&row[1].parse().unwrap())
            .unwrap();
        assert_eq!(
            [genus.to_string(), genus.grundy().get().to_string()],
            row[2..4],
            "{} {}",
            row[0],
            row[1]
        );
        assert!((0..8).map(|twos| genus.value(twos).get()).eq(numbers(&row[4])));
    }
}

#[test]
fn the_published_cram_values_are_reproduced() {
    for [position, _, values] in
        family("cram").into_iter().filter(|row| row[1].starts_with("misere"))
    {
        for (more, expected) in numbers(&values).into_iter().enumerate() {
            let board =
                Cram::new(integers(&position)[0] as usize, integers(&position)[1] as usize + more)
                    .unwrap();
            assert_eq!(
                MisereSolver::new(&board).value(&board.start()).unwrap().get(),
                expected,
                "{position}"
            );
        }
    }
}

#[test]
fn the_published_quotients_are_reproduced() {
    let mut quotients = HashMap::new();
    for row in rows("misere_quotients.tsv") {
        let quotient = quotients
            .entry(row[0].clone())
            .or_insert_with(|| Quotient::new(row[0].parse().unwrap()));
        quotient.extend_to(row[1].parse().unwrap()).unwrap();
        assert_eq!(
            [quotient.order(), quotient.p_elements().count()].map(|n| n.to_string()),
            row[2..4],
            "{} {}",
            row[0],
            row[1]
        );
    }
    for (code, expected) in [("0.77", (40, 9)), ("0.123", (20, 5))] {
        let quotient = quotients.get_mut(code).unwrap();
        quotient.extend_to(1000).unwrap();
        assert_eq!(
            (quotient.order(), quotient.p_elements().count(), quotient.last_heap()),
            (expected.0, expected.1, u128::MAX)
        );
    }
}

#[test]
fn misere_kayles_is_solved_for_any_rows() {
    let (mut solver, mut quotient) =
        (MisereSolver::new(Kayles::<u128>::new()), Quotient::new("0.77".parse().unwrap()));
    quotient.extend_to(usize::MAX).unwrap();
    assert!((0..=25).filter(|row| solver.outcome(row).unwrap().is_loss()).eq([1, 4, 9, 12, 20]));
    assert!((0..=25)
        .filter(|&row| quotient.outcome(&[row]).unwrap().is_loss())
        .eq([1, 4, 9, 12, 20]));
    for rows in (0..30).map(|more| [10u128.pow(18) + more, u128::MAX, 25]) {
        let mut after = rows.to_vec();
        if let Some(best) = quotient.winning_move(&rows).unwrap() {
            after.splice(
                best.summand..=best.summand,
                impartial::try_play(&quotient.game(), &rows[best.summand], &best.mv)
                    .unwrap()
                    .iter()
                    .copied(),
            );
        }
        assert_eq!(quotient.outcome(&after), Ok(Outcome::Loss));
    }
}

#[test]
fn a_stopped_quotient_is_the_last_verified_one() {
    let mut quotient = Quotient::new(HeapGame::dawsons_kayles()).with_order_limit(100);
    assert!(matches!(quotient.extend_to(1000), Err(Error::TooLarge { .. })));
    assert_eq!((quotient.order(), quotient.last_heap()), (24, 24));
    assert!(quotient.outcome(&[25]).is_err() && quotient.to_string().contains("Partial"));
    let mut quotient = quotient
        .with_order_limit(200)
        .with_limits(Limits::new().with_progress(|_| ControlFlow::Break(())));
    assert_eq!(quotient.extend_to(25), Err(Error::Cancelled));
    quotient = quotient.with_limits(Limits::new());
    assert_eq!((quotient.extend_to(25), quotient.order()), (Ok(()), 144));
}

#[test]
fn normal_play_hooks_are_ignored_and_limits_hold() {
    let chain = from_fn(|&n: &u32, options| (0..n).rev().take(1).for_each(|to| options.push([to])))
        .with_known_value(|_| Some(Nimber::new(9)));
    let deep = std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(move || MisereSolver::new(chain).outcome(&300_001));
    assert_eq!(deep.unwrap().join().unwrap(), Ok(Outcome::Loss));

    let game = from_fn(|&n: &u64, options| match n {
        0 => {}
        1 => options.push_copies([(0, u64::MAX)]),
        4 => options.push([2]),
        _ => options.push([n + 1]),
    });
    let mut solver = MisereSolver::new(game).with_limits(Limits::new().with_memory(1 << 20));
    assert_eq!(
        (solver.value(&3), solver.cycle()),
        (Err(Error::Cycle { length: 3 }), &[3, 4, 2][..])
    );
    assert_eq!(solver.value(&5), Err(Error::MemoryLimit { bytes: 1 << 20 }));
    assert_eq!(solver.sum([1, 1, 1]).outcome(), Ok(Outcome::Loss));
}

#[test]
fn a_quotient_that_is_proved_for_all_heaps_holds_far_beyond_its_table() -> Result<(), Error> {
    let mut proved = 0;
    for code in (1..0o100)
        .map(|digits| format!("0.{digits:02o}"))
        .chain(["4.7", "0.B", "0.3A"].map(String::from))
    {
        let game: HeapGame = code.parse()?;
        let mut quotient = Quotient::new(game.clone()).with_order_limit(24);
        let Some(period) = quotient.extend_to(40).ok().and(quotient.period()) else { continue };
        // This one knows nothing of periods.
        let last = 4 * (period.preperiod() + period.period()) as u128 + 12;
        let mut further = impartial::misere::GameQuotient::new(game);
        further.extend_to(0..=last)?;
        assert_eq!(further.order(), quotient.order(), "{code}");
        for sum in (0..=last).flat_map(|heap| (0..8).map(move |other| [heap, other, other / 2])) {
            assert_eq!(quotient.outcome(&sum)?, further.solved_sum(sum).outcome()?, "{code}");
        }
        proved += 1;
    }
    assert!(proved > 20, "{proved}");
    Ok(())
}
