use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::{answer, binary, json, refused, run};

#[test]
fn json_has_the_outcome_the_value_and_the_move() {
    let solved = json(&["solve", "nim(15,5,8)"]);
    assert_eq!((&solved["outcome"], &solved["value"]), (&json!("win"), &json!("2")));
    assert_eq!(
        solved["move"],
        json!({"term": 1, "summand": 1, "from": "15", "to": ["13"], "words": "take 2"})
    );
    let solved = json(&["solve", "nim(2^64)", "+", "nim(18446744073709551616)"]);
    assert_eq!((&solved["outcome"], &solved["move"]), (&json!("loss"), &json!(null)));
    assert_eq!(solved["terms"][0]["value"], "18446744073709551616");
}

#[test]
fn case_and_spaces_do_not_matter() {
    let clean = answer(&["solve", "nim(1000,8)+take[3](10)+kayles(1e18)"], "");
    assert_eq!(
        answer(&["solve", "  NIM ( 1_000 , 2 ^ 3 ) +Take [ 3 ] (1E1)+ Kayles(10^18) "], ""),
        clean
    );
}

#[test]
fn a_small_nim_heap_shares_the_quotient_of_kayles() {
    for heap in 0..2 {
        let outcome = |sum: String| json(&["solve", &sum, "--misere"])["outcome"].clone();
        assert_eq!(
            outcome(format!("kayles(100) + nim({heap})")),
            outcome(format!("kayles(100,{heap})"))
        );
    }
}

#[test]
fn misere_nim_joins_its_terms() {
    assert_eq!(json(&["solve", "nim(1) + nim(1,2)", "--misere"])["move"]["to"], json!(["1"]));
    assert_eq!(json(&["solve", "nim()", "--misere"])["outcome"], "win");
}

#[test]
fn a_heap_file_may_be_saved_in_many_ways() {
    let clean = answer(&["solve", "nim(15,5,800)"], "");
    let utf16: Vec<u8> = "\u{feff}15 5\r\n800".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "15 5 800#note",
        "\u{feff}15\r\n\r\n5\r\n800\r\n",
        "15,5,800,,\n",
        "15;5;800",
        "# a, b\n15\t5 # 7\r8e2",
        "\"15\",\"5\",\"800\"",
        "15, 5, 800",
    ];
    for text in texts.map(str::as_bytes).into_iter().chain([&utf16[..], b"15 5 800 # caf\xe9"]) {
        assert_eq!(answer(&["solve", "nim(@-)"], text), clean);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("My Heaps (1).txt");
    std::fs::write(&path, "15 5 800").unwrap();
    assert_eq!(answer(&["solve", &format!("nim(@{})", path.display())], ""), clean);
}

#[test]
fn a_bad_heap_file_is_refused_with_its_place_and_cause() {
    let cases = [
        ("1\r\n1,000,000", "line 2, column 1: \"1,000,000\" is ambiguous"),
        ("12,345\n7", "ambiguous"),
        ("1 000", "ambiguous"),
        ("1\u{a0}234", "ambiguous"),
        ("1,5;2,5", "decimal commas"),
        ("\"1,234\"", "--thousands"),
        ("3 -4", "column 3: \"-4\" is negative"),
        ("\n\n2.5", "line 3, column 1: \"2.5\" is not a whole number"),
        ("2^128", "too large"),
        ("3\nheaps", "\"heaps\" is not a number"),
        ("heaps", "no heaps"),
        ("NaN\n3", "\"NaN\" is not a number"),
        ("15,00\n8,00", "\"15,00\" is ambiguous"),
        ("1,#DIV/0!,8", "column 3: \"#DIV/0!\" is not a number"),
        ("# nothing", "no heaps"),
    ];
    for (text, message) in cases {
        refused(&["solve", "nim(@-)"], text, 2, message);
    }
    refused(&["solve", "nim(@no/such/file)"], "", 1, "cannot read no/such/file");
}

#[test]
fn a_bad_position_is_refused_with_its_place_and_cause() {
    let cases = [
        ("nim(1,000,000)", "column 5: \"1,000,000\" is ambiguous"),
        ("nim(1,234, 5)", "ambiguous"),
        ("nim(1) + kales(3)", "column 10: unknown game \"kales\"; did you mean kayles?"),
        ("nim(1", "never closed"),
        ("nim(1) nim(2)", "expected +"),
        ("nim(1) +", "expected a game"),
        ("take(3)", "take[3](10)"),
        ("take[0](3)", "1 <= least"),
        ("nim(@-) + nim(@-)", "already in use"),
    ];
    for (position, message) in cases {
        refused(&["solve", position], "1", 2, message);
    }
}

#[test]
fn a_million_heaps_are_read_and_summarised() {
    let heaps: String = (1..=1_000_000).map(|heap| format!("{heap}\n")).collect();
    assert!(answer(&["solve", "nim(@-)"], heaps).contains("and 999960 more) = *1000000"));
}

#[test]
fn a_table_comes_in_three_formats() {
    assert_eq!(answer(&["table", "take[2]", "3"], ""), "0 0\n1 1\n2 2\n3 0\n");
    assert_eq!(answer(&["table", "nim", "1", "--csv"], ""), "heap,value\n0,0\n1,1\n");
    assert_eq!(
        json(&["table", "KAYLES", "5"]),
        json!({"game": "kayles", "values": [0, 1, 2, 3, 1, 4]})
    );
    refused(&["table", "nim", "1e18"], "", 1, "10^12");
    refused(&["table", "nim", "-1"], "", 2, "negative");
}

#[test]
fn a_table_ends_quietly_on_a_closed_pipe() {
    let mut child = binary(&["table", "kayles", "1e12"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn all_winning_moves_are_listed_up_to_a_stated_number() {
    let count = |args: &[&str]| {
        let solved = json(&[&["solve", "--all"], args].concat());
        (solved["moves"].as_array().unwrap().len(), solved["moves_complete"] == true)
    };
    assert_eq!(count(&["nim(1,1,1) + kayles(1,1)"]), (5, true));
    assert_eq!(count(&["nim(2,2)"]), (0, true));
    assert_eq!(count(&["nim(1,1)", "--misere", "--most", "2"]), (2, true));
    assert_eq!(count(&["transfinite(w, w, w+1)"]), (3, true));
    assert_eq!(count(&["kayles(1e18)"]), (1000, false));
}

fn any_position() -> impl Strategy<Value = String> {
    let words = r##"nim|take|kayles|\(|\)|\[|\]|\+|,|;|\.|\.\.|\^|\*\*|e|-|_|#|"| |\r|\n|é|0|1|000|128|[0-9]{1,40}"##;
    let soup = || proptest::string::string_regex(&format!("({words}){{0,8}}")).unwrap();
    prop_oneof![
        soup(),
        (soup(), soup()).prop_map(|(bounds, heaps)| format!("take[{bounds}]({heaps})")),
        soup().prop_map(|heaps| format!("nim({heaps})")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_position_is_solved_or_refused_with_its_place(text in any_position()) {
        let run = run(&["solve", "--", &text], "");
        prop_assert!(run.status == 0 || run.status == 2 && run.err.contains("column"), "{}", run.err);
    }
}
