//! Files of heaps as people save them.

use crate::{answer, refused, run};

fn solve<'a>(options: &[&'a str]) -> Vec<&'a str> {
    [&["solve", "nim(@-)"], options].concat()
}

#[track_caller]
fn reads_as(text: &str, options: &[&str], heaps: &str) {
    let expected = answer(&["solve", &format!("nim({heaps})")], "");
    assert_eq!(answer(&solve(options), text), expected, "{text:?}");
}

#[test]
fn a_likely_second_reading_gets_a_warning_that_names_its_option() {
    for (text, first_reading, option) in [
        ("3\n1 2 3\n", "3, 1, 2, 3", "--count-first"),
        ("2\r\n7\r\n9", "2, 7, 9", "--count-first"),
        ("15\n1 200\n34 567\n", "15, 1, 200, 34, 567", "--thousands"),
        ("1,2\n3,4\n", "1, 2, 3, 4", "--pick-column N reads one, and --each-row"),
        ("2\n3\n1 2 3\n2\n4 5\n", "2, 3, 1, 2, 3, 2, 4, 5", "--count-first --each-row"),
        ("Round 3\n4\n5\n", "4, 5", "\"Round 3\" is skipped as a title"),
    ] {
        let solved = run(&solve(&[]), text);
        assert!(solved.status == 0 && solved.out.contains(&format!("nim({first_reading})")));
        assert!(
            solved.err.starts_with("warning: ") && solved.err.contains(option),
            "{}",
            solved.err
        );
    }
}

#[test]
fn a_row_of_totals_gets_a_warning() {
    let solved = run(&solve(&["--pick-column", "2"]), "a,1\nb,2\nTotal,3\n");
    assert!(
        solved.status == 0 && solved.err.contains("line 3, column 1: this row looks like a total")
    );
}

#[test]
fn each_option_selects_its_reading() {
    reads_as("3\n1 2 3\n", &["--count-first"], "1, 2, 3");
    reads_as("15\n1 200\n34,567\n\"1.000.000\"", &["--thousands"], "15, 1200, 34567, 1e6");
    reads_as("1 20\n2  30\n", &["--pick-column", "2"], "20, 30");
    let table = "Games, all\n\nname,Size,x\n\"Ann, B\",7,\nBo,,1\n,,\nCy,\"9\",2\n";
    reads_as(table, &["--pick-column", "size"], "7, 9");
    reads_as(table, &["--pick-column", "2"], "7, 9");
    reads_as("a;1,200\nb;5", &["--pick-column", "2", "--thousands"], "1200, 5");
}

#[test]
fn each_row_is_solved_as_a_position() {
    let each = |heaps| answer(&["solve", heaps, "--json"], "");
    let expected = each("nim(1,2,3)") + &each("nim(4,500)");
    for (text, options) in [
        ("a,b,c\n1,2,3\n4,500,\n", &[][..]),
        ("[1, 2, 3]\n[4, 500]\n", &[]),
        ("2\n1 2 3\n4 500\n", &["--count-first"]),
        ("2\n3\n1 2 3\n2\n4 500\n", &["--count-first"]),
    ] {
        assert_eq!(answer(&solve(&[options, &["--each-row", "--json"]].concat()), text), expected);
    }
    let pairs = answer(&["solve", "wythoff(@-)", "--each-row"], "3 5\n3 6\n");
    assert!(
        pairs.contains("Row 1: The player to move loses")
            && pairs.contains("Row 2: The player to move wins")
    );
}

#[test]
fn titles_headers_and_brackets_are_read_past() {
    for text in ["heaps\n15\n8", "My heaps,,\n\n\"size\"\n15\n8\n", "[15, 8]\n", "Heaps:\n(15, 8)"]
    {
        reads_as(text, &[], "15, 8");
    }
}

#[test]
fn a_file_that_does_not_fit_its_options_is_refused() {
    for (text, options, message) in [
        ("4\n1 2 3", &["--count-first"][..], "the count is 4, but 3 heaps follow"),
        ("id,size\n1,5\n2,7", &[], "header stands above several columns"),
        ("1,5\n2", &["--pick-column", "3"], "no column 3"),
        ("id,size\n1,5", &["--pick-column", "heap"], "no column is headed"),
        ("1 20", &["--thousands"], "not a number"),
    ] {
        refused(&solve(options), text, 2, message);
    }
    refused(&["solve", "nim(1)", "--each-row"], "", 2, "exactly one term with a file");
}
