//! The stored form of what an engine knows. `docs/serde.md` gives the format.
//!
//! It is a stream of CBOR items and lists, compressed. Both directions take one entry of a list at
//! a time, so that neither holds a second copy of the engine.

use std::hash::{BuildHasher, Hash};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};

use cbor4ii::core::types::Array;
use cbor4ii::core::utils::{IoReader, IoWriter};
use flate2::{bufread::DeflateDecoder, write::DeflateEncoder, Compression};
use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::limits::Limits;
use crate::store::frame::{cause, unframe, Format, Framed};
use crate::support::hash::Seed;
use crate::support::room::reserve;

const SAVED: Format = Format { magic: b"impartial saved\n", version: 2, noun: "a saved engine" };
/// The most characters of a stored name that an error shows.
const SHOWN: usize = 60;
/// The entries of a map are sorted in this many batches, which bounds the memory for that.
const BATCHES: u64 = 16;
/// An item may have this many bytes, however low the memory limit is.
const SMALL_ITEM: usize = 1 << 20;

pub(crate) fn damaged(detail: &str) -> Error {
    Error::unreadable(format!("it is damaged: {detail}"))
}

fn unsaved(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("cannot save: {error}"))
}

/// Appends an entry, and checks that it reads back. One that did not would give wrong answers.
fn encode<T: Serialize + DeserializeOwned + PartialEq>(
    bytes: &mut Vec<u8>,
    entry: &T,
) -> Result<(), Error> {
    let start = bytes.len();
    *bytes = cbor4ii::serde::to_vec(std::mem::take(bytes), entry).map_err(unsaved)?;
    match cbor4ii::serde::from_reader::<T, _>(&bytes[start..]) {
        Ok(copy) if copy == *entry => Ok(()),
        Ok(_) => Err(unsaved("a position does not read back from its serde form as itself")),
        Err(error) => Err(unsaved(format!("a position does not read back: {error}"))),
    }
}

/// Bytes that grow in small steps, and report a refusal of memory.
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        reserve(&mut self.0, bytes.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An [`Output`] fails in no other way.
fn refused<E>(_: E) -> Error {
    Error::AllocationFailed
}

/// The entries of a map whose keys have one remainder of their hash, encoded side by side.
#[derive(Default)]
pub(crate) struct Batch {
    remainder: u64,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The entries of all batches.
    offered: usize,
}

impl Batch {
    pub(crate) fn offer<T: Serialize + DeserializeOwned + PartialEq>(
        &mut self,
        key: &impl Hash,
        entry: impl FnOnce() -> T,
    ) -> Result<(), Error> {
        self.offered += 1;
        if Seed::FIXED.hash_one(key) % BATCHES == self.remainder {
            encode(&mut self.bytes, &entry())?;
            reserve(&mut self.ends, 1)?;
            self.ends.push(self.bytes.len());
        }
        Ok(())
    }
}

pub(crate) struct SavedWriter {
    stream: BufWriter<DeflateEncoder<Framed<Output>>>,
    /// Room for one entry.
    scratch: Vec<u8>,
}

impl SavedWriter {
    pub(crate) fn new(engine: &str, rules: &str) -> Result<Self, Error> {
        let framed = Framed::begin(Output(Vec::new()), &SAVED).map_err(refused)?;
        let stream = BufWriter::new(DeflateEncoder::new(framed, Compression::fast()));
        let mut writer = Self { stream, scratch: Vec::new() };
        writer.item(&(engine, rules)).map(|()| writer)
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.stream.write_all(bytes).map_err(refused)
    }

    /// Writes an item that holds no position.
    pub(crate) fn item(&mut self, item: &impl Serialize) -> Result<(), Error> {
        cbor4ii::serde::to_writer(&mut self.stream, item).map_err(refused)
    }

    /// Starts a list. That many entries must follow.
    pub(crate) fn list(&mut self, length: usize) -> Result<(), Error> {
        Array::bounded(length, &mut IoWriter::new(&mut self.stream)).map_err(refused)
    }

    /// Writes an entry that holds a position.
    pub(crate) fn entry<T: Serialize + DeserializeOwned + PartialEq>(
        &mut self,
        entry: &T,
    ) -> Result<(), Error> {
        self.scratch.clear();
        encode(&mut self.scratch, entry)?;
        self.stream.write_all(&self.scratch).map_err(refused)
    }

    /// Writes the entries that `offer_all` offers as a list, in an order that is not the map's.
    pub(crate) fn map(
        &mut self,
        offer_all: impl Fn(&mut Batch) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for remainder in 0..BATCHES {
            let mut batch = Batch { remainder, ..Batch::default() };
            offer_all(&mut batch)?;
            if remainder == 0 {
                self.list(batch.offered)?;
            }
            let starts = [0].into_iter().chain(batch.ends.iter().copied());
            let mut entries = Vec::new();
            reserve(&mut entries, batch.ends.len())?;
            entries.extend(starts.zip(&batch.ends).map(|(start, &end)| &batch.bytes[start..end]));
            entries.sort_unstable();
            entries.into_iter().try_for_each(|entry| self.bytes(entry))?;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, Error> {
        let framed = self.stream.into_inner().map_err(refused)?.finish().map_err(refused)?;
        Ok(framed.seal().map_err(refused)?.0)
    }
}

pub(crate) struct SavedReader<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    limits: Limits,
    pub(crate) version: u32,
}

impl<'a> SavedReader<'a> {
    /// Checks the frame, and that the data is that of this engine and these rules.
    pub(crate) fn new(
        bytes: &'a [u8],
        engine: &str,
        rules: &str,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (version, contents) =
            unframe(bytes, &SAVED).map_err(|error| Error::unreadable(cause(&error)))?;
        let stream: Box<dyn Read> = match version {
            1 => Box::new(contents),
            _ => Box::new(DeflateDecoder::new(contents)),
        };
        let mut reader = Self { stream: BufReader::new(stream), limits: limits.clone(), version };
        let (saved_engine, saved_rules): (String, String) = reader.item()?;
        let shown = |name: String| name.chars().take(SHOWN).collect::<String>();
        if saved_engine != engine {
            let reason = format!("it holds a {:?}, not a {engine:?}", shown(saved_engine));
            return Err(Error::unreadable(reason));
        }
        if saved_rules != rules {
            let reason = format!("it belongs to other rules, {:?}", shown(saved_rules));
            return Err(Error::unreadable(reason));
        }
        Ok(reader)
    }

    pub(crate) fn bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.stream.read_exact(bytes).map_err(|_| damaged("it ends early"))
    }

    /// The next item, or the next entry of a list. It may not be larger than the memory limit.
    pub(crate) fn item<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        let mut stream = self.stream.by_ref().take(self.limits.memory.max(SMALL_ITEM) as u64);
        cbor4ii::serde::from_reader(&mut stream).map_err(|error| match stream.limit() {
            0 => self.limits.out_of_memory(),
            _ => Error::unreadable(format!("it does not fit this type of position: {error}")),
        })
    }

    /// Starts a list, and gives the number of its entries.
    pub(crate) fn list(&mut self) -> Result<usize, Error> {
        let length = Array::len(&mut IoReader::new(&mut self.stream));
        length.ok().flatten().ok_or_else(|| damaged("a list is missing"))
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        match self.stream.fill_buf() {
            Ok([]) => Ok(()),
            _ => Err(damaged("something follows its last list")),
        }
    }
}
