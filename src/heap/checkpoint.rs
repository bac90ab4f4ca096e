//! Saving a table, and resuming from it. `docs/heap-games.md` gives the format.
//!
//! A checkpoint holds the rules and the values, and nothing else, since every method can rebuild
//! its state from those. It is written to a new file, which then replaces the old one.
//!
//! Invariant: values are used only once the header, the size and the checksum have all passed.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::heap::table::HeapTable;
use crate::heap::values::Values;
use crate::limits::Limits;
use crate::store::frame::{cause, refuse, Format, Framed, FRAME_BYTES};
use crate::store::replace::{follow_links, remove_partial_files, replace};

const CHECKPOINT: Format = Format { magic: b"impartial heaps\n", version: 1, noun: "a checkpoint" };
/// The bytes besides the rules and the values: the frame, the length of the rules, the width and
/// the count.
const FIXED_BYTES: u64 = FRAME_BYTES + 4 + 1 + 8;
/// More than any rules take. It keeps a damaged length from filling the memory.
const MOST_RULES_BYTES: u64 = 1 << 27;
const BUFFER_BYTES: usize = 1 << 16;

fn write(file: impl Write, rules: &str, values: &Values) -> io::Result<()> {
    let mut out = Framed::begin(BufWriter::with_capacity(BUFFER_BYTES, file), &CHECKPOINT)?;
    let width = values.width();
    out.write_all(&(rules.len() as u32).to_le_bytes())?;
    out.write_all(rules.as_bytes())?;
    out.write_all(&[width as u8])?;
    out.write_all(&(values.len() as u64).to_le_bytes())?;
    for heap in 0..values.len() {
        out.write_all(&values.get(heap).to_le_bytes()[..width])?;
    }
    out.seal().map(drop)
}

/// Saves the values, unless another writer has saved as many already.
fn save_file(path: &Path, rules: &str, values: &Values) -> io::Result<()> {
    let is_wanted = || match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        file => Ok(open_file(file?, rules)?.count < values.len() as u64),
    };
    replace(path, |file| write(file, rules, values), is_wanted)
}

/// A checkpoint whose header has been read and checked.
struct Opened<R> {
    input: Framed<BufReader<R>>,
    /// The bytes of a value.
    width: usize,
    /// The number of values.
    count: u64,
}

fn open_file(file: File, rules: &str) -> io::Result<Opened<File>> {
    let size = file.metadata()?.len();
    open(file, size, rules)
}

fn open<R: Read>(file: R, size: u64, rules: &str) -> io::Result<Opened<R>> {
    let (mut input, _) = Framed::enter(BufReader::with_capacity(BUFFER_BYTES, file), &CHECKPOINT)?;
    let rules_bytes = input.number(4)?;
    let saved_rules = input.up_to(rules_bytes.min(MOST_RULES_BYTES))?;
    let width = input.number(1)?;
    let count = input.number(8)?;
    let expected =
        count.checked_mul(width).and_then(|bytes| bytes.checked_add(FIXED_BYTES + rules_bytes));
    if expected != Some(size) || ![1, 2, 4].contains(&width) {
        return refuse("it is damaged: its size does not match its header".to_owned());
    }
    if saved_rules != rules.as_bytes() {
        let other: String = String::from_utf8_lossy(&saved_rules).chars().take(40).collect();
        return refuse(format!("it belongs to another game, {other:?}"));
    }
    Ok(Opened { input, width: width as usize, count })
}

/// The outer error is the file's, the inner one that of the limits.
fn read_values<R: Read>(opened: Opened<R>, limits: &Limits) -> io::Result<Result<Values, Error>> {
    let Opened { mut input, width, count } = opened;
    let mut values = Values::new();
    for _ in 0..count {
        // Every option's value is below the bound, so their mex cannot exceed it.
        let value = input.number(width)? as usize;
        if value > values.bound {
            return refuse(format!("it is damaged: heap {} has an impossible value", values.len()));
        }
        if let Err(error) = values.push(value, limits) {
            return Ok(Err(error));
        }
    }
    input.check_seal().map(|()| Ok(values))
}

fn failure(path: &Path, action: &str, error: &io::Error) -> Error {
    let reason = format!("cannot {action}: {}", cause(error));
    Error::Checkpoint { path: path.display().to_string(), reason }
}

impl HeapTable {
    /// Resumes from the file at `path` if there is one, and from now on saves the table there:
    /// each time `every` has passed, and whenever a query that grew it ends.
    ///
    /// A save rewrites the whole file, atomically. A kill or a full disk loses only the work
    /// since the last one. Several tables may share a file, and a shorter one does not replace a
    /// longer. After a save has failed, each query that needs the unsaved values tries it again.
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
        let path = follow_links(path.into());
        let rules = self.game.to_string();
        let opened = File::open(&path).and_then(|file| open_file(file, &rules));
        let saved = match opened.and_then(|opened| read_values(opened, &self.limits)) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            loaded => Some(loaded.map_err(|error| failure(&path, "resume", &error))??),
        };
        // Files left by killed writers are removed once, before the first save.
        let mut is_tidy = false;
        let mut store = move |values: &Values| {
            let tidied = if is_tidy { Ok(()) } else { remove_partial_files(&path) };
            is_tidy = tidied.is_ok();
            let saved = tidied.and_then(|()| save_file(&path, &rules, values));
            saved.map_err(|error| failure(&path, "save", &error))
        };
        match saved {
            Some(values) if values.len() >= self.len() => {
                self.values = values;
                self.method = None;
            }
            _ => store(&self.values)?,
        }
        self.first_unsaved = None;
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

    /// The values so far, as the bytes of a checkpoint. Takes O(heaps).
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::heap::{HeapGame, HeapTable};
    ///
    /// let mut table = HeapTable::new(HeapGame::officers());
    /// table.extend_to(1000)?;
    /// let bytes = table.save();
    ///
    /// let mut restored = HeapTable::new(HeapGame::officers());
    /// restored.load(&bytes)?;
    /// assert_eq!(restored.get(1000), table.get(1000));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let rules = self.game.to_string();
        let size = FIXED_BYTES as usize + rules.len() + self.values.width() * self.len();
        let mut bytes = Vec::with_capacity(size);
        // Writing to a vector cannot fail.
        let _ = write(&mut bytes, &rules, &self.values);
        bytes
    }

    /// Takes the values from the bytes of a checkpoint, unless it has more already. The bytes may
    /// come from [`save`](Self::save), or from a checkpoint file through `include_bytes!`.
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] if they are damaged, or belong to another game or a newer release, and
    /// [`Error::MemoryLimit`] if they hold more than the limits allow. The table is then unchanged.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let opened = open(bytes, bytes.len() as u64, &self.game.to_string());
        let loaded = opened.and_then(|opened| read_values(opened, &self.limits));
        let values = loaded.map_err(|error| Error::unreadable(cause(&error)))??;
        if values.len() > self.len() {
            self.first_unsaved = self.first_unsaved.or(Some(self.len()));
            self.values = values;
            self.method = None;
        }
        self.examine();
        Ok(())
    }
}
