use std::sync::atomic::{AtomicUsize, Ordering};

use impartial::games::{Kayles, MisereNim, Nim};
use impartial::laws::{bounded_nims, finite_games, heaps, misere_heaps, nimbers, Law, Laws};
use impartial::sum::LiteralSum;
use impartial::{from_fn, HeapView, ImpartialGame, KnownMoves, Nimber, Options, Solver};
use proptest::prelude::*;
use proptest::strategy::ValueTree;

use crate::common::seeded;

#[test]
fn the_built_in_games_obey_the_laws() {
    Laws::new(Nim::<u8>::new(), 0..12u8).check().unwrap();
    Laws::new(Kayles::<u8>::new(), 0..9u8).check().unwrap();
    Laws::new(Kayles::<u8>::new(), 150..=255u8).check_law(Law::HooksAgree).unwrap();
    Laws::new(MisereNim::<u8>::new(), misere_heaps(3, 3)).check().unwrap();
    let dense = from_fn(|&n: &u8, options| (0..n).for_each(|to| options.push([to, to / 2])))
        .with_dense_index(|&n| n.into());
    let positions = (0..3u8, 0..4u8, 0..3u8).prop_map(Into::into);
    Laws::new((Nim::new(), Kayles::new(), dense), positions).with_cases(16).check().unwrap();
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn random_games_obey_the_laws(game in finite_games(7), bounded in bounded_nims(6u8), seed: u64) {
        Laws::new(game.clone(), 0..=game.start()).with_cases(8).with_seed(seed).check()?;
        Laws::new(bounded, 0..25u8).with_cases(8).with_seed(seed).check()?;
    }

    #[test]
    fn the_literal_sum_of_nim_heaps_is_their_xor(heaps in heaps(4, 7u8)) {
        prop_assert_eq!(Solver::new(LiteralSum::new(Nim::new())).grundy(&heaps)?, Nim::grundy(&heaps));
    }
}

#[test]
fn strategies_shrink_to_the_simplest_value() {
    fn simplest<S: Strategy>(strategy: S) -> S::Value {
        let mut tree =
            strategy.new_tree(&mut proptest::test_runner::TestRunner::deterministic()).unwrap();
        while tree.simplify() {}
        tree.current()
    }
    assert_eq!(simplest(nimbers()), Nimber::ZERO);
    assert_eq!(simplest(heaps(9, u128::MAX)), []);
    assert_eq!(simplest(bounded_nims(200u8)).amounts(), 1..=1);
    assert_eq!(simplest(finite_games(20)).start(), 0);
}

/// Nim with one faulty hook, which first shows at heap 5.
struct Faulty(&'static str);

impl Faulty {
    fn errs(&self, hook: &str, heap: u8) -> bool {
        self.0 == hook && heap >= 5
    }
}

impl ImpartialGame for Faulty {
    type Position = u8;
    type Move = u8;

    fn moves(&self, &heap: &u8) -> impl Iterator<Item = u8> {
        0..heap
    }

    fn play(&self, _: &u8, &to: &u8) -> impl IntoIterator<Item = u8> {
        [to]
    }

    fn play_copies(&self, &heap: &u8, &to: &u8) -> impl IntoIterator<Item = (u8, u64)> {
        [(to, if self.errs("play_copies", heap) { 3 } else { 1 })]
    }

    fn is_legal(&self, &heap: &u8, &to: &u8) -> bool {
        to < heap && !(self.errs("is_legal", heap) && to == 2)
    }

    fn options(&self, &heap: &u8, options: &mut impl Options<u8>) {
        (u8::from(self.errs("options", heap))..heap).for_each(|to| options.push([to]));
    }

    /// 5 = 4 + 1 in value, but not as a tree.
    fn split(&self, heap: u8) -> impl IntoIterator<Item = u8> {
        if self.errs("split", heap) {
            vec![heap & !1, heap & 1]
        } else {
            vec![heap]
        }
    }

    fn known_value(&self, &heap: &u8) -> Option<Nimber> {
        self.errs("known_value", heap).then_some(Nimber::ZERO)
    }

    fn known_outcome(&self, &heap: &u8) -> Option<impartial::Outcome> {
        self.errs("known_outcome", heap).then_some(impartial::Outcome::Loss)
    }

    fn reduce(&self, heap: u8) -> u8 {
        heap - u8::from(self.errs("reduce", heap))
    }

    fn known_moves(&self, &heap: &u8, _: Nimber) -> KnownMoves<'_, u8> {
        let first = u8::from(self.errs("known_moves lacks the candidate", heap));
        let end = heap + u8::from(self.errs("known_moves has the candidate", heap));
        KnownMoves::candidates(move |_| first..end)
    }

    fn heap_view(&self) -> Option<HeapView<u8, u8>> {
        match self.0 {
            "heap_view gives" => {
                Some(HeapView::new("0.3333".parse().unwrap(), |&heap: &u8| heap.into()))
            }
            "heap_view names" => {
                let view = HeapView::new("0.[3]".parse().unwrap(), |&heap: &u8| heap.into());
                Some(view.with_moves(|_, left| vec![left.first().map_or(0, |&to| to.min(3) as u8)]))
            }
            _ => None,
        }
    }

    fn dense_index(&self, &heap: &u8) -> Option<usize> {
        Some(if self.errs("dense_index", heap) { 0 } else { heap.into() })
    }
}

