//! The nim product and games on graphs, each beside the usual hand-written method.
#![allow(missing_docs)]

mod common;

use std::hint::black_box;

use common::{compare, config, random};
use criterion::{criterion_group, criterion_main, Criterion};
use impartial::graph::Graph;
use impartial::Nimber;

/// 64 look-ups in 32 MB of tables, one for each pair of bytes.
fn product(criterion: &mut Criterion) {
    let start = std::time::Instant::now();
    black_box(black_box(Nimber::new(5)) * Nimber::new(7));
    println!("the first product, which builds the tables: {:?}", start.elapsed());
    let times = |a: u64, b: u64| (Nimber::from(a) * Nimber::from(b)).get() as u64;
    let entry = |index: u64| {
        times((index >> 8 & 255) << (8 * (index >> 19)), (index & 255) << (8 * (index >> 16 & 7)))
    };
    let table: Vec<u64> = (0..1 << 22).map(entry).collect();
    let by_table = |a: u64, b: u64| {
        (0..64).fold(0, |sum, pair| {
            sum ^ table[pair << 16
                | ((a >> (pair / 8 * 8) & 255) << 8 | b >> (pair % 8 * 8) & 255) as usize]
        })
    };
    let halves: Vec<u64> = random(400_000, 1 << 32).collect();
    let pairs: Vec<(u64, u64)> =
        halves.chunks(4).map(|draw| (draw[0] << 32 | draw[1], draw[2] << 32 | draw[3])).collect();
    compare(
        criterion,
        "nim_product",
        &[
            ("baseline", &|| {
                pairs.iter().fold(0, |sum, &(a, b)| sum ^ black_box(by_table(a, b))) as u32
            }),
            ("library", &|| {
                pairs.iter().fold(0, |sum, &(a, b)| sum ^ black_box(times(a, b))) as u32
            }),
        ],
    );
}

const VERTICES: usize = 1_000_000;

/// The starts and targets of a compressed adjacency list.
fn compressed(edges: impl Iterator<Item = (usize, usize)> + Clone) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0u32; VERTICES + 2];
    edges.clone().for_each(|(from, _)| starts[from + 2] += 1);
    (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    let mut targets = vec![0; starts[VERTICES + 1] as usize];
    for (from, to) in edges {
        targets[starts[from + 1] as usize] = to as u32;
        starts[from + 1] += 1;
    }
    (starts, targets)
}

fn by_hand_values(edges: &[(usize, usize)]) -> u32 {
    fn visit(vertex: usize, graph: &(Vec<u32>, Vec<u32>), values: &mut [u32]) -> u32 {
        if values[vertex] == u32::MAX {
            let options = &graph.1[graph.0[vertex] as usize..graph.0[vertex + 1] as usize];
            values[vertex] = options
                .iter()
                .fold(0u64, |seen, &to| seen | 1 << visit(to as usize, graph, values))
                .trailing_ones();
        }
        values[vertex]
    }
    let (graph, mut values) = (compressed(edges.iter().copied()), vec![u32::MAX; VERTICES]);
    (0..VERTICES).map(|vertex| visit(vertex, &graph, &mut values)).sum()
}

fn by_hand_retrograde(edges: &[(usize, usize)]) -> u32 {
    let (starts, sources) = compressed(edges.iter().map(|&(from, to)| (to, from)));
    let (mut degrees, mut lengths) = (vec![0u32; VERTICES], vec![0u32; VERTICES]);
    edges.iter().for_each(|edge| degrees[edge.0] += 1);
    let mut queue: std::collections::VecDeque<usize> =
        (0..VERTICES).filter(|&vertex| degrees[vertex] == 0).collect();
    while let Some(vertex) = queue.pop_front() {
        for from in sources[starts[vertex] as usize..starts[vertex + 1] as usize]
            .iter()
            .map(|&from| from as usize)
        {
            if degrees[from] > 0 {
                degrees[from] = if lengths[vertex] % 2 == 0 { 0 } else { degrees[from] - 1 };
                if degrees[from] == 0 {
                    lengths[from] = lengths[vertex] + 1;
                    queue.push_back(from);
                }
            }
        }
    }
    lengths.iter().sum()
}

fn graphs(criterion: &mut Criterion) {
    let ends: Vec<usize> =
        random(20_000_000, VERTICES as u64).map(|vertex| vertex as usize).collect();
    let graph = |edges: &[(usize, usize)]| Graph::new(VERTICES, edges.iter().copied()).unwrap();
    let dag: Vec<(usize, usize)> = ends
        .chunks(2)
        .filter(|pair| pair[0] != pair[1])
        .map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1])))
        .collect();
    compare(
        criterion,
        "dag",
        &[
            ("baseline", &|| by_hand_values(&dag)),
            ("library", &|| graph(&dag).grundy_values().unwrap().iter().sum()),
        ],
    );
    // A tenth of the vertices have no move, so that most others are decided.
    let loopy: Vec<(usize, usize)> = ends
        .chunks(2)
        .map(|pair| (pair[0] / 10 * 9, pair[1]))
        .zip(0..)
        .map(|((from, to), i)| (from + i % 9, to))
        .collect();
    compare(
        criterion,
        "retrograde",
        &[
            ("baseline", &|| by_hand_retrograde(&loopy)),
            ("library", &|| {
                let solved = graph(&loopy).retrograde().unwrap();
                (0..VERTICES)
                    .map(|vertex| solved.moves_left(vertex).unwrap().unwrap_or(0) as u32)
                    .sum()
            }),
        ],
    );
}

criterion_group! { name = benches; config = config(); targets = product, graphs }
criterion_main!(benches);
