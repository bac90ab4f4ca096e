//! The laws on positions that are too large to play out.

use std::cell::Cell;
use std::collections::HashSet;

use impartial::laws::{Law, Laws, Violation};
use impartial::{
    from_fn, grundy_table, BoxedGame, Error, ImpartialGame, KnownMoves, Nimber, Options, Outcome,
    Parts,
};
use proptest::prelude::*;

const LARGE: u64 = 1_000_000_000;

/// Take one to three, with every hook. The one that is named goes wrong from some heap on.
struct Planted {
    bug: &'static str,
    from: u64,
    calls: Cell<u64>,
}

impl Planted {
    fn new(bug: &'static str, from: u64) -> Self {
        Self { bug, from, calls: Cell::new(0) }
    }

    fn errs(&self, hook: &str, heap: u64) -> bool {
        heap >= self.from && self.bug == hook
    }

    fn tick(&self) -> u64 {
        self.calls.replace(self.calls.get() + 1)
    }
}

impl ImpartialGame for Planted {
    type Position = u64;
    type Move = u64;

    fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        let mut takes: Vec<u64> = (1..=heap.min(3)).collect();
        if self.errs("moves differs", heap) {
            takes = HashSet::<u64>::from_iter(takes).into_iter().collect();
        }
        takes.into_iter()
    }

    fn play(&self, &heap: &u64, take: &u64) -> impl IntoIterator<Item = u64> {
        assert!(!self.errs("panicked", heap), "on purpose");
        let extra = (self.errs("play differs", heap) && self.tick() % 2 == 0).then_some(0);
        [heap - take].into_iter().chain(extra)
    }

    fn play_copies(&self, &heap: &u64, take: &u64) -> impl IntoIterator<Item = (u64, u64)> {
        [(heap.saturating_sub(*take), if self.errs("play_copies", heap) { 3 } else { 1 })]
    }

    fn is_legal(&self, &heap: &u64, &take: &u64) -> bool {
        (1..=heap.min(3)).contains(&take) && !(self.errs("is_legal", heap) && take == 2)
    }

    fn validate(&self, &heap: &u64) -> Result<(), Error> {
        if self.errs("validate", heap) && heap % 5 == 0 {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    fn options(&self, &heap: &u64, options: &mut impl Options<u64>) {
        for take in 1 + u64::from(self.errs("options", heap))..=heap.min(3) {
            // A heap of none splits into nothing.
            let unsplit = self.errs("push_split", heap).then_some(0);
            options.push_split(self.split(heap - take).into_iter().chain(unsplit));
        }
    }

    fn split(&self, heap: u64) -> impl IntoIterator<Item = u64> {
        (heap > 0).then_some(heap).into_iter().chain(self.errs("split", heap).then_some(1))
    }

    fn known_value(&self, &heap: &u64) -> Option<Nimber> {
        Some(Nimber::from(heap % if self.errs("known_value", heap) { 3 } else { 4 }))
    }

    fn known_outcome(&self, &heap: &u64) -> Option<Outcome> {
        Some(Nimber::from((heap + u64::from(self.errs("known_outcome", heap))) % 4).outcome())
    }

    fn known_moves(&self, &heap: &u64, value: Nimber) -> KnownMoves<'_, u64> {
        let right = (1..=heap.min(3)).filter(|take| Nimber::from((heap - take) % 4) == value);
        match () {
            () if self.errs("known_moves for the value *0 is wrong: Any(None)", heap) => {
                KnownMoves::Any(None)
            }
            () if self.errs("known_moves for the value *0 is wrong: Any(Some", heap) => {
                KnownMoves::Any(Some(1))
            }
            () if self.errs("known_moves lacks the candidate", heap) => {
                KnownMoves::candidates(|_| 2..=3)
            }
            () if self.errs("known_moves has the candidate", heap) => {
                KnownMoves::candidates(|_| 1..=4)
            }
            () if self.errs("known_moves", heap) => KnownMoves::All(right.chain([4]).collect()),
            () => KnownMoves::All(right.collect()),
        }
    }

    fn reduce(&self, heap: u64) -> u64 {
        heap % if self.errs("reduce", heap) { 6 } else { 8 }
    }

    fn difficulty(&self, &heap: &u64) -> u64 {
        if self.errs("difficulty", heap) {
            self.tick()
        } else {
            heap
        }
    }

    fn dense_index(&self, &heap: &u64) -> Option<usize> {
        Some((if self.errs("dense_index", heap) { heap / 2 * 2 } else { heap }) as usize)
    }
}

