use impartial::games::*;
use impartial::{Error, ImpartialGame, KnownMoves, Nimber, Solver};
use proptest::prelude::*;

use crate::common::{family, integers, numbers, seeded, Naive};

fn drawings(edges: usize) -> impl Strategy<Value = Drawing> {
    prop::collection::vec((0..100usize, 0..100usize, 0..5u8), 0..=edges).prop_map(|draws| {
        let mut vertices = 1;
        let edges = draws.into_iter().map(|(a, b, kind)| {
            let from = if kind < 2 { vertices - 1 } else { a % vertices };
            let to = if kind % 3 == 1 { b % vertices } else { vertices };
            vertices = vertices.max(to + 1);
            if b % 2 == 0 {
                (from, to)
            } else {
                (to, from)
            }
        });
        Drawing::new(0, edges).unwrap()
    })
}

#[cfg(feature = "proptest")]
#[test]
fn the_rulesets_obey_the_laws() {
    use impartial::laws::{heaps, Law};

    use impartial::laws::Laws;
    Laws::new(StaircaseNim::new(), heaps(4, 2u8).prop_map(|steps| Staircase::new(steps).unwrap()))
        .check()
        .unwrap();
    Laws::new(StaircaseNim::new(), heaps(5, 5u8).prop_map(|steps| Staircase::new(steps).unwrap()))
        .check_law(Law::HooksAgree)
        .unwrap();
    Laws::new(MooresNim::new(2).unwrap(), heaps(3, 3u8)).check().unwrap();
    Laws::new(LaskersNim::new(), 0..7u64).check().unwrap();
    Laws::new(LaskersNim::new(), 100..140u64).check_law(Law::HooksAgree).unwrap();
    Laws::new(FibonacciNim::new(), (0..12u8, 0..12u8)).check().unwrap();
    Laws::new(Euclid::new(), (0..30u8, any::<u8>())).check().unwrap();
    Laws::new(Wythoff::new(), (0..5u64, 0..5u64)).check().unwrap();
    Laws::new(Hackenbush::new(), drawings(5)).check().unwrap();
}

fn value<G: ImpartialGame>(solver: &mut Solver<G>, position: G::Position) -> u128 {
    solver.grundy(&position).unwrap().get()
}

#[test]
fn the_published_values_are_reproduced() {
    let mut wythoff = Solver::new(Wythoff::new());
    for [position, quantity, values] in family("wythoff") {
        for (index, expected) in (0..).zip(numbers(&values)) {
            match (quantity.as_str(), position.starts_with("(n")) {
                ("grundy", true) => assert_eq!(value(&mut wythoff, (index, index)), expected),
                ("grundy", false) => {
                    assert_eq!(value(&mut wythoff, (integers(&position)[0], index)), expected)
                }
                _ => assert!(Wythoff::outcome((index, expected as u64)).is_loss()),
            }
        }
    }
    for [position, _, values] in family("euclid") {
        assert!((1..=40)
            .map(|y| Euclid::grundy((integers(&position)[0], y)).get())
            .eq(numbers(&values)));
    }
    let mut fibonacci = Solver::new(FibonacciNim::<u8>::new());
    assert!((0..=20)
        .map(|m| value(&mut fibonacci, (10, 2 * m)))
        .eq(numbers(&family("fibonacci_nim")[0][2])));
    for [position, _, expected] in family("green_hackenbush") {
        let ends = integers(&position);
        let drawing =
            Drawing::new(0, ends[1..].chunks(2).map(|pair| (pair[0] as usize, pair[1] as usize)))
                .unwrap();
        assert_eq!(Hackenbush::grundy(&drawing).get().to_string(), expected);
    }
}

#[test]
fn closed_outcomes_equal_brute_force() {
    let (mut wythoff, mut fibonacci) =
        (Naive::new(Wythoff::new()), Naive::new(FibonacciNim::<u64>::new()));
    for pair in (0..60).flat_map(|a| (0..60).map(move |b| (a, b))) {
        assert_eq!(Wythoff::winning_moves(pair).collect::<Vec<_>>(), wythoff.moves_to(&pair, 0));
        assert_eq!(Wythoff::outcome(pair).is_loss(), wythoff.value(&pair) == 0);
        assert_eq!(FibonacciNim::winning_move(pair), fibonacci.moves_to(&pair, 0).first().copied());
    }
    for pair in [(165_580_140, 267_914_295), (1_618_033_988_749_894_848, 2_618_033_988_749_894_848)]
    {
        assert!(Solver::new(Wythoff::new()).outcome(&pair).unwrap().is_loss());
    }
}

/// A claimed winning move is legal and leaves a loss; with none, the position is lost.
#[track_caller]
fn wins_by<G: ImpartialGame>(game: G, position: &G::Position, best: Option<G::Move>)
where
    G::Move: PartialEq,
{
    let next = best.map(|mv| {
        impartial::try_play(&game, position, &mv).unwrap().iter().cloned().collect::<Vec<_>>()
    });
    let mut solver = Solver::new(game);
    match next.as_deref().unwrap_or(std::slice::from_ref(position)) {
        [one] => assert!(solver.outcome(one).unwrap().is_loss()),
        parts => assert!(solver.sum(parts.to_vec()).outcome().unwrap().is_loss()),
    }
}

