//! What a move leaves.

use std::fmt;

/// The independent parts that one move leaves, each with its number of copies.
///
/// This is also the move of a game made by [`from_fn`](crate::from_fn), and an array converts
/// into it. Up to two parts need no allocation.
///
/// # Examples
///
/// ```
/// use impartial::Parts;
///
/// let parts = Parts::from([1, 7]);
/// assert_eq!(parts.to_string(), "leave 1 + 7");
/// assert_eq!(parts.iter().sum::<u32>(), 8);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parts<P> {
    first: [Option<(P, u64)>; 2],
    rest: Vec<(P, u64)>,
}

impl<P> Parts<P> {
    /// Collects pairs of a part and its number of copies, leaving out those with no copies.
    pub fn from_copies(parts: impl IntoIterator<Item = (P, u64)>) -> Self {
        let mut all = Self { first: [None, None], rest: Vec::new() };
        for part in parts {
            match &mut all.first {
                _ if part.1 == 0 => {}
                [free @ None, _] | [_, free @ None] => *free = Some(part),
                _ => all.rest.push(part),
            }
        }
        all
    }

    /// Each part with its number of copies.
    pub fn counted(&self) -> impl DoubleEndedIterator<Item = (&P, u64)> {
        (0..self.entries()).map(|index| {
            let inline = self.first.get(index).and_then(Option::as_ref);
            let (part, copies) = inline.unwrap_or_else(|| &self.rest[index - 2]);
            (part, *copies)
        })
    }

    /// The length of [`counted`](Self::counted).
    pub(crate) fn entries(&self) -> usize {
        let [first, second] = &self.first;
        usize::from(first.is_some()) + usize::from(second.is_some()) + self.rest.len()
    }

    pub(crate) fn into_counted(self) -> impl DoubleEndedIterator<Item = (P, u64)> {
        self.first.into_iter().flatten().chain(self.rest)
    }

    /// The parts, lazily repeated for each copy.
    pub fn iter(&self) -> impl Iterator<Item = &P> {
        self.counted().flat_map(|(part, copies)| (0..copies).map(move |_| part))
    }
}

impl<P, const N: usize> From<[P; N]> for Parts<P> {
    fn from(parts: [P; N]) -> Self {
        Self::from_copies(parts.map(|part| (part, 1)))
    }
}

impl<P> FromIterator<P> for Parts<P> {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> Self {
        Self::from_copies(parts.into_iter().map(|part| (part, 1)))
    }
}

/// The iterator of a `for` loop over [`Parts`], which repeats each part for each copy.
#[derive(Clone, Debug)]
pub struct PartsIter<P>(Vec<(P, u64)>);

impl<P: Clone> Iterator for PartsIter<P> {
    type Item = P;

    fn next(&mut self) -> Option<P> {
        let (part, copies) = self.0.pop()?;
        self.0.extend((copies > 1).then(|| (part.clone(), copies - 1)));
        Some(part)
    }
}

impl<P: Clone> IntoIterator for Parts<P> {
    type Item = P;
    type IntoIter = PartsIter<P>;

    fn into_iter(self) -> PartsIter<P> {
        PartsIter(self.into_counted().rev().collect())
    }
}

impl<'a, P> IntoIterator for &'a Parts<P> {
    type Item = &'a P;
    type IntoIter = PartsIter<&'a P>;

    fn into_iter(self) -> PartsIter<&'a P> {
        Parts::from_copies(self.counted()).into_iter()
    }
}

/// Prints `leave 3 + 5 x 1000`, or `leave nothing`.
impl<P: fmt::Display> fmt::Display for Parts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.first[0].is_some() { "leave" } else { "leave nothing" })?;
        self.counted().enumerate().try_for_each(|(index, (part, copies))| {
            write!(f, "{} {part}", if index > 0 { " +" } else { "" })?;
            if copies > 1 {
                write!(f, " x {copies}")
            } else {
                Ok(())
            }
        })
    }
}

/// Prints `[3, 5 x 1000]` for one 3 and a thousand 5s.
impl<P: fmt::Debug> fmt::Debug for Parts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for (part, copies) in self.counted() {
            match copies {
                1 => list.entry(part),
                _ => list.entry(&format_args!("{part:?} x {copies}")),
            };
        }
        list.finish()
    }
}
