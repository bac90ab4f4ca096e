use std::process::Command;

/// The status and the message of a command that has a gigabyte of address space.
fn capped(args: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        r#"ulimit -v 1048576 && exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_impartial"),
    ]);
    let output = command.args(args).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn absurd_requests_are_refused_within_a_gigabyte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("brackets").to_str().unwrap().to_owned();
    std::fs::write(&path, "(".repeat(1_000_000) + &")".repeat(1_000_000)).unwrap();
    // An argument holds no more than this.
    let brackets = "(".repeat(100_000);
    for (args, status, message) in [
        (&["table", "0.6", "1e18"][..], 1, "1000000000000"),
        (&["table", "0.6", "1e11", "--limit", "1000"], 1, "needs a period"),
        (&["solve", "cram(100x100)"], 1, "at most 64"),
        (&["solve", "chomp(100x100)"], 1, "at most"),
        (&["solve", "nim(@/dev/zero)"], 1, "256 MiB"),
        (&["solve", &format!("nim(@{path})")], 2, "column 1"),
        (&["solve", &format!("nim{brackets}")], 2, "column"),
        (&["solve", &format!("transfinite(w^{brackets}1)")], 2, "column"),
        (&["bundle", &path], 2, "256"),
    ] {
        let (found, said) = capped(args);
        assert!(
            found == Some(status) && said.contains(message) && said.len() < 400,
            "{:.40}: {found:?} {said}",
            args[1]
        );
    }
}

#[test]
fn a_graph_beyond_the_limit_is_refused_before_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edges").to_str().unwrap().to_owned();
    std::fs::write(&path, "? ? ?\n".repeat(8_000_001)).unwrap();
    let (status, said) = capped(&["solve", &format!("graph(@{path})")]);
    assert!(status == Some(1) && said.contains("8000000"), "{said}");
}

#[test]
#[ignore = "reads files of 200 MB"]
fn files_at_the_stated_limits_fit_in_a_gigabyte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file").to_str().unwrap().to_owned();
    let write = |lines: usize, line: fn(usize) -> String| {
        std::fs::write(&path, (0..lines).map(line).collect::<String>()).unwrap();
    };
    for lines in [10_000_000, 20_000_000] {
        write(lines, |heap| format!("{heap} {}\n", heap % 7));
        assert_eq!(capped(&["guess", &path]), (Some(0), String::new()));
    }
    for edges in [5_000_000, 7_999_999] {
        write(edges, |from| format!("vertex{from} vertex{}\n", from + 1));
        for game in ["graph", "geography"] {
            assert_eq!(capped(&["solve", &format!("{game}(@{path})")]), (Some(0), String::new()));
        }
    }
}
