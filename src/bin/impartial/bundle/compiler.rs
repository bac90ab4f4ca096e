//! Asking the user's own compiler which of the doubtful parts a solution really needs.
//!
//! The compiler only checks types here, and runs nothing. If it is missing, or the solution needs
//! another crate, the bundle stays as the names alone have made it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::bundle::implicit::ROWS;
use crate::bundle::library::{Kind, Library};
use crate::bundle::reach::{Demand, Reach};

/// The editions in which a solution may be written, in the order in which they are tried.
pub const EDITIONS: [&str; 2] = ["2021", "2024"];
/// The compiler stops an endless `const` by itself, unless the solution has told it not to.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Report {
    pub compiles: bool,
    pub errors: String,
    /// How many unused things have each name.
    unused: BTreeMap<String, usize>,
}

/// `None` if there is no compiler, or it does not finish in time.
pub fn check(program: &str, edition: &str) -> Option<Report> {
    let folder = tempfile::tempdir().ok()?;
    let messages = folder.path().join("messages");
    let mut child = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["-", "--emit=metadata", "--error-format=json", "--force-warn=dead_code"])
        .args(["--edition", edition, "--out-dir"])
        .arg(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&messages).ok()?)
        .spawn()
        .ok()?;
    child.stdin.take()?.write_all(program.as_bytes()).ok()?;
    let Ok(Some(status)) = child.wait_timeout(PATIENCE) else {
        // It may have ended meanwhile.
        let _ = child.kill().and_then(|()| child.wait());
        return None;
    };
    let mut report =
        Report { compiles: status.success(), errors: String::new(), unused: BTreeMap::new() };
    let library_start = program.rfind("// From the crate impartial")?;
    for line in fs::read_to_string(messages).ok()?.lines() {
        let message: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
        if message["level"] == "error" {
            report.errors += message["message"].as_str().unwrap_or_default();
        } else if message["code"]["code"] == "dead_code" {
            for span in
                message["spans"].as_array()?.iter().filter(|span| span["is_primary"] == true)
            {
                let start = span["byte_start"].as_u64()? as usize;
                let end = span["byte_end"].as_u64()? as usize;
                if start > library_start && program[..start].ends_with("pub fn ") {
                    *report.unused.entry(program.get(start..end)?.to_owned()).or_default() += 1;
                }
            }
        }
    }
    Some(report)
}

/// The rows that an error of the compiler may be about.
fn missed(errors: &str) -> BTreeSet<usize> {
    (0..ROWS.len())
        .filter(|&row| ROWS[row].complaints.iter().any(|text| errors.contains(text)))
        .collect()
}

/// Whether every kept public method of that name is unused, and none belongs to a trait.
fn is_unused(reach: &Reach<'_>, name: &str, report: &Report) -> bool {
    let units = reach.library.units.iter().zip(&reach.is_kept);
    let is_public = |kind: &Kind| matches!(kind, Kind::Method { scope: None, .. });
    let kept =
        units.filter(|(unit, &is_kept)| is_kept && unit.name == name && is_public(&unit.kind));
    report.unused.get(name) == Some(&kept.count())
}

/// A demand with which the solution is known to compile, if the compiler can find a better one.
/// `certain` has the words of code that the judge may compile though this compiler does not.
pub fn refine(
    library: &Library,
    demand: &Demand,
    certain: &BTreeSet<String>,
    bundle: impl Fn(&Demand) -> String,
) -> Option<Demand> {
    // An impl can go on trial, since code that needs it has no other meaning.
    let mut trial = demand.clone();
    trial.rows.retain(|&row| ROWS[row].clues.iter().any(|&clue| certain.contains(clue)));
    let mut editions = EDITIONS.into_iter();
    let mut edition = editions.next()?;
    let report = loop {
        let report = check(&bundle(&trial), edition)?;
        if report.compiles {
            break report;
        }
        // Rows that the solution has clues for are tried first.
        let missing = &missed(&report.errors) - &trial.rows;
        let likely = &missing & &demand.rows;
        if missing.is_empty() {
            edition = editions.next()?;
        }
        trial.rows.extend(if likely.is_empty() { missing } else { likely });
    };
    // Dropping a method on trial could let a call mean another one, so only unused ones go.
    let reach = Reach::new(library, &trial);
    let mut least = trial.clone();
    least
        .calls
        .retain(|call| certain.contains(&call.name) || !is_unused(&reach, &call.name, &report));
    // They may still be called from code that is itself unused.
    let is_better = least.calls != trial.calls && check(&bundle(&least), edition)?.compiles;
    Some(if is_better { least } else { trial })
}
