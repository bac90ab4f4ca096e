//! A closure game can have every hook.

use impartial::heap::HeapGame;
use impartial::{
    from_fn, Error, FromFn, HeapView, ImpartialGame, KnownMoves, Nimber, OptionList, Outcome,
    Solver,
};

fn take_one(&heap: &u32, options: &mut OptionList<u32>) {
    if heap > 0 {
        options.push([heap - 1]);
    }
}

#[test]
fn each_hook_of_a_closure_game_is_the_one_given() {
    let game: FromFn<_, _> = from_fn(take_one)
        .with_split(|heap| [heap, 0])
        .with_reduce(|heap| heap % 2)
        .with_dense_index(|&heap| heap as usize + 1)
        .with_difficulty(|&heap| u64::from(heap) * 10)
        .with_known_outcome(|&heap| (heap == 8).then_some(Outcome::Loss))
        .with_known_value(|&heap| (heap == 9).then_some(Nimber::new(1)))
        .with_known_moves(|_, _| KnownMoves::Any(None))
        .with_heap_view(HeapView::new(HeapGame::officers(), |&heap: &u32| heap.into()))
        .with_is_legal(|_, mv| *mv == [77].into())
        .with_validate(|&heap| if heap < 100 { Ok(()) } else { Err(Error::Cancelled) })
        .with_is_misere(true)
        .with_always_ends(true);
    assert_eq!(Vec::from_iter(game.moves(&5)), [[4].into()]);
    assert_eq!(Vec::from_iter(game.split(5)), [5, 0]);
    assert_eq!(game.reduce(5), 1);
    assert_eq!(game.dense_index(&5), Some(6));
    assert_eq!(game.difficulty(&5), 50);
    assert_eq!(game.known_outcome(&8), Some(Outcome::Loss));
    assert_eq!(game.known_value(&9), Some(Nimber::new(1)));
    assert!(matches!(game.known_moves(&5, Nimber::ZERO), KnownMoves::Any(None)));
    assert!(game.heap_view().is_some());
    assert!(game.is_legal(&5, &[77].into()) && !game.is_legal(&5, &[4].into()));
    assert!(game.is_misere() && game.always_ends());
    assert_eq!(Solver::new(game).grundy(&100), Err(Error::Cancelled));
}

#[test]
fn one_hook_leaves_the_others_at_their_defaults() {
    let game = from_fn(take_one).with_difficulty(|_| 1);
    assert_eq!(Vec::from_iter(game.split(5)), [5]);
    assert!(matches!(game.known_moves(&5, Nimber::ZERO), KnownMoves::Unknown));
    assert!(game.heap_view().is_none());
    assert!(game.is_legal(&5, &[4].into()) && !game.is_legal(&5, &[3].into()));
    assert!(!game.is_misere() && !game.always_ends());
    assert_eq!(Solver::new(game).winning_move(&5), Ok(Some([4].into())));
}

#[test]
fn candidates_may_borrow_what_the_closure_does() {
    let amounts = vec![5, 1];
    let amounts = &amounts;
    let game = from_fn(|&heap: &u32, options| (0..heap).for_each(|rest| options.push([rest])))
        .with_known_value(|&heap| Some(heap.into()))
        .with_known_moves(|&heap, _| {
            KnownMoves::candidates(move |_| amounts.iter().map(move |take| [heap - take].into()))
        });
    assert_eq!(Solver::new(game).sum([9, 8]).winning_move().unwrap().unwrap().mv, [8].into());
}
