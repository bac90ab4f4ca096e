use impartial::games::{Chomp, Cram, NodeKayles};
use impartial::{Error, ImpartialGame, Limits, Search, Solver};
use proptest::prelude::*;

use crate::common::{family, integers, numbers, seeded, Naive};

fn shapes() -> impl Strategy<Value = Cram> {
    let cells = prop::collection::vec(prop::sample::select(&["#", "#", "#", "#", "."][..]), 1..24);
    // A far cell makes the bounding box too large for the grid.
    (cells, 1..8usize, any::<bool>()).prop_map(|(cells, width, far)| {
        let rows: Vec<String> = cells.chunks(width).map(|row| row.concat()).collect();
        (rows.join("/") + &if far { format!("/{}#", ".".repeat(70)) } else { String::new() })
            .parse()
            .unwrap()
    })
}

fn graph(vertices: usize, adjacent: impl Fn(usize, usize) -> bool) -> NodeKayles {
    let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
    NodeKayles::new(vertices, pairs.filter(|&(a, b)| adjacent(a, b))).unwrap()
}

fn agrees<G: ImpartialGame + Sync>(game: &G, start: &G::Position, threads: usize, memory: usize)
where
    G::Position: Send + Sync,
    G::Move: PartialEq + std::fmt::Debug,
{
    let (mut naive, mut search) = (
        Naive::new(game),
        Search::new(game).with_threads(threads).with_limits(Limits::new().with_memory(memory)),
    );
    assert_eq!(
        search.winning_moves(start).collect::<Result<Vec<_>, _>>().unwrap(),
        naive.moves_to(start, 0)
    );
    assert_eq!(search.grundy(start).unwrap().get(), naive.value(start));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// 6000 bytes hold about 300 entries.
    #[test]
    fn search_equals_brute_force_on_random_boards(board in shapes(), edges in prop::collection::vec((0..14usize, 0..14usize), 0..25), mut rows in prop::collection::vec(1..7usize, 1..5), threads in 1..3usize, memory in prop::sample::select(&[6000, 1 << 24][..])) {
        agrees(&board, &board.start(), threads, memory);
        prop_assert_eq!(&board.to_string().parse::<Cram>()?, &board);
        let game = NodeKayles::new(14, edges)?;
        agrees(&game, &game.start(), threads, memory);
        rows.sort_by(|a, b| b.cmp(a));
        let game = Chomp::new(if threads == 1 { 6 } else { rows.len() }, 6)?;
        prop_assert_eq!(&game.rows(&game.position(&rows)?)[..rows.len()], &rows);
        agrees(&game, &game.position(&rows)?, threads, memory);
    }
}

#[cfg(feature = "proptest")]
#[test]
fn the_boards_obey_the_laws() {
    use impartial::laws::Law;

    use impartial::laws::Laws;
    for text in ["###/###/###", "####/#.##/####", "##/##/##/##/##", ".#./###/.#./###"] {
        let board: Cram = text.parse().unwrap();
        Laws::new(board.clone(), Just(board.start()))
            .with_cases(1)
            .check_law(Law::HooksAgree)
            .unwrap();
    }
    for (rows, columns) in [(3, 4), (4, 4), (2, 35), (70, 1)] {
        let game = Chomp::new(rows, columns).unwrap();
        Laws::new(game.clone(), Just(game.start()))
            .with_cases(8)
            .check_law(Law::HooksAgree)
            .unwrap();
    }
    Laws::new(graph(7, |a, b| (a * b) % 3 == 1 || a + 1 == b), 0..128u128).check().unwrap();
}

fn value<G: ImpartialGame + Sync>(game: G, start: fn(&G) -> G::Position) -> u128
where
    G::Position: Send + Sync,
{
    Search::new(&game).with_threads(2).grundy(&start(&game)).unwrap().get()
}

