use serde_json::json;

use crate::{answer, json, refused, run};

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
        "a-b-c a-c",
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
fn a_line_of_counts_is_read_only_when_asked() {
    let file = "4 2\n1 2\n2 3\n";
    assert!(run(&["solve", "node-kayles(@-)"], file).err.contains("--count-first"));
    let counted = answer(&["solve", "node-kayles(@-)", "--count-first"], file);
    assert!(counted.contains("node-kayles(1, 2, 3, 4) = *3"), "{counted}");
    refused(&["solve", "graph(@-)", "--count-first"], "2 2\n1 2", 2, "but 1 edges");
    refused(&["solve", "graph(@-)", "--count-first"], "2 1\n1 3", 2, "not among these 2");
}

#[test]
fn a_doubtful_vertex_gets_a_warning() {
    for (text, doubt) in [("1,2\n,3", "on its own"), ("1 2\n2.0 3", "\"2.0\" is read as a name")] {
        let run = run(&["solve", "graph(@-)"], text);
        assert!(run.status == 0 && run.err.contains(doubt), "{}", run.err);
    }
}

#[test]
fn a_bad_edge_list_is_refused_with_its_place_and_cause() {
    let cases = [
        ("a b\nb c 5", "line 2, column 5: an edge is two vertices"),
        ("a -> b\nb c", "joined to nothing"),
        ("a ->", "a vertex at each end"),
        ("a: b", "no name of a vertex"),
        ("digraph {\na -> b\n}", "Graphviz DOT"),
        ("# none", "expected edges"),
    ];
    for (text, message) in cases {
        refused(&["solve", "graph(@-)"], text, 2, message);
    }
    refused(&["solve", "graph[strat](start-end)"], "", 2, "did you mean start?");
    refused(&["solve", "graph(s-a, a-b, b-a)"], "", 1, "need not end: a, b");
}
