use serde_json::{json, Value};

use crate::{answer, answer_for, json, refused, refused_for, run};

fn take_half(heap: u64) -> u64 {
    if heap % 2 == 0 {
        heap / 2
    } else {
        take_half(heap / 2)
    }
}

#[test]
fn a_b_file_and_a_list_give_the_same_conjecture() {
    let text = |first, line: fn(u64) -> String| (first..500).map(line).collect::<String>();
    let files = [
        text(0, |heap| format!("{heap} {}\n", take_half(heap))),
        "# A025480\r\n".to_owned() + &text(1, |heap| format!("{heap}\t{}\r\n", take_half(heap))),
        "heap,value\n".to_owned() + &text(0, |heap| format!("{heap},{}\n", take_half(heap))),
        text(0, |heap| format!("{}\n", take_half(heap))),
        format!("[{}]", text(0, |heap| format!("{}, ", take_half(heap)))),
    ];
    for file in &files {
        let printed = answer(&["guess", "-", "--at", "1e18", "--json"], file);
        let printed: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(
            (&printed["value"], &printed["proved"]),
            (&json!("500000000000000000"), &json!(false))
        );
        assert!(printed["rule"].as_str().unwrap().contains("g(2n + 1) = g(n)"));
    }
    refused(&["guess", "-"], files[0].replace("\n100 50\n", "\n"), 2, "expected heap 100");
}

#[test]
fn the_heaps_of_a_file_are_never_shifted() {
    let text = |first, line: fn(u64) -> String| (first..500).map(line).collect::<String>();
    let columns = "n,g\n".to_owned() + &text(1, |heap| format!("{heap},{}\n", take_half(heap)));
    let indexed = text(1, |heap| format!("{},{heap},{}\n", heap - 1, take_half(heap)));
    let list = |first| text(first, |heap| format!("{}\n", take_half(heap)));
    let guess = |options: &[&'static str]| [&["guess", "FILE", "--at", "1000"], options].concat();
    let pick = ["--pick-column", "g"];
    for name in ["values.csv", "-"] {
        for (file, options) in [
            (&columns, &[][..]),
            (&columns, &pick),
            (&format!(",n,g\n{indexed}"), &pick),
            (&list(4), &["--first", "4"]),
        ] {
            assert!(answer_for(&guess(options), name, file).contains("the value *500."));
        }
        for options in [&[][..], &pick] {
            let holed = columns.replace("\n2,1\n", "\n2,\n");
            refused_for(&guess(options), name, &holed, "line 3, column 1: expected heap 2");
        }
        let falling = "n,g\n30,0\n29,2\n28,1\n";
        refused_for(&guess(&pick), name, falling, "expected heap 31");
        refused_for(&guess(&pick), name, &format!("id,n,g\n{indexed}"), "--first HEAP");
        refused_for(&guess(&[]), name, &list(4), "--first HEAP");
        for hole in ["\n\n", "\n\"\"\n", ",,"] {
            let holed = list(0).replacen("\n2\n1\n", &format!("{hole}1\n"), 1);
            refused_for(&guess(&[]), name, &holed, "missing");
        }
    }
}

#[test]
fn no_rule_is_null_and_exit_status_one() {
    let none = run(&["guess", "grundy", "1000", "--at", "5", "--json"], "");
    let printed: Value = serde_json::from_str(&none.out).unwrap();
    assert!(none.status == 1 && printed["rule"].is_null() && printed["value"].is_null());
    assert_eq!(json(&["guess", "kayles", "--at", "1e18"])["value"], "1");
}

#[test]
fn a_rule_is_tested_against_the_game() {
    let printed = json(&["guess", "subtract[1,2500]", "--at", "2500"]);
    assert_eq!((&printed["value"], &printed["period"]), (&json!("2"), &json!(2501)));
    assert_eq!(
        (&printed["tested"], &printed["preperiod"]),
        (&json!(u64::MAX.to_string()), &json!(0))
    );
    refused(&["guess", "subtract[1,2500]", "2000", "--at", "2500"], "", 1, "show no rule");
    for game in ["subtract[1,1e17]", "take[1e9]", "take[1e25]"] {
        let args = ["guess", game, "--at", "1e30", "--memory", "1"];
        refused(&args, "", 1, "the rule that they suggest fails at heap");
    }
    assert_eq!(json(&["guess", "lasker", "--at", "1e30"])["value"], "9".repeat(30));
    let unsolved = run(&["solve", "subtract[1,1e17](1e18)", "--limit", "1000"], "");
    assert!(unsolved.status == 1 && !unsolved.err.contains("onjecture"), "{}", unsolved.err);
}

#[test]
fn rust_is_all_that_is_printed_and_no_rule_shows_the_groups() {
    let list = |value: fn(u64) -> u64| {
        (0..500).map(|heap| format!("{}\n", value(heap))).collect::<String>()
    };
    let printed = answer(&["guess", "-", "--rust"], list(take_half));
    assert!(printed.starts_with("// Conjecture") && printed.ends_with("}\n"));
    assert_eq!(printed.lines().nth(1), Some("fn grundy(n: u64) -> u64 {"));
    let none = run(&["guess", "-", "--rust"], list(|heap| (heap as f64).sqrt() as u64));
    assert!(none.status == 1 && none.out.is_empty() && none.err.contains(" 3 |    9-15\n"));
    refused(&["guess", "kayles", "--rust", "--json"], "", 2, "cannot be used with");
}

#[test]
fn all_but_games_are_proved_and_other_growing_games_are_conjectured() {
    assert_eq!(json(&["solve", "0.[3](1e18)"])["value"], "1000000000000000000");
    let solved = json(&["solve", "all-but[2,3](1e18)"]);
    assert!(solved["value"] == "500000000000000000" && !solved["move"].is_null());

    let period = run(&["period", "all-but[2,3]", "--json"], "");
    let printed: Value = serde_json::from_str(&period.out).unwrap();
    assert!(period.status == 1 && printed["proved"] == false);
    assert_eq!(printed["proved_arithmetic"], json!({"preperiod": 0, "period": 4, "saltus": 2}));
    refused(&["solve", "0.3F(1e18)"], "", 1, "Conjecture, seen on heaps 0 to 512 but not proved");
}

#[test]
fn a_table_can_be_misere_or_a_grid_and_a_short_plot_has_dots() {
    assert_eq!(json(&["table", "nim", "3", "--misere"])["values"], json!([1, 0, 2, 3]));
    assert_eq!(json(&["table", "wythoff", "2"])["rows"], json!([[0, 1, 2], [1, 2, 0], [2, 0, 1]]));
    assert_eq!(
        answer(&["table", "euclid", "1", "--csv", "--misere"], ""),
        "first,second,value\n1,1,1\n"
    );
    refused(&["table", "wythoff", "1e6"], "", 1, "2000 at most");

    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg").display().to_string();
    answer(&["table", "kayles", "9", "--plot", &plot], "");
    assert_eq!(std::fs::read_to_string(&plot).unwrap().matches("<circle").count(), 10);
    answer(&["table", "wythoff", "5", "--plot", &plot], "");
    assert_eq!(std::fs::read_to_string(&plot).unwrap().matches("\"white\">0<").count(), 5);
}
