//! Files of heaps as people save them.

use crate::{answer, answer_for, refused, refused_for};

const NIM: &str = "nim(@FILE)";

fn solve<'a>(options: &[&'a str]) -> Vec<&'a str> {
    [&["solve", NIM], options].concat()
}

#[track_caller]
fn reads_as(text: &str, options: &[&str], heaps: &str) {
    let expected = answer(&["solve", &format!("nim({heaps})")], "");
    for name in ["heaps.txt", "heaps.csv", "-"] {
        assert_eq!(answer_for(&solve(options), name, text), expected, "{text:?} in {name}");
    }
}

#[track_caller]
fn is_refused(text: &str, options: &[&str], message: &str) {
    for name in ["heaps.txt", "heaps.csv", "-"] {
        refused_for(&solve(options), name, text, message);
    }
}

#[test]
fn two_readings_get_no_answer_until_an_option_picks_one() {
    for (text, line, option, picked, literal) in [
        ("3\n1 2 3\n", 1, "--count-first", "1, 2, 3", "3, 1, 2, 3"),
        ("2\r\n7\r\n9", 1, "--count-first", "7, 9", "2, 7, 9"),
        ("3 2\n7\n8\n9", 1, "--header", "7, 8, 9", "3, 2, 7, 8, 9"),
        ("15\n1 200\n", 2, "--thousands", "15, 1200", "15, 1, 200"),
        ("1 200\n15\n", 1, "--thousands", "1200, 15", "1, 200, 15"),
        ("12,345", 1, "--thousands", "12345", "12, 345"),
        ("1,2,3\n4,5,6\n", 2, "--pick-column 2", "2, 5", "1, 2, 3, 4, 5, 6"),
        (",size\n0,7\n1,9\n", 2, "--pick-column 2", "7, 9", "0, 7, 1, 9"),
        ("id,size\n1,5\n", 2, "--pick-column 2", "5", "1, 5"),
    ] {
        let option: Vec<&str> = option.split(' ').collect();
        for said in [&format!("line {line}, "), option[0], "--as-is"] {
            is_refused(text, &["--json"], said);
        }
        reads_as(text, &option, picked);
        reads_as(text, &["--as-is"], literal);
    }
}

#[test]
fn a_row_that_may_be_no_heap_is_neither_read_nor_dropped() {
    let size = ["--pick-column", "2"];
    for (text, option, picked, literal) in [
        ("a,1\nb,2\nc,3\nTotal,6\n", "--footer", "1, 2, 3", "1, 2, 3, 6"),
        ("a,1\nb,2\n,3\n", "--footer", "1, 2", "1, 2, 3"),
        (",0\n0,7\n1,9\n", "--header", "7, 9", "0, 7, 9"),
    ] {
        is_refused(text, &size, option);
        reads_as(text, &[&size[..], &[option]].concat(), picked);
        reads_as(text, &[&size[..], &["--as-is"]].concat(), literal);
    }
    is_refused("1\n2\n3\nTotal,6\n", &[], "line 4, column 1: \"Total\" is not a number");
    is_refused("Round 3\n4\n5\n", &[], "--header=1");
    reads_as("Round 3\n4\n5\n", &["--header"], "4, 5");
    reads_as("Round 3\n2026\n4\n5\n", &["--header=2"], "4, 5");
    for (text, message) in [
        ("name,size\na,N/A\nb,2\n", "line 2, column 3: \"N/A\" is not a number"),
        ("name,size\na,unknown\nb,2\n", "\"unknown\" is not a number"),
        ("a,#REF!\nb,2\n", "\"#REF!\" is not a number"),
        ("name,size\na,\nb,2\n", "lacks a number"),
        ("name,size\na,1,200\nb,2\n", "slipped"),
        ("id size score\n1 7\n2 5 9\n", "slipped"),
        ("id,size,note\na,1,\"5 inch\nb,2,x\n", "never closed"),
    ] {
        is_refused(text, &size, message);
    }
}

#[test]
fn a_cell_may_hold_quotes_line_breaks_and_hash_signs() {
    let size = ["--pick-column", "size"];
    reads_as("name,size\n#1,1\n#2,2\nc,3\n", &size, "1, 2, 3");
    reads_as("size,note\n1,\"a\n7,b\"\n2,x\n3,y\n", &size, "1, 2, 3");
    reads_as("# by hand\nsize;note\n1;a, b\n# the rest\n2;\"say \"\"x\"\"\"\n", &size, "1, 2");
    reads_as("note\tSize\r\n5\" long\t1\r\nb,c\t2\r\n", &size, "1, 2");
}

