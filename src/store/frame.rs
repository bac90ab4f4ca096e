//! The frame of every stored file: 16 bytes that name its format, a version, the contents, and the
//! 64-bit FNV-1a hash of all that. Numbers are in little-endian order.

use std::io::{self, ErrorKind, Read, Write};

/// The bytes of a frame around its contents.
pub(crate) const FRAME_BYTES: u64 = 16 + 4 + 8;
const FNV_OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01B3;

pub(crate) struct Format {
    pub(crate) magic: &'static [u8; 16],
    /// The version that is written. Those from 1 up to it are read.
    pub(crate) version: u32,
    /// What such a file is called in errors.
    pub(crate) noun: &'static str,
}

/// Data that a reader refuses.
pub(crate) fn refuse<T>(reason: String) -> io::Result<T> {
    Err(io::Error::new(ErrorKind::InvalidData, reason))
}

/// Why reading or writing failed.
pub(crate) fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::UnexpectedEof => "it is damaged: it ends early".to_owned(),
        _ => error.to_string(),
    }
}

/// A stream inside a frame, with the hash of what has passed through it.
pub(crate) struct Framed<T> {
    stream: T,
    hash: u64,
}

impl<T> Framed<T> {
    #[inline]
    fn absorb(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }
}

impl<W: Write> Framed<W> {
    pub(crate) fn begin(stream: W, format: &Format) -> io::Result<Self> {
        let mut framed = Self { stream, hash: FNV_OFFSET_BASIS };
        framed.write_all(format.magic)?;
        framed.write_all(&format.version.to_le_bytes())?;
        Ok(framed)
    }

    /// Writes the hash, which ends the file.
    pub(crate) fn seal(mut self) -> io::Result<W> {
        self.stream.write_all(&self.hash.to_le_bytes())?;
        self.stream.flush().map(|()| self.stream)
    }
}

impl<W: Write> Write for Framed<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.absorb(bytes);
        self.stream.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl<R: Read> Framed<R> {
    /// Reads up to the contents, and gives their version.
    pub(crate) fn enter(stream: R, format: &Format) -> io::Result<(Self, u32)> {
        let mut framed = Self { stream, hash: FNV_OFFSET_BASIS };
        if framed.up_to(format.magic.len() as u64)? != format.magic {
            return refuse(format!("it is not {}", format.noun));
        }
        let version = framed.number(4)? as u32;
        if !(1..=format.version).contains(&version) {
            let newest = format.version;
            return refuse(format!("it has format version {version}, and the newest is {newest}"));
        }
        Ok((framed, version))
    }

    /// A number of `width` bytes.
    #[inline]
    pub(crate) fn number(&mut self, width: usize) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.stream.read_exact(&mut bytes[..width])?;
        self.absorb(&bytes[..width]);
        Ok(u64::from_le_bytes(bytes))
    }

    /// The next `length` bytes, or fewer if the stream ends.
    pub(crate) fn up_to(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(length).read_to_end(&mut bytes)?;
        self.absorb(&bytes);
        Ok(bytes)
    }

    /// Checks the hash, once the contents have been read.
    pub(crate) fn check_seal(mut self) -> io::Result<()> {
        if self.hash != self.number(8)? {
            return refuse("it is damaged: its checksum is wrong".to_owned());
        }
        Ok(())
    }
}

/// The version and the contents of a whole file, if its frame is sound.
#[cfg(feature = "serde")]
pub(crate) fn unframe<'a>(file: &'a [u8], format: &Format) -> io::Result<(u32, &'a [u8])> {
    let (mut framed, version) = Framed::enter(file, format)?;
    let (contents, seal) = framed.stream.split_at(framed.stream.len().saturating_sub(8));
    framed.absorb(contents);
    framed.stream = seal;
    framed.check_seal().map(|()| (version, contents))
}
