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
