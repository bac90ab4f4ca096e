use serde_json::json;

use crate::{answer, answer_for, json, refused, refused_for};

#[test]
fn an_edge_list_may_be_written_in_many_ways() {
    let clean = answer(&["solve", "graph(a-b, a-c, b-c)"], "");
    assert!(clean.contains("graph(a) = *2") && clean.contains("move to c (a -> c)"), "{clean}");
    let texts = [
        "a b\na c\nb c",
        "\u{feff}# a triangle\r\na\tb\r\n\r\na  c # short\r\nb c \r\n",
        "from,to\na,b\n\"a\",\"c\"\nb, c,\n,,\n",
        "A triangle,\nFrom,To\na,b\na,c\nb,c",
        "a;b\na;c\nb;c",
        "a -> b;\na->c;\nb → c;",
        "a - b\na - c\nb - c",
        "a-b, a-c, b-c",
        "a b {}\na c {}\nb c {}",
        "a-b-c\na-c",
        "% weighted\na b 0.5\na c -2\nb c 1e3",
        "u,v,weight\na,b,1\na,c,2\nb,c,3",
    ];
    for text in texts {
        assert_eq!(answer(&["solve", "graph(@-)"], text), clean, "{text}");
    }
    let cities = answer(&["solve", "graph[New York](@-)"], "Saint-Louis,Rome\nNew York,Rome");
    assert!(cities.contains("(New York -> Rome)"), "{cities}");
}

#[test]
fn the_three_games_read_the_same_file() {
    let path = "1 2\n2 3\n";
    let wins = |position| answer(&["solve", position], path).contains("move wins");
    assert_eq!(
        ["graph(@-)", "graph[2](@-)", "geography[3](@-)", "geography[2](@-)", "node-kayles(@-)"]
            .map(wins),
        [false, true, false, true, true]
    );
    assert_eq!(json(&["solve", "node-kayles(1-2, 2-3)"])["move"]["words"], json!("remove 2"));
    assert!(answer(&["play", "graph(A-b, b-C, A-C)"], "1 c\n1 C\n").ends_with("You win.\n"));
}

#[test]
fn a_name_is_read_whole() {
    for name in ["edges.csv", "edges.txt", "-"] {
        let solved = |text| answer_for(&["solve", "graph(@FILE)"], name, text);
        assert!(solved("from,to\nA,F#\nF,G\n").contains("move to F# (A -> F#)"));
        assert!(solved("a-1,b-1\nb-1,c-1\n").contains("loses.\n  graph(a-1) = *0"));
        assert!(solved("source,target\n1,2\n").contains("graph(1) = *1"));
        assert!(solved("a b").contains("graph(a) = *1"));
    }
    let odd = "\"a, (1)\",#2\n#2,\"c\"\"\"\n";
    assert!(answer_for(&["solve", "graph[#2](@FILE)"], "odd.CSV", odd).contains("(#2 -> c\")"));
    assert!(answer(&["solve", "graph[#2](@-)", "--format", "csv"], odd).contains("wins"));
}

#[test]
fn a_first_row_with_two_readings_gets_no_answer_until_an_option_picks_one() {
    let kayles = |option| ["solve", "node-kayles(@FILE)", option];
    for (text, option, picked, literal) in [
        ("node1,node2\na,b\nb,c\nc,d\n", "--header", "a-b-c-d", "node1-node2, a-b-c-d"),
        ("0,1\na,b\n", "--header", "a-b", "0-1, a-b"),
        ("Edges\na -> b\n", "--header", "a-b", "Edges, a-b"),
        ("Graph 2\n1 2\n", "--header", "1-2", "Graph-2, 1-2"),
        ("4 3\n1 2\n2 3\n3 4\n", "--count-first", "1-2-3-4", "4-3, 1-2-3-4"),
        ("4 2\n0 1\n1 2\n", "--count-first", "0-1-2, 3", "4-2, 0-1-2"),
        ("4\n1 2\n2 3\n", "--count-first", "1-2-3, 4", "4, 1-2-3"),
        ("% m\n3 3 1\n1 2 0.5\n", "--count-first", "1-2, 3", "3-3, 1-2"),
    ] {
        for name in ["edges.csv", "-"] {
            let said = refused_for(&kayles("--json"), name, text, option);
            assert!(said.contains("--as-is") && said.contains(", line "), "{said}");
            for (option, edges) in [(option, picked), ("--as-is", literal)] {
                let expected = crate::run(&["solve", &format!("node-kayles({edges})")], "");
                let found = crate::run_for(&kayles(option), name, text);
                assert_eq!((found.status, found.out), (expected.status, expected.out), "{text}");
            }
        }
    }
    // A token that cannot reach the first row has the same game either way.
    assert!(answer(&["solve", "graph[a](@-)"], "u,v\na,b").contains("wins"));
    refused(&["solve", "graph(@-)", "--count-first"], "2 2\n1 2", 2, "do not fit the 1 edges");
    refused(&["solve", "graph(@-)", "--count-first"], "2 1\n1 3", 2, "do not fit");
}

