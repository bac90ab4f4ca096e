//! The sink that a closure pushes its options into.

use std::fmt;

use crate::game::Options;

/// [`Options`] without generics, which a closure cannot have. The usual arities have their own
/// methods, so that an option costs one indirect call at most.
trait Sink<P> {
    fn one(&mut self, part: P);
    fn two(&mut self, first: P, second: P);
    fn many(&mut self, parts: &mut dyn Iterator<Item = (P, u64)>);
    fn full(&self) -> bool;
}

impl<P, O: Options<P>> Sink<P> for O {
    #[inline(always)]
    fn one(&mut self, part: P) {
        self.push_parts([part]);
    }

    #[inline(always)]
    fn two(&mut self, first: P, second: P) {
        self.push_parts([first, second]);
    }

    fn many(&mut self, parts: &mut dyn Iterator<Item = (P, u64)>) {
        self.push_copies(parts);
    }

    fn full(&self) -> bool {
        self.is_full()
    }
}

/// Receives the options of a position from the closure of [`from_fn`](crate::from_fn).
pub struct OptionList<'a, P>(&'a mut dyn Sink<P>);

impl<'a, P> OptionList<'a, P> {
    #[inline(always)]
    pub(super) fn new(options: &'a mut impl Options<P>) -> Self {
        Self(options)
    }
}

impl<P> OptionList<'_, P> {
    /// Adds one option, as the independent parts that its move leaves: `[next]`, `[left, right]`,
    /// or `[]` for a move that leaves nothing.
    ///
    /// It takes only an array, so that a range of options or an absent one cannot pass for parts.
    ///
    /// # Examples
    ///
    /// ```compile_fail,E0308
    /// impartial::from_fn(|&heap: &u32, options| options.push(heap.checked_sub(3)));
    /// ```
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, parts: [P; N]) {
        self.push_parts(parts);
    }

    /// Adds one option with any number of parts.
    #[inline(always)]
    pub fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        let mut parts = parts.into_iter();
        let Some(first) = parts.next() else { return self.push_copies([]) };
        let Some(second) = parts.next() else { return self.0.one(first) };
        let Some(third) = parts.next() else { return self.0.two(first, second) };
        self.push_many([first, second, third], parts);
    }

    /// Kept apart, since an unoptimised build gives each of these adapters its own copy of the
    /// parts, and the rules would carry them all on the thread's stack.
    fn push_many(&mut self, head: [P; 3], rest: impl Iterator<Item = P>) {
        self.push_copies(head.into_iter().chain(rest).map(|part| (part, 1)));
    }

    /// Adds an option whose parts each come with a number of copies, which are never listed.
    pub fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        self.0.many(&mut parts.into_iter());
    }

    /// Whether further options will be ignored, so that a very long loop may stop.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.0.full()
    }
}

impl<P> Options<P> for OptionList<'_, P> {
    #[inline(always)]
    fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        OptionList::push_parts(self, parts);
    }

    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        OptionList::push_copies(self, parts);
    }

    fn is_full(&self) -> bool {
        OptionList::is_full(self)
    }
}

impl<P> fmt::Debug for OptionList<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptionList").finish_non_exhaustive()
    }
}