#[test]
fn each_planted_bug_is_blamed_on_its_method_at_any_size() {
    let bugs = [
        "moves differs",
        "play differs",
        "panicked",
        "play_copies",
        "is_legal",
        "validate",
        "options",
        "push_split",
        "split",
        "known_value",
        "known_outcome",
        "known_moves",
        "known_moves for the value *0 is wrong: Any(None)",
        "known_moves for the value *0 is wrong: Any(Some",
        "known_moves lacks the candidate",
        "known_moves has the candidate",
        "reduce",
        "difficulty",
        "dense_index",
    ];
    for bug in bugs {
        for from in [9, LARGE] {
            let laws = Laws::new(Planted::new(bug, from), 0..2 * from + 10).with_budget(4000);
            let Violation { positions, reason, .. } =
                laws.check_law(Law::HooksAgree).expect_err(&format!("{bug} from {from}"));
            let blame = reason.split_once(", ").map_or(&reason[..], |(_, blame)| blame);
            // A wrong move may show for any value first.
            let blame = blame.replace(['1', '2', '3'], "0");
            assert!(blame.trim_start_matches("the game ").starts_with(bug), "{bug}: {reason}");
            assert!(from == LARGE || (from..from + 6).contains(&positions[0]), "{bug}: {reason}");
        }
    }
}

#[test]
fn right_hooks_pass_every_law_at_any_size_and_the_report_says_how() {
    let game = Planted::new("none", 0);
    let report =
        Laws::new(&game, LARGE..2 * LARGE).with_budget(40_000).with_cases(8).report().unwrap();
    assert!(report.rows().iter().all(|row| (row.checked, row.reduced) == (0, 8)), "{report}");
    assert!(
        report.to_string().contains("\nHooksAgree             0        8        0\n"),
        "{report}"
    );
}

fn take_three(
    formula: fn(u32) -> Option<u32>,
) -> impl ImpartialGame<Position = u32, Move = Parts<u32>> {
    from_fn(|&heap: &u32, options| (1..=heap.min(3)).for_each(|take| options.push([heap - take])))
        .with_known_value(move |&heap| formula(heap).map(Nimber::from))
}

#[test]
fn a_formula_that_is_shifted_from_some_heap_on_is_caught_at_the_seam() {
    let shifted = || take_three(|heap| Some((heap + u32::from(heap >= 1_000_000)) % 4));
    let rare = prop_oneof![9 => 0..100u32, 1 => 1_200_000..1_500_000u32];
    assert_eq!(Laws::new(shifted(), rare).check().unwrap_err().positions, [1_000_000]);
    assert_eq!(
        Laws::new(shifted(), 1_000_000..u32::MAX).check().unwrap_err().positions,
        [1_000_000]
    );

    let nim = from_fn(|&heap: &u32, options| (0..heap).for_each(|to| options.push([to])));
    let nim = nim.with_known_value(|&heap| Some(Nimber::from(heap + u32::from(heap >= 700))));
    assert_eq!(format!("{:?}", Laws::new(nim, 0..1000u32).check().unwrap_err().positions), "[700]");
}

#[test]
fn a_failure_shrinks_below_the_range_of_its_strategy() {
    let violation =
        Laws::new(take_three(|heap| Some(heap % 3)), 1_000_000..2_000_000u32).check().unwrap_err();
    assert_eq!(violation.positions, [3]);
    assert!(format!("{violation:?}").contains("PROPTEST_RNG_SEED=0 and PROPTEST_CASES=64"));
}

#[test]
fn a_large_case_with_no_closed_form_leads_to_checks_on_smaller_ones() {
    let report = Laws::new(take_three(|_| None), Just(200_000)).report().unwrap();
    assert!(report.rows().iter().all(|row| row.reduced == 64), "{report}");
}

