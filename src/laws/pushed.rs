//! Options in forms that can be compared.

use std::collections::HashMap;
use std::hash::Hash;

use crate::game::{ImpartialGame, Options};
use crate::laws::budget::{MoveBudget, Stop};

/// A sum as its parts, each with its number of copies, in no order.
pub(super) type Bag<P> = HashMap<P, u64>;

pub(super) fn bag<P: Eq + Hash>(parts: impl IntoIterator<Item = (P, u64)>) -> Bag<P> {
    let mut bag = Bag::new();
    for (part, copies) in parts.into_iter().filter(|(_, copies)| *copies > 0) {
        let count: &mut u64 = bag.entry(part).or_default();
        *count = count.saturating_add(copies);
    }
    bag
}

/// Collects what `options` pushes.
pub(super) struct Pushed<P> {
    /// The parts of each option, and whether they came by `push_split`.
    pub(super) options: Vec<(Vec<P>, bool)>,
    budget: MoveBudget,
}

impl<P: Clone> Pushed<P> {
    pub(super) fn by<G: ImpartialGame<Position = P>>(
        game: &G,
        position: &P,
        budget: &mut MoveBudget,
    ) -> Result<Self, Stop> {
        let mut pushed = Self { options: Vec::new(), budget: *budget };
        game.options(position, &mut pushed);
        *budget = pushed.budget;
        budget.spend(1).map(|()| pushed)
    }

    fn add(&mut self, parts: impl IntoIterator<Item = P>, is_split: bool) {
        if let Ok(parts) = self.budget.spend(1).and_then(|()| self.budget.list(parts)) {
            self.options.push((parts, is_split));
        }
    }
}

impl<P: Clone> Options<P> for Pushed<P> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        let repeated =
            parts.into_iter().flat_map(|(part, copies)| (0..copies).map(move |_| part.clone()));
        self.add(repeated, false);
    }

    fn push_split(&mut self, parts: impl IntoIterator<Item = P>) {
        self.add(parts, true);
    }

    fn is_full(&self) -> bool {
        self.budget.0 == 0
    }
}

pub(super) fn counted<P: Clone + Eq + Hash>(parts: &[P]) -> Bag<P> {
    bag(parts.iter().map(|part| (part.clone(), 1)))
}
