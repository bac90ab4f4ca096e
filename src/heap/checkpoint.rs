//! Saving a table, and resuming from it. `docs/heap-games.md` gives the format.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::heap::table::HeapTable;
use crate::heap::values::Values;
use crate::limits::Limits;

const MAGIC: &[u8; 16] = b"impartial heaps\n";
const VERSION: u32 = 1;

/// A stream with the 64-bit FNV-1a hash of what has passed through it.
struct Summed<T> {
    stream: T,
    hash: u64,
}

impl<T> Summed<T> {
    fn new(stream: T) -> Self {
        Self { stream, hash: 0xCBF2_9CE4_8422_2325 }
    }

    fn absorb(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
    }
}

impl<W: Write> Summed<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.absorb(bytes);
        self.stream.write_all(bytes)
    }
}

impl<R: Read> Summed<R> {
    /// A little-endian number of `width` bytes.
    #[inline]
    fn number(&mut self, width: usize) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.stream.read_exact(&mut bytes[..width])?;
        self.absorb(&bytes[..width]);
        Ok(u64::from_le_bytes(bytes))
    }

    fn text(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(length).read_to_end(&mut bytes)?;
        self.absorb(&bytes);
        Ok(bytes)
    }
}

fn write(file: File, rules: &str, values: &Values) -> io::Result<()> {
    let (mut out, width) = (Summed::new(BufWriter::with_capacity(1 << 16, &file)), values.width());
    out.put(MAGIC)?;
    out.put(&VERSION.to_le_bytes())?;
    out.put(&(rules.len() as u32).to_le_bytes())?;
    out.put(rules.as_bytes())?;
    out.put(&[width as u8])?;
    out.put(&(values.len() as u64).to_le_bytes())?;
    for heap in 0..values.len() {
        out.put(&values.get(heap).to_le_bytes()[..width])?;
    }
    out.put(&out.hash.to_le_bytes())?;
    out.stream.flush()?;
    file.sync_all()
}

/// Writes a sibling file and renames it over `path`, so that `path` is whole at every moment.
fn save(path: &Path, rules: &str, values: &Values) -> io::Result<()> {
    let mut sibling = path.as_os_str().to_owned();
    sibling.push(".impartial-partial");
    // What a killed run left behind, if anything.
    let _ = fs::remove_file(&sibling);
    let created = File::options().write(true).create_new(true).open(&sibling);
    let result = created
        .and_then(|file| write(file, rules, values))
        .and_then(|()| fs::rename(&sibling, path));
    if result.is_err() {
        let _ = fs::remove_file(&sibling);
    }
    result
}

/// The outer error is the file's, the inner one that of the limits.
fn load(file: File, rules: &str, limits: &Limits) -> io::Result<Result<Values, Error>> {
    let refuse = |reason: String| Err(io::Error::new(ErrorKind::InvalidData, reason));
    let size = file.metadata()?.len();
    let mut input = Summed::new(BufReader::with_capacity(1 << 16, file));
    if input.text(MAGIC.len() as u64)? != MAGIC {
        return refuse("it is not a checkpoint".to_owned());
    }
    let version = input.number(4)?;
    if version != VERSION.into() {
        return refuse(format!(
            "it has format version {version}, and this release reads version {VERSION}"
        ));
    }
    let length = input.number(4)?;
    let saved_rules = input.text(length.min(1 << 27))?;
    let (width, count) = (input.number(1)?, input.number(8)?);
    let expected = count.checked_mul(width).and_then(|bytes| bytes.checked_add(41 + length));
    if expected != Some(size) || ![1, 2, 4].contains(&width) {
        return refuse("it is damaged: its size does not match its header".to_owned());
    }
    if saved_rules != rules.as_bytes() {
        let other: String = String::from_utf8_lossy(&saved_rules).chars().take(40).collect();
        return refuse(format!("it belongs to another game, {other:?}"));
    }
    let mut values = Values::new();
    for _ in 0..count {
        // Every option's value is below the bound, so their mex cannot exceed it.
        let value = input.number(width as usize)? as usize;
        if value > values.bound {
            return refuse(format!("it is damaged: heap {} has an impossible value", values.len()));
        }
        if let Err(error) = values.push(value, limits) {
            return Ok(Err(error));
        }
    }
    if input.hash != input.number(8)? {
        return refuse("it is damaged: its checksum is wrong".to_owned());
    }
    Ok(Ok(values))
}

fn failure(path: &Path, action: &str, error: &io::Error) -> Error {
    let reason = match error.kind() {
        ErrorKind::UnexpectedEof => format!("cannot {action}: it is damaged: it ends early"),
        _ => format!("cannot {action}: {error}"),
    };
    Error::Checkpoint { path: path.display().to_string(), reason }
}

impl HeapTable {
    /// Resumes from the file at `path` if there is one, and from now on saves the table there:
    /// each time `every` has passed, and whenever a query that grew it ends.
    ///
    /// A save rewrites the whole file, atomically. A kill or a full disk loses only the work
    /// since the last one.
    ///
    /// # Errors
    ///
    /// [`Error::Checkpoint`] if the file cannot be read or created, is damaged, or belongs to
    /// another game or a newer release; it is then left untouched. [`Error::MemoryLimit`] if it
    /// holds more than the limits allow.
    pub fn with_checkpoint(
        mut self,
        path: impl Into<PathBuf>,
        every: Duration,
    ) -> Result<Self, Error> {
        let (path, rules) = (path.into(), self.game.to_string());
        // Renaming over a link would replace the link, and leave its target behind.
        let path = if path.is_symlink() { fs::canonicalize(&path).unwrap_or(path) } else { path };
        let saved = match File::open(&path).and_then(|file| load(file, &rules, &self.limits)) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            loaded => Some(loaded.map_err(|error| failure(&path, "resume", &error))??),
        };
        let store = move |values: &Values| {
            save(&path, &rules, values).map_err(|error| failure(&path, "save", &error))
        };
        match saved {
            Some(values) if values.len() >= self.len() => {
                (self.values, self.method) = (values, None)
            }
            _ => store(&self.values)?,
        }
        let mut saved_at = Instant::now();
        self.saver = Some(Box::new(move |values, finished| {
            if finished || saved_at.elapsed() >= every {
                store(values)?;
                saved_at = Instant::now();
            }
            Ok(())
        }));
        Ok(self)
    }
}