#[test]
fn each_option_selects_its_reading() {
    reads_as("3 1 2 3\n", &["--count-first"], "1, 2, 3");
    reads_as("15\n1 200\n34,567\n\"1.000.000\"", &["--thousands"], "15, 1200, 34567, 1e6");
    reads_as("1 20\n2  30\n", &["--pick-column", "2"], "20, 30");
    let table = "Games, all\n\nname,Size,x\n\"Ann, B\",7,\n,,\nCy,\"9\",2\n";
    reads_as(table, &["--pick-column", "size"], "7, 9");
    reads_as(table, &["--pick-column", "2"], "7, 9");
    reads_as("a;1,200\nb;5", &["--pick-column", "2", "--thousands"], "1200, 5");
}

#[test]
fn each_row_is_solved_as_a_position() {
    let each = |heaps| answer(&["solve", heaps, "--json"], "");
    let expected = each("nim(1,2,3)") + &each("nim(500,500)");
    let counted = "2\n3 1 2 3\n2 500 500\n";
    for (text, options) in [
        ("a,b,c\n1,2,3\n500,500,\n", &[][..]),
        ("[1, 2, 3]\n[500, 500]\n", &[]),
        ("2\n1 2 3\n500 500\n", &["--count-first"]),
        ("2\n3\n1 2 3\n2\n500 500\n", &["--count-first"]),
        (counted, &["--count-first", "--count-each"]),
    ] {
        let args = solve(&[options, &["--each-row", "--json"]].concat());
        assert_eq!(answer_for(&args, "-", text), expected);
    }
    is_refused(counted, &["--count-first", "--each-row"], "--count-each");
    is_refused(",a,b\n0,1,2\n1,5,5\n", &["--each-row"], "ambiguous");
    is_refused("2\n3\n1 2 3\n2\n4 5\n", &["--each-row"], "--count-first");
    is_refused("1 2\n3 x\n", &["--each-row"], "line 2, column 3");
    let pairs = answer(&["solve", "wythoff(@-)", "--each-row"], "3 5\n3 6\n");
    assert!(
        pairs.contains("Row 1: The player to move loses")
            && pairs.contains("Row 2: The player to move wins")
    );
}

#[test]
fn titles_headers_and_brackets_are_read_past() {
    for text in [
        "heaps\n15\n8",
        "My heaps,,\n\n\"size\"\n15\n8\n",
        "[15, 8]\n",
        "Heaps:\n(15, 8)",
        "[\n  15,\n  8\n]\n",
    ] {
        reads_as(text, &[], "15, 8");
    }
    reads_as("size\n2\n5\n7\n", &[], "2, 5, 7");
    reads_as("a,b,c\n3,5,7\n", &["--header"], "3, 5, 7");
    reads_as("1, 2, 3,\n4, 5, 6\n", &[], "1, 2, 3, 4, 5, 6");
}

#[test]
fn a_message_names_only_options_that_its_command_has() {
    for command in [["solve", NIM], ["play", NIM], ["guess", "FILE"]] {
        let help = answer(&[command[0], "--help"], "");
        for text in ["0,2,3\n4,5,6", "3\n1 2 3", "2\n3\n1 2 3\n1\n4", "a 1\n2", "0\n1 200\n2 1 5"] {
            let said = refused_for(&command, "heaps.txt", text, "--");
            for option in said.split([' ', ',', '.', '=']).filter(|word| word.starts_with("--")) {
                assert!(help.contains(option.trim()), "{said}");
            }
        }
    }
}

#[test]
fn a_file_that_does_not_fit_its_options_is_refused() {
    for (text, options, message) in [
        ("4\n1 2 3", &["--count-first"][..], "the count is 4, but 3 heaps follow"),
        ("3\n1 2\n4 5", &["--count-first", "--each-row"], "does not count the 2 rows"),
        ("1,5\n2", &["--pick-column", "3"], "column 3 lacks"),
        ("id,size\n1,5", &["--pick-column", "heap"], "no column is headed"),
        ("size,size\n1,5", &["--pick-column", "size"], "heads two columns"),
        ("size\n0 3\n1 5", &["--pick-column", "size"], "slipped"),
        ("1,5", &["--pick-column", "9", "--as-is"], "no heaps"),
        ("1 20", &["--thousands"], "not a number"),
        ("1 20", &["--format", "graph6"], "holds a graph"),
    ] {
        is_refused(text, options, message);
    }
    refused(&["solve", "nim(1)", "--each-row"], "", 2, "exactly one term with a file");
    refused(&["solve", "nim(1,1)", "--count-first"], "", 2, "need a term such as nim(@FILE)");
}
