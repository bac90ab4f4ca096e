use impartial::graph::{retrograde, Graph, LoopyOutcome};
use impartial::{Error, Solver};
use proptest::prelude::*;

use crate::common::{seeded, Naive};

const N: usize = 7;

fn edges() -> impl Strategy<Value = Vec<(usize, usize)>> {
    let downward = (1..N, 0..N).prop_map(|(from, to)| (from, to % from));
    prop::collection::vec(prop_oneof![4 => downward, 1 => (0..N, 0..N)], 0..18)
}

/// The length of best play, by deepening: a vertex is decided in round k if it ends in k moves.
fn naive_lengths(edges: &[(usize, usize)]) -> Vec<Option<usize>> {
    let mut lengths = vec![None; N];
    for round in 0..=N {
        let before: Vec<Option<usize>> = lengths.clone();
        for vertex in (0..N).filter(|&vertex| before[vertex].is_none()) {
            let mut parities = edges
                .iter()
                .filter(|edge| edge.0 == vertex)
                .map(|edge| before[edge.1].map(|length| length % 2));
            let decided = if round % 2 == 0 {
                parities.all(|parity| parity == Some(1))
            } else {
                parities.any(|parity| parity == Some(0))
            };
            lengths[vertex] = decided.then_some(round);
        }
    }
    lengths
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_dag_has_the_values_of_brute_force_and_a_cycle_is_an_error(edges in edges()) {
        let graph = Graph::new(N, edges)?;
        match graph.grundy_values() {
            Ok(values) => prop_assert!((0..N).all(|vertex| Naive::new(&graph).value(&vertex) == values[vertex].into())),
            Err(error) => prop_assert!(matches!(error, Error::Cycle { length: 1..=N }) && Solver::new(&graph).sum(0..N).grundy().is_err(), "{}", error),
        }
    }

    #[test]
    fn retrograde_analysis_equals_deepening(edges in edges()) {
        let (solved, lengths) = (Graph::new(N, edges.clone())?.retrograde()?, naive_lengths(&edges));
        for vertex in 0..N {
            prop_assert_eq!(solved.moves_left(vertex)?, lengths[vertex]);
            match solved.best_move(vertex)? {
                Some(to) => prop_assert!(edges.contains(&(vertex, to)) && lengths[to].map(|length| length + 1) == lengths[vertex]),
                None => prop_assert_eq!(lengths[vertex], Some(0)),
            }
        }
    }

    #[test]
    fn loopy_values_decide_the_product_graph(left in edges(), right in edges()) {
        let in_left = left.iter().flat_map(|&(from, to)| (0..N).map(move |other| (from * N + other, to * N + other)));
        let in_right = right.iter().flat_map(|&(from, to)| (0..N).map(move |other| (other * N + from, other * N + to)));
        let product = Graph::new(N * N, in_left.chain(in_right))?.retrograde()?;
        let [left, right] = [left, right].map(|edges| Graph::new(N, edges).unwrap().loopy_values().unwrap());
        for vertex in 0..N * N {
            prop_assert_eq!((left[vertex / N].clone() + right[vertex % N].clone()).outcome(), product.outcome(vertex)?);
        }
    }
}

#[test]
fn a_path_of_ten_million_needs_no_recursion_and_no_cut_off() {
    let top = 10_000_000;
    let solved = Graph::new(top + 1, (0..top).map(|v| (v + 1, v))).unwrap().retrograde().unwrap();
    for vertex in [1_000_000, top] {
        assert_eq!(
            (solved.outcome(vertex), solved.moves_left(vertex)),
            (Ok(LoopyOutcome::Loss), Ok(Some(vertex)))
        );
    }
    assert_eq!(solved.outcome(top - 1), Ok(LoopyOutcome::Win));
    assert_eq!(
        Graph::new(top + 1, (0..top).map(|v| (v, v + 1))).unwrap().grundy_values().unwrap()[..2],
        [0, 1]
    );
}

#[test]
fn large_values_are_exact() {
    let takes = (0..100).flat_map(|heap| (0..heap).map(move |to| (heap, to)));
    let nim = Graph::new(100, takes.filter(|&edge| edge != (99, 31))).unwrap();
    assert!(nim.grundy_values().unwrap().into_iter().eq((0..99).chain([31])));
}

#[test]
fn a_cycle_is_a_draw_or_an_error_as_asked() {
    let graph = Graph::new(3, [(0, 1), (1, 0), (2, 0)]).unwrap();
    assert_eq!(
        (graph.retrograde().unwrap().outcome(0), graph.grundy_values()),
        (Ok(LoopyOutcome::Draw), Err(Error::Cycle { length: 2 }))
    );
}

#[test]
fn bad_vertices_and_inconsistent_closures_are_errors() {
    assert!(Graph::new(2, [(0, 2)]).is_err() && Graph::new(usize::MAX, []).is_err());
    assert!(Graph::new(2, []).unwrap().retrograde().unwrap().outcome(2).is_err());
    assert!(retrograde(2, |_| 0, |_| [7]).is_err());
    assert!(retrograde(2, |_| 0, |_| [1]).is_err());
    assert!(retrograde(2, |_| 1, |_| []).is_err());
}
