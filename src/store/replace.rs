//! Replacing a file so that it is whole at every moment, however many writers there are.
//!
//! Each writer fills a partial file that has a name of its own, and renames it over the target.
//! No name is ever used twice, so a rename can only bring in what its own writer has finished.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::support::hash::Seed;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Where a chain of links ends, whether or not a file is there. Renaming over a link would
/// replace the link and leave its target behind.
pub(crate) fn follow_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => break,
        }
    }
    path
}

/// How the name of every partial file of `path` begins.
fn partial_prefix(path: &Path) -> OsString {
    let mut name = path.file_name().unwrap_or_default().to_owned();
    name.push(".impartial-partial");
    name
}

/// Removes the partial files that killed writers have left. A living writer that loses its own
/// to this starts again.
pub(crate) fn remove_partial_files(path: &Path) -> io::Result<()> {
    let prefix = partial_prefix(path);
    let folder = Path::new(".").join(path.with_file_name(""));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_encoded_bytes()) {
            fs::remove_file(entry.path()).or_else(|error| match error.kind() {
                // It has gone meanwhile, or it belongs to another user.
                ErrorKind::NotFound | ErrorKind::PermissionDenied => Ok(()),
                _ => Err(error),
            })?;
        }
    }
    Ok(())
}

fn is_not_found(error: &io::Error) -> bool {
    error.kind() == ErrorKind::NotFound
}

/// Replaces the file at `path` by what `write` writes, and keeps its permissions. `is_wanted` is
/// asked before the writing and after it, since another writer may have got further by then.
pub(crate) fn replace(
    path: &Path,
    write: impl Fn(&File) -> io::Result<()>,
    is_wanted: impl Fn() -> io::Result<bool>,
) -> io::Result<()> {
    while is_wanted()? {
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(|old| old.readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let mut name = partial_prefix(path);
        name.push(format!("-{:x}", Seed::default().hash_one(std::process::id())));
        let partial = path.with_file_name(name);
        let file = File::options().write(true).create_new(true).open(&partial)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        let written = write(&file).and_then(|()| file.sync_all());
        let result = written.and_then(|()| match is_wanted()? {
            true => fs::rename(&partial, path),
            false => Ok(()),
        });
        let is_gone = fs::remove_file(&partial).is_err_and(|error| is_not_found(&error));
        // Only if another writer has tidied the partial file away can a new attempt do better.
        if !(is_gone && result.as_ref().is_err_and(is_not_found)) {
            return result;
        }
    }
    Ok(())
}
