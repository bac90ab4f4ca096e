//! The binary, end to end.

mod bundle;
mod files;
mod graphs;
mod guess;
mod heap;
#[cfg(target_os = "linux")]
mod limits;
mod numbers;
mod play;
mod solve;

use std::io::Write;
use std::process::{Command, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn binary(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_impartial"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = binary(args).spawn().unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("no signal"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
fn answer(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let run = run(args, input);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args:?}");
    run.out
}

#[track_caller]
fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&answer(&[args, &["--json"]].concat(), "")).unwrap()
}

#[track_caller]
fn refused(args: &[&str], input: impl AsRef<[u8]>, status: i32, message: &str) {
    let run = run(args, input);
    assert!(
        run.status == status && run.out.is_empty() && run.err.contains(message),
        "{args:?}: {} {}{}",
        run.status,
        run.out,
        run.err
    );
}

/// Runs a command on a file with this name, or on standard input for `-`. `FILE` stands for it.
fn run_for(args: &[&str], name: &str, text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let path = if name == "-" { name } else { path.to_str().unwrap() };
    let args: Vec<String> = args.iter().map(|arg| arg.replace("FILE", path)).collect();
    run(&args.iter().map(String::as_str).collect::<Vec<_>>(), text)
}

#[track_caller]
fn answer_for(args: &[&str], name: &str, text: &str) -> String {
    let run = run_for(args, name, text);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args:?} on {text:?} in {name}");
    run.out
}

/// Returns the whole message.
#[track_caller]
fn refused_for(args: &[&str], name: &str, text: &str, message: &str) -> String {
    let Run { status, out, err } = run_for(args, name, text);
    let is_refused = status == 2 && out.is_empty() && err.contains(message);
    assert!(is_refused, "{args:?} on {text:?} in {name}: {status} {out}{err}");
    err
}

/// In a `console` block, each `$ impartial ...` line is followed by what it prints.
#[test]
fn the_documented_commands_print_what_is_shown() {
    // `.ci/released` names the folder of a release's manual.
    let root = std::env::var("MANUAL_ROOT").unwrap_or(env!("CARGO_MANIFEST_DIR").to_owned());
    let root = std::path::Path::new(&root);
    let pages = root.join("docs").read_dir().unwrap().map(|page| page.unwrap().path());
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(page).unwrap();
        for block in
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            for example in block.split("$ impartial ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap();
                let pieces = line.split('\'').enumerate();
                let args: Vec<&str> = pieces
                    .flat_map(|(i, piece)| {
                        if i % 2 == 1 {
                            vec![piece]
                        } else {
                            piece.split_whitespace().collect()
                        }
                    })
                    .collect();
                let run = run(&args, "");
                assert_eq!(run.out + &run.err, shown, "{line}");
                count += 1;
            }
        }
    }
    assert!(count > 0);
}
