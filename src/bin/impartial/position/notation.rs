//! How the positions and moves of a game are written.

use std::fmt::Display;

use crate::position::sum::Ruleset;

/// A longer list is cut short.
pub const LISTED: usize = 40;
/// A larger heap is not drawn.
const TALLIED: u128 = 50;

/// Start from [`Notation::typed_as`], and replace the fields whose defaults do not fit.
pub struct Notation<G: Ruleset> {
    /// What a summand is called. By default, a heap.
    pub noun: &'static str,
    /// What follows the summand's number when a move is typed.
    pub typed: &'static str,
    /// The move that the typed numbers name, legal or not.
    pub read_move: fn(&G::Position, &[u128]) -> Option<G::Move>,
    /// A position as it would be typed. By default, its `Debug` form.
    pub show: fn(&G, &G::Position) -> String,
    /// A move in words. By default, its `Debug` form.
    pub describe: fn(&G::Position, &G::Move) -> String,
    /// A picture of a position, if it is small enough. By default there is none.
    pub draw: fn(&G, &G::Position) -> Option<String>,
    /// How a term's positions were understood, if that is easily mistaken. By default it is not.
    pub explain: fn(&G, &[G::Position]) -> Option<String>,
    /// Shows the one part that a legal move leaves, where that may be too large to build. By
    /// default the move is played and each part is shown.
    pub show_result: Option<fn(&G::Position, &G::Move) -> String>,
}

impl<G: Ruleset> Copy for Notation<G> {}

impl<G: Ruleset> Clone for Notation<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Ruleset> Notation<G> {
    pub fn typed_as(
        typed: &'static str,
        read_move: fn(&G::Position, &[u128]) -> Option<G::Move>,
    ) -> Self {
        Self {
            noun: "heap",
            typed,
            read_move,
            show: |_, position| format!("{position:?}"),
            describe: |_, mv| format!("{mv:?}"),
            draw: |_, _| None,
            explain: |_, _| None,
            show_result: None,
        }
    }
}

/// Describes a move that can print itself.
pub fn displayed<P, M: Display>(_: &P, mv: &M) -> String {
    mv.to_string()
}

/// The typed numbers, if there are `N` and each fits in a `T`.
pub fn exactly<T: TryFrom<u128>, const N: usize>(numbers: &[u128]) -> Option<[T; N]> {
    let narrowed = numbers.iter().map(|&number| T::try_from(number).ok());
    narrowed.collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// The index of a place that is typed counting from 1.
pub fn index(place: u128) -> Option<usize> {
    usize::try_from(place).ok()?.checked_sub(1)
}

/// A list with commas, cut short if it is long.
pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let first: Vec<_> = items.by_ref().take(LISTED).collect();
    let count = first.len() + items.count();
    joined_from(first, count as u128)
}

/// As [`joined`], for a list of `count` items. It looks only at those that it shows.
pub fn joined_from(items: impl IntoIterator<Item = impl ToString>, count: u128) -> String {
    let mut shown: Vec<String> =
        items.into_iter().take(LISTED).map(|item| item.to_string()).collect();
    let omitted = count - shown.len() as u128;
    if omitted > 0 {
        shown.push(format!("and {omitted} more"));
    }
    shown.join(", ")
}

/// Counters in groups of five.
pub fn tally(count: u128, mark: char) -> Option<String> {
    if count > TALLIED {
        return None;
    }
    let marks = vec![mark; count as usize];
    let groups: Vec<String> = marks.chunks(5).map(String::from_iter).collect();
    Some(groups.join(" "))
}
