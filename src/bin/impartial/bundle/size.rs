//! Whether a bundle is short of room, and the warning for one that Codeforces would refuse.

use std::collections::{BTreeMap, BTreeSet};

use crate::bundle::implicit::ROWS;
use crate::bundle::library::Kind;
use crate::bundle::reach::Reach;

/// The least source limit among the large judges.
const JUDGE_LIMIT: usize = 65_535;
/// A larger bundle leaves too little of that limit for a last change to the solution.
const ROOMY: usize = 60_000;
/// How many causes are named, and the fewest bytes that one must bring.
const CAUSES: usize = 3;
const LEAST_BYTES: usize = 1000;

/// The size of a text once it is pasted on Windows, where each line ends in two bytes.
fn pasted_size(text: &str) -> usize {
    text.len() + text.matches('\n').count() - text.matches("\r\n").count()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Enough,
    Short,
}

/// The text that `write` gives, with as much room as the judges allow.
pub fn fitted(write: impl Fn(Room) -> String) -> String {
    let text = write(Room::Enough);
    if pasted_size(&text) <= ROOMY {
        return text;
    }
    write(Room::Short)
}

/// The words of the solution that bring the most bytes, each with those bytes. `whole` is the size
/// of `reach`.
fn causes(
    reach: &Reach<'_>,
    whole: usize,
    lines: &BTreeMap<String, usize>,
    size: impl Fn(&Reach<'_>) -> usize,
) -> Vec<(usize, String)> {
    let Reach { library, demand, .. } = *reach;
    let is_method = |name: &&str| {
        let mut named = library.units.iter().filter(|unit| unit.name == *name);
        named.any(|unit| matches!(unit.kind, Kind::Method { .. }))
    };
    let names = demand.exports.iter().map(|(_, name)| name.as_str());
    let methods = demand.calls.iter().map(|call| call.name.as_str()).filter(is_method);
    let clues = demand
        .rows
        .iter()
        .flat_map(|&row| ROWS[row].clues.iter().find(|&&clue| lines.contains_key(clue)));
    let mut words: BTreeSet<&str> = names.chain(methods).chain(clues.copied()).collect();
    words.retain(|&word| lines.contains_key(word));
    let saved = |word: &str| {
        let mut without = demand.clone();
        without.exports.retain(|(_, name)| name != word);
        without.calls.retain(|call| call.name != word);
        without.rows.retain(|&row| !ROWS[row].clues.contains(&word));
        let rest = Reach::new(library, &without);
        // Writing a bundle out is the slow part, and most words bring nothing of their own.
        if rest.is_kept == reach.is_kept {
            return 0;
        }
        whole.saturating_sub(size(&rest))
    };
    let mut causes: Vec<_> = words.into_iter().map(|word| (saved(word), word.to_owned())).collect();
    causes.retain(|&(bytes, _)| bytes >= LEAST_BYTES);
    causes.sort_by(|one, other| other.cmp(one));
    causes.truncate(CAUSES);
    causes
}

/// The warning, if the bundle is too large.
pub fn warning(bundle: &str) -> Option<String> {
    let size = pasted_size(bundle);
    (size > JUDGE_LIMIT).then(|| format!("{size} bytes, and Codeforces takes 64 KB"))
}

/// What makes the library's part large, and what to try. `lines` has the first line of each word.
pub fn advice(
    reach: &Reach<'_>,
    lines: &BTreeMap<String, usize>,
    size: impl Fn(&Reach<'_>) -> usize,
    lean_saves: usize,
) -> String {
    let whole = size(reach);
    let mut text = format!("\n  The library takes {whole} bytes of that.");
    for (bytes, word) in causes(reach, whole, lines, size) {
        text += &format!("\n  line {}: `{word}` brings {bytes} bytes", lines[&word]);
    }
    if lean_saves >= LEAST_BYTES {
        text += &format!(
            "\n  --lean saves {lean_saves} bytes, and gives the same answers more slowly."
        );
    }
    text + "\n  Try removing unused imports and template code, or XORing the values yourself in place of a sum."
}
