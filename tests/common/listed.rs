//! Random games, given by lists of options.

use impartial::ImpartialGame;
use proptest::prelude::*;

pub type Rules = Vec<Vec<Vec<(usize, u64)>>>;

/// Up to 150 options a position, so that passes run out of room and are repeated.
pub fn rules() -> impl Strategy<Value = Rules> {
    let option = prop::collection::vec((0..1000usize, 0..4u64), 0..4);
    let options = prop_oneof![4 => prop::collection::vec(option.clone(), 0..6), 1 => prop::collection::vec(option, 0..150)];
    prop::collection::vec(options, 1..120)
}

#[derive(Clone)]
pub struct Listed<'a> {
    pub rules: &'a Rules,
    /// Where dense indices start, if there are any.
    pub offset: Option<usize>,
}

impl ImpartialGame for Listed<'_> {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &n: &usize) -> impl Iterator<Item = usize> {
        0..if n == 0 { 0 } else { self.rules[n].len() }
    }

    fn play(&self, &n: &usize, &mv: &usize) -> impl IntoIterator<Item = usize> {
        self.rules[n][mv].iter().flat_map(move |&(part, copies)| (0..copies).map(move |_| part % n))
    }

    fn play_copies(&self, &n: &usize, &mv: &usize) -> impl IntoIterator<Item = (usize, u64)> {
        self.rules[n][mv].iter().map(move |&(part, copies)| (part % n, copies))
    }

    fn dense_index(&self, &n: &usize) -> Option<usize> {
        Some(if n % 3 == 0 { self.offset? + n } else { self.offset.and(Some(n))? })
    }
}
