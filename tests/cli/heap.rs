use serde_json::json;

use crate::{answer, json, refused, run};

#[test]
fn a_checkpoint_in_a_missing_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nope/.");
    refused(&["period", "0.77", "--checkpoint", path.to_str().unwrap()], "", 1, "cannot save");
}

#[test]
fn a_quotient_is_proved_or_marked_as_partial() {
    let kayles = json(&["quotient", "kayles"]);
    assert_eq!(
        (&kayles["order"], &kayles["p_elements"], &kayles["proved"]),
        (&json!(40), &json!(9), &json!(true))
    );
    assert_eq!(json(&["quotient", "0.07", "--heaps", "14"])["order"], 24);
    let stopped = run(&["quotient", "0.07", "--order", "30"], "");
    assert!(
        stopped.status == 1
            && stopped.out.contains("Partial: verified for heaps up to 24")
            && stopped.err.contains("after heap 24")
    );
}

#[test]
fn misere_play_works_for_sums_of_any_games() {
    let outcome = |position| json(&["solve", position, "--misere"])["outcome"].clone();
    assert_eq!(
        ["kayles(8)", "kayles(9)", "kayles(5) + nim(1)", "cram(3x4)", "wythoff(0,1)"].map(outcome),
        ["win", "loss", "loss", "loss", "loss"]
    );
    for game in ["kayles", "0.77", "take[3]"] {
        let best =
            json(&["solve", &format!("{game}(1e18) + {game}(3)"), "--misere"])["move"].clone();
        let parts: Vec<&str> =
            best["to"].as_array().unwrap().iter().map(|part| part.as_str().unwrap()).collect();
        let other = if best["term"] == 1 { "3" } else { "1e18" };
        assert_eq!(
            json(&["solve", &format!("{game}({other}, {})", parts.join(", ")), "--misere"])
                ["outcome"],
            "loss"
        );
    }
    assert!(answer(&["play", "kayles(2) + nim(0)", "--misere", "--second"], "1 1\n")
        .ends_with("The computer wins.\n"));
}

#[test]
fn misere_play_copes_with_a_part_that_is_a_large_nim_heap() {
    // A bar of one row is a nim-heap, so the move leaves the poisoned square alone.
    assert!(answer(&["solve", "--misere", "chomp(801)+nim(1)"], "").contains("(801 -> 1)"));
}

#[test]
fn a_period_is_proved_or_said_not_to_be() {
    assert_eq!(
        json(&["period", "Dawson's Chess"]),
        json!({"game": "dawsons-chess", "preperiod": 52, "period": 34, "proved": true})
    );
    assert_eq!(json(&["period", "take[2..5]"])["period"], 7);
    let unproved = run(&["period", "0.3f", "--limit", "2e2", "--json"], "");
    let printed: serde_json::Value = serde_json::from_str(&unproved.out).unwrap();
    assert_eq!(
        (unproved.status, &printed["proved"], &printed["period"]),
        (1, &json!(false), &json!(null))
    );
    assert_eq!((&printed["last"], &printed["observed"]["saltus"]), (&json!(200), &json!(3)));
}

#[test]
fn codes_solve_and_play_at_any_size() {
    assert_eq!(
        json(&["solve", "0.77(2^127) + kayles(2^127) + subtract[4, 1,3](7)"])["outcome"],
        "loss"
    );
    assert_eq!(json(&["solve", "grundy(8)"])["move"]["to"], json!(["1", "7"]));
    assert!(answer(&["play", "grundy(4)"], "1 0 2\n1 0 1\n").ends_with("The computer wins.\n"));
    refused(&["solve", "officers(1e18)", "--limit", "1000"], "", 1, "heaps 0 to 1000 prove none");
    refused(&["solve", "nim(1) + 0.7z(3)"], "", 2, "column 13: 'z' is not a digit");
}

#[test]
fn a_table_resumes_from_its_checkpoint_and_plots() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, plot] =
        ["saved", "plot.svg"].map(|name| folder.path().join(name).display().to_string());
    answer(&["table", "0.6", "3000", "--checkpoint", &saved], "");
    let resumed = answer(
        &["table", "officers", "7e4", "--checkpoint", &saved, "--threads", "2", "--plot", &plot],
        "",
    );
    assert_eq!(resumed, answer(&["table", "0.6", "7e4"], ""));
    let svg = std::fs::read_to_string(&plot).unwrap();
    assert!(svg.contains("Grundy values of officers") && svg.len() < 300_000);
    refused(&["period", "0.16", "--checkpoint", &saved], "", 1, "another game");
    refused(&["table", "0.6", "9", "--checkpoint", &saved, "--plot", &saved], "", 2, "overwrite");
}

#[test]
fn games_whose_shortened_names_agree_are_told_apart() {
    let start = "subtract[1,2,3,4,5,6,7,8,9,10,11,12";
    let position = format!("{start},13](14) + {start},14](27)");
    assert_eq!(json(&["solve", "--misere", &position])["outcome"], "loss");
}

#[test]
fn a_quotient_keeps_to_the_memory_that_it_is_given() {
    let stopped = run(&["quotient", "0.07", "--heaps", "33", "--memory", "1"], "");
    assert!(stopped.status == 1 && stopped.err.contains("limit of 1048576"), "{}", stopped.err);
}

#[test]
fn a_plot_replaces_only_an_svg_and_is_checked_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, plot, lost] = ["saved", "plot.svg", "no/plot.svg"]
        .map(|name| folder.path().join(name).display().to_string());
    answer(&["table", "0.6", "9", "--checkpoint", &saved], "");
    let before = std::fs::read(&saved).unwrap();
    refused(&["table", "0.6", "9", "--plot", &saved], "", 2, "not an SVG");
    assert_eq!(std::fs::read(&saved).unwrap(), before);
    for _ in 0..2 {
        answer(&["table", "0.6", "9", "--plot", &plot], "");
    }
    // The work would fail in another way, for want of a period.
    refused(&["table", "0.6", "1e11", "--limit", "9", "--plot", &lost], "", 1, "cannot write");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_checkpoint_before_it_ends_the_run() {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        let saved = folder.path().join("saved");
        let args = ["period", "0.6", "--limit", "1e8", "--checkpoint", saved.to_str().unwrap()];
        let child = crate::binary(&args).spawn().unwrap();
        while !saved.exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        let empty = saved.metadata().unwrap().len();
        std::thread::sleep(Duration::from_millis(700));
        let kill = format!("kill -{name} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(number));
        assert!(saved.metadata().unwrap().len() > empty);
    }
}

#[test]
fn a_long_table_reads_as_if_each_number_were_formatted_alone() {
    for (game, modulus) in [("nim", u64::MAX), ("take[1010]", 1011), ("subtract[1,2]", 3)] {
        for last in [0u64, 999, 1000, 21_004] {
            let table =
                |flags: &[&str]| answer(&[&["table", game, &last.to_string()], flags].concat(), "");
            let lines = |separator: char| -> String {
                (0..=last).map(|heap| format!("{heap}{separator}{}\n", heap % modulus)).collect()
            };
            assert_eq!(table(&[]), lines(' '));
            assert_eq!(table(&["--csv"]), format!("heap,value\n{}", lines(',')));
            let values: Vec<String> = (0..=last).map(|heap| (heap % modulus).to_string()).collect();
            assert!(table(&["--json"]).ends_with(&format!("\"values\":[{}]}}\n", values.join(","))));
        }
    }
}
