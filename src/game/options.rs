//! The sink that a game pushes its options into.

use crate::game::Parts;

/// Receives the options of a position from [`ImpartialGame::options`], which has an example.
///
/// [`ImpartialGame::options`]: crate::ImpartialGame::options
pub trait Options<P> {
    /// Adds one option, as the independent parts that its move leaves: `[next]`, `[left, right]`,
    /// or `[]` for a move that leaves nothing.
    ///
    /// It takes only an array, so that a range of options or an absent one cannot pass for parts.
    #[inline(always)]
    fn push<const N: usize>(&mut self, parts: [P; N]) {
        self.push_parts(parts);
    }

    /// Adds one option with any number of parts.
    #[inline(always)]
    fn push_parts(&mut self, parts: impl IntoIterator<Item = P>) {
        self.push_copies(parts.into_iter().map(|part| (part, 1)));
    }

    /// Adds an option whose parts each come with a number of copies.
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>);

    /// Adds an option whose parts are as [`ImpartialGame::split`] would leave them, which spares
    /// a search that call. It pays where the options are cheaper to split together.
    ///
    /// [`ImpartialGame::split`]: crate::ImpartialGame::split
    #[inline(always)]
    fn push_split(&mut self, parts: impl IntoIterator<Item = P>) {
        self.push_parts(parts);
    }

    /// Whether further options will be ignored, so that a very long loop may stop.
    fn is_full(&self) -> bool;
}

/// Collects the options, which is handy in tests.
impl<P> Options<P> for Vec<Parts<P>> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        Vec::push(self, Parts::from_copies(parts));
    }

    fn is_full(&self) -> bool {
        false
    }
}
