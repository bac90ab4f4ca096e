//! Making sure, before the work, that a plot can be written and will destroy nothing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::failure::Failure;

/// How far into a file its `<svg` tag may lie.
const PROLOGUE: u64 = 4096;

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Stopped(format!("cannot write {}: {error}", path.display()))
}

/// Whether a file is empty, or its first element is `svg`.
fn may_be_replaced(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(PROLOGUE).read_to_end(&mut start)?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&start);
    let first_element = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    let is_svg = text.trim_start().starts_with('<')
        && first_element.is_some_and(|tag| tag.starts_with("svg"));
    Ok(start.is_empty() || is_svg)
}

pub fn check_destination(path: &Path, checkpoint: Option<&Path>) -> Result<(), Failure> {
    let failure = |error: io::Error| cannot_write(path, &error);
    let existed = path.exists();
    // A pipe or a device holds nothing to lose, and opening it twice could disturb its reader.
    if existed && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    File::options().append(true).create(true).open(path).map_err(failure)?;
    let target = path.canonicalize().map_err(failure)?;
    let is_checkpoint =
        checkpoint.is_some_and(|other| other.canonicalize().is_ok_and(|other| other == target));
    if !existed {
        fs::remove_file(&target).map_err(failure)?;
    }
    if is_checkpoint {
        return Err(Failure::input("the plot would overwrite the checkpoint"));
    }
    if existed && !may_be_replaced(path).map_err(failure)? {
        return Err(Failure::input(format!(
            "the plot would overwrite {}, which is not an SVG file; choose another name",
            path.display()
        )));
    }
    Ok(())
}
