//! Iterators whose type is forgotten.

/// An iterator behind a box that has only its `next`.
///
/// A plain box also holds `nth` and `size_hint`, which the compiler then builds for every adapter of
/// the iterator, and for every game.
pub(crate) fn boxed_iterator<'a, I: Iterator + 'a>(
    mut items: I,
) -> Box<dyn Iterator<Item = I::Item> + 'a> {
    Box::new(std::iter::from_fn(move || items.next()))
}
