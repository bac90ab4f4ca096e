//! What a move leaves.

use std::fmt;

/// The independent parts that one move leaves, each with its number of copies.
///
/// This is also the move of a game made by [`from_fn`](crate::from_fn), and an array converts
/// into it. Up to two parts need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parts<P> {
    first: [Option<(P, u64)>; 2],
    rest: Vec<(P, u64)>,
}

impl<P> Parts<P> {
    /// Collects pairs of a part and its number of copies, leaving out those with no copies.
    pub fn from_copies(parts: impl IntoIterator<Item = (P, u64)>) -> Self {
        let mut parts = parts.into_iter().filter(|part| part.1 > 0).fuse();
        Self { first: [parts.next(), parts.next()], rest: parts.collect() }
    }

    /// Each part with its number of copies.
    pub fn copies(&self) -> impl Iterator<Item = (&P, u64)> {
        let all = self.first.iter().flatten().chain(&self.rest);
        all.map(|(part, copies)| (part, *copies))
    }

    /// The parts, lazily repeated for each copy.
    pub fn iter(&self) -> impl Iterator<Item = &P> {
        self.copies().flat_map(|(part, copies)| (0..copies).map(move |_| part))
    }
}

impl<P, const N: usize> From<[P; N]> for Parts<P> {
    fn from(parts: [P; N]) -> Self {
        Self::from_copies(parts.map(|part| (part, 1)))
    }
}

/// Prints `[3, 5 x 1000]` for one 3 and a thousand 5s.
impl<P: fmt::Debug> fmt::Debug for Parts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for (part, copies) in self.copies() {
            match copies {
                1 => list.entry(part),
                _ => list.entry(&format_args!("{part:?} x {copies}")),
            };
        }
        list.finish()
    }
}
