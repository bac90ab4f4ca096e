//! All that the outcome of a misère sum depends on.

use std::collections::BTreeMap;

use crate::engine::judge::Convention;
use crate::misere::nim_rule::Tally;
use crate::misere::value::MisereValue;

/// How many parts of a sum are in each *class*, where parts of one class can replace each other. A
/// class is a canonical form, or an element of a quotient. Heaps of Nim are tallied instead.
///
/// A count is negative only while a change is half made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// No count is zero.
    classes: BTreeMap<u32, i128>,
    pub(super) nim: Tally,
}

impl Census {
    pub(super) fn count_in(&mut self, class: u32, copies: i128) {
        let count = self.classes.entry(class).or_default();
        *count += copies;
        if *count == 0 {
            self.classes.remove(&class);
        }
    }

    /// Each class with its count, in increasing order.
    pub(super) fn counts(&self) -> impl Iterator<Item = (u32, u128)> + '_ {
        debug_assert!(self.classes.values().all(|&count| count > 0));
        self.classes.iter().map(|(&class, count)| (class, count.unsigned_abs()))
    }
}

impl Convention for MisereValue {
    type Total = Census;

    const IS_NORMAL: bool = false;

    fn plus(total: &Census, more: &Census) -> Census {
        let mut sum = Census { classes: total.classes.clone(), nim: total.nim.joined(more.nim) };
        more.classes.iter().for_each(|(&class, &count)| sum.count_in(class, count));
        sum
    }

    fn minus(total: &Census, less: &Census) -> Census {
        let mut sum = Census { classes: total.classes.clone(), nim: total.nim.without(less.nim) };
        less.classes.iter().for_each(|(&class, &count)| sum.count_in(class, -count));
        sum
    }

    fn number(self) -> u128 {
        self.get()
    }
}
