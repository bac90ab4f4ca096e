//! The true numbers of a game's first positions.

use crate::engine::guess::Claim;
use crate::guess::heaps::Sizes;
use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::HeapRule;
use crate::guess::of_pair::fitting::Square;
use crate::guess::rule::{Question, Rule};
use crate::outcome::Outcome;
use crate::tables::printout::Printout;

/// Pairs are in the order of their larger heap, so that the first k^2 of them make a square.
pub(crate) struct Tabulated {
    pub(crate) first: usize,
    pub(crate) is_of_pairs: bool,
    pub(crate) numbers: Vec<i64>,
}

/// The square root, rounded down. It is exact far beyond the size of any table.
fn whole_root(number: usize) -> usize {
    (number as f64).sqrt() as usize
}

impl Tabulated {
    /// The position that has this place in the table.
    pub(crate) fn position_at(&self, index: usize) -> Sizes {
        if !self.is_of_pairs {
            return [(self.first + index) as u128, 0];
        }
        let larger = whole_root(index);
        let pair = match index - larger * larger {
            along if along < larger => [along, larger],
            along => [larger, along - larger],
        };
        pair.map(|heap| (self.first + heap) as u128)
    }

    fn index_of(&self, sizes: Sizes) -> Option<usize> {
        let offset = |heap: u128| u32::try_from(heap.checked_sub(self.first as u128)?).ok();
        if !self.is_of_pairs {
            return usize::try_from(offset(sizes[0])?).ok();
        }
        let a = u64::from(offset(sizes[0])?);
        let b = u64::from(offset(sizes[1])?);
        usize::try_from(if a < b { b * b + a } else { a * a + a + b }).ok()
    }

    pub(crate) fn stored(&self, sizes: Sizes) -> Option<i64> {
        self.numbers.get(self.index_of(sizes)?).copied()
    }

    /// Whether a position is as small as those of the table, but has a heap below the first.
    pub(crate) fn lies_before(&self, [a, b]: Sizes) -> bool {
        let least = if self.is_of_pairs { a.min(b) } else { a };
        least < self.first as u128 && a.max(b) < self.end() as u128
    }

    /// One past the last heap that it has in full.
    pub(crate) fn end(&self) -> usize {
        let length = self.numbers.len();
        self.first + if self.is_of_pairs { whole_root(length) } else { length }
    }

    pub(crate) fn fitted_rule(&self) -> Option<Rule> {
        let first = self.first;
        if !self.is_of_pairs {
            return HeapRule::shortest(Observed { first, values: &self.numbers }).map(Rule::OfHeap);
        }
        let cell = |pair: [usize; 2]| {
            self.stored(pair.map(|heap| heap as u128)).expect("the square lies in the table")
        };
        let rule = Square { first, end: self.end(), cell: &cell }.shortest_rule()?;
        Some(Rule::OfPair(Box::new(rule)))
    }

    pub(crate) fn grouped(&self, question: Question) -> Printout {
        let claim = |&number: &i64| match question {
            Question::Values => Claim::Value(number as u128),
            Question::Outcomes => Claim::Outcome(Outcome::win_if(number != 0)),
        };
        let claims = self.numbers.iter().map(claim);
        if !self.is_of_pairs {
            return Printout::of_groups(claims, true, &|index| (self.first + index).to_string());
        }
        Printout::of_groups(claims, false, &|index| {
            let [a, b] = self.position_at(index);
            format!("({a}, {b})")
        })
    }
}
