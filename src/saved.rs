//! The stored form of what an engine knows. `docs/serde.md` gives the format.
//!
//! It is a header, some lists of CBOR items, and a checksum. Each list is sorted, or has an order
//! of its own, so the bytes never depend on the order of a map.

use cbor4ii::core::dec::{Read, Reference};
use cbor4ii::core::utils::SliceReader;
use cbor4ii::serde::Deserializer;
use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::hash::{fnv, FNV_OFFSET_BASIS};

const MAGIC: &[u8; 16] = b"impartial saved\n";
const VERSION: u32 = 2;
const CHECKSUM_BYTES: usize = 8;
/// The most characters of a stored name that an error shows.
const SHOWN: usize = 60;

pub(crate) fn damaged(detail: &str) -> Error {
    Error::unreadable(format!("the data is damaged: {detail}"))
}

/// Refuses saved knowledge that contradicts the engine's own.
pub(crate) fn check_agrees(agrees: bool) -> Result<(), Error> {
    let reason = "the data contradicts what is solved already, so it belongs to other rules";
    agrees.then_some(()).ok_or_else(|| Error::unreadable(reason))
}

fn encoded<T: Serialize + ?Sized>(buffer: Vec<u8>, item: &T) -> Result<Vec<u8>, Error> {
    cbor4ii::serde::to_vec(buffer, &item)
        .map_err(|error| Error::invalid(format!("cannot save: {error}")))
}

/// The items of one list, encoded side by side.
#[derive(Default)]
pub(crate) struct ItemList {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    error: Option<Error>,
}

impl ItemList {
    /// Adds an item, and checks that it reads back. One that did not would give wrong answers.
    pub(crate) fn add<T: Serialize + DeserializeOwned + PartialEq>(&mut self, item: &T) {
        if self.error.is_some() {
            return;
        }
        let start = self.bytes.len();
        match encoded(std::mem::take(&mut self.bytes), item) {
            Ok(bytes) => self.bytes = bytes,
            Err(error) => return self.error = Some(error),
        }
        self.ends.push(self.bytes.len());
        if !cbor4ii::serde::from_slice(&self.bytes[start..]).is_ok_and(|copy: T| copy == *item) {
            let reason = "cannot save: a position does not read back from its serde form as itself";
            self.error = Some(Error::invalid(reason));
        }
    }
}

pub(crate) struct SavedWriter(Vec<u8>);

impl SavedWriter {
    pub(crate) fn new(engine: &str, rules: &str) -> Result<Self, Error> {
        let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        encoded(header, &(engine, rules)).map(Self)
    }

    pub(crate) fn item<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        self.0 = encoded(std::mem::take(&mut self.0), item)?;
        Ok(())
    }

    /// Writes a list as one CBOR array, with its items in the order of their bytes.
    pub(crate) fn sorted(&mut self, list: ItemList) -> Result<(), Error> {
        if let Some(error) = list.error {
            return Err(error);
        }
        let starts = [0].into_iter().chain(list.ends.iter().copied());
        let mut items: Vec<&[u8]> =
            starts.zip(&list.ends).map(|(start, &end)| &list.bytes[start..end]).collect();
        items.sort_unstable();
        // The head of an array, with its length in the next eight bytes.
        self.0.push(0x9B);
        self.0.extend((items.len() as u64).to_be_bytes());
        items.into_iter().for_each(|item| self.0.extend(item));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        let checksum = fnv(FNV_OFFSET_BASIS, &self.0);
        self.0.extend(checksum.to_le_bytes());
        self.0
    }
}

pub(crate) struct SavedReader<'a> {
    items: Deserializer<SliceReader<'a>>,
    pub(crate) version: u32,
}

impl<'a> SavedReader<'a> {
    /// Checks the header and the checksum.
    pub(crate) fn new(bytes: &'a [u8], engine: &str, rules: &str) -> Result<Self, Error> {
        if !bytes.starts_with(MAGIC) {
            return Err(Error::unreadable("the data was not saved by one of this crate's engines"));
        }
        let body_start = MAGIC.len() + 4;
        if bytes.len() < body_start + CHECKSUM_BYTES {
            return Err(damaged("it ends early"));
        }
        let version =
            u32::from_le_bytes(bytes[MAGIC.len()..body_start].try_into().unwrap_or_default());
        if !(1..=VERSION).contains(&version) {
            return Err(Error::unreadable(format!(
                "the data has format version {version}, and this release reads 1 to {VERSION}"
            )));
        }
        let (summed, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if fnv(FNV_OFFSET_BASIS, summed).to_le_bytes() != checksum {
            return Err(damaged("its checksum is wrong"));
        }
        let items = Deserializer::new(SliceReader::new(&summed[body_start..]));
        let mut reader = Self { items, version };
        let (saved_engine, saved_rules): (String, String) = reader.item()?;
        let shown = |name: String| name.chars().take(SHOWN).collect::<String>();
        if saved_engine != engine {
            let reason =
                format!("the data is that of a {:?}, not of a {engine:?}", shown(saved_engine));
            return Err(Error::unreadable(reason));
        }
        if saved_rules != rules {
            let reason = format!("the data belongs to other rules, {:?}", shown(saved_rules));
            return Err(Error::unreadable(reason));
        }
        Ok(reader)
    }

    pub(crate) fn item<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        T::deserialize(&mut self.items).map_err(|error| {
            Error::unreadable(format!("the data does not fit this type of position: {error}"))
        })
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        match self.items.into_inner().fill(1) {
            Ok(Reference::Long([]) | Reference::Short([])) => Ok(()),
            _ => Err(damaged("something follows its last list")),
        }
    }
}
