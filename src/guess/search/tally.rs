//! The numbers that a rule gives the options of one position.

use crate::game::Options;
use crate::guess::heaps::{Heaps, Sizes};
use crate::guess::rule::Question;

/// Takes the options of a position. Its numbers are values, or for outcomes 1 and 0.
pub(crate) struct Tally<'a> {
    question: Question,
    /// Gives the number of a part, if it can.
    number_of: &'a mut dyn FnMut(Sizes) -> Option<u128>,
    /// The most options that it takes.
    most: usize,
    /// The number of each option, or `None` where a part has none.
    pub(crate) numbers: Vec<Option<u128>>,
}

impl<'a> Tally<'a> {
    /// The memory for one option, with its share of the lists that are made from it.
    pub(crate) const OPTION_BYTES: usize = 256;

    pub(crate) fn new(
        question: Question,
        most: usize,
        number_of: &'a mut dyn FnMut(Sizes) -> Option<u128>,
    ) -> Self {
        Self { question, number_of, most, numbers: Vec::new() }
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.numbers.len() > self.most
    }
}

impl<P: Heaps> Options<P> for Tally<'_> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        if self.has_overflowed() {
            return;
        }
        let mut count: u64 = 0;
        let mut total = Some(0);
        for (part, copies) in parts {
            count = count.saturating_add(copies);
            if copies % 2 == 1 {
                total = total.zip((self.number_of)(part.to_sizes())).map(|(one, two)| one ^ two);
            }
        }
        // The outcomes of several parts do not tell who wins their sum.
        self.numbers.push(total.filter(|_| self.question == Question::Values || count <= 1));
    }

    fn is_full(&self) -> bool {
        self.has_overflowed()
    }
}
