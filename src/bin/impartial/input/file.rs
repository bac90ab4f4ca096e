//! Reading a text file, or standard input.

use std::fs::File;
use std::io::{self, Read};

use crate::failure::Failure;

/// How messages name `path`.
pub fn name(path: &str) -> &str {
    if path == "-" {
        "standard input"
    } else {
        path
    }
}

/// The bytes of `path`, or of standard input for `-`, if there are at most `most`.
pub fn bytes(path: &str, most: u64) -> Result<Vec<u8>, Failure> {
    let failed = |error| Failure::Stopped(format!("cannot read {}: {error}", name(path)));
    let source: Box<dyn Read> = match path {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(failed)?),
    };
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes).map_err(failed)?;
    let reason = format!("{} is larger than the limit of {} MiB", name(path), most >> 20);
    (bytes.len() as u64 <= most).then_some(bytes).ok_or(Failure::Stopped(reason))
}

/// The text of `path`, in UTF-8 or, after a byte-order mark, UTF-16. Bytes of another encoding
/// become U+FFFD, which is harmless in a comment and refused anywhere else.
pub fn text(path: &str) -> Result<String, Failure> {
    let bytes = bytes(path, 256 << 20)?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}
