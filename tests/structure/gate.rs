//! The gate that keeps released programs working. `docs/architecture.md` says how to use it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::api::promises;

type Lines = BTreeSet<String>;

/// The two files that record the API.
struct Record {
    /// What some release promised. It only ever grows.
    released: PathBuf,
    /// What has been added since, and may still change.
    unreleased: PathBuf,
}

fn read(path: &Path) -> Lines {
    fs::read_to_string(path).unwrap().lines().map(String::from).collect()
}

fn write(path: &Path, lines: &Lines) {
    fs::write(path, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
}

impl Record {
    fn in_folder(folder: &Path) -> Self {
        Self { released: folder.join("released.txt"), unreleased: folder.join("unreleased.txt") }
    }

    fn of_this_crate() -> Self {
        Self::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/api"))
    }

    /// Compares an API with the record. `update` is the value of `UPDATE_API`.
    fn check(&self, current: &Lines, update: Option<&str>) -> Result<(), String> {
        let released = read(&self.released);
        let broken = &released - current;
        if !broken.is_empty() {
            return Err(format!("released promises are broken: {broken:#?}"));
        }
        let added = current - &released;
        match update {
            Some("release") => {
                write(&self.released, current);
                write(&self.unreleased, &Lines::new());
            }
            Some(_) => write(&self.unreleased, &added),
            None => {
                let changed = &added ^ &read(&self.unreleased);
                if !changed.is_empty() {
                    return Err(format!("run with UPDATE_API=1 to record: {changed:#?}"));
                }
            }
        }
        Ok(())
    }
}

/// The API of the package in a folder.
fn api_of(package: &Path) -> Lines {
    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--lib", "--profile", "check", "--features", "proptest,serde"])
        .arg("--target-dir")
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("api"))
        .args(["--", "-Zunpretty=expanded"])
        // Printing the expanded source is not a stable option, so it is allowed for this crate.
        .env("RUSTC_BOOTSTRAP", "impartial")
        .current_dir(package)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    promises(&String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_public_api_is_as_recorded() {
    let current = api_of(Path::new(env!("CARGO_MANIFEST_DIR")));
    let update = std::env::var("UPDATE_API").ok();
    if let Err(reason) = Record::of_this_crate().check(&current, update.as_deref()) {
        panic!("{reason}");
    }
}

/// Deleting a line from the record by hand does not get a break through.
#[test]
#[ignore = "needs the source of a release, which .ci/released takes from git"]
fn the_record_holds_all_that_a_release_promised() {
    let Some(source) = std::env::var_os("RELEASE_SOURCE") else {
        return eprintln!("skipped: RELEASE_SOURCE is not set");
    };
    let missing = &api_of(Path::new(&source)) - &read(&Record::of_this_crate().released);
    assert!(missing.is_empty(), "the record lacks {missing:#?}");
}

#[test]
fn the_record_names_generated_items_by_their_public_paths() {
    let released = read(&Record::of_this_crate().released);
    assert!(released.contains("impartial::sum::OneOf3::Third: variant"));
    assert!(released.iter().any(|line| line.starts_with("impartial::Solver::grundy: fn")));
    assert!(released.iter().all(|line| line.starts_with("impartial::")));
}

const RELEASE: &str = "
    mod inner {
        pub struct Solver(u8);
        impl Solver { pub fn steps(&self) -> u64 { 0 } }
        impl PartialEq for Solver {}
    }
    pub use inner::Solver;
    pub enum Outcome { Win, Loss }
    #[non_exhaustive]
    pub enum Error { Cycle }
    pub trait Game { fn moves(&self); fn split(&self) {} }";

/// What the gate says of the release above after one edit, even when asked to update the record.
fn verdict(old: &str, new: &str) -> Result<(), String> {
    assert!(RELEASE.contains(old));
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(folder.path());
    write(&record.released, &promises(RELEASE));
    let edited = promises(&RELEASE.replace(old, new));
    let verdict = record.check(&edited, Some("1")).and(record.check(&edited, Some("release")));
    assert!(read(&record.released).is_superset(&promises(RELEASE)));
    verdict
}

#[test]
fn the_gate_catches_a_removed_method_and_every_other_break() {
    for (old, new, broken) in [
        ("pub fn steps(&self) -> u64 { 0 }", "", "impartial::Solver::steps"),
        ("-> u64", "-> u32", "impartial::Solver::steps"),
        ("impl Solver", "impl<T: Send> Solver", "impartial::Solver::steps"),
        ("pub use inner::Solver;", "", "impartial::Solver: struct"),
        ("Win, Loss", "Win, Loss, Draw", "has exactly 2 variants"),
        ("fn split(&self) {}", "fn split(&self);", "requires exactly"),
        ("pub enum Outcome", "impl PartialEq<u8> for Solver {} pub enum Outcome", "one impl"),
    ] {
        assert!(verdict(old, new).unwrap_err().contains(broken), "{old} to {new}");
    }
}

#[test]
fn the_gate_lets_additions_and_private_changes_through() {
    for (old, new) in [
        ("inner", "elsewhere"),
        ("Solver(u8);", "Solver { steps: u64 }"),
        ("{ Cycle }", "{ Cycle, Cancelled }"),
        ("fn split(&self) {}", "fn split(&self) {} fn reduce(&self) {}"),
    ] {
        assert_eq!(verdict(old, new), Ok(()), "{old} to {new}");
    }
}