#[test]
fn dimacs_and_graph6_are_known_by_their_endings() {
    let kayles = ["solve", "node-kayles(@FILE)"];
    let expected = answer(&["solve", "node-kayles(1-2-3, 4)"], "");
    let dimacs = "c a path and a lone vertex\r\np edge 4 2\r\nn 1 7\r\ne 1 2\r\ne 2 3\r\n";
    for name in ["path.col", "path.dimacs"] {
        assert_eq!(answer_for(&kayles, name, dimacs), expected);
    }
    assert_eq!(answer(&["solve", "node-kayles(@-)", "--format", "dimacs"], dimacs), expected);
    refused_for(&kayles, "short.col", "p edge 3 2\ne 1 2", "cut short");
    refused_for(&kayles, "far.col", "p edge 3 1\ne 1 4", "from 1 to 3");

    let cycle = answer(&["solve", "node-kayles(0-1-2-3-4-5-0)"], "");
    assert!(cycle.contains("loses"));
    assert_eq!(answer_for(&kayles, "cycle.g6", "EhEG\n"), cycle);
    assert_eq!(answer_for(&kayles, "cycle.g6", ">>graph6<<EhEG"), cycle);
    // From 63 vertices on, their number takes four characters. The last pair is the one edge.
    let large = format!("~??~{}G", "?".repeat(325));
    assert!(answer_for(&["solve", "geography[61](@FILE)"], "a.g6", &large).contains("(61 -> 62)"));
    refused_for(&kayles, "two.g6", "EhEG\nEhEG", "second graph");
    refused_for(&kayles, "short.g6", "EhE", "not a whole graph");
    refused_for(&kayles, "cycle.txt", "EhEG", "--format graph6");
}

#[test]
fn a_bad_edge_list_is_refused_with_its_place_and_cause() {
    let cases = [
        ("a b\nb c 5", "line 2, column 1: expected two vertices"),
        ("a b c\nb c d", "expected two vertices"),
        ("a -> New York", "quote a name"),
        ("a ->", "no name of a vertex"),
        ("1,2\n,3", "line 2, column 1: \"\" is no name"),
        ("a: b", "no name of a vertex"),
        ("digraph {\na -> b\n}", "no name of a vertex"),
        ("1 2\n2.0 3", "\"2.0\" is ambiguous"),
        ("a-b, b-c", "\"a-b\" is ambiguous"),
        ("a-b 5\nb-c 5", "\"a-b\" is ambiguous"),
        ("a-1,b-1\nb-1,c-1\nd-1", "a name or an edge"),
        (",u,v\n0,1,2\n1,2,3", "other columns"),
        ("from to\n1 1 2\n2 2 3", "other columns"),
        ("source,weight,target\n1,5,2", "other columns"),
        ("to,from\n2,1\n3,2", "other columns"),
        ("1 -> 2, 3\n2 -> 4", "line 1, column 9: write every edge in full"),
        ("1\n3 2\n1 2\n1 3", "--header"),
        ("0 1 2\n1 3 4\n2\n3\n4", "line 3"),
        ("from,to\na,b\nb,NA", "missing value"),
        ("# none", "expected edges"),
    ];
    for (text, message) in cases {
        refused(&["solve", "graph(@-)"], text, 2, message);
    }
    refused(&["solve", "node-kayles(a, b)"], "", 2, "--as-is");
    refused(&["solve", "graph[strat](start-end)"], "", 2, "did you mean start?");
    refused(&["solve", "graph(s-a, a-b, b-a)"], "", 1, "need not end: a, b");
}
