//! A long table as text, with an entry for each heap.
//!
//! Formatting each number would take longer than computing the values. So the small numbers are
//! formatted once, and a heap's thousands once for every thousand heaps.

use std::io::Write;

use crate::failure::Failure;

const THOUSAND: u64 = 1000;

/// Up to 16 bytes of text. A copy of a fixed length is much quicker than one of its true length.
#[derive(Default)]
struct Word {
    bytes: [u8; 16],
    length: usize,
}

impl Word {
    fn new(text: &str) -> Self {
        let mut bytes = [0; 16];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: text.len() }
    }

    /// Writes it at `end`, which it advances, and perhaps writes further bytes after it.
    #[inline(always)]
    fn put(&self, text: &mut [u8], end: &mut usize) {
        text[*end..*end + self.bytes.len()].copy_from_slice(&self.bytes);
        *end += self.length;
    }
}

/// The punctuation of a table.
#[derive(Clone, Copy)]
pub struct Layout {
    /// What stands between a heap and its value. With `None`, the heap is left out.
    pub after_heap: Option<char>,
    /// What follows each value but the last.
    pub after_value: char,
}

/// Writes the heaps up to `last`, which is at most 10^12. After a failure, the values before it
/// have been written.
pub fn write_lines(
    layout: Layout,
    last: u64,
    mut value_of: impl FnMut(u64) -> Result<u64, Failure>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let words = |text: &dyn Fn(u64) -> String| -> Vec<Word> {
        (0..THOUSAND.min(last + 1)).map(|number| Word::new(&text(number))).collect()
    };
    let heap_words = |width: usize| match layout.after_heap {
        Some(separator) => words(&|heap| format!("{heap:0width$}{separator}")),
        None => words(&|_| String::new()),
    };
    let small_heaps = heap_words(1);
    let last_digits = heap_words(3);
    let small_values = words(&|value| format!("{value}{}", layout.after_value));

    // An entry has at most 35 bytes, and a word needs room beyond it.
    let mut text = vec![0; 64 * THOUSAND as usize];
    let mut end = 0;
    for thousands in 0..=last / THOUSAND {
        out.write_all(&text[..end])?;
        end = 0;
        let (leading, trailing) = match layout.after_heap {
            Some(_) if thousands > 0 => (Word::new(&thousands.to_string()), &last_digits),
            _ => (Word::default(), &small_heaps),
        };
        for (heap, trailing) in (thousands * THOUSAND..last + 1).zip(trailing) {
            let value = match value_of(heap) {
                Ok(value) => value,
                Err(failure) => {
                    out.write_all(&text[..end])?;
                    return Err(failure);
                }
            };
            leading.put(&mut text, &mut end);
            trailing.put(&mut text, &mut end);
            match usize::try_from(value).ok().and_then(|value| small_values.get(value)) {
                Some(word) => word.put(&mut text, &mut end),
                None => {
                    let mut digits = itoa::Buffer::new();
                    for byte in digits.format(value).bytes().chain([layout.after_value as u8]) {
                        text[end] = byte;
                        end += 1;
                    }
                }
            }
        }
    }
    Ok(out.write_all(&text[..end - 1])?)
}