fn large() -> impl Strategy<Value = u128> {
    prop_oneof![any::<u128>(), u128::MAX - 5..]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn winning_moves_work_at_full_range(a in large(), b in large(), c in large(), shift in 0..128u32) {
        let pair = (a as u64, b as u64);
        wins_by(Wythoff::new(), &pair, Wythoff::winning_move(pair));
        wins_by(FibonacciNim::new(), &(a, b >> shift), FibonacciNim::winning_move((a, b >> shift)));
        wins_by(Euclid::new(), &(a, b >> shift), Solver::new(Euclid::new()).winning_move(&(a, b >> shift))?);
        let moore = MooresNim::new(2)?;
        wins_by(moore, &vec![a, b, c, a >> shift], moore.winning_move(&[a, b, c, a >> shift]));
        let steps = [a, b, c, a, c >> shift].map(|step| step as u64);
        wins_by(StaircaseNim::new(), &Staircase::new(steps)?, StaircaseNim::winning_move(steps));
        let (mut lasker, wanted) = (Solver::new(LaskersNim::new()), LaskersNim::grundy(pair.0 / 3) ^ LaskersNim::grundy(pair.0 - pair.0 / 3));
        prop_assert!(lasker.moves_to(&pair.0, wanted).take(2).any(|mv| matches!(mv, Ok(LaskersMove::Split(_)))));
        prop_assert!(lasker.moves_to(&pair.0, Nimber::new(c >> shift)).take(3).all(|mv| mv.is_ok()));
    }

    #[test]
    fn moores_nim_equals_brute_force(most in 1..4usize, heaps in prop::collection::vec(0..5u8, 0..5)) {
        let game = MooresNim::new(most)?;
        let (best, all) = (game.winning_move(&heaps), Naive::new(game).moves_to(&heaps, 0));
        prop_assert!(best.map_or(all.is_empty(), |best| all.contains(&best)));
    }

    #[test]
    fn hackenbush_values_equal_brute_force(drawing in drawings(9)) {
        prop_assert_eq!(Hackenbush::grundy(&drawing).get(), Naive::new(Hackenbush::new()).value(&drawing));
    }

    #[test]
    fn hackenbush_finds_exactly_the_cuts_that_trying_each_does(drawing in drawings(45)) {
        let (game, value) = (Hackenbush::new(), Hackenbush::grundy(&drawing));
        let after: Vec<Nimber> = game.moves(&drawing).flat_map(|cut| game.play(&drawing, &cut).into_iter().collect::<Vec<_>>()).map(|next| Hackenbush::grundy(&next)).collect();
        for wanted in (0..48).map(Nimber::new) {
            let KnownMoves::Candidates(list) = game.known_moves(&drawing, wanted) else { panic!() };
            prop_assert!(list(value ^ wanted).eq(game.moves(&drawing).filter(|cut| after[cut.0] == wanted)));
        }
    }

    #[test]
    fn transfinite_nim_is_nim_on_each_coefficient(heaps in prop::collection::vec([0..4u8, 0..4u8, 0..4u8], 0..5)) {
        let ordinal = |[a, b, c]: [u8; 3]| format!("w^(w*2 + 1)*{a} + ω ^ w·{b} + {c}").parse::<Ordinal>().unwrap();
        let digits = |heap: &[u8; 3]| 16 * heap[0] + 4 * heap[1] + heap[2];
        let ordinals: Vec<Ordinal> = heaps.iter().copied().map(ordinal).collect();
        let expected = Nim::winning_move(heaps.iter().map(digits)).map(|mv| (mv.heap, ordinal([mv.to / 16, mv.to / 4 % 4, mv.to % 4])));
        prop_assert_eq!(TransfiniteNim::outcome(&ordinals).is_win(), expected.is_some());
        prop_assert!(TransfiniteNim::winning_move(&ordinals).map_or(true, |mv| mv.to < mv.from));
        prop_assert_eq!(TransfiniteNim::winning_move(&ordinals).map(|mv| (mv.heap, mv.to)), expected);
    }

    #[test]
    fn ordinals_print_what_they_parse(text in "(w|w\\^|w\\^\\(w|\\)|\\+|\\*2|[0-3]| ){1,7}") {
        if let Ok(ordinal) = text.parse::<Ordinal>() {
            prop_assert_eq!(ordinal.to_string().parse(), Ok(ordinal));
        }
    }
}

#[test]
fn a_long_cycle_and_a_long_stalk_need_no_recursion() {
    let n = 300_001;
    let ring = Drawing::new(0, (0..n).map(|v| (v, (v + 1) % n))).unwrap();
    assert_eq!(Hackenbush::winning_moves(&ring).collect::<Vec<_>>(), [Cut(n / 2)]);
    assert_eq!(
        Hackenbush::grundy(&Drawing::new(n, (0..n).map(|v| (v, v + 1))).unwrap()).get(),
        n as u128
    );
}

#[test]
fn bad_positions_are_refused() {
    assert!(matches!(Drawing::new(0, [(0, 1), (2, 3)]), Err(Error::Invalid { .. })));
    assert!(matches!(Drawing::new(usize::MAX, []), Err(Error::TooLarge { .. })));
    assert!(Staircase::new([u128::MAX, 1]).is_err() && MooresNim::<u8>::new(0).is_err());
    assert!(format!("{}2", "w^".repeat(64)).parse::<Ordinal>().is_ok());
    for (text, cause) in [
        ("1 + w", "decrease"),
        ("w + w", "decrease"),
        ("3w", "coefficient"),
        ("w^(2", "bracket"),
        ("", "number"),
        (&"w^(".repeat(1_000_000), "64 deep"),
    ] {
        assert!(text.parse::<Ordinal>().unwrap_err().to_string().contains(cause));
    }
}