#[test]
fn a_string_shrinks_all_the_way_however_few_the_cases() {
    let game = from_fn(|word: &String, options| {
        word.char_indices()
            .next_back()
            .into_iter()
            .for_each(|(end, _)| options.push([word[..end].to_owned()]));
    });
    let game = game.with_known_value(|word| {
        Some(Nimber::from((word.len() + usize::from(word.contains('z'))) % 2))
    });
    let violation = Laws::new(game, "[a-z]{0,60}").with_cases(4).check().unwrap_err();
    assert_eq!(format!("{:?}", violation.positions), r#"["z"]"#);
}

#[test]
fn a_guess_is_compared_with_the_solver() {
    let laws = Laws::new(take_three(|_| None), 0..5000u32);
    assert!(laws.check_guess(|heap| heap % 4 != 0).is_ok());
    let wrong = laws.check_guess(|&heap| if heap < 700 { heap % 4 } else { 4 }).unwrap_err();
    assert_eq!((wrong.position, wrong.error), (700, None));
}

#[test]
fn the_environment_sets_the_cases_and_the_seed() {
    if std::env::var("PROPTEST_CASES").as_deref() == Ok("5") {
        let laws = Laws::new(take_three(|_| None), 0..9u32);
        assert_eq!(laws.report().unwrap().rows()[0].checked, 5);
        assert_eq!(laws.with_cases(7).report().unwrap().rows()[0].checked, 7);
        let violation = Laws::new(take_three(|_| Some(0)), 1..9u32).check().unwrap_err();
        return assert!(violation.to_string().contains("PROPTEST_RNG_SEED=12"));
    }
    let settings = [("CASES", "5"), ("RNG_SEED", "12"), ("FORK", "true"), ("TIMEOUT", "1000")];
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("the_environment_sets_the_cases_and_the_seed")
        .envs(settings.map(|(name, value)| (format!("PROPTEST_{name}"), value)))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"));
}

/// Dominoes on a strip, whose free cells are the bits of a word. Its parts are the runs of free
/// cells, each moved to the lowest bits. The closed form is
/// wrong for a run of `wrong` cells.
fn strip(wrong: u32, is_known: fn(u32) -> bool) -> BoxedGame<u64> {
    let game = from_fn(|&free: &u64, options| {
        let dominoes = (0..63).map(|cell| 3 << cell).filter(|domino| free & domino == *domino);
        dominoes.for_each(|domino| options.push([free ^ domino]));
    });
    let runs = |free: u64| {
        let text = format!("{free:b}");
        text.split('0')
            .filter(|run| run.len() > 1)
            .map(|run| (1 << run.len()) - 1)
            .collect::<Vec<_>>()
    };
    let values = grundy_table(63, |run, values, options| {
        (2..=run).for_each(|end| options.push(values[end - 2] ^ values[run - end]));
    });
    let values = values.unwrap();
    let known = move |&free: &u64| {
        let run = free.trailing_ones();
        (free >> run == 0 && is_known(run))
            .then(|| Nimber::from(values[run as usize] ^ u32::from(run == wrong)))
    };
    BoxedGame::new(game.with_split(runs).with_known_value(known))
}

#[test]
fn a_closed_form_that_is_wrong_for_one_part_is_blamed_whatever_the_seed() {
    // The lowest cell is never free, so play reaches no run that lies at the lowest bits.
    let boards =
        |cells: u32| any::<[u64; 2]>().prop_map(move |[a, b]| (a | b) >> (64 - cells) << 1).boxed();
    Laws::new(strip(99, |_| true), boards(10)).with_cases(8).check().unwrap();
    for (cells, wrong, seeds) in [(9, 3, 4), (12, 7, 4), (60, 5, 2), (60, 14, 2)] {
        for seed in 0..seeds {
            let laws = Laws::new(strip(wrong, |_| true), boards(cells)).with_seed(seed);
            let violation = laws.check().unwrap_err();
            let again =
                violation.law.check(strip(wrong, |_| true), &violation.positions).unwrap_err();
            for reason in [violation.reason, again.reason] {
                let blame = format!("at {}, known_value", (1u64 << wrong) - 1);
                assert!(reason.starts_with(&blame), "{cells} {wrong} {seed}: {reason}");
            }
        }
    }
    for board in [0b1_1111_0110, u64::MAX << 12 | 0b11_1110] {
        let reason = Law::HooksAgree.check(strip(5, |_| true), &[board]).unwrap_err().reason;
        assert!(reason.starts_with("at 31, known_value"), "{reason}");
    }
}

#[test]
fn a_wrong_part_is_found_even_where_it_changes_no_value_above_it() {
    for wrong in 50..58 {
        let found = Law::HooksAgree.check(strip(wrong, |_| true), &[(1 << 60) - 1]);
        let blame = format!("at {}, known_value", (1u64 << wrong) - 1);
        assert!(found.as_ref().is_err_and(|found| found.reason.starts_with(&blame)), "{found:?}");
    }
}

#[test]
fn a_lone_closed_form_beyond_brute_force_is_checked_through_split() {
    let run = (1 << 30) - 1;
    Law::HooksAgree.check(strip(99, |run| run == 30), &[run]).unwrap();
    let reason = Law::HooksAgree.check(strip(30, |run| run == 30), &[run]).unwrap_err().reason;
    assert!(reason.starts_with(&format!("at {run}, known_value")), "{reason}");
}

#[test]
fn a_case_that_needs_much_of_the_budget_fails_by_itself() {
    let game = from_fn(|&heap: &u64, options| {
        (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    });
    let game = game.with_known_value(|&heap| (heap == 5000).then_some(Nimber::new(1)));
    let game = BoxedGame::new(game);
    let violation = Laws::new(game.clone(), (5000..5002u64).boxed()).check().unwrap_err();
    assert_eq!(violation.positions, [5000]);
    assert!(violation.law.check(game, &[5000]).is_err());
}