#[test]
fn each_wrong_hook_is_caught_at_its_smallest_position() {
    Laws::new(Faulty("none"), 0..12u8).check().unwrap();
    for hook in [
        "play_copies",
        "is_legal",
        "options",
        "split",
        "known_value",
        "reduce",
        "known_outcome",
        "known_moves lacks the candidate",
        "known_moves has the candidate",
        "heap_view gives",
        "heap_view names",
        "dense_index",
    ] {
        let violation = Laws::new(Faulty(hook), 7..12u8).check().unwrap_err();
        assert_eq!(
            (violation.law, &violation.positions[..]),
            (Law::HooksAgree, &[5][..]),
            "{violation}"
        );
        assert!(violation.reason.contains(hook), "{violation}");
    }
}

#[test]
fn a_failure_shows_its_evidence() {
    for (hook, evidence) in [
        ("options", "it lacks [0]"),
        ("split", "its parts [4, 1]"),
        ("reduce", "*4, where the position's is *5"),
    ] {
        let violation = Laws::new(Faulty(hook), 7..12u8).check().unwrap_err();
        assert!(violation.reason.contains(evidence), "{violation}");
    }
}

#[test]
fn an_option_that_is_left_out_only_in_large_positions_is_caught() {
    struct Forgetful;

    impl ImpartialGame for Forgetful {
        type Position = u32;
        type Move = u32;

        fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
            [1, 3, 4].into_iter().filter(move |&take| take <= heap)
        }

        fn play(&self, heap: &u32, take: &u32) -> impl IntoIterator<Item = u32> {
            [heap - take]
        }

        fn options(&self, &heap: &u32, options: &mut impl Options<u32>) {
            let remembered = self.moves(&heap).filter(|&take| take != 3 || heap <= 500);
            remembered.for_each(|take| options.push([heap - take]));
        }
    }

    let laws = Laws::new(Forgetful, 40_000..50_000u32).with_budget(20_000);
    let violation = laws.check_law(Law::HooksAgree).unwrap_err();
    assert_eq!(violation.positions, [501], "{violation}");
    assert!(violation.reason.contains("it lacks [498]"), "{violation}");
}

#[test]
fn every_law_can_fail() {
    for &law in Law::ALL.iter().filter(|&&law| law != Law::MirrorWins) {
        let violation = Laws::new(Faulty("known_value"), 0..9u8).check_law(law).unwrap_err();
        assert!(violation.positions.contains(&5), "{violation}");
        let again = law.check(Faulty("known_value"), &violation.positions).unwrap_err();
        assert!([violation, again].iter().all(|one| one.reason.contains("at 5, known_value")));
    }
    let calls = AtomicUsize::new(0);
    let fickle = from_fn(move |&heap: &u8, options| {
        (0..heap).skip(calls.fetch_add(1, Ordering::Relaxed) % 3).for_each(|to| options.push([to]));
    });
    assert!(!Laws::new(fickle, 0..9u8)
        .check_law(Law::MirrorWins)
        .unwrap_err()
        .positions
        .is_empty());
}

#[test]
fn a_cycle_or_an_oversized_strategy_is_reported() {
    let looping = from_fn(|&n: &u8, options| options.push([n / 2]));
    assert!(Laws::new(looping, 0..9u8)
        .check()
        .unwrap_err()
        .to_string()
        .contains("G = 0: play can go round a cycle"));
    let violation = Laws::new(Nim::<u64>::new(), 1 << 40..u64::MAX)
        .with_cases(4)
        .with_budget(10_000)
        .check()
        .unwrap_err();
    assert!(violation.positions.is_empty() && violation.reason.contains("smaller positions"));
}

#[test]
fn two_positions_that_share_an_index_are_reported_together() {
    // No play leads from one row to another.
    let game = from_fn(|&(row, heap): &(u8, u8), options| {
        (0..heap).for_each(|rest| options.push([(row, rest)]));
    });
    let game = game.with_dense_index(|&(row, heap)| usize::from(row % 7) * 8 + usize::from(heap));
    let violation = Laws::new(&game, (0..14u8, 0..8u8)).check().unwrap_err();
    assert_eq!(violation.positions.len(), 2, "{violation}");
    let again = violation.law.check(&game, &violation.positions).unwrap_err();
    assert!(violation.reason.contains("dense_index") && again.reason.contains("dense_index"));
}