/// Checks the rows whose number of cells or vertices `chosen` accepts, with their family.
fn published(chosen: impl Fn(&str, usize) -> bool) {
    for (name, [position, _, values]) in ["cram", "node_kayles"]
        .into_iter()
        .flat_map(|name| family(name).into_iter().map(move |row| (name, row)))
        .filter(|row| row.1[1] == "grundy")
    {
        let given: Vec<usize> =
            integers(&position).into_iter().map(|number| number as usize).collect();
        for (index, expected) in numbers(&values).into_iter().enumerate() {
            let kind =
                position.split(' ').next().filter(|kind| !kind.contains('x')).unwrap_or(name);
            let (a, b) = match kind {
                "ring" | "cycle" => (1, given[0] + index),
                "generalized" => (2, given[0]),
                _ => (given[0], given[1] + index),
            };
            let (down, across) = (
                |u: usize, v: usize| (u / b).abs_diff(v / b),
                |u: usize, v: usize| (u % b).abs_diff(v % b),
            );
            let found = match kind {
                _ if !chosen(
                    if kind == "cram" && a % 2 + b % 2 == 0 { "even" } else { kind },
                    a * b,
                ) =>
                {
                    continue
                }
                "cram" => value(Cram::new(a, b).unwrap(), Cram::start),
                "grid" => {
                    value(graph(a * b, |u, v| down(u, v) + across(u, v) == 1), NodeKayles::start)
                }
                "queens" => value(
                    graph(a * b, |u, v| {
                        down(u, v) * across(u, v) == 0 || down(u, v) == across(u, v)
                    }),
                    NodeKayles::start,
                ),
                "generalized" => value(
                    graph(2 * b, |u, v| {
                        v == u + b || down(u, v) == 0 && (u + 1 + u / b) % b == v % b
                    }),
                    NodeKayles::start,
                ),
                // Cram on a ring of cells is Node Kayles on the cycle of its dominoes.
                _ => value(graph(b, |u, v| (u + 1) % b == v), NodeKayles::start),
            };
            assert_eq!(found, expected, "{name} {position}");
            println!("{name} {position} is {found}");
        }
    }
}

#[test]
fn the_published_values_that_take_seconds_are_reproduced() {
    published(|kind, size| {
        size <= match kind {
            "cram" => 36,
            "even" => 64,
            "queens" => 81,
            _ => 42,
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn the_published_values_that_take_minutes_are_reproduced() {
    published(|kind, size| match kind {
        "cram" => (37..=44).contains(&size),
        "queens" => size == 100,
        "even" => false,
        _ => size > 42,
    });
}

#[test]
fn the_published_chomp_openings_are_the_only_winning_moves() {
    let game = Chomp::new(3, 147).unwrap();
    let mut solver = Solver::new(&game);
    for [position, _, rows] in family("chomp") {
        let bar = game.position(&[integers(&position)[1] as usize; 3]).unwrap();
        let after: Vec<_> = solver
            .winning_moves(&bar)
            .flat_map(|bite| game.play(&bar, &bite.unwrap()).into_iter().collect::<Vec<_>>())
            .map(|next| game.rows(&next))
            .collect();
        assert_eq!(
            after,
            [numbers(&rows).into_iter().map(|length| length as usize).collect::<Vec<_>>()]
        );
    }
}

#[test]
fn boards_that_are_too_large_or_malformed_are_refused() {
    assert!(matches!(Cram::new(100, 100), Err(Error::TooLarge { size: 10_000, most: 64, .. })));
    assert!(matches!("#".repeat(65).parse::<Cram>(), Err(Error::TooLarge { .. })));
    assert!(matches!("##\n#x".parse::<Cram>(), Err(Error::Parse { column: 5, .. })));
    assert!(
        Chomp::new(33, 33).is_ok()
            && Chomp::new(34, 34).is_err()
            && Chomp::new(0, 3).is_err()
            && Chomp::new(2, 2).unwrap().position(&[1, 2]).is_err()
    );
    assert!(NodeKayles::new(129, []).is_err() && NodeKayles::new(2, [(0, 2)]).is_err());
}

#[test]
fn the_extreme_boards_work() {
    let dawson =
        impartial::heap::HeapTable::new("0.07".parse().unwrap()).grundy(&64).unwrap().get();
    for (rows, columns, expected) in [(0, 9, 0), (1, 64, dawson), (64, 1, dawson), (8, 8, 0)] {
        assert_eq!(value(Cram::new(rows, columns).unwrap(), Cram::start), expected);
    }
}
