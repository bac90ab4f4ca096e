//! Questions that have no answer are refused.

use std::fmt::Debug;

use impartial::games::coins::{CoinTurning, Ruler, Tartan, Turn};
use impartial::games::{Chomp, Cram, MisereHeaps, MisereNim, Nim, NodeKayles, Take};
use impartial::graph::Graph;
use impartial::misere::{Forms, MisereSolver};
use impartial::sum::{LiteralSum, MixedSum, OneOf2};
use impartial::{from_fn, try_play, Error, ImpartialGame, Search, Solver};

#[track_caller]
fn is_invalid<T: Debug>(result: Result<T, Error>, cause: &str) {
    assert!(
        matches!(&result, Err(Error::Invalid { reason }) if reason.contains(cause)),
        "{result:?}"
    );
}

#[test]
fn misere_nim_is_refused_in_every_kind_of_sum() {
    let game = MisereNim::<u8>::new();
    let one = || MisereHeaps::new([1u8]);
    let advice = "put all the heaps into one position";
    assert!(Solver::new(game).sum([one()]).outcome().unwrap().is_loss());
    is_invalid(Solver::new(game).sum([one(), one()]).outcome(), advice);
    is_invalid(Solver::new(game).sum([one(), one()]).winning_move(), advice);
    is_invalid(Solver::new((game, Nim::<u8>::new())).outcome(&(one(), 1).into()), advice);
    is_invalid(Solver::new(LiteralSum::new(game)).outcome(&vec![one(), one()]), advice);
    let mut mixed = MixedSum::new();
    mixed.push(Solver::new(game), [one()]);
    assert!(mixed.outcome().unwrap().is_loss());
    mixed.push(Solver::new(game), [one()]);
    is_invalid(mixed.outcome(), advice);
    is_invalid(mixed.winning_move(), advice);
}

#[test]
fn misere_nim_is_not_played_misere_twice() {
    let game = MisereNim::<u8>::new();
    is_invalid(MisereSolver::new(game).outcome(&MisereHeaps::new([1u8])), "MisereSolver");
    is_invalid(Forms::new().of(game, [MisereHeaps::new([1u8])]), "MisereSolver");
}

#[test]
fn every_engine_refuses_a_vertex_that_is_not_there() {
    let graph = Graph::new(3, [(2, 1), (1, 0)]).unwrap();
    let cause = "no vertex 3";
    is_invalid(Solver::new(&graph).grundy(&3), cause);
    is_invalid(Solver::new(&graph).outcome(&3), cause);
    is_invalid(Solver::new(&graph).winning_move(&3), cause);
    is_invalid(Solver::new(&graph).sum([3, 3]).outcome(), cause);
    is_invalid(Search::new(&graph).outcome(&3), cause);
    is_invalid(Search::new(&graph).winning_move(&3), cause);
    is_invalid(MisereSolver::new(&graph).outcome(&3), cause);
    is_invalid(MisereSolver::new(&graph).genus(&3), cause);
    is_invalid(Forms::new().of(&graph, [3]), cause);
    is_invalid((&graph, Nim::<u8>::new()).validate(&(3, 0).into()), cause);
    is_invalid(LiteralSum::new(&graph).validate(&vec![0, 3]), cause);
}

#[test]
fn each_ruleset_refuses_what_lies_outside_it() -> Result<(), Error> {
    is_invalid(Solver::new(CoinTurning::new(Ruler)).grundy(&[0, 2].into()), "from 1");
    is_invalid(Tartan::new(Ruler, Ruler).validate(&[(1, 1), (2, 0)].into()), "from 1");
    is_invalid(NodeKayles::new(3, [])?.validate(&0b1001), "no vertex 3");
    is_invalid(Chomp::new(2, 2)?.validate(&Chomp::new(2, 3)?.start()), "another bar");
    let full = Cram::new(3, 3)?.start();
    is_invalid(Cram::new(2, 2)?.validate(&full), "another board");
    is_invalid("###/#.#/###".parse::<Cram>()?.validate(&full), "another board");
    Ok(())
}

#[test]
fn the_canonical_parts_of_a_board_with_holes_are_positions_of_it() -> Result<(), Error> {
    let board: Cram = "..###/.##.#/###.#".parse()?;
    for domino in board.moves(&board.start()) {
        for whole in board.play(&board.start(), &domino) {
            board.split(whole).into_iter().try_for_each(|part| board.validate(&part))?;
        }
    }
    Ok(())
}

#[test]
fn a_search_does_not_cancel_two_summands_that_have_a_cycle() {
    // Position 0 can only loop. Position 2 can also leave for the end, 1.
    let game = from_fn(|&n: &u8, options| {
        if n == 2 {
            options.push([1]);
        }
        if n != 1 {
            options.push([n]);
        }
    });
    let mut search = Search::new(game);
    for position in [0, 2] {
        assert_eq!(search.sum([position; 2]).outcome(), Err(Error::Cycle { length: 1 }));
        assert_eq!(search.cycle(), [position]);
        assert_eq!(search.sum([position; 2]).grundy(), Err(Error::Cycle { length: 1 }));
    }
}

#[test]
fn equal_summands_of_a_game_that_always_ends_cancel_at_once() {
    let board = Cram::new(7, 9).unwrap();
    let mut search = Search::new(&board);
    assert!(search.sum([board.start(); 2]).outcome().unwrap().is_loss());
    assert_eq!(search.steps(), 0);
}

#[test]
fn pointers_and_tuples_check_a_move_as_its_game_does() {
    let huge = 1u64 << 40;
    let pair = (Box::new(CoinTurning::new(Ruler)), Nim::<u8>::new());
    let start = ([huge].into(), 2).into();
    let longest = CoinTurning::new(Ruler).winning_move(&[1 << 30, huge].into()).unwrap().unwrap();
    let refusal = try_play(&pair, &start, &OneOf2::First(longest));
    assert!(matches!(refusal, Err(Error::TooLarge { .. })));
    let too_many = OneOf2::Second(Take(3));
    assert!(matches!(try_play(&pair, &start, &too_many), Err(Error::IllegalMove { .. })));
    for mv in [OneOf2::First(Turn::new(huge - 2..=huge)), OneOf2::Second(Take(1))] {
        assert_eq!(try_play(&pair, &start, &mv), Ok(pair.play(&start, &mv).into_iter().collect()));
    }
}
